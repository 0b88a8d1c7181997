package syntax

import "unicode/utf8"

const tabWidth = 8

// indent is the depth of a line, measured in two ways. Blocks must nest alike
// under both, so that the meaning of a file does not depend on the width of a tab.
type indent struct {
	columns    int // a tab goes to the next multiple of tabWidth
	characters int // a tab counts 1
}

func (i indent) hasTabs() bool { return i.columns != i.characters }

// startLine moves to the first token of the next line of code, and opens or closes blocks to suit its indent.
func (l *lexer) startLine() {
	depth := l.takeIndent()
	for isOneOf(l.byteAt(0), "#\n") { // the indent of a comment or a blank line means nothing
		l.skipToLineEnd()
		l.acceptOneOf("\n")
		depth = l.takeIndent()
	}
	if l.atEnd() {
		return
	}
	// A strange space would be a puzzle if it were reported as a wrong indent.
	if r := l.peekRune(); r >= utf8.RuneSelf && !startsName(r) {
		panic(l.strangeCharacter(l.at))
	}
	l.changeBlocks(depth)
}

// takeIndent takes the blanks that start a line, and measures them.
func (l *lexer) takeIndent() indent {
	var depth indent
	for ; isOneOf(l.byteAt(0), blanks); l.at++ {
		switch l.byteAt(0) {
		case ' ':
			depth.columns++
			depth.characters++
		case '\t':
			depth.columns += tabWidth - depth.columns%tabWidth
			depth.characters++
		case '\f':
			depth = indent{} // a form feed starts the count again
		}
	}
	return depth
}

// changeBlocks opens a block for a line that is deeper than the present one, and closes those that the line leaves.
func (l *lexer) changeBlocks(depth indent) {
	if len(l.indents) == 0 { // the first line of code sets the top level
		l.indents = append(l.indents, depth)
	}
	block := l.blockIndent()
	if depth.columns > block.columns && depth.characters > block.characters {
		l.indents = append(l.indents, depth)
		l.emit(indentToken, l.at)
		return
	}
	for len(l.indents) > 1 && depth.columns < block.columns {
		l.indents = l.indents[:len(l.indents)-1]
		l.emit(dedentToken, l.at)
		block = l.blockIndent()
	}
	if depth == block {
		return
	}
	here := Span{l.at, l.at}
	if depth.hasTabs() || block.hasTabs() {
		panic(l.file.fail(here, "tabs and spaces are mixed in this block's indents").
			Fixf("indent with spaces alone, or with tabs alone"))
	}
	panic(l.file.fail(here, "this line's indent matches no block above it").
		Fixf("line it up with the block that it belongs to"))
}

// blockIndent gives the indent of the innermost open block.
func (l *lexer) blockIndent() indent { return l.indents[len(l.indents)-1] }
