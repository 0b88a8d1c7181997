package syntax

// BoolOp is a run of two or more operands joined by and, or by or.
type BoolOp struct {
	Span
	Op     Operator
	Values []Expr
}

// NamedExpr is target := value.
type NamedExpr struct {
	Span
	Target *Name
	Value  Expr
}

// BinOp is left op right.
type BinOp struct {
	Span
	Left  Expr
	Op    Operator
	Right Expr
}

// UnaryOp is op operand. A negative number is USub of a Constant.
type UnaryOp struct {
	Span
	Op      Operator
	Operand Expr
}

// Lambda is lambda args: body.
type Lambda struct {
	Span
	Args *Arguments
	Body Expr
}

// IfExp is body if test else orelse.
type IfExp struct {
	Span
	Test   Expr
	Body   Expr
	OrElse Expr
}

// Dict is a dict display.
type Dict struct {
	Span
	Keys   []Expr // nil for **value
	Values []Expr
}

// Set is a set display.
type Set struct {
	Span
	Elts []Expr
}

// ListComp is a list comprehension.
type ListComp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
}

// SetComp is a set comprehension.
type SetComp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
}

// DictComp is a dict comprehension.
type DictComp struct {
	Span
	Key        Expr
	Value      Expr
	Generators []*Comprehension
}

// GeneratorExp is a generator expression.
type GeneratorExp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
}

// Await is await value.
type Await struct {
	Span
	Value Expr
}

// Yield is yield value.
type Yield struct {
	Span
	Value Expr // may be nil
}

// YieldFrom is yield from value.
type YieldFrom struct {
	Span
	Value Expr
}

// Compare is a chain of one or more comparisons.
type Compare struct {
	Span
	Left        Expr
	Ops         []Operator
	Comparators []Expr
}

// Call is a call. A *iterable is a Starred among Args.
type Call struct {
	Span
	Func     Expr
	Args     []Expr
	Keywords []*Keyword
}

// FormattedValue is one {value!conversion:spec} of an f-string.
type FormattedValue struct {
	Span
	Value      Expr
	Conversion rune       // 's', 'r', 'a', or 0 for none
	FormatSpec *JoinedStr // may be nil
}

// JoinedStr is an f-string. The text of {x=} is already among its Constants.
type JoinedStr struct {
	Span
	Values []Expr // each a *Constant or a *FormattedValue
}

// Constant is a literal. Value is nil (None), a bool, an int64, a *big.Int (only
// if it overflows int64), a float64, a string (valid UTF-8), Ellipsis or Unsupported.
type Constant struct {
	Span
	Value any
}

// Attribute is value.attr.
type Attribute struct {
	Span
	Value Expr
	Attr  string
	Ctx   Context
}

// Subscript is value[slice].
type Subscript struct {
	Span
	Value Expr
	Slice Expr
	Ctx   Context
}

// Starred is *value.
type Starred struct {
	Span
	Value Expr
	Ctx   Context
}

// Name is an identifier, in NFKC form.
type Name struct {
	Span
	ID  string
	Ctx Context
}

// List is a list display.
type List struct {
	Span
	Elts []Expr
	Ctx  Context
}

// Tuple is a tuple display, with or without parentheses.
type Tuple struct {
	Span
	Elts []Expr
	Ctx  Context
}

// Slice is lower:upper:step within a subscript. Each part may be nil.
type Slice struct {
	Span
	Lower Expr
	Upper Expr
	Step  Expr
}

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*JoinedStr) expr()      {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

// Ellipsis is the value of the literal "...".
type Ellipsis struct{}

// Unsupported is the value of a valid literal that Grundy cannot represent, so
// that it is refused only if it would run.
type Unsupported struct {
	What string // a plural to name it by: "bytes", "complex numbers"
}
