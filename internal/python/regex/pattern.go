package regex

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// Flags are those of Python's re, with its numbers.
type Flags int

// The flags that a pattern may have.
const (
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256

	known = IgnoreCase | Multiline | DotAll | Unicode | Verbose | ASCII
)

// Mode says where a match must lie.
type Mode int

// The modes.
const (
	Anywhere Mode = iota
	AtStart       // of the search
	Whole         // from the start of the search to the end of the text
	// Advancing is Anywhere, but passes over an empty match at the start. A search goes on so after an empty match.
	Advancing
	modes
)

// modeFormats wrap a translated pattern. \G is the start of the search.
var modeFormats = [modes]string{Anywhere: `%s`, AtStart: `\G(?:%s)`, Whole: `\G(?:%s)\z`, Advancing: `(?:%s)(?!\G)`}

// Pattern is a regular expression. It does not change, and is safe for concurrent use.
type Pattern struct {
	Text   string
	Flags  Flags // with those that the text sets
	Groups int
	Names  map[string]int // the number of each group that has a name

	translated            string
	foldsCase, foldsASCII bool
	engines               [modes]func() (*regexp2.Regexp, error) // each is compiled when it is first used
}

// mostLength is that of the longest pattern, since compiling one cannot be interrupted.
const mostLength = 100_000

// Compile reads a pattern. Its error is an *Error.
func Compile(text string, flags Flags) (_ *Pattern, err error) {
	defer catch(&err)
	if len(text) > mostLength {
		return nil, unsupported("a pattern as long as this", "match it in several steps")
	}
	t := &translator{flags: flags, names: map[string]int{}, lookbehindFrom: noLookbehind}
	t.text = []rune(text)
	t.globalFlags()
	if t.flags&^known != 0 || t.flags&ASCII != 0 && t.flags&Unicode != 0 {
		return nil, unsupported(fmt.Sprintf("the flags %d", t.flags), "combine only re.I, re.M, re.S, re.X and re.A")
	}
	if t.flags&ASCII == 0 {
		t.flags |= Unicode
	}
	translated := t.alternatives().text
	if t.peek() != end {
		return nil, t.fail("unbalanced parenthesis")
	}
	for _, number := range t.conditions {
		if number > len(t.groups) {
			return nil, t.fail("invalid group reference %d", number)
		}
	}
	p := &Pattern{
		Text: text, Flags: t.flags, Groups: len(t.groups), Names: t.names,
		translated: translated, foldsCase: t.foldsCase, foldsASCII: t.foldsASCII,
	}
	for mode := range modes {
		p.engines[mode] = sync.OnceValues(func() (*regexp2.Regexp, error) { return p.engine(mode, usualEffort) })
	}
	return p, nil
}

// effort bounds one attempt at a search.
type effort struct {
	time  time.Duration
	stack int // words
}

var usualEffort = effort{time: 100 * time.Millisecond, stack: 1 << 16}

func (p *Pattern) engine(mode Mode, e effort) (*regexp2.Regexp, error) {
	text := fmt.Sprintf(modeFormats[mode], p.translated)
	engine, err := regexp2.Compile(text, regexp2.OptionMaxBacktrackingStackSize(e.stack))
	if err != nil {
		return nil, unsupported("this pattern", "write it more simply")
	}
	engine.MatchTimeout = e.time
	return engine, nil
}

// Limits keeps a hard search within those of its caller. Each method ends the search by a panic if one is reached.
type Limits interface {
	// Reserve comes before count things of size bytes are allocated.
	Reserve(count, size int)
	// Long runs some work, and may abandon it.
	Long(work func())
}

// Span is where a group has matched, in characters. Both ends are -1 if it has not.
type Span struct{ Start, End int }

// CheckText fails for a text that the pattern might not match as Python does. The error is an *Error.
func (p *Pattern) CheckText(text []rune) (err error) {
	if !p.foldsCase {
		return nil
	}
	defer catch(&err)
	for _, r := range text {
		checkFolding(r, p.foldsASCII)
	}
	return nil
}

// Find gives the span of each group in the first match from an index on, or nil. Group 0 is the whole match.
func (p *Pattern) Find(limits Limits, mode Mode, text []rune, from int) ([]Span, error) {
	engine, err := p.engines[mode]()
	if err != nil {
		return nil, err
	}
	spans, err := p.attempt(engine, text, from)
	// regexp2 cannot be interrupted, but it can be given a time. So a hard search is begun again with twice the time,
	// and one that is abandoned goes on for no longer than it has already taken.
	for e := usualEffort; err != nil; {
		const stackGrowth, bytesPerStackWord = 4, 32 // with the copies that growing makes, and the captures
		switch {
		case errors.Is(err, regexp2.ErrMatchTimeout):
			e.time *= 2
		case errors.Is(err, regexp2.ErrBacktrackingStackLimit):
			e.stack *= stackGrowth
			limits.Reserve(e.stack, bytesPerStackWord)
		default:
			return nil, err
		}
		engine, err = p.engine(mode, e)
		if err == nil {
			limits.Long(func() { spans, err = p.attempt(engine, text, from) })
		}
	}
	return spans, nil
}

func (p *Pattern) attempt(engine *regexp2.Regexp, text []rune, from int) (spans []Span, err error) {
	err = engine.FindRunesMatches(text, from, func(match regexp2.MatchView) bool {
		spans = make([]Span, p.Groups+1)
		for group := range spans {
			spans[group] = Span{-1, -1}
			if start, length, matched := match.GroupRange(group); matched {
				spans[group] = Span{start, start + length}
			}
		}
		return false
	})
	return spans, err
}
