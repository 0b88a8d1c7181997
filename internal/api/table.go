package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// TableRequest asks for the values of many positions.
type TableRequest struct {
	Ranges
	Only string `json:"only"` // "losing", "winning" or "drawn" keeps the positions of that outcome
	// Answer is a Python expression for what a judge prints, or "".
	Answer string `json:"answer,omitzero"`
}

// TableResponse is a table, whose rows are solved as they are read.
type TableResponse struct {
	Rows   Stream[*TableRow] `json:"rows"`
	Doubts []string          `json:"doubts,omitempty"`

	Layout render.TableOptions `json:"-"`
	Title  string              `json:"-"` // the game and its settings, for a plot
}

// TableRow is one position of a table.
type TableRow struct {
	Position
	Set Settings `json:"set,omitzero"` // those that run through a range
	Value
	*Partizan // in a table of canonical forms, in place of Value
	Evidence
	Printed

	Row *session.Row `json:"-"` // it holds only until the next row is read
}

// Point gives the row's value on each axis.
func (r *TableRow) Point() []Literal { return pointOf(*r.Row) }

// Settings is some settings with their values. In JSON it is an object, in the order in which they were given.
type Settings []Setting

// Setting is a parameter of the rules with a value.
type Setting struct {
	Name  string
	Value Literal
}

// MarshalJSON implements json.Marshaler. A map would not do, since package json sorts its keys.
func (s Settings) MarshalJSON() ([]byte, error) {
	fields := make([]string, len(s))
	for i, setting := range s {
		name, err := marshal(setting.Name)
		if err != nil {
			return nil, err
		}
		value, err := setting.Value.MarshalJSON()
		if err != nil {
			return nil, err
		}
		fields[i] = fmt.Sprintf("%s:%s", name, value)
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}

func (r TableResponse) detachStreams() (any, []detachedStream) {
	streams := detach(nil, "rows", &r.Rows)
	return r, streams
}

var keptOutcomes = map[string]game.Outcome{"losing": game.Loss, "winning": game.Win, "drawn": game.Draw}

// Table reads a table's ranges. Its rows are solved as they are read, within ctx.
func (g *Game) Table(ctx context.Context, request TableRequest) (*TableResponse, error) {
	if g.IsValueTable(request.Of) {
		return g.valueTable(ctx, request)
	}
	kept, filtered := keptOutcomes[request.Only]
	if request.Only != "" && !filtered {
		return nil, diag.Inputf("%v cannot be %q", diag.Option("only"), request.Only).
			Fixf("choose one of losing, winning, drawn")
	}
	domain, doubts, err := g.domain(ctx, request.Ranges)
	if err != nil {
		return nil, err
	}
	format, err := g.format(JudgeFormat{Answer: request.Answer}, request.Of)
	if err != nil {
		return nil, err
	}
	rows := func(visit func(*TableRow) error) error {
		return g.session.Table(ctx, domain, func(row *session.Row) error {
			if filtered && row.Outcome != kept {
				return nil
			}
			return visitRow(ctx, domain, format.Answer, row, visit)
		})
	}
	layout := g.layout(domain, request.Of)
	layout.Filtered = filtered
	return &TableResponse{Rows: rows, Doubts: doubts, Layout: layout, Title: g.title()}, nil
}

// visitRow gives a row to visit, with a judge's answer unless that is nil.
func visitRow(
	ctx context.Context, domain *session.Domain, answer *contest.Answer, row *session.Row, visit func(*TableRow) error,
) error {
	shown := tableRowOf(domain, row)
	if answer != nil {
		value, line, err := study.Answer(ctx, domain, answer, row)
		if err != nil {
			return err
		}
		shown.Printed = Printed{literalOf(value), line}
	}
	return visit(shown)
}

func tableRowOf(domain *session.Domain, row *session.Row) *TableRow {
	var swept Settings
	for i, axis := range domain.Axes[:domain.Sweeps] {
		swept = append(swept, Setting{axis.Name, literalOf(row.Point[i])})
	}
	return &TableRow{
		Position: positionOf(row.Position),
		Set:      swept,
		Value:    valueOf(row.Value),
		Evidence: Evidence{row.Method, row.Positions},
		Row:      row,
	}
}

func (g *Game) layout(domain *session.Domain, of game.Measure) render.TableOptions {
	return render.TableOptions{Domain: domain, Of: of, Traits: g.session.Rules.Traits, Memory: g.session.Limits().Memory}
}

func (g *Game) title() string {
	title := strings.Join(slices.Concat([]string{g.session.Name}, g.settings), " ")
	if g.misere {
		title += ", misère"
	}
	return title
}
