package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Position reads typed words. With at, they fill the parameters of moves even if there is a start.
// Options.Warn hears of words that may have been meant otherwise.
func (s *Session) Position(ctx context.Context, words []string, at bool) (Position, error) {
	p, doubts, err := s.ReadPosition(ctx, words, at)
	if s.warn != nil {
		for _, doubt := range doubts {
			s.warn(doubt)
		}
	}
	return p, err
}

// ReadPosition is Position, but returns its doubts: a sentence for each word that may have been meant otherwise.
func (s *Session) ReadPosition(ctx context.Context, words []string, at bool) (p Position, doubts []string, err error) {
	if s.saved != nil && len(words) == 0 {
		words, at = s.saved.Position, s.saved.At
	}
	if err := s.refuseSumWithoutTurn(words); err != nil {
		return p, nil, err
	}
	p, doubts, err = s.readWords(ctx, words, at)
	// The usage is that of start's words. It would mislead where the fault lies in a setting's range, or in JSON.
	usageWouldHelp := s.IsBuiltIn() && !at && len(s.Sweeps) == 0 && input.RecordOf(words) == nil
	if err != nil && usageWouldHelp {
		err = s.withUsage(err)
	}
	return p, doubts, err
}

// RangeWords gives the words of a table's ranges as they must be read: a graph's node named false is a string.
func (s *Session) RangeWords(words []string) []string {
	words = slices.Clone(words)
	for i, word := range words {
		if s.isGraph && input.IsKeyword(word) {
			words[i] = eval.Quote(word)
		}
	}
	return words
}

// AdditionDoubts warns of each word of a table's ranges, such as 3+3, that is read as one
// value but may have been meant as a sum of positions.
func (s *Session) AdditionDoubts(ctx context.Context, words []string, at bool) []string {
	if s.isGraph {
		return nil
	}
	return s.reader(ctx).Additions(s.Entry(at), words)
}

// PlainPosition reads the arguments of moves. It raises no doubts, and a saved table lends it no words.
func (s *Session) PlainPosition(ctx context.Context, words []string) (Position, error) {
	p, _, err := s.readWords(ctx, words, true)
	return p, err
}

func (s *Session) readWords(ctx context.Context, words []string, at bool) (p Position, doubts []string, err error) {
	if len(s.Sweeps) > 0 {
		return p, nil, diag.Inputf("%v %s runs through a range, which takes a table", setOption, s.Sweeps[0].Name).
			Fixf("give one value, or use grundy table")
	}
	if record := input.RecordOf(words); record != nil {
		p, err = s.readRecord(ctx, record, at)
		return p, nil, err
	}
	// A graph's start takes a word as typed, so that a node may be named false or 007.
	// Sum(...) holds the arguments of moves, though, so with that the words do not go through start.
	if s.isGraph && !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "Sum(") }) {
		at = false
	}
	terms, err := input.Terms(words)
	if err != nil {
		return p, nil, err
	}
	if s.hasPicture(words) {
		p, err = s.readPictures(ctx, terms, at)
		return p, nil, err
	}
	if err := s.refuseRanges(ctx, words, at); err != nil {
		return p, nil, err
	}
	reader, entry := s.reader(ctx), s.Entry(at)
	inputs := make([][]eval.Value, 0, len(terms))
	for _, term := range terms {
		reading, doubt := s.chooseReading(ctx, reader.Readings(entry, term), at)
		if reading.Err != nil {
			return p, nil, reading.Err
		}
		inputs = append(inputs, reading.Parts...)
		if len(reading.Parts) == 1 && !s.isGraph { // a word that was read as a sum needs no such doubt
			doubts = append(doubts, reader.Additions(entry, term)...)
		}
		if doubt != "" {
			doubts = append(doubts, doubt)
		}
	}
	p, err = s.sumOf(ctx, inputs, at)
	return p, doubts, err
}

// sumOf is PositionOf for what was typed, which may be a sum of no parts.
func (s *Session) sumOf(ctx context.Context, inputs [][]eval.Value, at bool) (Position, error) {
	if len(inputs) == 0 {
		return Position{}, s.Rules.CanSum()
	}
	return s.PositionOf(ctx, inputs, at)
}

// readRecord goes through start where it can, since start may set globals and show may want its input.
func (s *Session) readRecord(ctx context.Context, record input.Record, at bool) (Position, error) {
	at = at || !record.HasInput()
	reading := s.reader(ctx).Record(s.Entry(at), record)
	if reading.Err != nil {
		return Position{}, reading.Err
	}
	return s.sumOf(ctx, reading.Parts, at)
}

func (s *Session) refuseRanges(ctx context.Context, words []string, at bool) error {
	if s.isGraph || slices.ContainsFunc(s.Entry(at).Parameters, input.WantsText) {
		return nil
	}
	for _, word := range words {
		if span, _ := s.reader(ctx).Range(word); span != nil {
			return diag.Inputf("%s is a range, and this takes one position", word).
				Fixf("give one value, or use grundy table; a saved table holds all that its position can reach")
		}
	}
	return nil
}

// suitability says how well the rules take a reading.
type suitability int

const (
	unsuited suitability = iota // the rules fail on it
	noMoves
	playable
)

// chooseReading takes, of at most two readings, the one that the rules take better, or else the first. Moves count,
// because rules often find none in what is no position of theirs: a list of one string has no two equal letters to
// flip. If the rules take the same words as two positions, it says so.
func (s *Session) chooseReading(
	ctx context.Context, readings []input.Reading, at bool,
) (_ input.Reading, doubt string) {
	if len(readings) == 1 {
		return readings[0], ""
	}
	chosen, other := readings[0], readings[1]
	state, suits := s.tryReading(ctx, chosen, at)
	if other.LastResort && suits != unsuited {
		return chosen, ""
	}
	otherState, otherSuits := s.tryReading(ctx, other, at)
	if otherSuits > suits {
		chosen, other = other, chosen
		state, otherState = otherState, state
	}
	if min(suits, otherSuits) == unsuited {
		return chosen, ""
	}
	text, otherText := s.Rules.Text(state), s.Rules.Text(otherState)
	if text == otherText {
		return chosen, ""
	}
	const longest = 60
	const format = "the position is read as %s; if you meant %s, type it so"
	return chosen, fmt.Sprintf(format, diag.Clip(text, longest), diag.Clip(otherText, longest))
}

// tryReading lists the first moves from a reading's position.
func (s *Session) tryReading(ctx context.Context, reading input.Reading, at bool) (rules.State, suitability) {
	if reading.Err != nil {
		return nil, unsuited
	}
	const mostMoves = 16
	moves := 0
	p, err := s.PositionOf(ctx, reading.Parts, at)
	if err == nil {
		moves, err = s.Rules.CountMoves(ctx, p.State, mostMoves)
	}
	switch {
	case err != nil && diag.From(err).Kind == diag.Input:
		return nil, unsuited
	case err == nil && moves == 0:
		return p.State, noMoves
	}
	return p.State, playable // a limit that was reached says nothing against the reading
}
