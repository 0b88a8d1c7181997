package store

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Most blocks have few distinct values, and write them as indices, in two streams: for each position, which of the
// values it has; and then each distinct value: its outcome, Grundy value and remoteness, and its score as text.
//
// A block of many values may do better with columns. There is a stream for each of those four numbers, which has for
// each position the signed difference from the position before. The last is empty if the game has no scores.

// valueOffset is added to an outcome, a Grundy value and a remoteness among the distinct values. Each is at least -1.
const valueOffset = 1

func writeIndices(indices []int32, values []game.Value) []stream {
	each := stream{data: make([]byte, 0, len(indices))}
	for _, index := range indices {
		each.put(uint64(index))
	}
	var distinct stream
	for _, v := range values {
		distinct.put(uint64(v.Outcome + valueOffset))
		distinct.put(uint64(v.Grundy + valueOffset))
		distinct.put(uint64(v.Remoteness + valueOffset))
		var score []byte
		if v.Score != nil {
			score = v.Score.Append(nil, 10)
		}
		distinct.putBytes(score)
	}
	return []stream{each, distinct}
}

// readIndices reads the next streams of a block of so many positions, and reports whether they make sense.
func readIndices(whole *stream, count int) (valueAt func(place int) game.Value, ok bool) {
	each := whole.inner()
	values, ok := readDistinct(whole.inner())
	if !ok {
		return nil, false
	}
	indices := make([]int32, count)
	for i := range indices {
		index := each.next()
		if index >= uint64(len(values)) {
			return nil, false
		}
		indices[i] = int32(index)
	}
	return func(place int) game.Value { return values[indices[place]] }, each.isSpent()
}

func readDistinct(s *stream) (values []game.Value, ok bool) {
	for s.hasMore() && len(values) < blockPositions {
		outcome := int64(s.next()) - valueOffset
		v := game.Value{Outcome: game.Outcome(outcome)}
		v.Grundy = int64(s.next()) - valueOffset
		v.Remoteness = int64(s.next()) - valueOffset
		if !isValue(outcome, v.Grundy, v.Remoteness) {
			return nil, false
		}
		if score := s.bytes(); len(score) > 0 {
			v.Score = new(big.Int)
			if _, isNumber := v.Score.SetString(string(score), 10); !isNumber {
				return nil, false
			}
		}
		values = append(values, v)
	}
	return values, s.isSpent()
}

func isValue(outcome, grundy, remoteness int64) bool {
	return int64(game.Loss) <= outcome && outcome <= int64(game.Win) && min(grundy, remoteness) >= game.None
}

// The columns.
const (
	outcomeColumn = iota
	grundyColumn
	remotenessColumn
	scoreColumn
	columnCount
)

// row is the numbers of one value, by column.
type row [columnCount]int64

// suitColumns reports whether some distinct values can be written as columns, and are too many for indices of a byte.
func suitColumns(values []game.Value) bool {
	hasScores := values[0].Score != nil
	isMisfit := func(v game.Value) bool { return (v.Score != nil) != hasScores || hasScores && !v.Score.IsInt64() }
	return len(values) > varintContinues && !slices.ContainsFunc(values, isMisfit)
}

func writeColumns(indices []int32, values []game.Value) []stream {
	hasScores := values[0].Score != nil
	columns := make([]stream, columnCount)
	var previous row
	for _, index := range indices {
		v := &values[index]
		next := row{outcomeColumn: int64(v.Outcome), grundyColumn: v.Grundy, remotenessColumn: v.Remoteness}
		for column := range scoreColumn {
			columns[column].putSigned(next[column] - previous[column])
		}
		if hasScores {
			next[scoreColumn] = v.Score.Int64()
			columns[scoreColumn].putSigned(next[scoreColumn] - previous[scoreColumn])
		}
		previous = next
	}
	return columns
}

// readColumns reads the next streams of a block of so many positions, and reports whether they make sense.
func readColumns(whole *stream, count int) (valueAt func(place int) game.Value, ok bool) {
	rows := make([]row, count)
	hasScores := true
	for column := range columnCount {
		s := whole.inner()
		if column == scoreColumn && !s.hasMore() {
			hasScores = false
			break
		}
		var number int64
		for i := range rows {
			number += s.nextSigned()
			rows[i][column] = number
		}
		if !s.isSpent() {
			return nil, false
		}
	}
	valueAt = func(place int) game.Value {
		r := rows[place]
		outcome := game.Outcome(r[outcomeColumn])
		v := game.Value{Outcome: outcome, Grundy: r[grundyColumn], Remoteness: r[remotenessColumn]}
		if hasScores {
			v.Score = big.NewInt(r[scoreColumn])
		}
		return v
	}
	isNonsense := func(r row) bool { return !isValue(r[outcomeColumn], r[grundyColumn], r[remotenessColumn]) }
	return valueAt, !slices.ContainsFunc(rows, isNonsense)
}
