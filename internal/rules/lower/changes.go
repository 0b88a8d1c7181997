package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Two shortcuts are right only where certain things do not change: a cache is left out, and a recursive generator runs
// to its end before its items are used. So a pass keeps a log of the changes that it lowers.

// place stands for something that can change. It has one of its fields.
type place struct {
	maker    site     // the lists, sets, dicts and iterators that are made there
	class    *class   // its instances
	variable variable // one that an inner function uses
}

// change is an entry of the log.
type change struct {
	place
	loop *ir.Code // the innermost around it
}

// routineChange says that a routine may change a place.
type routineChange struct {
	routine site
	place   place
}

// noteChangeOf logs a change to a container, unless the code makes sure that nobody else has seen that.
func (l *lowering) noteChangeOf(container *value) {
	if !l.unseenFrom.IsConstant() {
		l.giveUpIf(ir.Compare(ir.Less, container.word, l.unseenFrom))
		return
	}
	for _, maker := range container.makers {
		l.noteChange(place{maker: maker})
	}
}

// noteChange logs a change, and adds it to those of the routines that it is within.
func (l *lowering) noteChange(p place) {
	for _, pinned := range l.pins {
		if slices.Contains(pinned.places, p) {
			l.refuse("this changes what a cached function reads")
		}
	}
	l.changeLog = append(l.changeLog, change{p, l.loop})
	if p.variable != (variable{}) { // which variables a routine assigns is known from its syntax
		return
	}
	missed := false
	for _, r := range l.openRoutines {
		if !slices.Contains(l.guesses.routineChanges, routineChange{r.site, p}) {
			l.guesses.routineChanges = append(l.guesses.routineChanges, routineChange{r.site, p})
			missed = missed || r.isCalled
		}
	}
	if missed {
		startAgain()
	}
}

// repeatChanges logs those of a routine, at a call of it.
func (l *lowering) repeatChanges(r *routine) {
	for _, c := range l.guesses.routineChanges {
		if c.routine == r.site {
			l.changes++
			l.noteChange(c.place)
		}
	}
}

// changedSince gives those of some places that have been changed since the log had a length.
func (l *lowering) changedSince(length int, places []place) (changed []place) {
	for _, c := range l.changeLog[length:] {
		if slices.Contains(places, c.place) {
			changed = append(changed, c.place)
		}
	}
	return changed
}

// hasChangedSince reports whether anything has been changed since the log had a length, and there were so many
// variables. Those that have been made since then do not count.
func (l *lowering) hasChangedSince(length, variables int) bool {
	return slices.ContainsFunc(l.changeLog[length:], func(c change) bool {
		return c.variable == (variable{}) || c.variable.number < variables
	})
}

// placesOfCall lists what a call can reach that may change. Its scope has the parameters bound.
func (s *scope) placesOfCall(d *definition, call *scope) (places []place) {
	arguments := s.argumentsOf(d, call)
	for _, outer := range s.reachedVariables(d, arguments) {
		places = append(places, place{variable: outer.variable})
		arguments = append(arguments, s.get(outer.variable))
	}
	for _, v := range arguments {
		places = v.appendPlaces(places)
	}
	return places
}

// appendPlaces adds those that a value holds, at any depth. The value may be nil.
func (v *value) appendPlaces(places []place) []place {
	if v == nil {
		return places
	}
	if v.kind == streamKind && v.stream.resume != nil {
		return append(places, place{maker: v.stream.maker})
	}
	own := &typ{kind: v.kind, makers: v.makers, class: v.class}
	if v.item != nil {
		own.items = []*typ{v.item}
	}
	places = own.appendPlaces(places)
	for _, item := range v.items {
		places = item.appendPlaces(places)
	}
	return places
}

func (t *typ) appendPlaces(places []place) []place {
	for _, maker := range t.makers {
		places = append(places, place{maker: maker})
	}
	inner := t.items
	if t.kind == objectKind && !slices.Contains(places, place{class: t.class}) {
		places = append(places, place{class: t.class})
		inner = t.class.fieldTypes
	}
	for _, item := range inner {
		places = item.appendPlaces(places)
	}
	return places
}

// noteRead refuses to read a variable that holds what a generator has changed too early.
func (l *lowering) noteRead(v variable, now *value) {
	if len(l.changedEarly) == 0 {
		return
	}
	for _, p := range now.appendPlaces([]place{{variable: v}}) {
		if slices.Contains(l.changedEarly, p) {
			l.refuse("a loop over a recursive generator uses %s, which the generator changes", v.id.name)
		}
	}
}
