package syntax

var binaryOperators = map[string]struct {
	op         Operator
	precedence int
}{
	"|": {BitOr, 1}, "^": {BitXor, 2}, "&": {BitAnd, 3}, "<<": {LShift, 4}, ">>": {RShift, 4}, "+": {Add, 5}, "-": {Sub, 5},
	"*": {Mult, 6}, "/": {Div, 6}, "//": {FloorDiv, 6}, "%": {Mod, 6}, "@": {MatMult, 6}, "**": {Pow, 0},
}

var (
	unaryOperators = map[string]Operator{"-": USub, "+": UAdd, "~": Invert}
	comparisons    = map[string]Operator{"==": Eq, "!=": NotEq, "<": Lt, "<=": LtE, ">": Gt, ">=": GtE, "in": In, "is": Is}
	exprOpeners    = wordSet("( [ { - + ~ * ... not lambda await None True False")
)

// symbol is the text of the next token if that is an operator or a keyword.
func (p *parser) symbol() string {
	if t := p.peek(); t.kind == symbolToken {
		return t.text
	}
	return ""
}

func (p *parser) startsExpr() bool {
	kind := p.peek().kind
	return nameToken <= kind && kind <= stringToken || exprOpeners[p.symbol()]
}

// list reads one item, or a tuple of them without parentheses.
func (p *parser) list(item func() Expr) Expr {
	start, first := p.peek().Start, item()
	if !p.is(",") {
		return first
	}
	items := p.more(first, item)
	return &Tuple{Span: p.from(start), Elts: items}
}

func (p *parser) more(first Expr, item func() Expr) []Expr {
	items := []Expr{first}
	for p.accept(",") && (p.startsExpr() || p.is(":")) {
		if p.is(":") && p.ahead(1).kind == newlineToken {
			break
		}
		items = append(items, item())
	}
	return items
}

func (p *parser) yieldOrList(item func() Expr) Expr {
	start := p.peek().Start
	if !p.accept("yield") {
		return p.list(item)
	}
	if p.accept("from") {
		value := p.expr()
		return &YieldFrom{p.from(start), value}
	}
	var value Expr
	if p.startsExpr() {
		value = p.list(p.exprOrStarred)
	}
	return &Yield{p.from(start), value}
}

func (p *parser) starred(operand, otherwise func() Expr) Expr {
	start := p.peek().Start
	if !p.accept("*") {
		return otherwise()
	}
	value := operand()
	return &Starred{Span: p.from(start), Value: value}
}

func (p *parser) exprOrStarred() Expr  { return p.starred(p.bitwise, p.expr) }
func (p *parser) namedOrStarred() Expr { return p.starred(p.bitwise, p.named) }
func (p *parser) target() Expr         { return p.starred(p.bitwise, p.bitwise) }
func (p *parser) bitwise() Expr        { return p.binary(1) }

func (p *parser) named() Expr {
	if p.peek().kind != nameToken || !p.ahead(1).is(":=") {
		return p.expr()
	}
	name := p.next()
	p.next()
	value := p.expr()
	return &NamedExpr{p.from(name.Start), &Name{name.Span, name.text, Store}, value}
}

func (p *parser) expr() Expr {
	start := p.peek().Start
	if p.accept("lambda") {
		defer p.nest()()
		args := p.parameters(":")
		body := p.expr()
		return &Lambda{p.from(start), args, body}
	}
	body := p.or()
	if !p.accept("if") {
		return body
	}
	defer p.nest()()
	test := p.or()
	if !p.accept("else") {
		panic(p.unexpected("'else'").Fixf("write A if CONDITION else B; to filter a comprehension, put the if after the for"))
	}
	orElse := p.expr()
	return &IfExp{p.from(start), test, body, orElse}
}

func (p *parser) or() Expr  { return p.boolean(Or, p.and) }
func (p *parser) and() Expr { return p.boolean(And, p.not) }

func (p *parser) boolean(op Operator, operand func() Expr) Expr {
	start, first := p.peek().Start, operand()
	if !p.is(op.String()) {
		return first
	}
	values := []Expr{first}
	for p.accept(op.String()) {
		values = append(values, operand())
	}
	return &BoolOp{p.from(start), op, values}
}

