package packing

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// To arrange a field is to choose its form and its bits. A form may allow more values than were seen. The field is then
// widened to say so, because the next plan is learned from this one, and must have a key for whatever this one has.

const (
	// leastRun is the fewest items of a tuple that are packed as a run.
	leastRun = 3
	// mostNamedArguments is the most arguments of moves that are taken to mean different things, and not to be a run.
	mostNamedArguments = 8
	// mostLength is the longest sequence that is packed.
	mostLength = mostKeyWords * WordBits
)

// arrange reports whether a field can be packed. It must have seen a value.
func (f *Field) arrange() bool {
	switch {
	case f.variety == oneValue:
		return f.place(Fixed)
	case f.isNumber():
		f.Numbers.fill()
		return f.place(Number, f.Numbers.Bits())
	case f.kind() == shape.Optional:
		return f.Item().arrange() && f.place(Optional, slices.Concat([]int{1}, f.Item().Words)...)
	case f.kind() == shape.Tuple:
		return f.arrangeTuple(leastRun)
	case f.kind() == shape.Set:
		return f.arrangeSet()
	}
	return f.arrangeSequence()
}

// place gives a field its form, and puts pieces of some sizes in its words. It reports whether they are few enough.
func (f *Field) place(form Form, pieces ...int) bool {
	f.Form = form
	f.Words = nil
	f.Places = make([]Place, len(pieces))
	for i, bits := range pieces {
		if bits > WordBits {
			return false
		}
		if bits == 0 {
			continue
		}
		word := slices.IndexFunc(f.Words, func(used int) bool { return used+bits <= WordBits })
		if word < 0 {
			word = len(f.Words)
			f.Words = append(f.Words, 0)
		}
		f.Places[i] = Place{Word: word, Shift: f.Words[word], Bits: bits}
		f.Words[word] += bits
	}
	return len(f.Words) <= mostKeyWords
}

// arrangeTuple makes a run of a tuple that has enough items of one shape, unless it is narrower with a field for each.
// A run is quicker to slice, and its items learn from each other's samples.
func (f *Field) arrangeTuple(leastItems int) bool {
	if !f.hasAlikeItems() {
		return f.arrangeEach()
	}
	if len(f.Items) < leastItems {
		f.shareAmongSequences()
		return f.arrangeEach()
	}
	run := f.clone()
	run.shareItems()
	run.Length.add(int64(len(run.Items)))
	canRun := run.arrangeRun()
	canSplit := f.arrangeEach()
	if canRun && (!canSplit || len(run.Words) <= len(f.Words)) {
		*f = *run
		return true
	}
	return canSplit
}

func (f *Field) hasAlikeItems() bool {
	differs := func(item *Field) bool { return item.Shape.String() != f.Item().Shape.String() }
	return !slices.ContainsFunc(f.Items, differs)
}

// shareItems gives the items of a tuple one field, which allows what any of them did.
func (f *Field) shareItems() {
	shared := f.Item().clone()
	for _, item := range f.Items[1:] {
		shared.merge(item)
	}
	f.Items = slices.Repeat([]*Field{shared}, len(f.Items))
}

// shareAmongSequences is shareItems for a pair such as the hands of two players, which often swap places.
func (f *Field) shareAmongSequences() {
	standsAlone := func(item *Field) bool { return item.isNumber() || item.variety == oneValue }
	if slices.ContainsFunc(f.Items, standsAlone) {
		return
	}
	f.shareItems()
	f.Items = f.clone().Items // each is arranged on its own
}

func (f *Field) arrangeEach() bool {
	var pieces []int
	for _, item := range f.Items {
		if !item.arrange() {
			return false
		}
		pieces = append(pieces, item.Words...)
	}
	return f.place(Tuple, pieces...)
}

