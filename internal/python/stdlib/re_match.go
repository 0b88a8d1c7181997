package stdlib

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/regex"
)

// search is a pattern and the text in which it is sought. Its indices count characters.
type search struct {
	pattern     *regex.Pattern
	re, text    value // as the rules gave them
	runes       []rune
	pos, endpos int
}

// newSearch takes absent values for a pos and an endpos that are not given.
func newSearch(t *thread, pattern, text, pos, endpos value) *search {
	if text.Kind() != eval.KindStr {
		panic(eval.Raise(eval.TypeError, "expected string or bytes-like object, got '%s'", text.TypeName()).
			Fixf("make it a string first, as in ''.join(cells)"))
	}
	const runeBytes = 4
	t.Reserve(len(text.Str()), runeBytes)
	s := &search{pattern: patternOf(pattern), re: pattern, text: text, runes: []rune(text.Str())}
	within := func(index value) int { return min(max(eval.ToInt(index), 0), len(s.runes)) }
	s.pos = within(pos.Or(eval.Int(0)))
	s.endpos = within(endpos.Or(integer(len(s.runes))))
	checkRegex(s.pattern.CheckText(s.runes))
	return s
}

// stepsPerSearch makes the limits be checked every few searches, since even a short text may take long.
const stepsPerSearch = 1 << 11

// find gives nil if there is no match.
func (s *search) find(t *thread, mode regex.Mode, from int) []regex.Span {
	if from > s.endpos {
		return nil
	}
	t.Work(stepsPerSearch)
	spans, err := s.pattern.Find(t, mode, s.runes[:s.endpos], from)
	checkRegex(err)
	return spans
}

// matches gives a function that finds each match in turn.
func (s *search) matches(t *thread) (next func() (m match, more bool)) {
	from := s.pos
	mode := regex.Anywhere
	return func() (match, bool) {
		spans := s.find(t, mode, from)
		if spans == nil {
			return match{}, false
		}
		from = spans[0].End
		mode = regex.Anywhere
		if spans[0].Start == from {
			mode = regex.Advancing
		}
		return match{s, spans}, true
	}
}

func (s *search) slice(start, end int) string {
	if text := s.text.Str(); len(text) == len(s.runes) { // each character is one byte
		return text[start:end]
	}
	return string(s.runes[start:end])
}

// match is a re.Match.
type match struct {
	*search
	spans []regex.Span // of each group
}

var matchClass = &eval.Class[match]{Type: eval.Type{Name: "Match", Module: "re", Generic: true}}

func init() {
	matchClass.Methods = []*eval.Builtin{
		define("group", "*groups", matchGroup),
		define("groups", "default=", matchGroups),
		define("groupdict", "default=", matchGroupDict),
		define("expand", "template", matchExpand),
		spanMethod("start", func(s regex.Span) value { return integer(s.Start) }),
		spanMethod("end", func(s regex.Span) value { return integer(s.End) }),
		spanMethod("span", func(s regex.Span) value { return eval.Tuple(integer(s.Start), integer(s.End)) }),
	}
	matchClass.GetItem = func(_ *thread, self, key value) value { return matchClass.Of(self).named(key) }
	matchClass.Attr = matchAttr
	matchClass.Repr = matchRepr
}

// group gives what one has matched, or else the fallback.
func (m *match) group(number int, fallback value) value {
	span := m.spans[number]
	if span.Start < 0 {
		return fallback
	}
	return eval.Str(m.slice(span.Start, span.End))
}

// groups gives all but group 0.
func (m *match) groups(fallback value) []value {
	texts := make([]value, m.pattern.Groups)
	for i := range texts {
		texts[i] = m.group(i+1, fallback)
	}
	return texts
}

// number reads a group's number or its name.
func (m *match) number(group value) int {
	isSmallInt := group.IsInt() || group.Kind() == eval.KindBool
	switch {
	case isSmallInt && 0 <= group.Int() && group.Int() < int64(len(m.spans)):
		return int(group.Int())
	case group.Kind() == eval.KindStr && m.pattern.Names[group.Str()] != 0:
		return m.pattern.Names[group.Str()]
	}
	panic(eval.Raise(eval.IndexError, "no such group"))
}

// named gives the group that has a number or a name, or None if that has not matched.
func (m *match) named(group value) value { return m.group(m.number(group), eval.None) }

func matchGroup(_ *thread, args []value) value {
	m, wanted := matchClass.Of(args[0]), args[1].Items()
	switch len(wanted) {
	case 0:
		return m.group(0, eval.None)
	case 1:
		return m.named(wanted[0])
	}
	texts := make([]value, len(wanted))
	for i, group := range wanted {
		texts[i] = m.named(group)
	}
	return eval.Tuple(texts...)
}

func matchGroups(_ *thread, args []value) value {
	return eval.Tuple(matchClass.Of(args[0]).groups(args[1].Or(eval.None))...)
}

func matchGroupDict(t *thread, args []value) value {
	m, fallback := matchClass.Of(args[0]), args[1].Or(eval.None)
	return dictOfNamedGroups(t, m.pattern, func(number int) value { return m.group(number, fallback) })
}

func matchExpand(t *thread, args []value) value {
	m := matchClass.Of(args[0])
	template := eval.Str(eval.ToStr(args[1]))
	return eval.Str(replacer(t, m.pattern, template)(*m))
}

// spanMethod makes a method that tells where a group has matched.
func spanMethod(name string, tell func(regex.Span) value) *eval.Builtin {
	return define(name, "group=, /", func(_ *thread, args []value) value {
		m := matchClass.Of(args[0])
		return tell(m.spans[m.number(args[1].Or(eval.Int(0)))])
	})
}

func matchAttr(_ *thread, self value, name string) value {
	m := matchClass.Of(self)
	switch name {
	case "string":
		return m.text
	case "re":
		return m.re
	case "pos":
		return integer(m.pos)
	case "endpos":
		return integer(m.endpos)
	}
	refuseAttributes("Match", name, "lastindex", "lastgroup", "regs")
	return value{}
}

func matchRepr(_ *thread, self value) string {
	const longest = 50
	m := matchClass.Of(self)
	whole := m.spans[0]
	text := []rune(eval.Quote(m.slice(whole.Start, whole.End)))
	text = text[:min(len(text), longest)]
	return fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", whole.Start, whole.End, string(text))
}
