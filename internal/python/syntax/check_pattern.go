package syntax

import "slices"

// matchesAll reports whether a pattern cannot fail.
func matchesAll(pattern Pattern) bool {
	switch n := pattern.(type) {
	case *MatchAs:
		return n.Pattern == nil || matchesAll(n.Pattern)
	case *MatchOr:
		return slices.ContainsFunc(n.Patterns, matchesAll)
	}
	return false
}

// checkPattern finds the faults in a pattern that the grammar allows, and gives the names that it binds, sorted.
func (f *File) checkPattern(pattern Pattern) (names []string) {
	var parts []Pattern
	switch n := pattern.(type) {
	case *MatchOr:
		return f.checkChoices(n.Patterns)
	case *MatchValue:
		f.checkPatternValue(n.Value)
	case *MatchStar:
		names = append(names, n.Name)
	case *MatchAs:
		if n.Pattern != nil {
			parts = append(parts, n.Pattern)
		}
		names = append(names, n.Name)
	case *MatchSequence:
		parts = n.Patterns
	case *MatchMapping:
		for _, key := range n.Keys {
			f.checkPatternValue(key)
		}
		parts, names = n.Patterns, append(names, n.Rest)
	case *MatchClass:
		f.checkDistinct(n, slices.Clone(n.KwdAttrs))
		parts = slices.Concat(n.Patterns, n.KwdPatterns)
	}
	for _, part := range parts {
		names = append(names, f.checkPattern(part)...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	f.checkDistinct(pattern, names)
	return names
}

// checkDistinct sorts the names.
func (f *File) checkDistinct(pattern Pattern, names []string) {
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			panic(f.fail(pattern, "this pattern names %s twice", names[i]).
				Fixf("to ask for equal parts, use two names and a guard, as in: case a, b if a == b"))
		}
	}
}

func (f *File) checkChoices(choices []Pattern) []string {
	names := f.checkPattern(choices[0])
	for i, choice := range choices[1:] {
		if matchesAll(choices[i]) {
			panic(f.fail(choices[i], "a bare name matches everything, so the choices after it are never reached").
				Fixf("to compare with a variable, use a guard, as in: case x if x in (a, b)"))
		}
		if !slices.Equal(f.checkPattern(choice), names) {
			panic(f.fail(choice, "the choices of this pattern bind different names").
				Fixf("give each a case of its own"))
		}
	}
	return names
}

func (f *File) checkPatternValue(value Expr) {
	switch value.(type) {
	case *JoinedStr, *Name:
		panic(f.fail(value, "a pattern can compare only with a literal or a dotted name").Fixf("use a guard"))
	}
}
