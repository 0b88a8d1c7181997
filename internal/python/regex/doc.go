// Package regex matches Python's regular expressions. The matching is done by regexp2, whose dialect is that of .NET.
// The two dialects differ in many small ways, so no part of a pattern is passed on as it is: each is read as Python
// reads it, and written again in a form that has only one meaning. What cannot be made to agree is refused.
//
//   - pattern.go: Compile, Pattern and its searches.
//   - translate.go: alternatives, sequences and repeats.
//   - group.go: all that starts with a bracket.
//   - set.go: escapes, and sets such as [a-z].
//   - template.go: the replacement text of sub.
//   - scanner.go: reading a pattern or a template, and the errors in one.
package regex
