package syntax

import "slices"

// This file reads blocks, and the compound statements, which hold blocks.

// appendStatements reads one compound statement, or the simple statements of one line, and adds them to body.
func (p *parser) appendStatements(body []Stmt) []Stmt {
	switch p.symbol() {
	case "if":
		return append(body, p.ifStatement())
	case "while":
		return append(body, p.whileStatement())
	case "try":
		return append(body, p.tryStatement())
	case "@", "async", "def", "class", "for", "with":
		return append(body, p.prefixedStatement())
	case "else", "elif", "except", "finally":
		panic(p.file.fail(p.peek(), "this %s belongs to nothing above it", p.symbol()).
			Fixf("line it up with the statement that it continues"))
	}
	if p.startsMatch() {
		return append(body, p.matchStatement())
	}
	return p.appendSimpleStatements(body)
}

// block reads a colon and the statements after it, which are on the same line or indented below.
func (p *parser) block() []Stmt {
	p.nest()
	defer p.unnest()
	colon := p.peek()
	p.expect(":")
	if p.peek().kind != newlineToken {
		return p.appendSimpleStatements(nil)
	}
	p.expectLineEnd()
	if p.peek().kind != indentToken {
		panic(p.file.fail(colon, "no indented block follows this line").Fixf("indent the lines that belong to it"))
	}
	p.next()
	var body []Stmt
	for p.peek().kind != dedentToken {
		body = p.appendStatements(body)
	}
	p.next()
	return body
}

// optionalBlock reads a keyword and its block, or gives nil if the keyword does not come next.
func (p *parser) optionalBlock(keyword string) []Stmt {
	if !p.accept(keyword) {
		return nil
	}
	return p.block()
}

// optionalExpr reads a symbol and an expression, or gives nil if the symbol does not come next.
func (p *parser) optionalExpr(symbol string) Expr {
	if !p.accept(symbol) {
		return nil
	}
	return p.expr()
}

// ifStatement reads an if with its elifs and its else. In the tree each elif is
// within the branch before it. They are read by a loop, and nested afterwards,
// so that a long chain does not count against MaxNesting.
func (p *parser) ifStatement() Stmt {
	branches := []*If{p.branch()}
	for p.is("elif") {
		branches = append(branches, p.branch())
	}
	orElse := p.optionalBlock("else")
	for _, branch := range slices.Backward(branches) {
		branch.End = p.end
		branch.OrElse = orElse
		orElse = []Stmt{branch}
	}
	return branches[0]
}

// branch reads if or elif, a condition and a block.
func (p *parser) branch() *If {
	keyword := p.next()
	test := p.named()
	body := p.block()
	return &If{Span: p.from(keyword.Start), Test: test, Body: body}
}

func (p *parser) whileStatement() Stmt {
	keyword := p.next()
	test := p.named()
	body := p.block()
	orElse := p.optionalBlock("else")
	return &While{Span: p.from(keyword.Start), Test: test, Body: body, OrElse: orElse}
}

func (p *parser) tryStatement() Stmt {
	keyword := p.next()
	try := &Try{Body: p.block()}
	var previous *ExceptHandler
	for p.is("except") {
		if previous != nil && previous.Type == nil {
			panic(p.file.fail(previous, "a bare except must be the last").Fixf("move it down"))
		}
		handler, starred := p.exceptHandler()
		try.Handlers = append(try.Handlers, handler)
		try.IsStar = starred
		previous = handler
	}
	if try.Handlers != nil {
		try.OrElse = p.optionalBlock("else")
	}
	try.FinalBody = p.optionalBlock("finally")
	if try.Handlers == nil && try.FinalBody == nil {
		panic(p.file.fail(keyword, "this try has neither except nor finally").Fixf("add one"))
	}
	try.Span = p.from(keyword.Start)
	return try
}

// exceptHandler reads an except clause, and reports whether it is except*.
func (p *parser) exceptHandler() (handler *ExceptHandler, starred bool) {
	keyword := p.next()
	starred = p.accept("*")
	handler = &ExceptHandler{}
	if !p.is(":") {
		handler.Type = p.expr()
		if p.accept("as") {
			handler.Name = p.name()
		}
	}
	handler.Body = p.block()
	handler.Span = p.from(keyword.Start)
	return handler, starred
}

// prefixedStatement reads one of the statements that decorators or async may come before.
func (p *parser) prefixedStatement() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.named())
		p.expectLineEnd()
	}
	start := p.peek().Start
	async := p.accept("async")
	switch {
	case p.accept("def"):
		return p.functionDef(start, decorators, async)
	case !async && p.accept("class"):
		return p.classDef(start, decorators)
	case decorators == nil && p.accept("for"):
		return p.forStatement(start, async)
	case decorators == nil && p.accept("with"):
		return p.withStatement(start, async)
	}
	panic(p.unexpected("'def'"))
}

// classDef reads what follows the keyword class.
func (p *parser) classDef(start int, decorators []Expr) Stmt {
	class := &ClassDef{DecoratorList: decorators}
	class.Name = p.name()
	if p.is("(") {
		class.Bases, class.Keywords = p.arguments()
	}
	class.Body = p.block()
	class.Span = p.from(start)
	return class
}

// forStatement reads what follows the keyword for.
func (p *parser) forStatement(start int, async bool) Stmt {
	loop := &For{IsAsync: async}
	loop.Target = p.loopTarget()
	p.expect("in")
	loop.Iter = p.itemOrTuple(p.exprOrStarred)
	loop.Body = p.block()
	loop.OrElse = p.optionalBlock("else")
	loop.Span = p.from(start)
	return loop
}

// withStatement reads what follows the keyword with.
func (p *parser) withStatement(start int, async bool) Stmt {
	parenthesised := p.startsParenthesisedItems()
	if parenthesised {
		p.expect("(")
	}
	items := []*WithItem{p.withItem()}
	for p.accept(",") && !p.is(")") {
		items = append(items, p.withItem())
	}
	if parenthesised {
		p.expect(")")
	}
	body := p.block()
	return &With{Span: p.from(start), Items: items, Body: body, IsAsync: async}
}

// startsParenthesisedItems tells `with (a as b, c):` from `with (a) as b:`. The
// parentheses hold items, and not an expression, if an `as` stands within them.
func (p *parser) startsParenthesisedItems() bool {
	if !p.is("(") {
		return false
	}
	depth := 1
	for i := 1; depth > 0; i++ { // this ends, since the lexer has matched the brackets
		switch t := p.ahead(i); {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is("as"):
			return true
		}
	}
	return false
}

func (p *parser) withItem() *WithItem {
	start := p.peek().Start
	item := &WithItem{ContextExpr: p.expr()}
	if p.accept("as") {
		item.OptionalVars = p.target()
		p.markTarget(item.OptionalVars, Store)
	}
	item.Span = p.from(start)
	return item
}
