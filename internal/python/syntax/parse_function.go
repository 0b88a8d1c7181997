package syntax

// This file reads functions, their parameters, and the arguments of calls.

// functionDef reads what follows the keyword def. The statement began at start.
func (p *parser) functionDef(start int, decorators []Expr, async bool) Stmt {
	def := &FunctionDef{DecoratorList: decorators, IsAsync: async}
	def.Name = p.name()
	p.expect("(")
	def.Args = p.parameters(")", p.annotatedParameter)
	if p.accept("->") {
		def.Returns = p.annotation()
	}
	def.Body = p.block()
	def.Span = p.from(start)
	return def
}

func (p *parser) lambda() Expr {
	keyword := p.next()
	p.nest()
	defer p.unnest()
	args := p.parameters(":", p.plainParameter)
	body := p.expr()
	return &Lambda{Span: p.from(keyword.Start), Args: args, Body: body}
}

// parameters reads those of a def or a lambda, and the symbol that closes them. In full they are:
//
//	positional_only, /, ordinary, *rest, keyword_only, **keywords
func (p *parser) parameters(closer string, parameter func() *Arg) *Arguments {
	args := &Arguments{Span: p.peek().Span}
	afterStar := false
	for !p.is(closer) && args.KwArg == nil {
		slashAllowed := !afterStar && args.PosOnlyArgs == nil && args.Args != nil
		switch {
		case slashAllowed && p.accept("/"):
			args.PosOnlyArgs = args.Args
			args.Args = nil
		case p.accept("**"):
			args.KwArg = parameter()
		case !afterStar && p.accept("*"):
			afterStar = true
			if !p.is(",") {
				args.VarArg = parameter()
			}
		case p.is("("):
			panic(p.unexpected("a name").Fixf("list the parameters without inner parentheses"))
		case afterStar:
			args.KwOnlyArgs = append(args.KwOnlyArgs, parameter())
			args.KwDefaults = append(args.KwDefaults, p.optionalExpr("="))
		default:
			p.addPositional(args, parameter())
		}
		if !p.accept(",") {
			break
		}
	}
	args.End = max(args.Start, p.end) // with no parameters, the span is empty
	if afterStar && args.VarArg == nil && args.KwOnlyArgs == nil {
		panic(p.file.fail(args, "no named parameter follows the bare *").Fixf("remove it"))
	}
	p.expect(closer)
	return args
}

// addPositional adds a parameter that has just been read, and reads its default if it has one.
func (p *parser) addPositional(args *Arguments, arg *Arg) {
	args.Args = append(args.Args, arg)
	if p.accept("=") {
		args.Defaults = append(args.Defaults, p.expr())
		return
	}
	if args.Defaults != nil {
		panic(p.file.fail(arg, "a parameter with no default follows one that has a default").
			Fixf("give it one, or move it earlier"))
	}
}

// plainParameter reads a parameter of a lambda, where a colon cannot start an annotation.
func (p *parser) plainParameter() *Arg {
	span := p.peek().Span
	return &Arg{Span: span, Arg: p.name()}
}

func (p *parser) annotatedParameter() *Arg {
	arg := p.plainParameter()
	if p.accept(":") {
		arg.Annotation = p.annotation()
	}
	arg.Span = p.from(arg.Start)
	return arg
}

// annotation reads that of a parameter, a result or a variable.
func (p *parser) annotation() Expr {
	annotation := p.expr()
	p.file.checkAnnotation(annotation)
	return annotation
}

// checkAnnotation refuses what would make the function around an annotation a generator, or bind a name in it.
// Grundy never evaluates annotations, so these would be lost without a word.
func (f *File) checkAnnotation(annotation Node) {
	Inspect(annotation, func(node Node) bool {
		switch n := node.(type) {
		case *Yield, *YieldFrom, *Await, *NamedExpr:
			panic(f.fail(n, "yield, await and := cannot stand in an annotation").Fixf("write only a type here"))
		case *Lambda: // its body has a scope of its own
			f.checkAnnotation(n.Args)
			return false
		}
		return true
	})
}

// arguments reads those of a call or a class, with the parentheses around them.
func (p *parser) arguments() (args []Expr, keywords []*Keyword) {
	open := p.next()
	p.nest()
	defer p.unnest()
	for !p.is(")") {
		if p.startsKeywordArgument() {
			keywords = append(keywords, p.keywordArgument(keywords))
		} else {
			args = append(args, p.positionalArgument(open, args, keywords))
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	return args, keywords
}

func (p *parser) startsKeywordArgument() bool {
	return p.is("**") || p.peek().kind == nameToken && p.ahead(1).is("=")
}

// keywordArgument reads **value or name=value. The name must differ from those of the earlier keywords.
func (p *parser) keywordArgument(earlier []*Keyword) *Keyword {
	start := p.peek().Start
	if p.accept("**") {
		value := p.expr()
		return &Keyword{Span: p.from(start), Value: value}
	}
	name := p.name()
	p.expect("=")
	value := p.expr()
	keyword := &Keyword{Span: p.from(start), Arg: name, Value: value}
	for _, other := range earlier {
		if other.Arg == name {
			panic(p.file.fail(keyword, "the argument %s is given twice", name).Fixf("remove one"))
		}
	}
	return keyword
}

// positionalArgument reads value, *value, or a generator expression that
// shares the parentheses of the call. It is given the arguments before it.
func (p *parser) positionalArgument(open token, args []Expr, keywords []*Keyword) Expr {
	start := p.peek().Start
	arg := p.maybeStarred(p.expr, p.named)
	if len(keywords) > 0 && !isStarred(arg) {
		panic(p.file.fail(arg, "a positional argument follows a keyword argument").Fixf("move it before the keywords"))
	}
	if !p.startsClause() {
		return arg
	}
	clauses := p.clauses()
	if len(args) > 0 || !p.is(")") {
		panic(p.file.fail(p.from(start), "a generator beside other arguments needs its own parentheses").
			Fixf("put ( ) around it"))
	}
	return &GeneratorExp{Span: Span{open.Start, p.peek().End}, Elt: arg, Generators: clauses}
}
