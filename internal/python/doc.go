// Package python holds Grundy's own Python: syntax parses it, eval runs it and
// stdlib is what it may import. The tests here hold all three against CPython.
package python
