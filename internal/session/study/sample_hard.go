package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

// In wide ranges, chance meets only the lost positions that have some plain symmetry, and only won ones that are far
// from any. So a sample also takes where winning moves lead, and positions that differ by 1 from a lost one.

// afterWinningMoves gives, for at most so many of the won rows, the point that a winning move seems to lead to.
// That takes the state's numbers for the point's. It may be wrong, which does no harm, since the points are solved.
func (st *Study) afterWinningMoves(ctx context.Context, rows []session.Row, most int) (points []point, err error) {
	if st.Domain.Sweeps > 0 || st.Session.Rules.StartChangesGlobals { // a row may need rules that are not loaded now
		return nil, nil
	}
	for _, row := range rows[:min(len(rows), most)] {
		if row.Outcome != game.Win {
			continue
		}
		answer, err := st.Session.Solve(ctx, row.Position, session.Query{Best: 1})
		if err != nil {
			return points, ctx.Err() // a theory may know a position's value and not its moves
		}
		if answer.Best == 0 {
			continue
		}
		var numbers []eval.Value
		for _, part := range answer.To(answer.Choices[0]) {
			numbers = appendNumbers(numbers, part.Args)
		}
		points = st.appendWithNumbers(points, row.Point, numbers)
	}
	return points, nil
}

// nearLost gives, for each lost row, a point in which one number is 1 more or less.
func (st *Study) nearLost(chance *rand.Rand, rows []session.Row) (points []point) {
	for _, row := range rows {
		numbers := appendNumbers(nil, eval.Tuple(row.Point...))
		if row.Outcome != game.Loss || numbers == nil || st.Domain.Sweeps > 0 {
			continue
		}
		i := chance.IntN(len(numbers))
		numbers[i] = eval.Int(numbers[i].Int() + 2*chance.Int64N(2) - 1)
		points = st.appendWithNumbers(points, row.Point, numbers)
	}
	return points
}

// appendNumbers appends the ints that a value is or holds, in order.
func appendNumbers(numbers []eval.Value, v eval.Value) []eval.Value {
	if v.Kind() == eval.KindInt {
		return append(numbers, v)
	}
	if isSequence(v) {
		for _, item := range v.Items() {
			numbers = appendNumbers(numbers, item)
		}
	}
	return numbers
}

// appendWithNumbers appends a point with other numbers in the place of its own, if those fit it and the ranges.
func (st *Study) appendWithNumbers(points []point, p point, numbers []eval.Value) []point {
	if len(appendNumbers(nil, eval.Tuple(p...))) != len(numbers) {
		return points
	}
	p = slices.Clone(p)
	for i, axis := range st.box() {
		count := len(appendNumbers(nil, p[i]))
		switch {
		case axis.IsInts() && count == 1:
			p[i] = numbers[0]
		case axis.Items != nil && axis.Kind == "" && isSequence(p[i]) && count == len(p[i].Items()):
			p[i] = eval.Tuple(numbers[:count:count]...)
		}
		numbers = numbers[count:]
	}
	if !st.box().contains(p) {
		return points
	}
	return append(points, p)
}

// countRepeats counts the numbers of a point that equal an earlier one.
func countRepeats(p point) int {
	numbers := appendNumbers(nil, eval.Tuple(p...))
	distinct := map[int64]bool{}
	for _, n := range numbers {
		distinct[n.Int()] = true
	}
	return len(numbers) - len(distinct)
}

// harder gives the lost rows that winning moves lead to, then the rows next to some of those, and then the given rows.
// Lost rows without equal numbers are preferred, since chance finds the others.
func (st *Study) harder(
	ctx context.Context, chance *rand.Rand, rows []session.Row, count int,
) ([][]session.Row, error) {
	solve := func(points []point) (solved []session.Row, err error) {
		err = st.solvePoints(ctx, slices.Values(points), func(row *session.Row) error {
			solved = append(solved, *row)
			return nil
		})
		return solved, err
	}
	points, err := st.afterWinningMoves(ctx, rows, count)
	if err != nil {
		return nil, err
	}
	lost, err := solve(points)
	if err != nil {
		return nil, err
	}
	// A sample has about count/2 of each outcome. These shares leave room in that for plain and symmetric positions.
	const lostShare, nearShare = 3, 4
	lost = slices.DeleteFunc(lost, func(row session.Row) bool { return row.Outcome != game.Loss })
	slices.SortStableFunc(lost, func(a, b session.Row) int { return countRepeats(a.Point) - countRepeats(b.Point) })
	lost = lost[:min(len(lost), count/lostShare+1)]
	near, err := solve(st.nearLost(chance, lost[:min(len(lost), count/nearShare)]))
	// The first rows differ little from those that they led to, and the last lie on a few lines. The middle is best.
	unrelated := rows[min(len(rows), count):min(len(rows), 2*count)]
	return [][]session.Row{lost, near, unrelated, rows}, err
}
