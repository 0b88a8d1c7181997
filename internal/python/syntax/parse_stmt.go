package syntax

import "strings"

// statement adds the statements of one line, or one compound statement, to body.
func (p *parser) statement(body []Stmt) []Stmt {
	start := p.peek().Start
	switch p.symbol() {
	case "if":
		return append(body, p.ifStatement())
	case "while":
		p.next()
		loop := &While{Test: p.named(), Body: p.block(), OrElse: p.optionalBlock("else")}
		loop.Span = p.from(start)
		return append(body, loop)
	case "try":
		return append(body, p.tryStatement())
	case "@", "def", "class", "for", "with", "async":
		return append(body, p.introduced())
	case "else", "elif", "except", "finally":
		panic(p.file.fail(p.peek(), "this %s belongs to nothing above it", p.symbol()).Fixf("line it up with the statement that it continues"))
	}
	if p.startsMatch() {
		return append(body, p.matchStatement())
	}
	return p.simpleStatements(body)
}

func (p *parser) block() (body []Stmt) {
	defer p.nest()()
	colon := p.peek()
	p.expect(":")
	if p.peek().kind != newlineToken {
		return p.simpleStatements(nil)
	}
	p.next()
	if p.next().kind != indentToken {
		panic(p.file.fail(colon, "no indented block follows this line").Fixf("indent the lines that belong to it"))
	}
	for p.peek().kind != dedentToken {
		body = p.statement(body)
	}
	p.next()
	return body
}

func (p *parser) optionalBlock(keyword string) []Stmt {
	if !p.accept(keyword) {
		return nil
	}
	return p.block()
}

func (p *parser) ifStatement() Stmt {
	var chain []*If
	for chain == nil || p.is("elif") {
		chain = append(chain, &If{Span: p.next().Span, Test: p.named(), Body: p.block()})
	}
	orElse := p.optionalBlock("else")
	for i := len(chain) - 1; i >= 0; i-- {
		chain[i].End, chain[i].OrElse, orElse = p.end, orElse, []Stmt{chain[i]}
	}
	return chain[0]
}

func (p *parser) tryStatement() Stmt {
	keyword := p.next()
	try := &Try{Body: p.block()}
	for p.is("except") {
		if n := len(try.Handlers); n > 0 && try.Handlers[n-1].Type == nil {
			panic(p.file.fail(try.Handlers[n-1], "a bare except must be the last").Fixf("move it down"))
		}
		start, handler := p.next().Start, &ExceptHandler{}
		try.IsStar = p.accept("*")
		if !p.is(":") {
			handler.Type = p.expr()
			if p.accept("as") {
				handler.Name = p.name()
			}
		}
		handler.Body = p.block()
		handler.Span = p.from(start)
		try.Handlers = append(try.Handlers, handler)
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

// introduced reads the statements that decorators or async may come before.
func (p *parser) introduced() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.named())
		p.endLine()
	}
	start, async := p.peek().Start, p.accept("async")
	switch {
	case p.accept("def"):
		def := &FunctionDef{Name: p.name(), DecoratorList: decorators, IsAsync: async}
		p.expect("(")
		def.Args = p.parameters(")")
		if p.accept("->") {
			def.Returns = p.expr()
		}
		def.Body = p.block()
		def.Span = p.from(start)
		return def
	case !async && p.accept("class"):
		class := &ClassDef{Name: p.name(), DecoratorList: decorators}
		if p.accept("(") {
			class.Bases, class.Keywords = p.arguments()
		}
		class.Body = p.block()
		class.Span = p.from(start)
		return class
	case decorators == nil && p.accept("for"):
		loop := &For{Target: p.assignable(p.list(p.target), Store), IsAsync: async}
		p.expect("in")
		loop.Iter, loop.Body, loop.OrElse = p.list(p.exprOrStarred), p.block(), p.optionalBlock("else")
		loop.Span = p.from(start)
		return loop
	case decorators == nil && p.accept("with"):
		with := &With{Items: p.withItems(), Body: p.block(), IsAsync: async}
		with.Span = p.from(start)
		return with
	}
	panic(p.unexpected("'def'"))
}

func (p *parser) withItems() (items []*WithItem) {
	// The parentheses hold items, not an expression, if an `as` stands within them.
	wrapped := false
	for i, depth := 1, 1; p.is("(") && depth > 0; i++ {
		switch t := p.ahead(i); {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is("as"):
			wrapped = true
		}
	}
	if wrapped {
		p.next()
	}
	for items == nil || p.accept(",") && !p.is(")") {
		start, item := p.peek().Start, &WithItem{ContextExpr: p.expr()}
		if p.accept("as") {
			item.OptionalVars = p.assignable(p.target(), Store)
		}
		item.Span = p.from(start)
		items = append(items, item)
	}
	if wrapped {
		p.expect(")")
	}
	return items
}

