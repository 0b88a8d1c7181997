// Package render writes answers and tables as text, JSON, CSV and b-files.
package render

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/shape"
)

// JSON is a JSON text.
type JSON string

// Object builds a JSON object, with its fields in the order in which they are added.
type Object struct{ text []byte }

// Add adds a field. Its value is a JSON, a string, a bool, an int or a *big.Int.
func (o *Object) Add(name string, value any) *Object {
	if len(o.text) > 0 {
		o.text = append(o.text, ", "...)
	}
	o.text = append(appendString(o.text, name), ": "...)
	switch v := value.(type) {
	case JSON:
		o.text = append(o.text, v...)
	case string:
		o.text = appendString(o.text, v)
	case int64:
		o.text = strconv.AppendInt(o.text, v, 10)
	case bool, int, *big.Int:
		o.text = fmt.Append(o.text, v)
	default:
		panic(fmt.Sprintf("render: a %T in JSON", v))
	}
	return o
}

// JSON returns the object.
func (o *Object) JSON() JSON { return JSON("{" + string(o.text) + "}") }

// Open returns the object without its closing brace, for a field that is written as it is found.
func (o *Object) Open() string { return "{" + string(o.text) }

func appendString(text []byte, s string) []byte {
	text = append(text, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case r == '\n':
			text = append(text, `\n`...)
		case r < ' ' || 0x7f <= r && r < 0xa0 || 0x2028 <= r && r <= 0x202e:
			text = fmt.Appendf(text, `\u%04x`, r)
		default:
			text = append(text, string(r)...)
		}
	}
	return append(text, '"')
}

// List makes a JSON array of what write gives for each item.
func List[T any](items []T, write func(T) JSON) JSON {
	var b strings.Builder
	b.WriteByte('[')
	for i, item := range items {
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(write(item)))
	}
	return JSON(b.String() + "]")
}

// StringJSON quotes a string.
func StringJSON(s string) JSON { return JSON(appendString(nil, s)) }

// ValueJSON writes a Python value: a sequence as an array, and a set as {"set": [...]}.
func ValueJSON(v eval.Value) JSON {
	switch v.Kind() {
	case eval.KindNone:
		return "null"
	case eval.KindBool:
		return JSON(strconv.FormatBool(v.Truth()))
	case eval.KindInt:
		return JSON(strconv.FormatInt(v.Int(), 10))
	case eval.KindBig:
		return JSON(v.BigInt().String())
	case eval.KindStr:
		return StringJSON(v.Str())
	case eval.KindTuple, eval.KindList:
		return List(v.Items(), ValueJSON)
	case eval.KindSet, eval.KindFrozenSet:
		return new(Object).Add("set", List(shape.Members(v), ValueJSON)).JSON()
	case eval.KindFloat:
		if text := eval.Describe(v); !strings.Contains(text, "n") {
			return JSON(text)
		}
	}
	return StringJSON(eval.Describe(v))
}

func sumJSON[T any](parts []T, write func(T) JSON) JSON {
	if len(parts) == 1 {
		return write(parts[0])
	}
	return new(Object).Add("sum", List(parts, write)).JSON()
}

// StateJSON writes the arguments of moves, or a sum of them.
func StateJSON(state rules.State) JSON {
	return sumJSON(state, func(part rules.Part) JSON { return ValueJSON(part.Args) })
}

func (o *Object) addPosition(p ops.Position) *Object {
	if o.Add("position", StateJSON(p.State)); p.Inputs != nil {
		o.Add("input", sumJSON(p.Inputs, func(args []eval.Value) JSON { return List(args, ValueJSON) }))
	}
	return o
}

func (o *Object) addValue(v game.Value) *Object {
	if o.Add("outcome", v.Outcome.String()); v.Grundy != game.None {
		o.Add("grundy", v.Grundy)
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
}

// AnswerObject writes a solved position.
func AnswerObject(a *ops.Answer, detail Detail) *Object {
	o := new(Object).addPosition(a.Position).addValue(a.Value)
	o.Add("best", List(a.Choices[:min(a.Best, detail.Best)], func(c ops.Choice) JSON { return moveObject(a.To(c), c.Move).JSON() }))
	if o.Add("best_count", a.Best); detail.Moves {
		o.Add("moves", List(a.Choices, func(c ops.Choice) JSON {
			worth := c.Worth
			worth.Grundy = c.Next.Grundy
			return moveObject(a.To(c), c.Move).addValue(worth).JSON()
		}))
	}
	return o.Add("method", a.Method).Add("positions", a.Positions)
}

// StepJSON writes one move of a line of play.
func StepJSON(step ops.Step) JSON {
	o := moveObject(step.To, step.Move).Add("player", step.Player+1)
	if step.Repeat {
		o.Add("repeats", true)
	}
	return o.JSON()
}

// ErrorObject writes an error, with its place and its fix where it has them.
func ErrorObject(err error) *Object {
	fault := diag.From(err)
	o := new(Object).Add("error", fault.Error()).Add("kind", [...]string{diag.Input: "input", diag.Limit: "limit", diag.Interrupted: "interrupted"}[fault.Kind])
	if fault.Place.Line > 0 {
		o.Add("place", new(Object).Add("file", fault.Place.File).Add("line", fault.Place.Line).Add("column", fault.Place.Column).JSON())
	}
	if fault.Fix != "" {
		o.Add("fix", fault.Fix)
	}
	return o
}
