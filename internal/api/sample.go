package api

import (
	"context"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// JudgeFormat is how a contest's judge writes positions and their answers.
type JudgeFormat struct {
	Input   string        `json:"input"`           // the template of a position; "" for a usual one
	Counted bool          `json:"counted"`         // one input holds many positions, after their count
	Words   contest.Words `json:"words"`           // for the first player's win, loss and draw; nil for the usual ones
	Answer  string        `json:"answer,omitzero"` // a Python expression for what is printed, in place of the words
}

// SampleRequest asks for a judge's tests, as many won as lost where the ranges allow.
type SampleRequest struct {
	Ranges
	Judge JudgeFormat `json:"judge"`
	Count int         `json:"sample"`
	Seed  uint64      `json:"seed"` // the same seed draws the same tests
}

// SampleResponse is some tests, both as a judge's files and as a table.
type SampleResponse struct {
	Input   string         `json:"input"`
	Answers string         `json:"answers"`
	Count   int            `json:"count"`
	Won     int            `json:"won"`
	Lost    int            `json:"lost"`
	Table   *TableResponse `json:"table"`
}

// mostSampled bounds a sample, which is held in memory.
const mostSampled = 1_000_000

// Sample draws tests from some ranges.
func (g *Game) Sample(ctx context.Context, request SampleRequest) (*SampleResponse, error) {
	if request.Count > mostSampled {
		return nil, diag.Inputf("a sample has at most %s", diag.Count(mostSampled, "test")).
			Fixf("lower %v", diag.Option("sample"))
	}
	ranges, doubts, err := g.ranges(ctx, request.Ranges)
	if err != nil {
		return nil, err
	}
	const chooseRanges, usualBudget = false, 0
	st, err := study.New(ctx, g.session, ranges, request.At, chooseRanges, usualBudget)
	if err != nil {
		return nil, err
	}
	format, err := g.format(request.Judge, request.Of)
	if err != nil {
		return nil, err
	}
	tests, err := st.Sample(ctx, format, request.Count, request.Seed)
	if err != nil {
		return nil, err
	}
	var answers strings.Builder
	outcomes := map[game.Outcome]int{}
	for _, test := range tests {
		outcomes[test.Outcome]++
		answers.WriteString(test.Answer + "\n")
	}
	layout := g.layout(st.Domain, request.Of)
	layout.Filtered = true
	rows := func(visit func(*TableRow) error) error {
		for i := range tests {
			if err := visitRow(ctx, st.Domain, format.Answer, &tests[i].Row, visit); err != nil {
				return err
			}
		}
		return nil
	}
	return &SampleResponse{
		Input:   format.Input(tests),
		Answers: answers.String(),
		Count:   len(tests),
		Won:     outcomes[game.Win],
		Lost:    outcomes[game.Loss],
		Table:   &TableResponse{Rows: rows, Doubts: doubts, Layout: layout, Title: g.title()},
	}, nil
}
