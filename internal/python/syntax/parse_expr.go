package syntax

// This file reads expressions, from the operators that bind most loosely to those that bind most tightly:
//
//	named         x := y
//	expr          lambda: x    x if c else y
//	disjunction   x or y
//	conjunction   x and y
//	negation      not x
//	comparison    x < y <= z
//	binary        x | y    x + y    x * y
//	unary         -x
//	power         x ** y
//	primary       x.y    x(y)    x[y]
//
// Below these is the atom, in parse_atom.go.

// The precedences of the binary operators, loosest first.
const (
	notBinary = iota // any other token
	bitOrPrecedence
	bitXorPrecedence
	bitAndPrecedence
	shiftPrecedence
	sumPrecedence
	productPrecedence
)

var binaryOperators = map[string]struct {
	op         Operator
	precedence int
}{
	"|":  {BitOr, bitOrPrecedence},
	"^":  {BitXor, bitXorPrecedence},
	"&":  {BitAnd, bitAndPrecedence},
	"<<": {LShift, shiftPrecedence},
	">>": {RShift, shiftPrecedence},
	"+":  {Add, sumPrecedence},
	"-":  {Sub, sumPrecedence},
	"*":  {Mult, productPrecedence},
	"/":  {Div, productPrecedence},
	"//": {FloorDiv, productPrecedence},
	"%":  {Mod, productPrecedence},
	"@":  {MatMult, productPrecedence},
	"**": {Pow, notBinary}, // the method power reads this; the row is here for **=
}

var (
	unaryOperators = map[string]Operator{"-": USub, "+": UAdd, "~": Invert}
	comparisons    = map[string]Operator{
		"==": Eq, "!=": NotEq, "<": Lt, "<=": LtE, ">": Gt, ">=": GtE, "in": In, "is": Is,
	}
	exprOpeners = wordSet("( [ { - + ~ * ... not lambda await None True False")
)

// startsExpr reports whether an expression can begin with the next token.
func (p *parser) startsExpr() bool {
	switch p.peek().kind {
	case nameToken, numberToken, stringToken:
		return true
	}
	return exprOpeners[p.symbol()]
}

// itemOrTuple reads one item, or a tuple of them without parentheses.
func (p *parser) itemOrTuple(item func() Expr) Expr {
	start := p.peek().Start
	first := item()
	if !p.is(",") {
		return first
	}
	items := p.itemsAfter(first, item)
	return &Tuple{Span: p.from(start), Elts: items}
}

// itemsAfter gives first and the items that follow it, with commas between them and perhaps one at the end.
func (p *parser) itemsAfter(first Expr, item func() Expr) []Expr {
	items := []Expr{first}
	for p.accept(",") && p.startsItem() {
		items = append(items, item())
	}
	return items
}

// startsItem reports whether an item follows a comma. A colon starts one in
// a[1, :], but not at the end of a line, where it opens a block.
func (p *parser) startsItem() bool {
	if p.is(":") {
		return p.ahead(1).kind != newlineToken
	}
	return p.startsExpr()
}

// yieldOrItems reads a yield, one item, or a tuple of items.
func (p *parser) yieldOrItems(item func() Expr) Expr {
	if p.is("yield") {
		return p.yield()
	}
	return p.itemOrTuple(item)
}

func (p *parser) yield() Expr {
	keyword := p.next()
	if p.accept("from") {
		value := p.expr()
		return &YieldFrom{Span: p.from(keyword.Start), Value: value}
	}
	var value Expr
	if p.startsExpr() {
		value = p.itemOrTuple(p.exprOrStarred)
	}
	return &Yield{Span: p.from(keyword.Start), Value: value}
}

// maybeStarred reads a star and what afterStar reads or, if no star comes next, what plain reads.
func (p *parser) maybeStarred(afterStar, plain func() Expr) Expr {
	start := p.peek().Start
	if !p.accept("*") {
		return plain()
	}
	value := afterStar()
	return &Starred{Span: p.from(start), Value: value}
}

func (p *parser) exprOrStarred() Expr  { return p.maybeStarred(p.arithmetic, p.expr) }
func (p *parser) namedOrStarred() Expr { return p.maybeStarred(p.arithmetic, p.named) }

// named reads an expression, which may be name := value.
func (p *parser) named() Expr {
	if p.peek().kind != nameToken || !p.ahead(1).is(":=") {
		return p.expr()
	}
	name := p.next()
	p.expect(":=")
	target := &Name{Span: name.Span, ID: name.text, Ctx: Store}
	value := p.expr()
	return &NamedExpr{Span: p.from(name.Start), Target: target, Value: value}
}

// expr reads an expression that has no comma, star or := outside brackets.
func (p *parser) expr() Expr {
	if p.is("lambda") {
		return p.lambda()
	}
	start := p.peek().Start
	body := p.disjunction()
	if !p.accept("if") {
		return body
	}
	p.nest()
	defer p.unnest()
	test := p.disjunction()
	if !p.accept("else") {
		panic(p.unexpected("'else'").
			Fixf("write A if CONDITION else B; to filter a comprehension, put the if after the for"))
	}
	orElse := p.expr()
	return &IfExp{Span: p.from(start), Test: test, Body: body, OrElse: orElse}
}

