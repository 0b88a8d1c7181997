package syntax

import "strings"

// This file reads the simple statements, which hold no block.

// appendSimpleStatements reads a line of statements with semicolons between them, and adds them to body.
func (p *parser) appendSimpleStatements(body []Stmt) []Stmt {
	body = append(body, p.simpleStatement())
	for p.accept(";") && p.peek().kind != newlineToken {
		body = append(body, p.simpleStatement())
	}
	p.expectLineEnd()
	return body
}

// simpleStatement takes the keyword, if the statement has one, and passes on the offset at which it starts.
func (p *parser) simpleStatement() Stmt {
	start := p.peek().Start
	switch {
	case p.accept("pass"):
		return &Pass{Span: p.from(start)}
	case p.accept("break"):
		return &Break{Span: p.from(start)}
	case p.accept("continue"):
		return &Continue{Span: p.from(start)}
	case p.accept("return"):
		return p.returnStatement(start)
	case p.accept("raise"):
		return p.raiseStatement(start)
	case p.accept("assert"):
		return p.assertStatement(start)
	case p.accept("del"):
		return p.deleteStatement(start)
	case p.accept("from"):
		return p.importFrom(start)
	case p.accept("import"):
		aliases := p.aliases(p.dottedName)
		return &Import{Span: p.from(start), Names: aliases}
	case p.accept("global"):
		names := p.namesSeparatedBy(",")
		return &Global{Span: p.from(start), Names: names}
	case p.accept("nonlocal"):
		names := p.namesSeparatedBy(",")
		return &Nonlocal{Span: p.from(start), Names: names}
	}
	return p.assignmentOrExpr()
}

func (p *parser) returnStatement(start int) Stmt {
	var value Expr
	if p.startsExpr() {
		value = p.itemOrTuple(p.exprOrStarred)
	}
	return &Return{Span: p.from(start), Value: value}
}

func (p *parser) raiseStatement(start int) Stmt {
	if !p.startsExpr() {
		return &Raise{Span: p.from(start)}
	}
	exception := p.expr()
	cause := p.optionalExpr("from")
	return &Raise{Span: p.from(start), Exc: exception, Cause: cause}
}

func (p *parser) assertStatement(start int) Stmt {
	test := p.expr()
	message := p.optionalExpr(",")
	return &Assert{Span: p.from(start), Test: test, Msg: message}
}

func (p *parser) deleteStatement(start int) Stmt {
	first := p.target()
	targets := p.itemsAfter(first, p.target)
	for _, target := range targets {
		p.markTarget(target, Del)
	}
	return &Delete{Span: p.from(start), Targets: targets}
}

func (p *parser) importFrom(start int) Stmt {
	from := &ImportFrom{}
	for p.is(".") || p.is("...") { // three dots in a row are one token
		dots := p.next()
		from.Level += len(dots.text)
	}
	if from.Level == 0 || !p.is("import") {
		from.Module = p.dottedName()
	}
	p.expect("import")
	switch {
	case p.is("*"):
		star := p.next()
		from.Names = []*Alias{{Span: star.Span, Name: "*"}}
	case p.accept("("):
		from.Names = p.aliases(p.name)
		p.expect(")")
	default:
		from.Names = p.aliases(p.name)
	}
	from.Span = p.from(start)
	return from
}

// aliases reads the list of an import, in which name reads each name.
func (p *parser) aliases(name func() string) []*Alias {
	aliases := []*Alias{p.alias(name)}
	for p.accept(",") && !p.is(")") {
		aliases = append(aliases, p.alias(name))
	}
	return aliases
}

func (p *parser) alias(name func() string) *Alias {
	start := p.peek().Start
	alias := &Alias{Name: name()}
	if p.accept("as") {
		alias.AsName = p.name()
	}
	alias.Span = p.from(start)
	return alias
}

func (p *parser) dottedName() string { return strings.Join(p.namesSeparatedBy("."), ".") }

func (p *parser) namesSeparatedBy(separator string) []string {
	names := []string{p.name()}
	for p.accept(separator) {
		names = append(names, p.name())
	}
	return names
}

// assignmentOrExpr reads an assignment of any kind, or an expression on its own.
// All begin alike, and the token after the first expression tells them apart.
func (p *parser) assignmentOrExpr() Stmt {
	start := p.peek().Start
	first := p.assignmentSide()
	if op, augmented := augmentedOperator(p.symbol()); augmented {
		return p.augmentedAssignment(start, first, op)
	}
	switch {
	case p.is(":"):
		return p.annotatedAssignment(start, first)
	case p.is("="):
		return p.plainAssignment(start, first)
	}
	return &ExprStmt{Span: p.from(start), Value: first}
}

// assignmentSide reads what may stand on either side of an =.
func (p *parser) assignmentSide() Expr { return p.yieldOrItems(p.exprOrStarred) }

// augmentedOperator gives Add for "+=", and so on, and reports whether the symbol is of that kind.
func augmentedOperator(symbol string) (Operator, bool) {
	binary, assigns := strings.CutSuffix(symbol, "=")
	operator, found := binaryOperators[binary]
	return operator.op, assigns && found
}

func (p *parser) augmentedAssignment(start int, target Expr, op Operator) Stmt {
	p.markSingleTarget(target)
	p.next()
	value := p.assignmentSide()
	return &AugAssign{Span: p.from(start), Target: target, Op: op, Value: value}
}

func (p *parser) annotatedAssignment(start int, target Expr) Stmt {
	p.markSingleTarget(target)
	_, isName := target.(*Name)
	parenthesised := target.Range().Start != start
	assignment := &AnnAssign{Target: target, Simple: isName && !parenthesised}
	p.expect(":")
	assignment.Annotation = p.annotation()
	if p.accept("=") {
		assignment.Value = p.assignmentSide()
	}
	assignment.Span = p.from(start)
	return assignment
}

// plainAssignment reads the rest of a = b = value. Each side is a target if another = follows it.
func (p *parser) plainAssignment(start int, first Expr) Stmt {
	var targets []Expr
	side := first
	for p.accept("=") {
		p.markTarget(side, Store)
		targets = append(targets, side)
		side = p.assignmentSide()
	}
	return &Assign{Span: p.from(start), Targets: targets, Value: side}
}
