package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// universe is what the members of some sets in a key may be, as the lowering sees it. It numbers them, so that such a
// set is a mask: a bit for each member, packing.WordBits to a word.
type universe struct {
	packing.Universe
	shape     *shape.Shape // of a member
	item      *typ         // of a member
	isDressed bool         // its members have their classes, though the shape is plain
}

// Sets is how a keyed program holds the sets whose members have a universe.
type Sets uint8

const (
	// SetsAsMasks is quick, but gives up where a set gets a member from outside its universe.
	SetsAsMasks Sets = iota
	// SetsAsArrays holds them as any other program does.
	SetsAsArrays
)

func (g *guesses) hasMasks() bool { return g.sets == SetsAsMasks && len(g.universes) > 0 }

// universesOf gives those of the sets within a field, each once. It adds them to some.
func (l *lowering) universesOf(f *packing.Field, found []*universe) []*universe {
	if f.Form == packing.Members && findUniverse(found, f) == nil {
		member := f.Shape.Items[0]
		item, _ := l.boundedType(member, f.Universe())
		u := &universe{Universe: f.Universe(), shape: member, item: item}
		l.dressUniverse(u)
		return append(found, u)
	}
	if f.Form != packing.Fixed {
		for _, item := range f.Items {
			found = l.universesOf(item, found)
		}
	}
	return found
}

func findUniverse(among []*universe, f *packing.Field) *universe {
	for _, u := range among {
		if sameShape(u.shape, f.Shape.Items[0]) && u.Equal(f.Universe()) {
			return u
		}
	}
	return nil
}

// boundedType gives the type of a shape whose ints are among the first of some numbers. It gives the other numbers too.
func (l *lowering) boundedType(s *shape.Shape, numbers packing.Universe) (t *typ, rest packing.Universe) {
	t = l.flatType(s)
	if s.Kind != shape.Tuple {
		t.bounds = bounds{numbers[0].Low, numbers[0].High}
		return t, numbers[1:]
	}
	for i, item := range s.Items {
		t.items[i], numbers = l.boundedType(item, numbers)
	}
	return t, numbers
}

// universeFor gives the universe in which sets of a type of member are guessed to lie, or nil.
func (l *lowering) universeFor(member *typ) *universe {
	if !l.guesses.hasMasks() {
		return nil
	}
	index := slices.IndexFunc(l.guesses.universes, func(u *universe) bool { return u.holds(member) })
	if index < 0 {
		return nil
	}
	return l.guesses.universes[index]
}

// holds reports whether the values of a type have a member's form. A bit cannot say whether its member was True or 1,
// so only plain ints will do.
func (u *universe) holds(t *typ) bool {
	if u.isDressed {
		return t != nil && haveSameClasses(t, u.item) && hasForm(plainType(t), u.shape)
	}
	return hasForm(t, u.shape)
}

func hasForm(t *typ, s *shape.Shape) bool {
	switch {
	case t == nil:
		return false
	case s.Kind != shape.Tuple:
		return s.Kind == shape.Int && t.kind == intKind && t.flavour == plainInt
	case !t.isPlainTuple():
		return false
	case t.kind == arrayKind:
		differs := func(item *shape.Shape) bool { return !hasForm(t.item(), item) }
		return t.is(int64(len(s.Items))) && !slices.ContainsFunc(s.Items, differs)
	}
	return slices.EqualFunc(t.items, s.Items, hasForm)
}

func (t *typ) isPlainTuple() bool {
	return t.flavour == tupleFlavour && t.class == nil && (t.kind == tupleKind || t.kind == arrayKind)
}

// words gives how many a mask takes.
func (u *universe) words() int { return (u.Size() + packing.WordBits - 1) / packing.WordBits }

// memberIndex gives the number of a member. It first gives to outside each condition under which there is none.
func (l *lowering) memberIndex(u *universe, member *value, outside func(ir.Test)) *value {
	index := integer(0)
	for i, n := range l.intsOf(member, u.shape, nil) {
		b := bounds{u.Universe[i].Low, u.Universe[i].High}
		offset := number(l.offsetWithin(n, b, outside), bounds{0, b.high - b.low})
		index = l.plus(l.product(index, integer(b.high-b.low+1)), offset)
	}
	return index
}

// intsOf adds those of a member to some.
func (l *lowering) intsOf(member *value, as *shape.Shape, ints []*value) []*value {
	member = l.withoutClass(member)
	if as.Kind != shape.Tuple {
		return append(ints, l.asInt(member))
	}
	member = l.withLength(member, len(as.Items))
	for i, item := range as.Items {
		ints = l.intsOf(l.rawItem(member, integer(int64(i))), item, ints)
	}
	return ints
}

// memberAt is the inverse of memberIndex.
func (l *lowering) memberAt(u *universe, index ir.Operand) *value {
	if len(u.Universe) == 1 {
		return fromWords(u.item, []ir.Operand{l.decode(index, u.Universe[0]).word})
	}
	var table []int64
	for i := range u.Size() {
		table = u.AppendMember(table, i)
	}
	return l.loadValue(u.item, l.scaled(number(index, anyLength), bytesOf(u.item.width())), l.dataTable(table))
}

// memberBit gives the words of the mask that has just one member.
func (l *lowering) memberBit(u *universe, member *value, outside func(ir.Test)) []ir.Operand {
	index := l.memberIndex(u, member, outside)
	words := make([]ir.Operand, u.words())
	for i := range words {
		place := l.minus(index, integer(int64(i*packing.WordBits)))
		if isHere := relate(ir.Below, place, integer(packing.WordBits)); isHere != neverHolds {
			words[i] = l.pick(isHere, l.shiftedLeft(one, place.word), zero)
		}
	}
	return words
}
