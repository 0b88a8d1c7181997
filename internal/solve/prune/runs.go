package prune

import "github.com/grundy-dev/grundy/internal/game"

// A position may have more moves than are worth listing. The rules are then stopped after a run of
// them, which is searched for about as long as the next, longer run would take to list.

const firstRun, runGrowth = 256, 8

// outOfTime is the panic that ends the search of a run.
type outOfTime struct{}

// anyMove lists a position's options in runs, until one run has an option that works, or holds them all.
func (s *Searcher) anyMove(p game.Position, hash uint64, works func(node game.Node, base int) bool) (found bool) {
	words, base := len(s.words), len(s.options)
	for most, cut := s.firstRun, true; cut && !found; most *= runGrowth {
		var node game.Node
		node, cut = s.list(p, hash, most)
		if cut {
			s.briefly(most, func() { found = works(node, base) })
		} else {
			found = works(node, base)
		}
		s.words, s.options = s.words[:words], s.options[:base]
	}
	return found
}

// briefly runs the search of a run, or its beginning. What it has found by then is remembered.
func (s *Searcher) briefly(run int, search func()) {
	words, options, line, outer := len(s.words), len(s.options), len(s.line), s.deadline
	s.deadline = min(outer, s.listed+int64(run)*runGrowth)
	defer func() {
		s.words, s.options, s.line, s.deadline = s.words[:words], s.options[:options], s.line[:line], outer
		if fault := recover(); fault != nil && (fault != outOfTime{} || s.listed > outer) {
			panic(fault)
		}
	}()
	search()
}

// Moves lists a state's moves, but may stop after so many, and says whether that is all of them.
type Moves func(most int) (moves []game.Move, all bool, err error)

// choose gives what pick makes of the first run in which it finds a move, or of all the moves.
func (s *Searcher) choose(list Moves, pick func([]game.Move) int) int {
	for most := s.firstRun; ; most *= runGrowth {
		moves, all, err := list(most)
		if err != nil {
			panic(failure{err})
		}
		if all {
			return pick(moves)
		}
		best := -1
		s.briefly(most, func() { best = pick(moves) })
		if best >= 0 {
			return best
		}
	}
}