func (p *parser) not() Expr {
	start := p.peek().Start
	if p.accept("not") {
		defer p.nest()()
		operand := p.not()
		return &UnaryOp{p.from(start), Not, operand}
	}
	left := p.bitwise()
	var ops []Operator
	var operands []Expr
	for {
		op, found := comparisons[p.symbol()]
		if p.is("not") && p.ahead(1).is("in") {
			op, found = NotIn, p.accept("not")
		}
		if !found {
			break
		}
		p.next()
		if op == Is && p.accept("not") {
			op = IsNot
		}
		ops, operands = append(ops, op), append(operands, p.bitwise())
	}
	if ops == nil {
		return left
	}
	return &Compare{p.from(start), left, ops, operands}
}

func (p *parser) binary(least int) Expr {
	start, left := p.peek().Start, p.unary()
	for {
		row := binaryOperators[p.symbol()]
		if row.precedence < least {
			return left
		}
		p.next()
		right := p.binary(row.precedence + 1)
		left = &BinOp{p.from(start), left, row.op, right}
	}
}

func (p *parser) unary() Expr {
	start := p.peek().Start
	if op, found := unaryOperators[p.symbol()]; found {
		defer p.nest()()
		p.next()
		operand := p.unary()
		return &UnaryOp{p.from(start), op, operand}
	}
	awaited := p.accept("await")
	base := p.primary()
	if awaited {
		base = &Await{p.from(start), base}
	}
	if !p.accept("**") {
		return base
	}
	defer p.nest()()
	power := p.unary()
	return &BinOp{p.from(start), base, Pow, power}
}

func (p *parser) primary() Expr {
	start, e := p.peek().Start, p.atom()
	for {
		switch {
		case p.accept("."):
			attr := p.name()
			e = &Attribute{Span: p.from(start), Value: e, Attr: attr}
		case p.accept("("):
			args, keywords := p.arguments()
			e = &Call{p.from(start), e, args, keywords}
		case p.accept("["):
			index := p.subscript()
			e = &Subscript{Span: p.from(start), Value: e, Slice: index}
		default:
			return e
		}
	}
}

func (p *parser) subscript() Expr {
	defer p.nest()()
	index := p.list(p.slice)
	p.expect("]")
	if starred, ok := index.(*Starred); ok {
		return &Tuple{Span: starred.Span, Elts: []Expr{starred}}
	}
	return index
}

func (p *parser) slice() Expr {
	start, slice := p.peek().Start, &Slice{}
	if !p.is(":") {
		slice.Lower = p.namedOrStarred()
		if !p.is(":") {
			return slice.Lower
		}
	}
	p.next()
	if p.startsExpr() {
		slice.Upper = p.expr()
	}
	if p.accept(":") && p.startsExpr() {
		slice.Step = p.expr()
	}
	slice.Span = p.from(start)
	return slice
}

