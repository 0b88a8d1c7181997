package partizan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// name is a value that is written without braces: a number, plus some arrows, plus a nimber.
type name struct {
	number Number
	kind   arrowKind
	count  int64 // negative for downs
	star   int64
}

// arrowKind says what the count of a name's arrows means.
type arrowKind int

const (
	copiesOfUp  arrowKind = iota // ^3 is ^ + ^ + ^
	powerOfUp                    // ^<3> is up-third, which is infinitesimal beside up-second
	sumOfPowers                  // ^[3] is ^ + ^<2> + ^<3>
)

// The powers of up that are recognised in a form: up to the ninth, beside a nimber up to *63.
const (
	mostNamedPower = 9
	mostNamedStar  = 63
)

// names holds what is known of how values are written.
type names struct {
	powers     map[*Value]name // with no number
	starsKnown int64           // powers has those with each nimber below this
	sorted     map[*Value][2][]*Value
}

func newNames() names { return names{powers: map[*Value]name{}, sorted: map[*Value][2][]*Value{}} }

// arrows gives the value of so many arrows of a kind.
func (s *Store) arrows(kind arrowKind, count int64) *Value {
	if kind == copiesOfUp || count == 0 {
		return s.simple(Number{}, count, 0)
	}
	if count < 0 {
		return s.Neg(s.arrows(kind, -count))
	}
	// ^[n] is {^[n-1] | *}, and ^<n> is {0 | * - ^[n-1]}.
	star, fewer := s.Star(1), s.zero
	for range count - 1 {
		fewer = s.Make([]*Value{fewer}, []*Value{star})
	}
	if kind == sumOfPowers {
		return s.Make([]*Value{fewer}, []*Value{star})
	}
	return s.Make([]*Value{s.zero}, []*Value{s.Add(star, s.Neg(fewer))})
}

// nameOf gives that of a value, if it has one.
func (s *Store) nameOf(v *Value) (_ name, found bool) {
	if v.isSimple {
		return name{v.leftStop, copiesOfUp, v.ups, v.star}, true
	}
	if v.depth > mostNamedPower+1 || v.starBound > mostNamedStar || !v.leftStop.equals(v.rightStop) {
		return name{}, false
	}
	for s.names.starsKnown <= v.starBound {
		s.learnPowers(s.names.starsKnown)
		s.names.starsKnown++
	}
	known, found := s.names.powers[s.Add(v, s.Number(v.leftStop.Neg()))]
	known.number = v.leftStop
	return known, found
}

// learnPowers notes the names of the powers of up and of down, each plus one nimber.
func (s *Store) learnPowers(star int64) {
	for _, kind := range []arrowKind{powerOfUp, sumOfPowers} {
		for count := int64(2); count <= mostNamedPower; count++ {
			v := s.Add(s.arrows(kind, count), s.Star(star))
			s.names.powers[v] = name{kind: kind, count: count, star: star}
			s.names.powers[s.Neg(v)] = name{kind: kind, count: -count, star: star}
		}
	}
}

func (n name) String() string {
	text := n.arrowText()
	switch {
	case n.star == 1:
		text += "*"
	case n.star > 1:
		text += fmt.Sprint("*", n.star)
	}
	if text == "" || !n.number.isZero() {
		return n.number.String() + text
	}
	return text
}

func (n name) arrowText() string {
	const mostRepeated = 2
	arrow, count := "^", n.count
	if count < 0 {
		arrow, count = "v", -count
	}
	switch {
	case n.kind == powerOfUp:
		return fmt.Sprintf("%s<%d>", arrow, count)
	case n.kind == sumOfPowers:
		return fmt.Sprintf("%s[%d]", arrow, count)
	case count <= mostRepeated:
		return strings.Repeat(arrow, int(count))
	}
	return fmt.Sprint(arrow, count)
}

// The groups in which options are written, in their order.
const (
	numberGroup = iota
	nimberGroup
	namedGroup
	bracedGroup
)

func groupOf(n name, isNamed bool) int {
	switch {
	case !isNamed:
		return bracedGroup
	case n.count == 0 && n.star == 0:
		return numberGroup
	case n.count == 0 && n.number.isZero():
		return nimberGroup
	}
	return namedGroup
}

// writingOrder compares values by their forms alone, so that a text does not depend on what was computed before.
func (s *Store) writingOrder(g, h *Value) int {
	if g == h {
		return 0
	}
	a, gIsNamed := s.nameOf(g)
	b, hIsNamed := s.nameOf(h)
	if gIsNamed || hIsNamed {
		return cmp.Or(
			cmp.Compare(groupOf(a, gIsNamed), groupOf(b, hIsNamed)),
			a.number.Cmp(b.number),
			cmp.Compare(cmp.Compare(a.count, 0), cmp.Compare(b.count, 0)),
			cmp.Compare(a.kind, b.kind),
			cmp.Compare(max(a.count, -a.count), max(b.count, -b.count)),
			cmp.Compare(a.star, b.star),
		)
	}
	gLeft, gRight := s.sortedOptions(g)
	hLeft, hRight := s.sortedOptions(h)
	if order := slices.CompareFunc(gLeft, hLeft, s.writingOrder); order != 0 {
		return order
	}
	return slices.CompareFunc(gRight, hRight, s.writingOrder)
}

// Sorted gives some values in the order in which they are written as options.
func (s *Store) Sorted(values []*Value) []*Value {
	return slices.SortedFunc(slices.Values(values), s.writingOrder)
}

// sortedOptions gives those of a value that is not simple, in the order in which they are written.
func (s *Store) sortedOptions(v *Value) (left, right []*Value) {
	sides, known := s.names.sorted[v]
	if !known {
		s.step()
		for i, options := range [][]*Value{v.left, v.right} {
			sides[i] = s.Sorted(options)
		}
		s.names.sorted[v] = sides
	}
	return sides[0], sides[1]
}
