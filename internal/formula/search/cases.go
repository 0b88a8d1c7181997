package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A game often plays differently for one value of a setting, for the shortest lists, or for an odd and an even number.
// Each side then needs a formula as long as any that a fit can reach, or a method of its own. So each gets a search.

// division is a condition, and the searches on its two sides.
type division struct {
	condition *formula.Term
	// sides has the search where it fails, and that where it holds. Each is nil until it is needed.
	sides [2]*Search
	rows  [2]int
}

func (s *Search) mayHaveCases() bool {
	return !s.Brief && !s.isCase && s.restatement == nil && len(s.Variables) > 0 && s.soleInt() == nil
}

// divisions gives the conditions that are worth trying, from the likeliest.
func (s *Search) divisions() (divisions []*division) {
	const fewestRows, smallLengths = 3, 3
	numbers := slices.Clone(s.settings())
	slices.Reverse(numbers) // the last Ints are the likeliest to be settings
	for _, v := range s.Variables {
		if sort := v.Leaf.Sort(); sort == formula.List || sort == formula.Text {
			numbers = append(numbers, formula.Length.Of(v.Leaf))
		}
	}
	var atLeast, byParity, pastSmall []*formula.Term
	for _, t := range numbers {
		values := slices.Compact(slices.Sorted(slices.Values(s.Evaluate(t, s.Within))))
		if len(values) == 2 { // such as who starts
			atLeast = slices.Insert(atLeast, 0, equalTo(t, values[0]))
			continue
		}
		atLeast = append(atLeast, equalTo(t, values[0]))
		byParity = append(byParity, equalTo(parityOf(t), 0))
		if t.Op == formula.Length && len(values) > smallLengths {
			pastSmall = append(pastSmall, formula.Compare(formula.AtMost, t, values[smallLengths-1]))
		}
	}
	for _, condition := range slices.Concat(atLeast, byParity, pastSmall) {
		d := &division{condition: condition}
		for _, holds := range s.Evaluate(condition, s.Within) {
			d.rows[holds&1]++
		}
		if min(d.rows[0], d.rows[1]) >= fewestRows {
			divisions = append(divisions, d)
		}
	}
	if at := slices.IndexFunc(divisions, s.exhaustsSetting); at > 0 {
		divisions = slices.Concat(divisions[at:at+1], divisions[:at], divisions[at+1:])
	}
	return divisions
}

// exhaustsSetting reports whether a division tests an Int variable that matters in no other way, on each large side.
func (s *Search) exhaustsSetting(d *division) bool {
	v := slices.IndexFunc(s.Variables, func(v Variable) bool { return d.condition.Uses(v.Leaf) })
	if s.Variables[v].Leaf.Sort() != formula.Int {
		return false
	}
	for holds, rows := range d.rows {
		if side := s.where(d.condition, int64(holds)); 3*rows >= len(s.Within) && !side.isIdle(v) {
			return false
		}
	}
	return true
}

// splitIntoCases searches the sides of each division up to some level of effort, and of the likeliest one further.
func (s *Search) splitIntoCases(level int) {
	const mostDivisions = 6
	if s.divided == nil {
		s.divided = firstOf(s.divisions(), mostDivisions)
	}
	for rank, d := range s.divided {
		effort := level
		if rank == 0 {
			effort++
		}
		if s.isSolved() || s.ctx.Err() != nil {
			return
		}
		// The side with more rows is the harder one. Once that has a formula, the other is worth more effort.
		harder := bit(d.rows[1] > d.rows[0])
		if s.solveSide(d, harder, effort) && s.solveSide(d, 1-harder, max(effort, 1)) {
			s.consider(formula.If(d.condition, d.sides[1].survivor, d.sides[0].survivor))
		}
		if s.survivor != nil {
			return
		}
	}
}

// solveSide reports whether there is a formula for the rows on which a division's condition has some value.
func (s *Search) solveSide(d *division, holds int64, level int) bool {
	if d.sides[holds] == nil {
		d.sides[holds] = New(s.where(d.condition, holds))
	}
	side := d.sides[holds]
	side.bound = min(side.bound, s.bound-d.condition.Cost-numericCaseCost)
	side.deepenTo(s.ctx, level)
	return side.survivor != nil
}

// where poses the problem on just the rows where a condition has some value.
func (s *Search) where(condition *formula.Term, holds int64) Problem {
	side := s.Problem
	side.Hint, side.Effort, side.isCase = nil, max(s.Effort, 1), true
	for _, rows := range []*[]Row{&side.Within, &side.Beyond, &side.HeldOut} {
		var kept []Row
		for i, value := range s.Evaluate(condition, *rows) {
			if value == holds {
				kept = append(kept, (*rows)[i])
			}
		}
		*rows = kept
	}
	return side
}
