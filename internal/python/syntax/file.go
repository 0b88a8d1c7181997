package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/diag"
)

// File is a parsed source text.
type File struct {
	Name   string
	Text   string  // in UTF-8 with \n line endings: what spans refer to
	Module *Module // nil from ParseExpr

	lineStarts []int           // the offset in Text of each line
	margin     string          // the indent that every line had, which Text lacks
	scopes     map[Node]*Scope // by the node that opens each
}

func newFile(name, text string) *File {
	file := &File{Name: name, Text: text, lineStarts: []int{0}, scopes: map[Node]*Scope{}}
	for offset := range len(text) {
		if text[offset] == '\n' {
			file.lineStarts = append(file.lineStarts, offset+1)
		}
	}
	return file
}

// Source gives the text of a node.
func (f *File) Source(node Node) string {
	span := node.Range()
	return f.Text[span.Start:span.End]
}

// Line gives the line on which a node starts, from 1.
func (f *File) Line(node Node) int {
	// The search counts the lines that start at or before the node.
	line, _ := slices.BinarySearch(f.lineStarts, node.Range().Start+1)
	return line
}

// Place gives where a node, or a bare Span, is. Of a node that takes several
// lines it marks the first.
func (f *File) Place(node Node) diag.Place {
	span := node.Range()
	line := f.Line(node)
	lineStart := f.lineStarts[line-1]
	source, _, _ := strings.Cut(f.Text[lineStart:], "\n")
	end := min(span.End, lineStart+len(source))
	return diag.Place{
		File:   f.Name,
		Line:   line,
		Column: len(f.margin) + utf8.RuneCountInString(f.Text[lineStart:span.Start]) + 1,
		Length: utf8.RuneCountInString(f.Text[span.Start:end]),
		Source: f.margin + source,
	}
}

// fail makes the error of a node. The parser panics with it.
func (f *File) fail(node Node, format string, args ...any) *diag.Error {
	return diag.Inputf(format, args...).At(f.Place(node))
}

// Docstring gives the string that opens the body of a module or function, as
// written, and whether there is one.
func Docstring(body []Stmt) (string, bool) {
	if len(body) == 0 {
		return "", false
	}
	statement, ok := body[0].(*ExprStmt)
	if !ok {
		return "", false
	}
	constant, ok := statement.Value.(*Constant)
	if !ok {
		return "", false
	}
	text, ok := constant.Value.(string)
	return text, ok
}
