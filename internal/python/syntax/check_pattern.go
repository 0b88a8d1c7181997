package syntax

import (
	"math/big"
	"slices"
)

// This file finds the faults in patterns that the grammar allows.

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

// checkCanFail checks a case that has another after it.
func (f *File) checkCanFail(c *MatchCase) {
	if c.Guard == nil && matchesAll(c.Pattern) {
		panic(f.fail(c.Pattern, "a bare name matches everything, so the cases after it are never reached").
			Fixf("to compare with a variable, write: case x if x == %s", f.Source(c.Pattern)))
	}
}

// checkPattern checks a pattern and those within it, and gives the names that it binds, sorted.
func (f *File) checkPattern(pattern Pattern) []string {
	var parts []Pattern // the patterns directly within
	ownName := ""       // what the pattern binds apart from them
	switch n := pattern.(type) {
	case *MatchOr:
		return f.checkChoices(n.Patterns)
	case *MatchValue:
		f.checkPatternValue(n.Value)
	case *MatchStar:
		ownName = n.Name
	case *MatchAs:
		if n.Pattern != nil {
			parts = []Pattern{n.Pattern}
		}
		ownName = n.Name
	case *MatchSequence:
		parts = n.Patterns
	case *MatchMapping:
		f.checkKeys(n.Keys)
		parts = n.Patterns
		ownName = n.Rest
	case *MatchClass:
		f.checkDistinct(n, slices.Sorted(slices.Values(n.KwdAttrs)))
		parts = slices.Concat(n.Patterns, n.KwdPatterns)
	}

	var names []string
	if ownName != "" {
		names = append(names, ownName)
	}
	for _, part := range parts {
		names = append(names, f.checkPattern(part)...)
	}
	slices.Sort(names)
	f.checkDistinct(pattern, names)
	return names
}

func (f *File) checkDistinct(pattern Pattern, sortedNames []string) {
	for i := 1; i < len(sortedNames); i++ {
		if sortedNames[i] == sortedNames[i-1] {
			panic(f.fail(pattern, "this pattern names %s twice", sortedNames[i]).
				Fixf("to ask for equal parts, use two names and a guard, as in: case a, b if a == b"))
		}
	}
}

// checkChoices checks the choices of a | b, and gives the names that each of them binds, sorted.
func (f *File) checkChoices(choices []Pattern) []string {
	names := f.checkPattern(choices[0])
	for i := 1; i < len(choices); i++ {
		if previous := choices[i-1]; matchesAll(previous) {
			panic(f.fail(previous, "a bare name matches everything, so the choices after it are never reached").
				Fixf("to compare with a variable, use a guard, as in: case x if x in (a, b)"))
		}
		if !slices.Equal(f.checkPattern(choices[i]), names) {
			panic(f.fail(choices[i], "the choices of this pattern bind different names").
				Fixf("give each a case of its own"))
		}
	}
	return names
}

func (f *File) checkPatternValue(value Expr) {
	allowed := true
	switch n := value.(type) {
	case *JoinedStr, *Name:
		allowed = false
	case *Constant:
		allowed = n.Value != Ellipsis{}
	}
	if !allowed {
		panic(f.fail(value, "a pattern can compare only with a literal or a dotted name").Fixf("use a guard"))
	}
}

// checkKeys checks the keys of a mapping pattern, of which no two literals may be equal.
func (f *File) checkKeys(keys []Expr) {
	earlier := map[any]Expr{}
	for _, key := range keys {
		f.checkPatternValue(key)
		value, known := f.keyValue(key)
		if !known {
			continue
		}
		if first, found := earlier[value]; found {
			panic(f.fail(key, "this pattern has this key already, as %s", f.Source(first)).Fixf("remove one"))
		}
		earlier[value] = key
	}
}

// exactNumber is a number in one form whatever its type, so that 1, 1.0 and True are equal, as they are in Python.
type exactNumber struct {
	digits    string // in hexadecimal, so that nothing is rounded
	imaginary bool
}

// keyValue gives a Go value that is equal for keys that are equal in Python.
// It is not known for a dotted name, or for a string that Grundy cannot represent.
func (f *File) keyValue(key Expr) (value any, known bool) {
	sign, negative := key.(*UnaryOp)
	if negative {
		key = sign.Operand
	}
	literal, ok := key.(*Constant)
	if !ok {
		return nil, false
	}
	number := new(big.Float)
	imaginary := false
	switch v := literal.Value.(type) {
	case nil, string:
		return v, true
	case bool:
		if v {
			number.SetInt64(1)
		}
	case int64:
		number.SetInt64(v)
	case *big.Int:
		number.SetInt(v)
	case float64:
		number.SetFloat64(v)
	case Unsupported:
		if v != complexNumber {
			return nil, false
		}
		number.SetFloat64(imaginaryPart(f.Source(literal)))
		imaginary = true
	}
	if number.Sign() == 0 { // 0, -0.0 and 0j are all equal
		return exactNumber{}, true
	}
	if negative {
		number.Neg(number)
	}
	return exactNumber{digits: number.Text('p', 0), imaginary: imaginary}, true
}
