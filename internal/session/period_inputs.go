package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// heapInputs is the positions whose values make a sequence: one for each n from first on.
type heapInputs struct {
	first int64
	last  int64 // that was typed, or 0
	at    bool
	// arguments gives those of the entry for some n.
	arguments func(n int64) ([]eval.Value, error)
}

// mostFirstBits bounds the size of the lower end of a range.
const mostFirstBits = 30

// heapInputs reads the words of a query. With none, n is the one argument.
func (s *Session) heapInputs(ctx context.Context, q PeriodQuery) (*heapInputs, error) {
	entry := s.Entry(q.At)
	if len(q.Words) == 0 {
		if !eval.Takes(entry.Parameters, 1) || s.isGraph {
			const format = "period takes a game whose position is one number, and %s has %v"
			return nil, diag.Inputf(format, s.Name, entry.Names()).
				Fixf("give a value for each but one, and 0.. for the one to follow; or use table, or pattern")
		}
		inList := entry.Single() && entry.Name != "start" && s.takesListOfHeaps()
		return &heapInputs{at: q.At, arguments: func(n int64) ([]eval.Value, error) {
			if inList {
				return []eval.Value{eval.Tuple(eval.Int(n))}, nil
			}
			return entry.Assemble([]eval.Value{eval.Int(n)})
		}}, nil
	}
	inputs := &heapInputs{at: q.At}
	open, err := s.readOpenRange(ctx, q.Words, inputs)
	if err != nil {
		return nil, err
	}
	words, reader := slices.Clone(q.Words), s.reader(ctx)
	inputs.arguments = func(n int64) ([]eval.Value, error) {
		words[open] = fmt.Sprint(n)
		return reader.Arguments(entry, words)
	}
	_, err = inputs.arguments(inputs.first)
	return inputs, err
}

// takesListOfHeaps reports whether the one parameter of moves is a list of independent items.
func (s *Session) takesListOfHeaps() bool {
	_, err := parts.Check(s.Rules, parts.Claim{Fields: 1, Lists: []int{0}})
	return err == nil
}

// readOpenRange finds the one word that is LOW.. or LOW..HIGH, and sets the ends of some inputs from it.
func (s *Session) readOpenRange(ctx context.Context, words []string, inputs *heapInputs) (index int, _ error) {
	ranges := 0
	for i, word := range words {
		low, isOpen := strings.CutSuffix(word, "..")
		if isOpen && !strings.Contains(low, "..") {
			word += low
		}
		read, err := s.reader(ctx).Range(word)
		if err != nil {
			return 0, diag.Inputf("%s is not a range", words[i]).Fixf("write LOW.. or LOW..HIGH, as in 0..")
		}
		if read == nil {
			continue
		}
		if read.Low.BitLen() > mostFirstBits {
			return 0, diag.Inputf("the range %s starts too far out", words[i]).Fixf("start it lower, as in 0..")
		}
		ranges++
		index, inputs.first = i, read.Low.Int64()
		if !isOpen {
			inputs.last = inputs.first + read.Count - 1
		}
	}
	if ranges != 1 || slices.Contains(words, "+") || s.isGraph {
		return 0, diag.Inputf("period follows one number of one position, so it takes just one range").
			Fixf("write 0.. for the number to follow, and a value for each other one, as in: 1 1 0..")
	}
	return index, nil
}
