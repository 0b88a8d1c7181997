package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session"
)

// PeriodRequest asks for a heap game's sequence, and its period.
type PeriodRequest struct {
	// Words, if there are any, are those of a position, with a range such as 0.. for the number to follow.
	Words      []string     `json:"position"`
	Certify    bool         `json:"-"`   // give the response a certificate, if the period is proved
	Max        int64        `json:"max"` // the largest heap; 0 for the default
	Of         game.Measure `json:"of"`
	KeepGoing  bool         `json:"keep_going"` // to Max, even past a proof
	Checkpoint string       `json:"checkpoint"` // the path of a file to resume from and save to
	At         bool         `json:"at"`         // a heap fills the parameter of moves, even if there is a start
}

// PeriodResponse is what is known of a heap game's sequence.
type PeriodResponse struct {
	Game   string       `json:"game"`
	Of     game.Measure `json:"of"`
	Status string       `json:"status"`
	*Period
	Computed int        `json:"computed"` // heaps
	Largest  Largest    `json:"largest"`
	Zeros    Heaps      `json:"zeros"`
	Rare     *RareHeaps `json:"rare,omitzero"`
	Name     string     `json:"name"` // of the game, as it was opened

	// First is the heap that the values begin with. Obstacle says why the rules could not be read for a proof.
	First    int    `json:"first,omitzero"`
	Obstacle string `json:"obstacle,omitzero"`

	Sequence    *session.Sequence `json:"-"`
	Certificate *certificate.File `json:"-"` // nil if there is none
}

// Period says that from heap Preperiod on, the values repeat after so many heaps, rising by Saltus each time.
type Period struct {
	Preperiod int `json:"preperiod"`
	Length    int `json:"period"`
	Saltus    int `json:"saltus"`
}

// Largest is the largest value of a sequence, and the first heap that has it.
type Largest struct {
	Value int `json:"value"`
	At    int `json:"at"`
}

// Heaps sums up some heaps.
type Heaps struct {
	Count int   `json:"count"`
	Last  *int  `json:"last,omitzero"`
	First []int `json:"first"` // few of them
}

// RareHeaps are those whose values have even parity under a mask.
type RareHeaps struct {
	Heaps
	Mask int `json:"mask"`
}

// Period computes the values of single heaps, until their period is proved or the largest heap is reached.
func (g *Game) Period(ctx context.Context, request PeriodRequest) (*PeriodResponse, error) {
	if err := g.checkMeasure(request.Of); err != nil {
		return nil, err
	}
	if err := g.begin(""); err != nil {
		return nil, err
	}
	sequence, err := g.session.Period(ctx, session.PeriodQuery{
		Words:      request.Words,
		Certify:    request.Certify,
		Max:        request.Max,
		Of:         request.Of,
		KeepGoing:  request.KeepGoing,
		Checkpoint: request.Checkpoint,
		At:         request.At,
	})
	if err != nil {
		return nil, err
	}
	response := &PeriodResponse{
		Game:     sequence.Game,
		Of:       sequence.Of,
		Status:   sequence.Status,
		Computed: len(sequence.Values),
		Largest:  Largest{sequence.Largest, sequence.LargestAt},
		Zeros:    heapsOf(sequence.Zeros),
		Name:     g.session.Name,
		First:    sequence.First,
		Sequence: sequence,
	}
	if sequence.Obstacle != nil {
		response.Obstacle = diag.From(sequence.Obstacle).Error()
	}
	if sequence.Certificate != nil {
		periods := []*certificate.Period{sequence.Certificate}
		response.Certificate = &certificate.File{Set: g.settings, Misere: g.misere, Periods: periods}
	}
	if sequence.Status != session.NotFound {
		response.Period = &Period{sequence.First + sequence.Preperiod, sequence.Length, sequence.Saltus}
	}
	if sequence.Rare != nil {
		response.Rare = &RareHeaps{heapsOf(*sequence.Rare), sequence.Mask}
	}
	return response, nil
}

func heapsOf(found session.Heaps) Heaps {
	heaps := Heaps{Count: found.Count, First: append([]int{}, found.First...)}
	if found.Count > 0 {
		heaps.Last = &found.Last
	}
	return heaps
}
