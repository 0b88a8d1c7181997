// Package syntax parses Python 3.11 into a tree that mirrors CPython's ast module.
package syntax

import "github.com/grundy-dev/grundy/internal/diag"

// Parse reads a whole file, in any encoding that editors save. Its errors are
// *diag.Error. It makes CPython's static checks too, so a reader of the tree
// may assume valid targets, a loop around each break, a binding for each
// nonlocal, and a depth that is safe to recurse over.
func Parse(name string, source []byte) (*File, error) {
	return nil, diag.Inputf("the parser is not written yet").At(newFile(name, string(source)).Place(Span{}))
}

// ParseExpr reads one expression, or several with commas between as a tuple,
// as Python's eval does. The name stands for the file in messages.
func ParseExpr(name, source string) (*File, Expr, error) {
	file, err := Parse(name, []byte(source))
	return file, nil, err
}
