package syntax

// The nodes have the names and fields of CPython's ast module, in Go's
// spelling. Every node is used through a pointer.

// Node is any node of a syntax tree.
type Node interface {
	Range() Span
}

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// Pattern is the pattern of a case.
type Pattern interface {
	Node
	pattern()
}

// Span is a stretch of File.Text, in bytes, without its End. Parentheses that
// only group are outside the span of what they hold.
type Span struct {
	Start, End int
}

// Range returns s, which makes a Node of every struct that embeds a Span.
func (s Span) Range() Span { return s }

// Module is the top level of a file.
type Module struct {
	Span
	Body []Stmt
}

// Arguments are the parameters of a def or lambda.
type Arguments struct {
	Span
	PosOnlyArgs []*Arg
	Args        []*Arg
	VarArg      *Arg // may be nil
	KwOnlyArgs  []*Arg
	KwDefaults  []Expr // one for each of KwOnlyArgs, nil where there is none
	KwArg       *Arg   // may be nil
	Defaults    []Expr // for the last of PosOnlyArgs and Args together
}

// Arg is one parameter.
type Arg struct {
	Span
	Arg        string
	Annotation Expr // may be nil
}

// Keyword is arg=value in a call.
type Keyword struct {
	Span
	Arg   string // empty for **value
	Value Expr
}

// Alias is name as asname in an import.
type Alias struct {
	Span
	Name   string // dotted, or "*"
	AsName string // may be empty
}

// WithItem is one context manager of a with statement.
type WithItem struct {
	Span
	ContextExpr  Expr
	OptionalVars Expr // may be nil
}

// MatchCase is one case of a match statement.
type MatchCase struct {
	Span
	Pattern Pattern
	Guard   Expr // may be nil
	Body    []Stmt
}

// ExceptHandler is except type as name.
type ExceptHandler struct {
	Span
	Type Expr   // nil for a bare except
	Name string // may be empty
	Body []Stmt
}

// Comprehension is one for clause of a comprehension, with its conditions.
type Comprehension struct {
	Span
	Target  Expr
	Iter    Expr
	Ifs     []Expr
	IsAsync bool
}
