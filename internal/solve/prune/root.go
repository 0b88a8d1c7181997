package prune

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// The move that is reported must not depend on the threads, nor so on what has been learned or remembered. Therefore
// the moves of the first state have an order that comes from the rules alone. They are settled strictly in that order,
// each by all the workers, and the first that works is the one.
//
// That cannot be done with very many moves, which are listed in runs (runs.go). The leader then works alone.

// root is the state that is being solved.
type root struct {
	*Searcher
	state        game.State // as the workers take it
	list         Moves
	hasFewMoves  bool
	moves        []rootMove    // all, in their order, if they are few
	movesByWorth map[int64]int // what moveWorth has given
}

// rootMove is a move of the root. Its option has no words on a stack.
type rootMove struct {
	option
	to    game.State // as the workers take it
	index int        // in the listing
}

// moveTest is something that a worker can find out about a move.
type moveTest func(*worker, *rootMove) bool

func (s *Searcher) newRoot(list Moves) *root {
	r := &root{Searcher: s, state: s.keysOf([]game.State{s.root})[0], list: list, movesByWorth: map[int64]int{}}
	listed, all := r.listMoves(s.firstRun * runGrowth)
	if !all {
		return r
	}
	r.hasFewMoves = true
	r.moves = r.rootMoves(listed)
	for i := range r.moves {
		m := &r.moves[i]
		if s.byHeaps && m.again {
			panic(failure{errExtraTurn})
		}
		if s.byHeaps {
			_, m.size = largestPart(listed[i].To)
		} else if len(r.moves) <= mostGlanced {
			m.size = len(r.replies(onlyPart(m.to)))
		}
		m.rank = firstRank(m.points, m.size)
	}
	slices.SortStableFunc(r.moves, func(a, b rootMove) int { return cmp.Compare(b.rank, a.rank) })
	return r
}

func (r *root) listMoves(most int) (listed []game.Move, all bool) {
	listed, all, err := r.list(most)
	if err != nil {
		panic(failure{err})
	}
	return listed, all
}

func (r *root) rootMoves(listed []game.Move) []rootMove {
	states := make([]game.State, len(listed))
	for i, m := range listed {
		states[i] = m.To
	}
	moves := make([]rootMove, len(listed))
	for i, to := range r.keysOf(states) {
		m := listed[i]
		checkPoints(m.Points, m.BigPoints != nil)
		moves[i] = rootMove{option: option{again: m.Again, points: m.Points}, to: to, index: i}
		if len(to) == 1 {
			moves[i].hash = hashOf(to[0])
		}
	}
	return moves
}

// look has the leader expand a position outside a search, until it has enough moves.
func (r *root) look(p game.Position, enough int) game.Node {
	w := r.leader
	w.expand(game.State{p}, enough)
	w.tally.add(hashOf(p), w.scaledWork(w.out.Nodes[0].End))
	return w.out.Nodes[0]
}

// replies gives the first few moves of a position.
func (r *root) replies(p game.Position) []game.Move {
	r.look(p, r.firstRun)
	out := r.leader.out
	out.Words = slices.Clone(out.Words) // the moves point into these, and the expander uses its own again
	moves := out.Moves(0)
	return moves[:min(len(moves), r.firstRun)] // the rules need not stop at just so many
}

// ask gives the answer to a task.
func (r *root) ask(task func(*worker) bool) bool {
	if r.hasFewMoves {
		return r.together(task)
	}
	return task(r.leader)
}

// find gives the index in the listing of a move that passes a sure test, or -1.
// Among very many moves, it looks first for one that passes a cheap test, which implies the sure one.
func (r *root) find(cheap, sure moveTest) int {
	if r.hasFewMoves {
		return r.firstThat(r.moves, sure)
	}
	for most := r.firstRun; ; most *= runGrowth {
		listed, all := r.listMoves(most)
		moves := r.rootMoves(listed)
		found := r.firstThat(moves, cheap)
		if found >= 0 {
			return found
		}
		if all {
			return r.firstThat(moves, sure)
		}
		r.leader.briefly(most, func() { found = r.firstThat(moves, sure) })
		if found >= 0 {
			return found
		}
	}
}

func (r *root) firstThat(moves []rootMove, test moveTest) int {
	for i := range moves {
		if r.ask(func(w *worker) bool { return test(w, &moves[i]) }) {
			return moves[i].index
		}
	}
	return -1
}

// hardestMove picks a move of a lost state, or gives -1 if there is none. If it can, it picks one that the very next
// move does not beat. In a search by heaps it prefers to leave a large game, and otherwise to leave few replies.
func (r *root) hardestMove() int {
	if !r.hasFewMoves {
		return 0
	}
	if len(r.moves) == 0 {
		return -1
	}
	moves := slices.Clone(r.moves)
	if r.byHeaps {
		slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.size, a.size) })
	}
	for _, m := range moves[:min(len(moves), mostGlanced)] {
		if !r.losesAtOnce(&m) {
			return m.index
		}
	}
	return moves[0].index
}

// losesAtOnce reports whether a losing move ends play, or is seen to let the opponent end it with a win.
func (r *root) losesAtOnce(m *rootMove) bool {
	if len(m.to) != 1 {
		return len(m.to) == 0
	}
	replies := r.replies(m.to[0])
	if m.again || len(replies) == 0 {
		return len(replies) == 0
	}
	return len(replies) <= mostGlanced && slices.ContainsFunc(replies, r.winsAtOnce)
}

func (r *root) winsAtOnce(m game.Move) bool {
	if len(m.To) > 1 {
		return false
	}
	var node game.Node // for no parts, that of a position with no move
	if len(m.To) == 1 {
		node = r.look(m.To[0], 1)
	}
	if node.End > 0 {
		return false
	}
	value := r.leader.ending(node)
	worth, _ := (&option{again: m.Again}).worth(value, value)
	return worth > 0
}
