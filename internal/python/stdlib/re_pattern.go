package stdlib

import (
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/regex"
)

var patternClass = &eval.Class[*regex.Pattern]{Type: eval.Type{Name: "Pattern", Module: "re", Generic: true}}

func init() {
	const searching = "string, pos=, endpos="
	patternClass.Methods = []*eval.Builtin{
		define("search", searching, patternSearch),
		define("match", searching, patternMatch),
		define("fullmatch", searching, patternFullMatch),
		define("findall", searching, patternFindAll),
		define("finditer", searching, patternFindIter),
		define("split", "string, maxsplit=", patternSplit),
		define("sub", "repl, string, count=", patternSub),
		define("subn", "repl, string, count=", patternSubN),
	}
	patternClass.Attr = patternAttr
	patternClass.Repr = patternRepr
	patternClass.Hash = func(t *thread, self value) int64 { return t.Hash(eval.Str(patternOf(self).Text)) }
	patternClass.Compare = patternCompare
}

func patternOf(v value) *regex.Pattern { return *patternClass.Of(v) }

func patternAttr(t *thread, self value, name string) value {
	p := patternOf(self)
	switch name {
	case "pattern":
		return eval.Str(p.Text)
	case "flags":
		return integer(int(p.Flags))
	case "groups":
		return integer(p.Groups)
	case "groupindex":
		return dictOfNamedGroups(t, p, integer)
	}
	refuseAttributes("Pattern", name, "scanner")
	return value{}
}

// dictOfNamedGroups has an entry for each group that has a name, in their order.
func dictOfNamedGroups(t *thread, p *regex.Pattern, valueOf func(group int) value) value {
	byNumber := func(a, b string) int { return p.Names[a] - p.Names[b] }
	d := new(eval.Dict)
	for _, name := range slices.SortedFunc(maps.Keys(p.Names), byNumber) {
		d.Set(t, eval.Str(name), valueOf(p.Names[name]))
	}
	return d.Value()
}

func patternRepr(t *thread, self value) string {
	// CPython cuts a longer one short. Package effects would then take two patterns for the same.
	const longest = 200
	p := patternOf(self)
	quoted := eval.Quote(p.Text)
	if len(quoted) > longest {
		return refuseRepr(t, self)
	}
	var flags []string
	for _, f := range namedFlags {
		if p.Flags&f.flag != 0 && f.flag != regex.Unicode {
			flags = append(flags, "re."+f.name)
		}
	}
	if flags == nil {
		return "re.compile(" + quoted + ")"
	}
	return "re.compile(" + quoted + ", " + strings.Join(flags, "|") + ")"
}

func patternCompare(_ *thread, op eval.Op, self, other value) (result, ok bool) {
	if op != eval.Eq || patternClass.Of(other) == nil {
		return false, false
	}
	a, b := patternOf(self), patternOf(other)
	return a.Text == b.Text && a.Flags == b.Flags, true
}

func patternSearch(t *thread, args []value) value    { return firstMatch(t, args, regex.Anywhere) }
func patternMatch(t *thread, args []value) value     { return firstMatch(t, args, regex.AtStart) }
func patternFullMatch(t *thread, args []value) value { return firstMatch(t, args, regex.Whole) }

// searchOf gets a pattern, a string, a pos and an endpos.
func searchOf(t *thread, args []value) *search {
	return newSearch(t, args[0], args[1], args[2], args[3])
}

func firstMatch(t *thread, args []value, mode regex.Mode) value {
	s := searchOf(t, args)
	if spans := s.find(t, mode, s.pos); spans != nil {
		return matchClass.Make(match{s, spans})
	}
	return eval.None
}

// patternFindAll lists what each match holds: its text, that of its only group, or those of all its groups.
func patternFindAll(t *thread, args []value) value {
	var found []value
	next := searchOf(t, args).matches(t)
	for m, more := next(); more; m, more = next() {
		if groups := m.pattern.Groups; groups <= 1 {
			found = t.Append(found, m.group(groups, eval.Str("")))
		} else {
			found = t.Append(found, eval.Tuple(m.groups(eval.Str(""))...))
		}
	}
	return eval.List(found...)
}

var matchIteratorType = eval.IteratorType("callable_iterator", "", nil)

func patternFindIter(t *thread, args []value) value {
	next := searchOf(t, args).matches(t)
	return t.NewIterator(matchIteratorType, func() (value, bool) {
		m, more := next()
		return matchClass.Make(m), more
	})
}

// eachMatch hands over the text before each match, with that match. It stops after most matches, unless that is 0 or
// absent, and returns the text that is left.
func eachMatch(t *thread, pattern, text, most value, visit func(before string, m match)) (rest string) {
	limit := eval.ToInt(most.Or(eval.Int(0)))
	s := newSearch(t, pattern, text, value{}, value{})
	next := s.matches(t)
	done := 0 // how many characters
	for count := 0; limit == 0 || count < limit; count++ {
		m, more := next()
		if !more {
			break
		}
		visit(s.slice(done, m.spans[0].Start), m)
		done = m.spans[0].End
	}
	return s.slice(done, len(s.runes))
}

func patternSplit(t *thread, args []value) value {
	pattern, text, most := args[0], args[1], args[2]
	var parts []value
	rest := eachMatch(t, pattern, text, most, func(before string, m match) {
		parts = t.Append(parts, eval.Str(before))
		for _, group := range m.groups(eval.None) {
			parts = t.Append(parts, group)
		}
	})
	return eval.List(append(parts, eval.Str(rest))...)
}

func patternSub(t *thread, args []value) value { return patternSubN(t, args).Items()[0] }

func patternSubN(t *thread, args []value) value {
	pattern, replacement, text, most := args[0], args[1], args[2], args[3]
	replace := replacer(t, patternOf(pattern), replacement)
	var result strings.Builder
	count := 0
	rest := eachMatch(t, pattern, text, most, func(before string, m match) {
		appendText(t, &result, before)
		appendText(t, &result, replace(m))
		count++
	})
	appendText(t, &result, rest)
	return eval.Tuple(eval.Str(result.String()), integer(count))
}

// appendText keeps within the memory limit.
func appendText(t *thread, b *strings.Builder, text string) {
	if needed := b.Len() + len(text); needed > b.Cap() {
		t.Reserve(needed, 2) // the builder may double
	}
	b.WriteString(text)
}

// replacer gives the text that takes the place of each match. The replacement is a function, or a template.
func replacer(t *thread, p *regex.Pattern, replacement value) func(match) string {
	if eval.Callable(replacement) {
		return func(m match) string {
			if text := t.Call(replacement, matchClass.Make(m)); !text.IsNone() {
				return eval.ToStr(text)
			}
			return ""
		}
	}
	t.Work(len(eval.ToStr(replacement)))
	template, err := p.Template(replacement.Str())
	checkRegex(err)
	return func(m match) string {
		var text strings.Builder
		for _, part := range template {
			appendText(t, &text, part.Text)
			if part.Group != regex.NoGroup {
				appendText(t, &text, m.group(part.Group, eval.Str("")).Str())
			}
		}
		return text.String()
	}
}
