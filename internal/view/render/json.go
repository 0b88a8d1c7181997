// Package render writes answers and tables as text, JSON, CSV and b-files.
package render

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

func sumJSON[T any](parts []T, write func(T) JSON) JSON {
	if len(parts) == 1 {
		return write(parts[0])
	}
	return new(Object).Add("sum", List(parts, write)).Write
}

// StateJSON writes the arguments of moves, or a sum of them.
func StateJSON(state rules.State) JSON {
	return sumJSON(state, func(part rules.Part) JSON { return ValueJSON(part.Args) })
}

func (o *Object) addPosition(p session.Position) *Object {
	o.Add("position", StateJSON(p.State))
	if p.Inputs != nil {
		o.Add("input", sumJSON(p.Inputs, func(args []eval.Value) JSON { return List(args, ValueJSON) }))
	}
	return o
}

func (o *Object) addValue(v game.Value) *Object {
	o.Add("outcome", v.Outcome.String())
	if v.Grundy != game.None {
		o.Add("grundy", v.Number(game.GrundyMeasure))
	}
	if v.Remoteness != game.None {
		o.Add("remoteness", v.Remoteness)
	}
	if v.Score != nil {
		o.Add("score", v.Score)
	}
	return o
}

func moveObject(to rules.State, move rules.Move) *Object {
	o := new(Object).Add("to", StateJSON(to))
	if move.Label != "" {
		o.Add("label", move.Label)
	}
	if move.Points != nil {
		o.Add("points", move.Points)
	}
	if move.Again {
		o.Add("again", true)
	}
	return o
}

// Detail says how much of an answer to show.
type Detail struct {
	Best  int  // the most best moves
	Moves bool // every move's value
	// BestAsked says that Best is the user's choice, so it holds even where text would list one best move, or none.
	BestAsked bool
}

// AnswerObject writes a solved position.
func AnswerObject(a *session.Answer, detail Detail) *Object {
	o := new(Object).addPosition(a.Position).addValue(a.Value)
	o.Add("best", List(a.Choices[:min(a.Best, detail.Best)], func(c session.Choice) JSON { return moveObject(a.To(c), c.Move).Write }))
	if a.BestCount != game.None {
		o.Add("best_count", a.BestCount)
	}
	if detail.Moves {
		o.Add("moves", List(a.Choices, func(c session.Choice) JSON {
			worth := c.Worth
			worth.Grundy, worth.HugeGrundy = c.Next.Grundy, c.Next.HugeGrundy
			return moveObject(a.To(c), c.Move).addValue(worth).Write
		}))
	}
	return o.addMethod(a.Method, a.Positions)
}

func (o *Object) addMethod(method string, positions int64) *Object {
	o.Add("method", method)
	if positions > 0 {
		o.Add("positions", positions)
	}
	return o
}

// StepJSON writes one move of a line of play.
func StepJSON(step session.Step) JSON {
	o := moveObject(step.To, step.Move).Add("player", step.Player+1)
	if step.Repeat {
		o.Add("repeats", true)
	}
	return o.Write
}

// ErrorObject writes an error, with its place and its fix where it has them.
func ErrorObject(err error) *Object {
	fault := diag.From(err)
	o := new(Object).Add("error", fault.Error()).Add("kind", [...]string{diag.Input: "input", diag.Limit: "limit", diag.Interrupted: "interrupted"}[fault.Kind])
	if fault.Place.Line > 0 {
		o.Add("place", new(Object).Add("file", fault.Place.File).Add("line", fault.Place.Line).Add("column", fault.Place.Column))
	}
	if fault.Fix != "" {
		o.Add("fix", fault.Fix)
	}
	return o
}

// GameObject describes a built-in game, with its rule file if that is wanted.
func GameObject(s *session.Session, withSource bool) *Object {
	about := s.About()
	o := new(Object).Add("name", s.Name).Add("rules", about.Rules).Add("position", about.Position).Add("example", about.Example)
	if t := s.Theory(nil); t != nil {
		o.Add("theory", t.Name)
	}
	if withSource {
		o.Add("source", string(s.Source))
	}
	return o
}

// BuiltObject writes a table that has been saved.
func BuiltObject(path string, b session.Built) *Object {
	return new(Object).Add("file", path).addValue(b.Value).Add("positions", b.Positions).Add("bytes", b.Bytes).Add("resumed", b.Resumed)
}

// TableObject writes a whole table: its axes that vary, and each row with its values on those, as text.
func TableObject(d *session.Domain, rows []session.Row, name func(rules.State) string) *Object {
	options := TableOptions{Domain: d}
	return new(Object).Add("axes", List(options.varying(), func(i int) JSON { return StringJSON(d.Axes[i].Name) })).Add("ints", options.intAxes() != nil).Add("rows", List(rows, func(row session.Row) JSON {
		point := List(options.varying(), func(i int) JSON { return StringJSON(shape.Text(row.Point[i])) })
		return new(Object).Add("point", point).Add("text", name(row.State)).addValue(row.Value).Write
	}))
}
