package symbolic

import "slices"

// A generator is run to its end at once. That is what Python does only if it changes
// nothing that was there before it, nothing that it reads changes until it is used up, and it is used once.

// place is something that can change: a list, or a frame's variable.
type place struct {
	list  *sequence
	frame *frame
	name  string
}

// moment is how far a run has come.
type moment struct{ reads, changes, lists, excluded int }

func (m *machine) now() moment { return moment{len(m.reads), len(m.changes), m.lists, len(m.excluded)} }

// generators gives those that a value may be.
func generators(v value) []*sequence {
	if e, is := v.(either); is {
		return slices.Concat(generators(e.a), generators(e.b))
	} else if s, is := v.(*sequence); is && s.lazy {
		return []*sequence{s}
	}
	return nil
}

// keep refuses a generator, which could then be used twice.
func (m *machine) keep(v value) value {
	if generators(v) != nil {
		m.refuse("a generator that is kept for later")
	}
	return v
}

// noteMade records what the generators among a value have read since a moment.
func (m *machine) noteMade(v value, since moment) {
	for _, s := range generators(v) {
		m.checkFresh(s)
		if slices.ContainsFunc(m.changes[since.changes:], func(p place) bool { return p.list != nil && p.list.serial <= since.lists }) {
			m.refuse("a generator that changes a list")
		}
		if len(m.excluded) > since.excluded { // Python may never run that far
			m.refuse("a generator with an assert in it")
		}
		s.reads, s.made = m.reads[since.reads:len(m.reads):len(m.reads)], len(m.changes)
	}
}

func (m *machine) checkFresh(s *sequence) {
	for i := s.made; s.reads != nil && i < len(m.changes); i++ {
		if m.work++; slices.Contains(s.reads, m.changes[i]) {
			m.refuse("code that changes what its generator reads")
		}
	}
}

// yielded gives a value as its taker will see it. The solver takes each of the moves at once,
// so a list may change afterwards. Any other taker may keep it, so it must not.
func (m *machine) yielded(v value) value {
	if m.frame.depth > 0 {
		return frozen(v)
	}
	switch v := v.(type) {
	case either:
		return either{v.test, m.yielded(v.a), m.yielded(v.b)}
	case move:
		return move{m.yielded(v.to)}
	case sum:
		return sum{m.yielded(v.parts).(*sequence)}
	case *sequence:
		copied := *v
		copied.items, copied.frozen = nil, true
		for _, item := range m.items(v) {
			copied.items = append(copied.items, layer{item.path, m.yielded(item.value)})
		}
		return &copied
	}
	return v
}
