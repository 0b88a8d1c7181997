package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// QuotientRequest asks for a heap game's misère quotient.
type QuotientRequest struct {
	Max int `json:"max"` // the largest heap; 0 to go on until the period is proved, or the work grows long
}

// QuotientResponse is a misère quotient, as far as it was found. Each element is given as its least word.
type QuotientResponse struct {
	Game     string `json:"game"`
	Status   string `json:"status"`   // "proved" for all heaps, or "partial" up to Computed
	Computed int    `json:"computed"` // the largest heap
	Order    int    `json:"order"`
	PPortion int    `json:"p_portion"` // its size
	// From heap Preperiod on, the elements repeat after Period heaps. Both are nil until that is proved.
	Period    *int `json:"period,omitzero"`
	Preperiod *int `json:"preperiod,omitzero"`

	Presentation Presentation `json:"presentation"`
	Elements     []string     `json:"elements"`
	PElements    []string     `json:"p_elements"`
	Heaps        []string     `json:"heaps"` // the element of each, from heap 0 to Computed
	Growth       []Growth     `json:"growth"`
	// Stopped says why the next heap was not computed, if that was not for a proof or for Max.
	Stopped string `json:"stopped,omitzero"`

	Quotient *session.Quotient `json:"-"`
}

// Presentation gives a commutative monoid by its generators and relations.
type Presentation struct {
	Generators []string `json:"generators"`
	// Relations holds pairs of equal words. Replacing the first by the second takes any word to its least one.
	Relations [][2]string `json:"relations"`
}

// Growth is a heap at which the partial quotient became larger.
type Growth struct {
	Heap     int `json:"heap"`
	Order    int `json:"order"`
	PPortion int `json:"p_portion"`
}

// Quotient computes a heap game's misère quotient. If a limit or a signal stops it, the response has all that was
// found, and its Quotient.Stopped has the error.
func (g *Game) Quotient(ctx context.Context, request QuotientRequest) (*QuotientResponse, error) {
	if request.Max < 0 {
		return nil, diag.Inputf("%v cannot be negative", diag.Option("max")).Fixf("give the largest heap")
	}
	if err := g.begin(""); err != nil {
		return nil, err
	}
	q, err := g.session.Quotient(ctx, request.Max)
	if err != nil {
		return nil, err
	}
	elements := q.Words()
	words := func(of []misere.Element) []string {
		return listOf(of, func(x misere.Element) string { return elements[x] })
	}
	relations := listOf(q.Relations(), func(r misere.Relation) [2]string { return [2]string{r.Left, r.Right} })
	response := &QuotientResponse{
		Game:         q.Game,
		Status:       q.Status(),
		Computed:     q.Largest(),
		Order:        q.Order(),
		PPortion:     len(q.PPortion()),
		Presentation: Presentation{words(q.Generators), relations},
		Elements:     elements,
		PElements:    words(q.PPortion()),
		Heaps:        words(q.Heaps),
		Growth:       listOf(q.Growth, func(step misere.Growth) Growth { return Growth(step) }),
		Quotient:     q,
	}
	if q.Period != nil {
		response.Period, response.Preperiod = &q.Period.Length, &q.Period.Preperiod
	}
	if q.GaveUp {
		response.Stopped = misere.ErrOutOfWork.Error()
	}
	if q.Stopped != nil {
		response.Stopped = diag.From(q.Stopped).Message
	}
	return response, nil
}

// Genus is a position's value in normal play, and its misère values with 0, 1, 2... Nim heaps of 2 added.
// The last two of those alternate for ever.
type Genus struct {
	Grundy    int   `json:"grundy"`
	Exponents []int `json:"exponents"`
}

// String writes a genus as 2^1420.
func (g Genus) String() string { return misere.Genus(g).String() }
