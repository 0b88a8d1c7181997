package misere

import "github.com/bits-and-blooms/bitset"

// Element is one of a Monoid's, by its index.
type Element = uint16

// Identity is the element of the empty position.
const Identity Element = 0

// Monoid is a finite commutative monoid with a P-portion. It does not change once it is made.
//
// Its elements are in the order of their least words: the shorter first, and then by the alphabet.
type Monoid struct {
	// Generators holds the element of each heap that is no product of smaller heaps, in their order.
	Generators []Element

	times    [][]Element
	pPortion bitset.BitSet
	spelling []lastLetter // for each element
}

// lastLetter spells an element as an earlier one times a generator, which is given by its index.
type lastLetter struct {
	before    Element
	generator int
}

// Order counts the elements.
func (m *Monoid) Order() int { return len(m.times) }

// Times multiplies two elements, which is to add their positions.
func (m *Monoid) Times(x, y Element) Element { return m.times[x][y] }

// IsP reports whether the player to move loses the positions of an element.
func (m *Monoid) IsP(x Element) bool { return m.pPortion.Test(uint(x)) }

// PPortion lists the elements whose positions the player to move loses.
func (m *Monoid) PPortion() []Element {
	elements := []Element{}
	for x := range m.pPortion.EachSet() {
		elements = append(elements, Element(x))
	}
	return elements
}

func (m *Monoid) bytes() int64 { return tableBytes(m.Order()) }

// tableBytes is the memory of a monoid's table, with that of the sets that verify.go makes of it.
func tableBytes(order int) int64 { return int64(order) * int64(order) * 9 / 4 }

// monoidOf makes the quotient from a level's lost positions. It also gives the element of each level's heap.
//
// Two positions are indistinguishable just if they shift the lost positions to the same set. So those shifts are the
// elements, and since equal sets have one id, no two of them can be merged.
func monoidOf(top *level, lost setID) (m *Monoid, elementOfLevel []Element, err error) {
	o := &orbit{top: top, lost: lost}
	if err := o.list(); err != nil {
		return nil, nil, err
	}
	for heap := 1; heap <= top.number; heap++ {
		if _, isProduct := o.elements[top.shift(lost, heap)]; isProduct {
			continue
		}
		o.generators = append(o.generators, heap)
		if err := o.list(); err != nil {
			return nil, nil, err
		}
	}
	if err := top.checkRoom(tableBytes(len(o.sets))); err != nil {
		return nil, nil, err
	}
	elementOfLevel = []Element{Identity}
	for heap := 1; heap <= top.number; heap++ {
		elementOfLevel = append(elementOfLevel, o.times(Identity, heap))
	}
	return o.monoid(), elementOfLevel, nil
}

// orbit is the sets to which some heaps, and their sums, shift the lost positions.
type orbit struct {
	top        *level
	lost       setID
	generators []int // the levels of those heaps

	sets     []setID // by element
	spelling []lastLetter
	elements map[setID]Element
}

// list finds the sets afresh, in the order of their least words.
func (o *orbit) list() error {
	o.sets = []setID{o.lost}
	o.spelling = []lastLetter{{}}
	o.elements = map[setID]Element{o.lost: Identity}
	for x := 0; x < len(o.sets); x++ {
		if err := o.top.check(); err != nil {
			return err
		}
		// The letters of a word are in order, so only its last letter or a later one can follow it.
		for g := o.spelling[x].generator; g < len(o.generators); g++ {
			next := o.top.shift(o.sets[x], o.generators[g])
			if _, found := o.elements[next]; !found {
				o.elements[next] = Element(len(o.sets))
				o.sets = append(o.sets, next)
				o.spelling = append(o.spelling, lastLetter{Element(x), g})
			}
		}
		if len(o.sets) > MostElements {
			return tooManyElements()
		}
	}
	return nil
}

// times gives the product of an element and a level's heap.
func (o *orbit) times(x Element, heap int) Element { return o.elements[o.top.shift(o.sets[x], heap)] }

func (o *orbit) monoid() *Monoid {
	order := len(o.sets)
	m := &Monoid{spelling: o.spelling, times: make([][]Element, order)}
	timesGenerator := make([][]Element, len(o.generators))
	for g, heap := range o.generators {
		for x := range Element(order) {
			timesGenerator[g] = append(timesGenerator[g], o.times(x, heap))
		}
		m.Generators = append(m.Generators, timesGenerator[g][Identity])
	}
	for x, letter := range o.spelling {
		row := make([]Element, order)
		for y := range row {
			row[y] = Element(y)
			if Element(x) != Identity {
				row[y] = timesGenerator[letter.generator][m.times[letter.before][y]]
			}
		}
		m.times[x] = row
		m.pPortion.SetTo(uint(x), o.top.hasEmptyPosition(o.sets[x]))
	}
	o.top.work += int64(order * order)
	return m
}