func (p *parser) disjunction() Expr { return p.joinedBy(Or, p.conjunction) }
func (p *parser) conjunction() Expr { return p.joinedBy(And, p.negation) }

// joinedBy reads one operand, or several with op between them.
func (p *parser) joinedBy(op Operator, operand func() Expr) Expr {
	start := p.peek().Start
	first := operand()
	if !p.is(op.String()) {
		return first
	}
	values := []Expr{first}
	for p.accept(op.String()) {
		values = append(values, operand())
	}
	return &BoolOp{Span: p.from(start), Op: op, Values: values}
}

func (p *parser) negation() Expr {
	start := p.peek().Start
	if !p.accept("not") {
		return p.comparison()
	}
	p.nest()
	defer p.unnest()
	operand := p.negation()
	return &UnaryOp{Span: p.from(start), Op: Not, Operand: operand}
}

func (p *parser) comparison() Expr {
	start := p.peek().Start
	left := p.arithmetic()
	var ops []Operator
	var operands []Expr
	for {
		op, found := p.acceptComparison()
		if !found {
			break
		}
		ops = append(ops, op)
		operands = append(operands, p.arithmetic())
	}
	if ops == nil {
		return left
	}
	return &Compare{Span: p.from(start), Left: left, Ops: ops, Comparators: operands}
}

// acceptComparison takes a comparison operator, of one word or two, if one comes next.
func (p *parser) acceptComparison() (Operator, bool) {
	if p.is("not") && p.ahead(1).is("in") {
		p.expect("not")
		p.expect("in")
		return NotIn, true
	}
	op, found := comparisons[p.symbol()]
	if !found {
		return 0, false
	}
	p.next()
	if op == Is && p.accept("not") {
		return IsNot, true
	}
	return op, true
}

// arithmetic reads an expression whose operators all bind more tightly than comparisons.
func (p *parser) arithmetic() Expr { return p.binary(bitOrPrecedence) }

// binary reads operands joined by operators of at least the given precedence.
func (p *parser) binary(least int) Expr {
	start := p.peek().Start
	left := p.unary()
	for {
		operator := binaryOperators[p.symbol()]
		if operator.precedence < least {
			return left
		}
		p.next()
		// The right operand takes only tighter operators, so a - b - c is (a - b) - c.
		right := p.binary(operator.precedence + 1)
		left = &BinOp{Span: p.from(start), Left: left, Op: operator.op, Right: right}
	}
}

func (p *parser) unary() Expr {
	op, found := unaryOperators[p.symbol()]
	if !found {
		return p.power()
	}
	p.nest()
	defer p.unnest()
	sign := p.next()
	operand := p.unary()
	return &UnaryOp{Span: p.from(sign.Start), Op: op, Operand: operand}
}

// power reads a primary, perhaps awaited, and its exponent if it has one.
func (p *parser) power() Expr {
	start := p.peek().Start
	awaited := p.accept("await")
	base := p.primary()
	if awaited {
		base = &Await{Span: p.from(start), Value: base}
	}
	if !p.accept("**") {
		return base
	}
	p.nest()
	defer p.unnest()
	exponent := p.unary() // so 2 ** -1 is allowed, and a ** b ** c is a ** (b ** c)
	return &BinOp{Span: p.from(start), Left: base, Op: Pow, Right: exponent}
}

// primary reads an atom and the attributes, calls and subscripts that follow it.
func (p *parser) primary() Expr {
	start := p.peek().Start
	e := p.atom()
	for {
		switch {
		case p.accept("."):
			attr := p.name()
			e = &Attribute{Span: p.from(start), Value: e, Attr: attr}
		case p.is("("):
			args, keywords := p.arguments()
			e = &Call{Span: p.from(start), Func: e, Args: args, Keywords: keywords}
		case p.accept("["):
			index := p.subscript()
			e = &Subscript{Span: p.from(start), Value: e, Slice: index}
		default:
			return e
		}
	}
}

// subscript reads what follows the opening bracket of a[index].
func (p *parser) subscript() Expr {
	p.nest()
	defer p.unnest()
	index := p.itemOrTuple(p.sliceOrIndex)
	p.expect("]")
	if starred, ok := index.(*Starred); ok { // a[*b] means a[(*b,)]
		return &Tuple{Span: starred.Span, Elts: []Expr{starred}}
	}
	return index
}

func (p *parser) sliceOrIndex() Expr {
	start := p.peek().Start
	var first Expr
	if !p.is(":") {
		first = p.namedOrStarred()
	}
	if !p.accept(":") {
		return first
	}
	slice := &Slice{Lower: first}
	if p.startsExpr() {
		slice.Upper = p.expr()
	}
	if p.accept(":") && p.startsExpr() {
		slice.Step = p.expr()
	}
	slice.Span = p.from(start)
	return slice
}
