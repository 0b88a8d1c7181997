package api

import (
	"encoding/json"
	"math/big"
	"slices"
	"strconv"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Value is what best play brings the player to move. A number that the position does not have is nil.
type Value struct {
	Outcome    string   `json:"outcome,omitzero"` // a partizan position has none until a player is to move
	Grundy     *big.Int `json:"grundy,omitzero"`
	Smith      *Smith   `json:"smith,omitzero"` // in place of Grundy, where play can go round a cycle
	Remoteness *int64   `json:"remoteness,omitzero"`
	Score      *big.Int `json:"score,omitzero"`
}

func valueOf(v game.Value) Value {
	return Value{
		Outcome:    v.Outcome.String(),
		Grundy:     v.Number(game.GrundyMeasure),
		Smith:      smithOf(v.Smith),
		Remoteness: unlessNone(v.Remoteness),
		Score:      v.Score,
	}
}

func unlessNone(n int64) *int64 {
	if n == game.None {
		return nil
	}
	return new(n)
}

// Position is a state, and what start was given if that made it.
type Position struct {
	State State  `json:"position"`
	Input Inputs `json:"input,omitzero"`
	Turn  string `json:"turn,omitzero"` // the player to move, in a partizan game that has one
}

func positionOf(p session.Position) Position {
	return Position{State(p.State), p.Inputs, p.State.Turn().String()}
}

// Move is a move, with the whole state that it leads to.
type Move struct {
	To     State    `json:"to"`
	Label  string   `json:"label,omitzero"`
	Points *big.Int `json:"points,omitzero"`
	Again  bool     `json:"again,omitzero"`
}

func moveOf(to rules.State, move rules.Move) Move {
	return Move{To: State(to), Label: move.Label, Points: move.Points, Again: move.Again}
}

// bestMoves gives the first few of an answer's best moves.
func bestMoves(answer *session.Answer, most int) Stream[Move] {
	return streamOf(firstOf(answer.Choices[:answer.Best], most), func(choice session.Choice) Move {
		return moveOf(answer.To(choice), choice.Move)
	})
}

// Evidence says how a value is known.
type Evidence struct {
	Method    string `json:"method"`
	Positions int64  `json:"positions,omitzero"` // how many were solved
}

// State is the arguments of moves. In JSON it is their list, or {"sum": [...]} with a list for each part.
type State rules.State

// MarshalJSON implements json.Marshaler.
func (s State) MarshalJSON() ([]byte, error) {
	if len(s) == 1 && areSmallInts(s[0].Args.Items()) {
		return marshalInts(s[0].Args.Items()), nil
	}
	return marshalSum(listOf(s, func(part rules.Part) any { return plain(part.Args) }))
}

// Inputs is the arguments of start, for each part of a sum. Its JSON is like a State's.
type Inputs [][]eval.Value

// MarshalJSON implements json.Marshaler.
func (in Inputs) MarshalJSON() ([]byte, error) {
	if len(in) == 1 && areSmallInts(in[0]) {
		return marshalInts(in[0]), nil
	}
	return marshalSum(listOf(in, func(arguments []eval.Value) any { return listOf(arguments, plain) }))
}

func marshalSum(parts []any) ([]byte, error) {
	if len(parts) == 1 {
		return marshal(parts[0])
	}
	return marshal(map[string]any{"sum": parts})
}

func areSmallInts(values []eval.Value) bool {
	return !slices.ContainsFunc(values, func(v eval.Value) bool { return v.Kind() != eval.KindInt })
}

// marshalInts is a short cut for the positions of most long tables, where a second encoder would slow every row.
func marshalInts(values []eval.Value) []byte {
	const usualLength = 32
	text := append(make([]byte, 0, usualLength), '[')
	for i, v := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, v.Int(), 10)
	}
	return append(text, ']')
}

// Literal is a Python value. In JSON a sequence is a list, a set is {"set": [...]}, and an int has all its digits.
// plainObject has the forms of records, enum members and dicts.
type Literal struct{ value eval.Value }

func literalOf(value eval.Value) Literal { return Literal{value} }

// IsZero reports whether there is no value, so that JSON leaves its field out.
func (l Literal) IsZero() bool { return l.value.IsAbsent() }

// MarshalJSON implements json.Marshaler.
func (l Literal) MarshalJSON() ([]byte, error) { return marshal(plain(l.value)) }

// plain gives a Python value in the types that package json knows. What JSON has no form for is described in a string.
func plain(v eval.Value) any {
	switch v.Kind() {
	case eval.KindNone:
		return nil
	case eval.KindBool:
		return v.Truth()
	case eval.KindInt:
		return v.Int()
	case eval.KindBig:
		return v.BigInt()
	case eval.KindStr:
		return v.Str()
	case eval.KindTuple, eval.KindList:
		return listOf(v.Items(), plain)
	case eval.KindSet, eval.KindFrozenSet:
		return map[string]any{"set": listOf(shape.Members(v), plain)}
	}
	if object := shape.ObjectOf(v); object != nil { // a dict that is no part of a position is described below
		return plainObject(object)
	}
	text := eval.Describe(v)
	if v.Kind() == eval.KindFloat && json.Valid([]byte(text)) { // inf and nan are not
		return json.Number(text)
	}
	return text
}

// plainObject is plain for a record, an enum member or a dict. A dict is a list of pairs, since its keys need not be
// strings.
func plainObject(object *shape.Object) any {
	class := object.Class
	switch {
	case class.Kind == shape.Enum:
		return map[string]any{"enum": class.Name, "member": object.Member()}
	case class.Kind == shape.Record:
		fields := map[string]any{}
		for i, field := range object.Plain.Items() {
			fields[class.Parts[i]] = plain(field)
		}
		return map[string]any{"class": class.Name, "fields": fields}
	case class.Name == shape.Counter:
		return map[string]any{"counter": plain(object.Plain)}
	case class.Name == shape.DefaultDict:
		return map[string]any{"defaultdict": plain(object.Plain), "factory": class.Factory}
	}
	return map[string]any{"dict": plain(object.Plain)}
}
