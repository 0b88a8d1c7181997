package lower

import "testing"

func TestJoin(t *testing.T) {
	ints := func(low, high int64) *typ { return &typ{kind: intKind, bounds: bounds{low, high}} }
	tupleOf := func(items ...*typ) *typ { return compound(tupleKind, tupleFlavour, items...) }
	bit, digit := ints(0, 1), ints(0, 9)
	bools := &typ{kind: intKind, flavour: boolFlavour, bounds: anyBool}
	maybeDigit := compound(maybeKind, orNone, digit)

	for name, c := range map[string]struct{ a, b, want *typ }{
		"ints":                  {bit, ints(5, 9), digit},
		"an int and a bool":     {bit, bools, &typ{kind: intKind, flavour: intOrBool, bounds: anyBool}},
		"nothing and an int":    {never, digit, digit},
		"None and an int":       {&typ{kind: noneKind}, digit, maybeDigit},
		"unset and maybe None":  {&typ{kind: unsetKind}, maybeDigit, compound(maybeKind, orUnset, maybeDigit)},
		"tuples of one length":  {tupleOf(bit, digit), tupleOf(digit, bit), tupleOf(digit, digit)},
		"tuples of two lengths": {tupleOf(bit), tupleOf(bit, digit), arrayType(tupleFlavour, bounds{1, 2}, digit)},
		"an int and a tuple":    {bit, tupleOf(bit), nil},
	} {
		l := &lowering{guesses: new(guesses)}
		for _, got := range []*typ{l.join(c.a, c.b), l.join(c.b, c.a)} {
			if (got == nil) != (c.want == nil) || got != nil && !got.equal(c.want) {
				t.Errorf("%s: got %+v, want %+v", name, got, c.want)
			}
		}
	}
}
