package certificate

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// facts is what is known of the unknowns that a Reading has made: of quotients and products (divisions.go), and of
// folds (lists.go). Each fact is true of their true values. So what no numbers that fit the facts make true is never
// true, and what all such numbers make true is sure.
//
// A statement is given just the facts about the unknowns in it, since each unknown takes a track. To leave a fact out
// can only lose a proof.
type facts struct {
	*symbolic.Reading
	about  map[int]*arith.Cond    // by the track of an unknown; of a fold, only in start (ranges.go)
	ofMove []int                  // those of them that belong to a family of moves
	ofRest map[string]*arith.Cond // what listFacts has given for the rest, by the folds' tracks
}

func newFacts(r *symbolic.Reading, reach int64) *facts {
	f := &facts{Reading: r, about: map[int]*arith.Cond{}, ofRest: map[string]*arith.Cond{}}
	for _, d := range r.Divisions {
		for i, fact := range divisionFacts(d, reach) {
			f.about[d.Tracks[i]] = fact
		}
		if d.OfMove {
			f.ofMove = append(f.ofMove, d.Tracks...)
		}
	}
	if r.List != nil {
		var blocks arith.Term
		for _, track := range r.List.Lengths {
			blocks = blocks.Plus(arith.Variable(track))
			f.about[track] = arith.AtMost(blocks, r.List.Length())
		}
		if r.List.Turns != nil {
			f.addRangeFacts()
		}
	}
	return f
}

// never reports whether it is shown that some statements never all hold, within the scope or the region.
func (f *facts) never(statements ...*arith.Cond) bool {
	all := arith.And(statements...)
	if all == arith.False {
		return true
	}
	given, _ := f.withFacts(arith.And(f.Holds, all))
	return !f.Compiler.Possible(given)
}

// isImpossible is never, for statements that have all that they need already, as those of whicheverItems do.
func (f *facts) isImpossible(statements ...*arith.Cond) bool {
	return !f.Compiler.Possible(arith.And(statements...))
}

// withFacts joins the facts to a statement. It also gives the tracks of its unknowns, other than folds.
func (f *facts) withFacts(statement *arith.Cond) (given *arith.Cond, unknowns []int) {
	known, unknowns := f.needed(statement, func(int) bool { return true })
	given = arith.And(statement, known)
	folds := f.foldsIn(given.Tracks())
	key := fmt.Sprint(tracksOf(folds))
	if f.ofRest[key] == nil {
		ofEach := arith.True
		if slices.ContainsFunc(folds, f.readsPlace) {
			ofEach = f.isOfRest(f.List.Places())
		}
		f.ofRest[key] = f.listFacts(folds, ofEach)
	}
	return arith.And(f.ofRest[key], given), unknowns
}

// surely holds only where a statement does, whatever the unknowns that belong to moves may be. It has none of those.
func (f *facts) surely(statement *arith.Cond) *arith.Cond {
	known, unknowns := f.needed(statement, func(track int) bool { return slices.Contains(f.ofMove, track) })
	return arith.Not(arith.Exists(arith.And(known, arith.Not(statement)), unknowns...))
}

// needed gives the wanted unknowns of a statement, those of the facts about them, and so on, and all those facts.
func (f *facts) needed(statement *arith.Cond, isWanted func(track int) bool) (known *arith.Cond, unknowns []int) {
	known = arith.True
	pending := statement.Tracks()
	for len(pending) > 0 {
		track := pending[0]
		pending = pending[1:]
		if fact := f.about[track]; fact != nil && isWanted(track) && !slices.Contains(unknowns, track) {
			known = arith.And(known, fact)
			unknowns = append(unknowns, track)
			pending = append(pending, fact.Tracks()...)
		}
	}
	return known, unknowns
}

func implies(premise, conclusion *arith.Cond) *arith.Cond {
	return arith.Or(arith.Not(premise), conclusion)
}

func isPositive(t arith.Term) *arith.Cond { return arith.Less(arith.Number(0), t) }
