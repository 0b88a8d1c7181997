// Package syntax parses Python 3.11 into a tree that mirrors CPython's ast module.
//
// Parse gives a File, which holds the text, the tree and the scopes. Each Node
// of the tree knows its Span of the text, and File.Place turns that into a line
// and a column. A Scope says which variable each name stands for.
//
// A text goes through three stages, which parse.go runs in turn:
//
//  1. The lexer cuts it into tokens (token.go). lex.go has the main loop,
//     lex_indent.go finds the blocks, lex_number.go reads numbers, and
//     lex_strange.go explains characters that are not Python.
//  2. The parser builds the tree by recursive descent. parser.go has its steps
//     over the tokens, and unexpected.go words its errors. Statements are in
//     parse_stmt.go, parse_simple.go and parse_function.go. Expressions are in
//     parse_expr.go, parse_atom.go and parse_string.go, and what can be assigned
//     to is in target.go. Match statements are in parse_pattern.go and
//     check_pattern.go.
//  3. The analyser (analyse.go) fills in the scopes (scope.go), and makes the
//     checks that need to know what is around a node, such as check_future.go.
//     private.go renames what is private to a class.
//
// The nodes are declared in the ast files and operator.go, and walk.go visits
// them.
//
// Within the package an error is a panic with a *diag.Error, which the exported
// functions recover and return.
package syntax
