package syntax

// FunctionDef is a def statement. Its span starts at the keyword, after any decorators.
type FunctionDef struct {
	Span
	Name          string
	Args          *Arguments
	Body          []Stmt
	DecoratorList []Expr
	Returns       Expr // may be nil
	IsAsync       bool // CPython's AsyncFunctionDef
}

// ClassDef is a class statement.
type ClassDef struct {
	Span
	Name          string
	Bases         []Expr
	Keywords      []*Keyword
	Body          []Stmt
	DecoratorList []Expr
}

// Return is a return statement.
type Return struct {
	Span
	Value Expr // may be nil
}

// Delete is a del statement.
type Delete struct {
	Span
	Targets []Expr
}

// Assign is a = b = value.
type Assign struct {
	Span
	Targets []Expr
	Value   Expr
}

// AugAssign is target += value and the like.
type AugAssign struct {
	Span
	Target Expr
	Op     Operator
	Value  Expr
}

// AnnAssign is target: annotation = value.
type AnnAssign struct {
	Span
	Target     Expr
	Annotation Expr
	Value      Expr // may be nil
	Simple     bool // the target is a name without parentheses
}

// For is a for loop.
type For struct {
	Span
	Target  Expr
	Iter    Expr
	Body    []Stmt
	OrElse  []Stmt
	IsAsync bool // CPython's AsyncFor
}

// While is a while loop.
type While struct {
	Span
	Test   Expr
	Body   []Stmt
	OrElse []Stmt
}

// If is an if statement. An elif is an If alone in OrElse.
type If struct {
	Span
	Test   Expr
	Body   []Stmt
	OrElse []Stmt
}

// With is a with statement.
type With struct {
	Span
	Items   []*WithItem
	Body    []Stmt
	IsAsync bool // CPython's AsyncWith
}

// Match is a match statement.
type Match struct {
	Span
	Subject Expr
	Cases   []*MatchCase
}

// Raise is raise exc from cause.
type Raise struct {
	Span
	Exc   Expr // may be nil
	Cause Expr // may be nil
}

// Try is a try statement.
type Try struct {
	Span
	Body      []Stmt
	Handlers  []*ExceptHandler
	OrElse    []Stmt
	FinalBody []Stmt
	IsStar    bool // CPython's TryStar: the handlers are except*
}

// Assert is assert test, msg.
type Assert struct {
	Span
	Test Expr
	Msg  Expr // may be nil
}

// Import is import a, b as c.
type Import struct {
	Span
	Names []*Alias
}

// ImportFrom is from module import names.
type ImportFrom struct {
	Span
	Module string // dotted, and empty in "from . import x"
	Names  []*Alias
	Level  int // the number of leading dots
}

// Global is a global statement.
type Global struct {
	Span
	Names []string
}

// Nonlocal is a nonlocal statement.
type Nonlocal struct {
	Span
	Names []string
}

// ExprStmt is an expression on its own, which CPython calls Expr.
type ExprStmt struct {
	Span
	Value Expr
}

// Pass is a pass statement.
type Pass struct{ Span }

// Break is a break statement.
type Break struct{ Span }

// Continue is a continue statement.
type Continue struct{ Span }

func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
func (*Return) stmt()      {}
func (*Delete) stmt()      {}
func (*Assign) stmt()      {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*For) stmt()         {}
func (*While) stmt()       {}
func (*If) stmt()          {}
func (*With) stmt()        {}
func (*Match) stmt()       {}
func (*Raise) stmt()       {}
func (*Try) stmt()         {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*Global) stmt()      {}
func (*Nonlocal) stmt()    {}
func (*ExprStmt) stmt()    {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}
