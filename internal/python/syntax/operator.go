package syntax

// Operator is an operator of a BinOp, AugAssign, UnaryOp, BoolOp or Compare.
type Operator uint8

// The operators, by CPython's names.
const (
	// Of a BinOp or an AugAssign.
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv

	// Of a UnaryOp.
	Invert
	Not
	UAdd
	USub

	// Of a BoolOp.
	And
	Or

	// Of a Compare.
	Eq
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

var operatorSymbols = [...]string{
	Add: "+", Sub: "-", Mult: "*", MatMult: "@", Div: "/", Mod: "%", Pow: "**",
	LShift: "<<", RShift: ">>", BitOr: "|", BitXor: "^", BitAnd: "&", FloorDiv: "//",
	Invert: "~", Not: "not", UAdd: "+", USub: "-",
	And: "and", Or: "or",
	Eq: "==", NotEq: "!=", Lt: "<", LtE: "<=", Gt: ">", GtE: ">=",
	Is: "is", IsNot: "is not", In: "in", NotIn: "not in",
}

// String gives the operator as it is written.
func (op Operator) String() string { return operatorSymbols[op] }

// Context says whether an expression is read, assigned to or deleted.
type Context uint8

// The contexts, by CPython's names.
const (
	Load Context = iota
	Store
	Del
)
