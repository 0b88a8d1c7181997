package syntax

import "github.com/grundy-dev/grundy/internal/diag"

var namedConstants = map[string]any{"None": nil, "True": true, "False": false, "...": Ellipsis{}}

// atom reads a name, a literal, or something in brackets.
func (p *parser) atom() Expr {
	t := p.peek()
	switch t.kind {
	case nameToken:
		p.next()
		return &Name{Span: t.Span, ID: t.text}
	case numberToken:
		p.next()
		return &Constant{Span: t.Span, Value: numberValue(t.text)}
	case stringToken:
		return p.stringLiterals()
	}
	if value, found := namedConstants[p.symbol()]; found {
		p.next()
		return &Constant{Span: t.Span, Value: value}
	}
	if _, opens := closers[p.symbol()]; !opens {
		panic(p.unexpected("an expression"))
	}
	p.nest()
	defer p.unnest()
	p.next()
	switch t.text {
	case "(":
		return p.parenthesised(t.Start)
	case "[":
		return p.bracketed(t.Start)
	default:
		return p.braced(t.Start)
	}
}

// closeBracket takes a closing bracket, and gives the span from start to its end.
func (p *parser) closeBracket(start int, bracket string) Span {
	if p.startsClause() {
		panic(p.unexpected("'" + bracket + "'").
			Fixf("put the items before this for in parentheses, as in [(a, b) for ...]"))
	}
	p.expect(bracket)
	return p.from(start)
}

// parenthesised reads what follows the ( at start: a tuple, a generator expression, or an expression that is grouped.
func (p *parser) parenthesised(start int) Expr {
	if p.accept(")") {
		return &Tuple{Span: p.from(start)}
	}
	if p.is("yield") {
		yield := p.yield()
		p.expect(")")
		return yield
	}
	first := p.namedOrStarred()
	switch {
	case p.startsClause():
		clauses := p.clauses()
		return &GeneratorExp{Span: p.closeBracket(start, ")"), Elt: first, Generators: clauses}
	case p.is(","):
		items := p.itemsAfter(first, p.namedOrStarred)
		return &Tuple{Span: p.closeBracket(start, ")"), Elts: items}
	case isStarred(first):
		panic(misplacedStar(p.file, first))
	}
	p.expect(")")
	return first
}

// bracketed reads what follows the [ at start: a list or a list comprehension.
func (p *parser) bracketed(start int) Expr {
	if p.accept("]") {
		return &List{Span: p.from(start)}
	}
	first := p.namedOrStarred()
	if p.startsClause() {
		clauses := p.clauses()
		return &ListComp{Span: p.closeBracket(start, "]"), Elt: first, Generators: clauses}
	}
	items := p.itemsAfter(first, p.namedOrStarred)
	return &List{Span: p.closeBracket(start, "]"), Elts: items}
}

// braced reads what follows the { at start: a set, a dict, or a comprehension of either.
func (p *parser) braced(start int) Expr {
	if p.accept("}") {
		return &Dict{Span: p.from(start)}
	}
	if p.accept("**") {
		return p.dictAfter(start, nil, p.arithmetic())
	}
	first := p.namedOrStarred()
	if !p.accept(":") {
		return p.setAfter(start, first)
	}
	value := p.expr()
	if p.startsClause() {
		clauses := p.clauses()
		return &DictComp{Span: p.closeBracket(start, "}"), Key: first, Value: value, Generators: clauses}
	}
	return p.dictAfter(start, first, value)
}

// setAfter reads the rest of a set or a set comprehension, given its first item.
func (p *parser) setAfter(start int, first Expr) Expr {
	if p.startsClause() {
		clauses := p.clauses()
		return &SetComp{Span: p.closeBracket(start, "}"), Elt: first, Generators: clauses}
	}
	items := p.itemsAfter(first, p.namedOrStarred)
	return &Set{Span: p.closeBracket(start, "}"), Elts: items}
}

// dictAfter reads the rest of a dict, given its first entry.
func (p *parser) dictAfter(start int, firstKey, firstValue Expr) Expr {
	dict := &Dict{Keys: []Expr{firstKey}, Values: []Expr{firstValue}}
	for p.accept(",") && !p.is("}") {
		key, value := p.dictEntry()
		dict.Keys = append(dict.Keys, key)
		dict.Values = append(dict.Values, value)
	}
	dict.Span = p.closeBracket(start, "}")
	return dict
}

// dictEntry reads key: value, or **value, whose key is nil.
func (p *parser) dictEntry() (key, value Expr) {
	if p.accept("**") {
		return nil, p.arithmetic()
	}
	key = p.namedOrStarred()
	p.expect(":")
	return key, p.expr()
}

// startsClause reports whether the for of a comprehension comes next.
func (p *parser) startsClause() bool { return p.is("for") || p.is("async") }

// clauses reads all the for clauses of a comprehension.
func (p *parser) clauses() []*Comprehension {
	var clauses []*Comprehension
	for p.startsClause() {
		clause := p.clause()
		clauses = append(clauses, clause)
		if len(clauses) > MaxNesting { // each clause is a loop within the one before
			panic(tooDeep(p.file, clause))
		}
	}
	return clauses
}

// clause reads for target in iterable, and the conditions after it.
func (p *parser) clause() *Comprehension {
	start := p.peek().Start
	clause := &Comprehension{}
	clause.IsAsync = p.accept("async")
	p.expect("for")
	clause.Target = p.loopTarget()
	p.expect("in")
	clause.Iter = p.disjunction()
	for p.accept("if") {
		clause.Ifs = append(clause.Ifs, p.disjunction())
	}
	clause.Span = p.from(start)
	return clause
}

func isStarred(e Expr) bool {
	_, starred := e.(*Starred)
	return starred
}

func misplacedStar(file *File, node Node) *diag.Error {
	return file.fail(node, "a star unpacks only into a tuple, a list, a set or a call").
		Fixf("add a comma after it, or write yield from")
}
