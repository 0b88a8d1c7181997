package far

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

const (
	// mostListed is the most moves that the rules are asked to list. That gives their labels, and a value for each.
	mostListed = 2000
	// listingTime is how long they are waited for. A loop may try 10^18 numbers, and find just three moves.
	listingTime = time.Second
)

// unlisted is a session.UnlistedMoves.
type unlisted struct {
	*reader
	part     rules.Part
	subgames []subgame
}

// UnlistedMoves implements session.Prover.
func (a *answerer) UnlistedMoves(ctx context.Context, part rules.Part) session.UnlistedMoves {
	a.follow()
	if u := a.unlistedOf(ctx, part); u != nil && !(u.hasAtMost(ctx, mostListed) && a.listsSoon(ctx, part)) {
		return u
	}
	return nil
}

// unlistedOf gives nil if the symbolic rules say nothing of a position.
func (a *answerer) unlistedOf(ctx context.Context, part rules.Part) *unlisted {
	r := a.readerFor(ctx, part)
	if r == nil {
		return nil
	}
	subgames, fits := r.subgames(part.Rep)
	if !fits {
		return nil
	}
	return &unlisted{reader: r, part: part, subgames: subgames}
}

// hasAtMost reports whether the loops of the rules give no more than so many moves. If they cannot be counted it
// reports true, since the rules must then speak for themselves.
func (u *unlisted) hasAtMost(ctx context.Context, most int64) bool {
	if !slices.ContainsFunc(u.moves, func(move symbolic.Move) bool { return len(move.Loops) > 0 }) {
		return true
	}
	left := big.NewInt(most)
	err := u.eachFamily(ctx, func(s *site, family symbolic.Move) bool {
		return left.Sub(left, s.turns(family).Count()).Sign() >= 0
	})
	return err != nil || left.Sign() >= 0
}

// hasNone reports whether there is certainly no move.
func (u *unlisted) hasNone(ctx context.Context) bool {
	hasNone := true
	err := u.eachFamily(ctx, func(s *site, family symbolic.Move) bool {
		hasNone = !s.known.Holds(arith.Exists(family.Holds, family.Loops...))
		return hasNone
	})
	return hasNone && err == nil
}

// listsSoon runs the rules for a while, and reports whether they came to the end of a position's moves.
func (a *answerer) listsSoon(ctx context.Context, part rules.Part) bool {
	if a.listsSlowly {
		return false
	}
	brief, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	count, err := a.Rules.CountMoves(brief, rules.State{part}, mostListed+1)
	a.listsSlowly = err != nil && ctx.Err() == nil && diag.From(err).Kind == diag.Limit
	return !a.listsSlowly && count <= mostListed
}

// eachFamily visits each family of moves of each subgame, until visit returns false. Visit may use automaton.Fail.
func (u *unlisted) eachFamily(ctx context.Context, visit func(*site, symbolic.Move) bool) error {
	return automaton.Try(func() {
		for _, g := range u.subgames {
			s := u.at(ctx, automaton.Binary, u.part, g)
			for _, family := range u.moves {
				if !visit(s, family) {
					return
				}
			}
		}
	})
}

// Some takes a few moves from each end of each family, and one from its middle.
func (u *unlisted) Some(ctx context.Context) (moves []rules.Move, err error) {
	const fromEachEnd, enough = 2, 50
	err = u.eachFamily(ctx, func(s *site, family symbolic.Move) bool {
		turns := s.turns(family)
		picked, areAll := fromBothEnds(turns, fromEachEnd)
		if !areAll {
			picked = append(picked, turns.At(new(big.Int).Rsh(turns.Count(), 1)))
		}
		for _, turn := range picked {
			moves = append(moves, s.move(family, turn))
		}
		return len(moves) < enough
	})
	moves = smallestFirst(moves)
	slices.Reverse(moves)
	return moves, err
}

// To solves each family for the turns at which every part that it leaves is one of the target's.
// If no move gives a list of heaps just the target's order, one that gives them another will do.
func (u *unlisted) To(ctx context.Context, target rules.State) (move rules.Move, found bool, err error) {
	const fromEachEnd = 8 // several turns lead there only if they leave the same parts, or fewer
	var wanted [][]*big.Int
	for _, part := range target {
		ints, fits := u.start.Ints(part.Rep)
		if !fits {
			return move, false, nil
		}
		wanted = append(wanted, cellsOfSubgames(u.start, ints)...)
	}
	key := target.RepKey()
	isExact := false
	err = u.eachFamily(ctx, func(s *site, family symbolic.Move) bool {
		turns, _ := fromBothEnds(s.turnsWhere(family, u.leavesOnly(family, wanted)), fromEachEnd)
		for _, turn := range turns {
			made := s.move(family, turn)
			isExact = made.To.RepKey() == key
			if isExact || !found && u.hasSameHeaps(made.To, wanted) {
				move, found = made, true
			}
			if isExact {
				break
			}
		}
		return !isExact
	})
	return move, found, err
}

// hasSameHeaps reports whether a state is a list of any length that has just some subgames, in any order.
func (u *unlisted) hasSameHeaps(state rules.State, wanted [][]*big.Int) bool {
	if _, hasHeaps := u.start.HeapCell(); !hasHeaps {
		return false
	}
	ints, _ := u.start.Ints(state[0].Rep)
	compare := func(a, b []*big.Int) int { return slices.CompareFunc(a, b, (*big.Int).Cmp) }
	own := slices.SortedFunc(slices.Values(cellsOfSubgames(u.start, ints)), compare)
	return slices.CompareFunc(own, slices.SortedFunc(slices.Values(wanted), compare), compare) == 0
}

// leavesOnly says that each part that a move leaves has the canonical form of one of some subgames.
func (u *unlisted) leavesOnly(family symbolic.Move, wanted [][]*big.Int) *arith.Cond {
	all := arith.True
	for _, part := range family.Parts {
		isWanted := arith.Not(part.There)
		for _, cells := range wanted {
			same := arith.True
			for i, cell := range cells {
				same = arith.And(same, arith.Equal(part.Rep[i], arith.Long(cell)))
			}
			isWanted = arith.Or(isWanted, same)
		}
		all = arith.And(all, isWanted)
	}
	return all
}

// smallestFirst drops repeats, and sorts moves by the total size of the ints that they leave. Of two winning moves, the
// one that leaves less most often ends the game sooner.
func smallestFirst(moves []rules.Move) []rules.Move {
	type sized struct {
		rules.Move
		size *big.Int
	}
	var distinct []sized
	seen := map[string]bool{}
	for _, move := range moves {
		key := move.To.Key() + move.Label
		if seen[key] {
			continue
		}
		seen[key] = true
		size := new(big.Int)
		for _, part := range move.To {
			ints, _ := session.IntsOf(part.Rep)
			for _, n := range ints {
				size.Add(size, new(big.Int).Abs(n))
			}
		}
		distinct = append(distinct, sized{move, size})
	}
	slices.SortStableFunc(distinct, func(a, b sized) int { return a.size.Cmp(b.size) })
	moves = moves[:0]
	for _, move := range distinct {
		moves = append(moves, move.Move)
	}
	return moves
}
