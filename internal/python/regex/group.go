package regex

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// mostDepth is how deeply brackets may nest. CPython's limit on recursion comes soon after.
const mostDepth = 200

// group reads on from an opening bracket.
func (t *translator) group() piece {
	t.depth++
	defer func() { t.depth-- }()
	if t.depth > mostDepth {
		panic(unsupported("a pattern with brackets nested so deeply", "match it in several steps"))
	}
	switch {
	case !t.skip("?"):
		return t.capture()
	case t.skip("P<"):
		t.nameNextGroup(t.takeUntil('>'))
		return t.capture()
	case t.skip("P="):
		return t.reference(t.numberOf(t.takeUntil(')')))
	case t.skip(":"):
		return t.enclosed("(?:")
	case t.skip(">"):
		return t.enclosed("(?>")
	case t.skip("="):
		return piece{text: t.enclosed("(?=").text}
	case t.skip("!"):
		return piece{text: t.enclosed("(?!").text}
	case t.skip("<="):
		return t.lookbehind("(?<=")
	case t.skip("<!"):
		return t.lookbehind("(?<!")
	case t.skip("("):
		return t.condition()
	}
	return t.withFlags()
}

// enclosed reads up to a closing bracket and past it, and writes what it has read after an opening.
func (t *translator) enclosed(opening string) piece {
	inner := t.alternatives()
	t.close()
	return piece{text: opening + inner.text + ")", width: inner.width}
}

func (t *translator) close() {
	if !t.skip(")") {
		panic(t.fail("missing ), unterminated subpattern"))
	}
}

// capture reads a group that has a number. None is written with a name, since .NET would number those last.
func (t *translator) capture() piece {
	index := len(t.groups)
	t.groups = append(t.groups, nil)
	group := t.enclosed("(")
	t.groups[index] = &group.width
	return group
}

func (t *translator) nameNextGroup(name string) {
	if !syntax.IsName(name) {
		panic(t.fail("bad character in group name '%s'", name))
	}
	if t.names[name] != 0 {
		panic(t.fail("redefinition of group name '%s'", name))
	}
	t.names[name] = len(t.groups) + 1
}

func (t *translator) numberOf(name string) int {
	if t.names[name] == 0 {
		panic(t.fail("unknown group name '%s'", name))
	}
	return t.names[name]
}

// reference matches again what a group has matched.
func (t *translator) reference(number int) piece {
	t.checkClosed(number)
	return piece{text: t.cased(fmt.Sprintf(`\k<%d>`, number)), width: *t.groups[number-1]}
}

func (t *translator) checkClosed(number int) {
	switch {
	case number > len(t.groups):
		panic(t.fail("invalid group reference %d", number))
	case t.groups[number-1] == nil:
		panic(t.fail("cannot refer to an open group"))
	case number > t.lookbehindFrom:
		panic(t.fail("cannot refer to group defined in the same lookbehind subpattern"))
	}
}

// lookbehind steps back by the width of its pattern, and then matches forward, as Python does. Left to itself,
// .NET would match backward, and a repeated group would keep its first turn and not its last.
func (t *translator) lookbehind(opening string) piece {
	outer := t.lookbehindFrom
	t.lookbehindFrom = min(outer, len(t.groups))
	ahead := t.enclosed("(?=")
	t.lookbehindFrom = outer
	if ahead.least != ahead.most {
		panic(&Error{Message: "look-behind requires fixed-width pattern"})
	}
	return piece{text: fmt.Sprintf("%s%s%s{%d})", opening, ahead.text, anyCharacter, ahead.least)}
}

// condition reads on from the (?( of (?(1)yes|no).
func (t *translator) condition() piece {
	name := t.takeUntil(')')
	number, err := strconv.Atoi(name)
	if err != nil {
		number = t.numberOf(name)
	}
	if number <= 0 {
		panic(t.fail("bad group number"))
	}
	if t.lookbehindFrom != noLookbehind {
		t.checkClosed(number)
	}
	t.conditions = append(t.conditions, number)
	yes := t.sequence()
	var no piece
	if t.skip("|") {
		no = t.sequence()
	}
	t.close()
	return piece{text: fmt.Sprintf("(?(%d)%s|%s)", number, yes.text, no.text), width: yes.or(no.width)}
}

// flagLetters has a letter for each bit of Flags, from the lowest up.
const flagLetters = "tiLmsux a"

// inlineFlags reads some letters such as the im of (?im).
func (t *translator) inlineFlags() (flags Flags) {
	for _, letter := range t.takeWhile("aimsux", unbounded) {
		flags |= 1 << strings.IndexRune(flagLetters, letter)
	}
	if flags&ASCII != 0 && flags&Unicode != 0 {
		panic(t.fail("bad inline flags: flags 'a', 'u' and 'L' are incompatible"))
	}
	return flags
}

// globalFlags reads any groups such as (?i) at the start of a pattern.
func (t *translator) globalFlags() {
	for {
		t.skipComments()
		start := t.at
		if !t.skip("(?") {
			return
		}
		flags := t.inlineFlags()
		if flags == 0 || !t.skip(")") {
			t.at = start
			return
		}
		t.flags |= flags
	}
}

// withFlags reads on from the (? of (?i-s:...).
func (t *translator) withFlags() piece {
	on := t.inlineFlags()
	var off Flags
	if t.skip("-") {
		off = t.inlineFlags()
		if off == 0 || off&(on|ASCII|Unicode) != 0 {
			panic(t.fail("bad inline flags"))
		}
	}
	switch {
	case on != 0 && t.peek() == ')':
		panic(t.fail("global flags not at the start of the expression"))
	case !t.skip(":"):
		panic(t.fail("unknown extension"))
	}
	outer := t.flags
	if on&Unicode != 0 {
		off |= ASCII
	}
	t.flags = (outer | on) &^ off
	group := t.enclosed("(?:")
	t.flags = outer
	return group
}