// arguments reads what follows the opening parenthesis of a call.
func (p *parser) arguments() (args []Expr, keywords []*Keyword) {
	defer p.nest()()
	open := p.end - 1
	for !p.is(")") {
		start := p.peek().Start
		if name := ""; p.accept("**") || p.peek().kind == nameToken && p.ahead(1).is("=") {
			if p.peek().Start == start {
				name = p.next().text
				p.next()
			}
			value := p.expr()
			for _, earlier := range keywords {
				if name != "" && earlier.Arg == name {
					panic(p.file.fail(p.from(start), "the argument %s is given twice", name).Fixf("remove one"))
				}
			}
			keywords = append(keywords, &Keyword{p.from(start), name, value})
		} else {
			arg := p.starred(p.expr, p.named)
			if _, starred := arg.(*Starred); len(keywords) > 0 && !starred {
				panic(p.file.fail(arg, "a positional argument follows a keyword argument").Fixf("move it before the keywords"))
			}
			if p.startsClause() {
				clauses := p.clauses()
				if len(args) > 0 || !p.is(")") {
					panic(p.file.fail(p.from(start), "a generator beside other arguments needs its own parentheses").Fixf("put ( ) around it"))
				}
				arg = &GeneratorExp{Span{open, p.peek().End}, arg, clauses}
			}
			args = append(args, arg)
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	return args, keywords
}

func (p *parser) startsClause() bool { return p.is("for") || p.is("async") }

func (p *parser) clauses() (clauses []*Comprehension) {
	for p.startsClause() {
		start, clause := p.peek().Start, &Comprehension{IsAsync: p.accept("async")}
		p.expect("for")
		clause.Target = p.assignable(p.list(p.target), Store)
		p.expect("in")
		for clause.Iter = p.or(); p.accept("if"); {
			clause.Ifs = append(clause.Ifs, p.or())
		}
		clause.Span = p.from(start)
		clauses = append(clauses, clause)
		if len(clauses) > MaxNesting {
			panic(tooDeep(p.file, clause))
		}
	}
	return clauses
}

var namedConstants = map[string]any{"None": nil, "True": true, "False": false, "...": Ellipsis{}}

func (p *parser) atom() Expr {
	t := p.peek()
	if value, found := namedConstants[p.symbol()]; found {
		return &Constant{p.next().Span, value}
	}
	switch {
	case t.kind == nameToken:
		return &Name{Span: p.next().Span, ID: t.text}
	case t.kind == numberToken:
		return &Constant{p.next().Span, numberValue(t.text)}
	case t.kind == stringToken:
		return p.strings()
	case closers[p.symbol()] == "":
		panic(p.unexpected("an expression"))
	}
	defer p.nest()()
	p.next()
	switch t.text {
	case "(":
		return p.parenthesised(t.Start)
	case "{":
		return p.braced(t.Start)
	}
	var items []Expr
	if !p.is("]") {
		first := p.namedOrStarred()
		if p.startsClause() {
			clauses := p.clauses()
			return &ListComp{p.closed(t.Start, "]"), first, clauses}
		}
		items = p.more(first, p.namedOrStarred)
	}
	return &List{Span: p.closed(t.Start, "]"), Elts: items}
}

// closed takes a closing bracket, and gives the span up to it.
func (p *parser) closed(start int, bracket string) Span {
	if p.startsClause() {
		panic(p.unexpected("'" + bracket + "'").Fixf("put the items before this for in parentheses, as in [(a, b) for ...]"))
	}
	p.expect(bracket)
	return p.from(start)
}

func (p *parser) parenthesised(start int) Expr {
	if p.accept(")") {
		return &Tuple{Span: p.from(start)}
	}
	var first Expr
	if p.is("yield") {
		first = p.yieldOrList(nil)
	} else if first = p.namedOrStarred(); p.startsClause() {
		clauses := p.clauses()
		return &GeneratorExp{p.closed(start, ")"), first, clauses}
	} else if p.is(",") {
		items := p.more(first, p.namedOrStarred)
		return &Tuple{Span: p.closed(start, ")"), Elts: items}
	} else if _, starred := first.(*Starred); starred {
		panic(loneStar(p.file, first))
	}
	p.expect(")")
	return first
}

func (p *parser) braced(start int) Expr {
	dict := &Dict{}
	for !p.is("}") {
		var key, value Expr
		if p.accept("**") {
			value = p.bitwise()
		} else if key = p.namedOrStarred(); dict.Keys != nil || p.is(":") {
			p.expect(":")
			value = p.expr()
		} else if p.startsClause() {
			clauses := p.clauses()
			return &SetComp{p.closed(start, "}"), key, clauses}
		} else {
			items := p.more(key, p.namedOrStarred)
			return &Set{p.closed(start, "}"), items}
		}
		if dict.Keys == nil && key != nil && p.startsClause() {
			clauses := p.clauses()
			return &DictComp{p.closed(start, "}"), key, value, clauses}
		}
		dict.Keys, dict.Values = append(dict.Keys, key), append(dict.Values, value)
		if !p.accept(",") {
			break
		}
	}
	dict.Span = p.closed(start, "}")
	return dict
}

// assignable checks that e can be assigned or deleted, and marks it so.
func (p *parser) assignable(e Expr, ctx Context) Expr {
	var items []Expr
	switch e := e.(type) {
	case *Name:
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		if ctx == Del {
			panic(loneStar(p.file, e))
		}
		e.Ctx, items = ctx, []Expr{e.Value}
	case *Tuple:
		e.Ctx, items = ctx, e.Elts
	case *List:
		e.Ctx, items = ctx, e.Elts
	default:
		panic(p.file.fail(e, "this cannot be assigned to or deleted").Fixf("name a variable or an item; to compare, write =="))
	}
	stars := 0
	for _, item := range items {
		if _, starred := p.assignable(item, ctx).(*Starred); starred {
			stars++
			if stars > 1 {
				panic(p.file.fail(item, "only one target can have a star").Fixf("remove this star"))
			}
		}
	}
	return e
}
