package syntax

// A target is what a statement assigns to or deletes. The parser cannot tell
// one from an expression until it meets the =, so it reads an expression, and
// then checks and marks it.

// target reads a target without marking it. It stops before a comparison, and so before the in of a for.
func (p *parser) target() Expr { return p.maybeStarred(p.arithmetic, p.arithmetic) }

// loopTarget reads and marks what stands between for and in.
func (p *parser) loopTarget() Expr {
	target := p.itemOrTuple(p.target)
	p.markTarget(target, Store)
	return target
}

// markTarget checks that e can be assigned or deleted, and sets its context and that of its items.
func (p *parser) markTarget(e Expr, ctx Context) {
	switch e := e.(type) {
	case *Name:
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		if ctx == Del {
			panic(misplacedStar(p.file, e))
		}
		e.Ctx = ctx
		p.markTarget(e.Value, ctx)
	case *Tuple:
		e.Ctx = ctx
		p.markItems(e.Elts, ctx)
	case *List:
		e.Ctx = ctx
		p.markItems(e.Elts, ctx)
	default:
		panic(p.file.fail(e, "this cannot be assigned to or deleted").
			Fixf("name a variable or an item; to compare, write =="))
	}
}

// markItems marks the targets that a value is unpacked into.
func (p *parser) markItems(items []Expr, ctx Context) {
	seenStar := false
	for _, item := range items {
		p.markTarget(item, ctx)
		if !isStarred(item) {
			continue
		}
		if seenStar {
			panic(p.file.fail(item, "only one target can have a star").Fixf("remove this star"))
		}
		seenStar = true
	}
}

// markSingleTarget marks the target of an augmented or annotated assignment, which cannot unpack.
func (p *parser) markSingleTarget(e Expr) {
	switch e.(type) {
	case *Tuple, *List, *Starred:
		panic(p.file.fail(e, "this kind of assignment takes one target").Fixf("give each its own statement"))
	}
	p.markTarget(e, Store)
}
