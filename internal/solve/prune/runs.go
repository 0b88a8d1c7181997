package prune

import "github.com/grundy-dev/grundy/internal/game"

// A position may have more moves than are worth listing. The rules are then stopped after a run of
// them, which is searched for about as long as the next, longer run would take to list.

const (
	firstRun  = 256 // moves
	runGrowth = 8
)

// outOfTime is the panic that ends the search of a run.
type outOfTime struct{}

// anyRun lists a position's options in longer and longer runs, until one has an option that works, or holds them all.
// hasOne is given the position's node, and the index on the stack from which the run's options are.
func (s *Searcher) anyRun(p game.Position, hash uint64, hasOne func(node game.Node, base int) bool) (found bool) {
	words, base := len(s.words), len(s.options)
	for most := s.firstRun; ; most *= runGrowth {
		node, cut := s.list(p, hash, most)
		if cut {
			s.briefly(most, func() { found = hasOne(node, base) })
		} else {
			found = hasOne(node, base)
		}
		s.words = s.words[:words]
		s.options = s.options[:base]
		if found || !cut {
			return found
		}
	}
}

// briefly runs the search of a run of so many moves, or its beginning. What it has found by then is remembered.
func (s *Searcher) briefly(run int, search func()) {
	before := s.heights()
	outerDeadline := s.deadline
	s.deadline = min(outerDeadline, s.listed+int64(run)*runGrowth)
	defer func() {
		s.cutStacks(before)
		s.deadline = outerDeadline
		fault := recover()
		onlyThisRunIsOver := fault == outOfTime{} && s.listed <= outerDeadline
		if fault != nil && !onlyThisRunIsOver {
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