// parameters reads those of a def or a lambda, and the symbol that closes them.
func (p *parser) parameters(closer string) *Arguments {
	args := &Arguments{Span: p.peek().Span}
	parameter := func() *Arg {
		start, arg := p.peek().Start, &Arg{Arg: p.name()}
		if closer == ")" && p.accept(":") {
			arg.Annotation = p.expr()
		}
		arg.Span = p.from(start)
		return arg
	}
	starred := false
	for !p.is(closer) && args.KwArg == nil {
		switch {
		case !starred && args.PosOnlyArgs == nil && args.Args != nil && p.accept("/"):
			args.PosOnlyArgs, args.Args = args.Args, nil
		case p.accept("**"):
			args.KwArg = parameter()
		case !starred && p.accept("*"):
			starred = true
			if !p.is(",") {
				args.VarArg = parameter()
			}
		case p.is("("):
			panic(p.unexpected("a name").Fixf("list the parameters without inner parentheses"))
		default:
			arg, fallback := parameter(), Expr(nil)
			if p.accept("=") {
				fallback = p.expr()
			}
			if starred {
				args.KwOnlyArgs, args.KwDefaults = append(args.KwOnlyArgs, arg), append(args.KwDefaults, fallback)
			} else if args.Args = append(args.Args, arg); fallback != nil {
				args.Defaults = append(args.Defaults, fallback)
			} else if args.Defaults != nil {
				panic(p.file.fail(arg, "a parameter with no default follows one that has a default").Fixf("give it one, or move it earlier"))
			}
		}
		if !p.accept(",") {
			break
		}
	}
	args.End = max(args.Start, p.end)
	if starred && args.VarArg == nil && args.KwOnlyArgs == nil {
		panic(p.file.fail(args, "no named parameter follows the bare *").Fixf("remove it"))
	}
	p.expect(closer)
	return args
}

func (p *parser) endLine() {
	if p.peek().kind != newlineToken {
		panic(p.unexpected("the end of the line"))
	}
	p.next()
}

func (p *parser) simpleStatements(body []Stmt) []Stmt {
	for body = append(body, p.simple()); p.accept(";") && p.peek().kind != newlineToken; {
		body = append(body, p.simple())
	}
	p.endLine()
	return body
}

var simpleKeywords = wordSet("pass break continue return raise global nonlocal del assert import from")

func (p *parser) simple() Stmt {
	if !simpleKeywords[p.symbol()] {
		return p.assignment()
	}
	var first, second Expr
	switch keyword := p.next(); keyword.text {
	case "pass":
		return &Pass{keyword.Span}
	case "break":
		return &Break{keyword.Span}
	case "continue":
		return &Continue{keyword.Span}
	case "return":
		if p.startsExpr() {
			first = p.list(p.exprOrStarred)
		}
		return &Return{p.from(keyword.Start), first}
	case "raise":
		if p.startsExpr() {
			first = p.expr()
			if p.accept("from") {
				second = p.expr()
			}
		}
		return &Raise{p.from(keyword.Start), first, second}
	case "assert":
		first = p.expr()
		if p.accept(",") {
			second = p.expr()
		}
		return &Assert{p.from(keyword.Start), first, second}
	case "del":
		targets := p.more(p.target(), p.target)
		for _, target := range targets {
			p.assignable(target, Del)
		}
		return &Delete{p.from(keyword.Start), targets}
	case "import":
		names := p.aliases(p.dotted)
		return &Import{p.from(keyword.Start), names}
	case "from":
		return p.importFrom(keyword.Start)
	default:
		names := []string{p.name()}
		for p.accept(",") {
			names = append(names, p.name())
		}
		if keyword.text == "global" {
			return &Global{p.from(keyword.Start), names}
		}
		return &Nonlocal{p.from(keyword.Start), names}
	}
}

func (p *parser) dotted() string {
	names := []string{p.name()}
	for p.accept(".") {
		names = append(names, p.name())
	}
	return strings.Join(names, ".")
}

func (p *parser) aliases(name func() string) (aliases []*Alias) {
	for aliases == nil || p.accept(",") && !p.is(")") {
		start, alias := p.peek().Start, &Alias{Name: name()}
		if p.accept("as") {
			alias.AsName = p.name()
		}
		alias.Span = p.from(start)
		aliases = append(aliases, alias)
	}
	return aliases
}

func (p *parser) importFrom(start int) Stmt {
	from := &ImportFrom{}
	for p.is(".") || p.is("...") {
		from.Level += len(p.next().text)
	}
	if from.Level == 0 || !p.is("import") {
		from.Module = p.dotted()
	}
	p.expect("import")
	switch {
	case p.is("*"):
		from.Names = []*Alias{{Span: p.next().Span, Name: "*"}}
	case p.accept("("):
		from.Names = p.aliases(p.name)
		p.expect(")")
	default:
		from.Names = p.aliases(p.name)
	}
	from.Span = p.from(start)
	return from
}

// assignment reads an assignment of any kind, or an expression on its own.
func (p *parser) assignment() Stmt {
	opener := p.peek()
	value := func() Expr { return p.yieldOrList(p.exprOrStarred) }
	first := value()
	single := func() Expr {
		switch first.(type) {
		case *Tuple, *List, *Starred:
			panic(p.file.fail(first, "this kind of assignment takes one target").Fixf("give each its own statement"))
		}
		return p.assignable(first, Store)
	}
	if operator, assigns := strings.CutSuffix(p.symbol(), "="); assigns {
		if row, found := binaryOperators[operator]; found {
			p.next()
			target, operand := single(), value()
			return &AugAssign{p.from(opener.Start), target, row.op, operand}
		}
	}
	if p.accept(":") {
		_, named := first.(*Name)
		annotated := &AnnAssign{Target: single(), Annotation: p.expr(), Simple: named && opener.kind == nameToken}
		if p.accept("=") {
			annotated.Value = value()
		}
		annotated.Span = p.from(opener.Start)
		return annotated
	}
	var targets []Expr
	for p.accept("=") {
		targets, first = append(targets, p.assignable(first, Store)), value()
	}
	if targets == nil {
		return &ExprStmt{p.from(opener.Start), first}
	}
	return &Assign{p.from(opener.Start), targets, first}
}