// arrangeSequence packs a string or a tuple of any length as Sorted where that saves a third, and otherwise as a Run.
func (f *Field) arrangeSequence() bool {
	f.allowShorter()
	sorted := f.clone()
	canSort := sorted.arrangeSorted()
	canRun := f.arrangeRun()
	if canSort && (!canRun || 3*sorted.Bits() <= 2*f.Bits()) {
		*f = *sorted
		return true
	}
	return canRun
}

// allowShorter lets a sequence whose length varies shrink to nothing, as most do in the end.
func (f *Field) allowShorter() {
	if f.Length.Low < f.Length.High {
		f.Length.add(0)
	}
}

func (f *Field) arrangeSorted() bool {
	item := f.Item()
	inOrder := f.rises || f.Falls
	if !inOrder || !item.isNumber() || item.variety != manyValues || item.Numbers.LastCode() > WordBits {
		return false
	}
	f.Falls = !f.rises
	item.place(Number, item.Numbers.Bits())
	return f.place(Sorted, int(f.Length.High)+int(item.Numbers.LastCode()))
}

func (f *Field) arrangeRun() bool {
	f.rises = false
	f.Falls = false
	item := f.Item()
	if f.Length.High > mostLength || !item.arrange() || len(item.Words) > 1 {
		return false
	}
	f.perPiece = int(f.Length.High)
	if item.Bits() > 0 {
		f.perPiece = WordBits / item.Bits()
	}
	pieces := []int{f.Length.Bits()}
	for left := int(f.Length.High); left > 0; left -= f.perPiece {
		pieces = append(pieces, min(left, f.perPiece)*item.Bits())
	}
	return f.place(Run, pieces...)
}

// arrangeSet gives a set a bit for each member that it may have, unless a list of its members takes fewer words.
func (f *Field) arrangeSet() bool {
	f.allowShorter()
	members := f.clone()
	hasMembers := members.arrangeMembers()
	canRun := f.arrangeRun()
	if hasMembers && (!canRun || len(members.Words) <= max(len(f.Words), 1)) {
		*f = *members
		return true
	}
	return canRun
}

func (f *Field) arrangeMembers() bool {
	universe := f.Item().appendNumbers(Universe{})
	if len(universe) == 0 || universe.Size() > mostMembers {
		return false
	}
	f.universe = universe
	f.Length.add(0)
	f.Length.add(int64(universe.Size()))
	var pieces []int
	for left := universe.Size(); left > 0; left -= WordBits {
		pieces = append(pieces, min(left, WordBits))
	}
	return f.place(Members, pieces...)
}

// shareMembers gives one universe to the sets of a position whose members have one shape, such as each player's cells.
// Members often pass from one to another, and machine code can then combine them as masks.
func (f *Field) shareMembers() {
	byShape := map[string][]*Field{}
	f.collectSets(byShape)
	for _, sets := range byShape {
		shared := sets[0].Item().clone()
		for _, set := range sets[1:] {
			shared.merge(set.Item())
		}
		universe := shared.appendNumbers(Universe{})
		if universe == nil || universe.Size() > mostMembers {
			continue
		}
		for _, set := range sets {
			set.Items = []*Field{shared.clone()}
		}
	}
}

// collectSets lists the sets within a field, by their shapes.
func (f *Field) collectSets(byShape map[string][]*Field) {
	if f.kind() == shape.Set {
		byShape[f.Shape.String()] = append(byShape[f.Shape.String()], f)
		return
	}
	for _, item := range f.Items {
		item.collectSets(byShape)
	}
}

// addHeadroom doubles the range of each count within a field. Ints of few values more likely name things, as do the
// members of a set.
func (f *Field) addHeadroom() {
	const leastCountBits = 3
	isCount := f.Shape != nil && f.Shape.Kind == shape.Int && f.Numbers.Bits() >= leastCountBits
	if isCount && f.Numbers.Bits() < mostRoomyBits && f.Numbers.High < 1<<mostRoomyBits {
		f.Numbers.add(f.Numbers.High + int64(f.Numbers.span()))
	}
	if f.kind() == shape.Set {
		return
	}
	for _, item := range f.Items {
		item.addHeadroom()
	}
}
