package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the iterations that keep a place of their own while another loop runs.

// isGenerator reports whether a value is an iterator whose items cannot be had by index.
func isGenerator(v *value) bool { return v.kind == streamKind && v.stream.at == nil }

// inStepWithGenerator is inStep where one of the iterables is a generator. Its loop then takes the others along.
func (s *scope) inStepWithGenerator(iterables []*value) *stream {
	leader := slices.IndexFunc(iterables, isGenerator)
	generator := s.iterate(iterables[leader])
	others := make([]*stream, len(iterables))
	for i, iterable := range iterables {
		if i != leader {
			others[i] = s.step(i).indexedStream(iterable)
		}
		if i < leader && others[i].runsCode {
			s.refuse("one generator is taken in step with another")
		}
	}
	return &stream{each: func(body func(*value)) {
		counter := s.copied(zero)
		s.block(func(end *label) {
			// Python asks the iterables in turn, and stops at the first that has ended.
			endIfAnyBeforeHas := func() {
				for _, st := range others[:leader] {
					s.jumpIf(ir.Compare(ir.NotLess, counter, st.count.word), end)
				}
			}
			endIfAnyBeforeHas()
			changes := s.changes // but for those of the body
			s.run(generator, func(item *value) {
				before := s.changes
				defer func() { changes += s.changes - before }()
				body(s.rowWith(others, s.materialize(item), number(s.copied(counter), bounds{0, endless}), end))
				s.increment(counter)
				endIfAnyBeforeHas()
			})
			if leader > 0 && s.changes != changes { // the items before its own would be read too late
				s.refuse("a generator that changes something is taken in step with something else")
			}
		})
	}, atEnd: checksAtEnd(others)}
}

// rowWith gives a tuple of the items of some streams at an index, with another item in place of the one that is nil.
// It jumps if a stream has ended.
func (s *scope) rowWith(streams []*stream, item, index *value, end *label) *value {
	row := tuple()
	for _, st := range streams {
		if st == nil {
			row.items = append(row.items, item)
			continue
		}
		s.jumpIf(relate(ir.NotLess, index, st.count), end)
		within := number(index.word, bounds{0, max(st.count.high-1, 0)})
		row.items = append(row.items, s.materialize(st.at(within)))
	}
	return row
}

// checksAtEnd gives those of some streams, of which any may be nil.
func checksAtEnd(streams []*stream) (checks []func()) {
	for _, st := range streams {
		if st != nil {
			checks = append(checks, st.atEnd...)
		}
	}
	return checks
}

// resumable gives an iterator over a sequence that can be used many times, each going on where the last one stopped.
func (s *scope) resumable(sequence *value) *value {
	items := s.indexedStream(sequence)
	cursor := s.copied(zero)
	maker := s.site
	resume := func(s *scope) *stream {
		return &stream{atEnd: items.atEnd, each: func(body func(*value)) {
			s.rulesLoop(s.site, func(exit *label) {
				index := number(s.copied(cursor), anyNatural)
				s.jumpIf(relate(ir.NotLess, index, items.count), exit)
				s.spendFuel(one)
				s.increment(cursor)
				s.noteChange(place{maker: maker})
				body(items.at(number(index.word, bounds{0, max(items.count.high-1, 0)})))
			})
		}}
	}
	if sequence.kind == vectorKind { // the list may have grown since its last item was taken
		items.atEnd = append(items.atEnd, func() { s.giveUpIf(relate(ir.NotEqual, s.length(sequence), items.count)) })
	}
	return s.iterator(&stream{resume: resume, maker: maker})
}
