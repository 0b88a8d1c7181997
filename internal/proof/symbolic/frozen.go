package symbolic

// One Python list is one *sequence, so a change that is made under one name is seen under all the others, as in Python.
// That fails where the machine holds a list twice, or looks at it at another time than Python does:
//
//   - a global, a default and a cached result are made anew at each use, where Python has one list for all;
//   - a list within a value that goes to the evaluator comes back as a copy;
//   - a generator's items are taken after it has ended, where Python takes each as it is yielded.
//
// Such a list is frozen, and any change to it is refused. As long as it does not change, no copy and no delay can show.

// freeze forbids changes to every list in a value.
func freeze(v value) {
	switch v := v.(type) {
	case either:
		freeze(v.then)
		freeze(v.otherwise)
	case sum:
		freeze(v.parts)
	case move:
		freeze(v.to)
	case *sequence:
		v.frozen = true
		freezeItems(v)
	}
}

// freezeItems freezes the lists within a sequence, which itself may still change.
func freezeItems(v value) {
	s, isSequence := v.(*sequence)
	if !isSequence {
		return
	}
	for _, item := range s.items {
		freeze(item.value)
	}
}

// keep readies a value that Python would hold on to and hand out more than once, such as a parameter's default.
func (m *machine) keep(v value) value {
	m.refuseGenerator(v)
	freeze(v)
	return v
}
