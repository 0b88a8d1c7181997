package symbolic

import "slices"

// Python runs a generator a little at a time, between the steps of the code that takes its items. The machine runs it
// to its end as soon as it is made, and keeps the items in a sequence. The same goes for map, zip and their kin.
// The two ways give the same items, and leave the same behind, as long as:
//
//  1. The generator changes no list that was there before it (noteGenerators). It cannot change a variable of other
//     code, since global, nonlocal and := in a comprehension are refused.
//  2. Nothing that it reads is changed until its last item has been taken (refuseStale).
//  3. It is gone through once at most. For that it may not be stored anywhere (refuseGenerator).
//  4. A list that it yields is seen as it was at the yield (asYielded).
//
// Python may stop before the end, as any does. An error in the rest is then a fault that Python does not have, which is
// on the safe side. An assert in the rest would take positions out of the claim, so that is refused.

// place is something that can change: a list, or else a variable of a frame.
type place struct {
	list  *sequence
	frame *frame
	name  string
}

// moment is how far a run has come: the machine's counts of these things.
type moment struct{ reads, changes, sequences, excluded int }

func (m *machine) now() moment {
	return moment{reads: len(m.reads), changes: len(m.changes), sequences: m.sequences, excluded: len(m.excluded)}
}

// hadList reports whether a place is a list that had been made by then.
func (then moment) hadList(p place) bool { return p.list != nil && p.list.serial <= then.sequences }

func asGenerator(s *sequence) *sequence {
	s.isGenerator = true
	return s
}

// generatorsIn gives the generators that a value may be.
func generatorsIn(v value) []*sequence {
	switch v := v.(type) {
	case either:
		return slices.Concat(generatorsIn(v.then), generatorsIn(v.otherwise))
	case *sequence:
		if v.isGenerator {
			return []*sequence{v}
		}
	}
	return nil
}

// refuseGenerator is called on a value that is about to be stored, or used in a way that a generator cannot be.
func (m *machine) refuseGenerator(v value) {
	if generatorsIn(v) != nil {
		m.refuse("a generator that is kept for later")
	}
}

// noteGenerators is called on the value of each expression. If that is a generator, all that has happened since the
// expression began counts as the generator's doing.
func (m *machine) noteGenerators(v value, began moment) {
	for _, generator := range generatorsIn(v) {
		m.refuseStale(generator)
		if slices.ContainsFunc(m.changes[began.changes:], began.hadList) {
			m.refuse("a generator that changes a list")
		}
		if len(m.excluded) > began.excluded {
			m.refuse("a generator with an assert in it")
		}
		generator.reads = slices.Clip(m.reads[began.reads:])
		generator.changesBefore = len(m.changes)
	}
}

// refuseStale refuses a generator if something that it read has changed since. It passes any other sequence.
func (m *machine) refuseStale(s *sequence) {
	if s.reads == nil {
		return
	}
	for _, changed := range m.changes[s.changesBefore:] {
		m.work++
		if slices.Contains(s.reads, changed) {
			m.refuse("code that changes what its generator reads")
		}
	}
}

// yieldsToSolver reports whether the present function's items go straight to the solver, as those of moves do.
func (m *machine) yieldsToSolver() bool { return m.frame.depth == 0 }

func (m *machine) yield(v value) {
	if m.frame.yields == nil { // it is in a loop that runAsFold has taken for a comprehension
		m.refuse("this kind of expression")
	}
	m.add(m.frame.yields, m.asYielded(v))
}

// asYielded gives a value as its taker will see it. The solver copies each move at once, so a list may change
// afterwards. Any other taker may look at it early or late, so it must not.
func (m *machine) asYielded(v value) value {
	if m.yieldsToSolver() {
		return m.snapshot(v)
	}
	freeze(v)
	return v
}

// snapshot copies every list in a value.
func (m *machine) snapshot(v value) value {
	switch v := v.(type) {
	case either:
		return either{v.test, m.snapshot(v.then), m.snapshot(v.otherwise)}
	case move:
		v.to = m.snapshot(v.to)
		return v
	case sum:
		return sum{m.snapshot(v.parts).(*sequence)}
	case *sequence:
		copied := *v
		copied.frozen = true
		copied.items = nil
		for _, item := range m.readItems(v) {
			copied.items = append(copied.items, layer{path: item.path, value: m.snapshot(item.value), site: item.site})
		}
		return &copied
	}
	return v
}
