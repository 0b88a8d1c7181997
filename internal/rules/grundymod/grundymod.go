// Package grundymod is the Python module grundy, which rules import: Move, Sum, WIN, LOSS and DRAW.
//
// Each of its three classes is an eval.Class, whose Of method gives the Go data in an instance. Whoever reads what the
// rules return uses those. Libraries lists this module with the others that rules may import.
// drawing.go has what a file may say of its board, and layouts.go the functions by which it does.
package grundymod

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// Move holds the fields of a Move, as they were given or else their defaults. They are not checked here.
type Move struct{ To, Label, Points, Again eval.Value }

// MoveParameters is the signature of Move, as params.Parse reads it.
const MoveParameters = "to, label=, points=, again="

// moveFieldNames are in the order of Move.fields.
var moveFieldNames = []string{"to", "label", "points", "again"}

func (m *Move) fields() []eval.Value { return []eval.Value{m.To, m.Label, m.Points, m.Again} }

var (
	// MoveClass is that of a move with a label, with points or with another turn.
	MoveClass = &eval.Class[Move]{Type: eval.Type{Name: "Move", AttrNames: moveFieldNames}}
	// SumClass is that of a sum of games. An instance holds its parts.
	SumClass = &eval.Class[[]eval.Value]{Type: eval.Type{Name: "Sum"}}
	// OutcomeClass is that of WIN, LOSS and DRAW, which behave as the members of an enum.
	OutcomeClass = &eval.Class[game.Outcome]{Type: eval.Type{Name: "Outcome"}}
)

// Library is the module.
var Library = &eval.Library{
	Name:     "grundy",
	Complete: true,
	Types:    []*eval.Type{&MoveClass.Type, &SumClass.Type, &OutcomeClass.Type},
	Values: map[string]eval.Value{
		"WIN":  OutcomeClass.Make(game.Win),
		"LOSS": OutcomeClass.Make(game.Loss),
		"DRAW": OutcomeClass.Make(game.Draw),
	},
	// The kinds of input are told by their names: see input.KindOf.
	Refused: map[string]string{
		"Permutation": onlyAnnotates, "Tree": onlyAnnotates, "Graph": onlyAnnotates,
		"Grid": onlyAnnotates, "TextGrid": onlyAnnotates,
	},
	// These are the names of release 1. A file of that time may have a Player or a Row of its own above its import.
	StarReplaces: []string{"Move", "Sum", "Outcome", "WIN", "LOSS", "DRAW"},
}

const onlyAnnotates = "use it only as the annotation of a parameter"

// IsOwn reports whether a module has given a name a value, other than by importing it from grundy.
func IsOwn(module *eval.Module, name string) bool {
	value, isBound := module.Global(name)
	return isBound && value != Library.Members()[name]
}

// Libraries returns all that rules may import.
func Libraries() []*eval.Library { return append([]*eval.Library{Library}, stdlib.Libraries()...) }

// The classes' functions refer to the classes, so Go does not let them be set where those are declared.
func init() {
	MoveClass.New = eval.Define("Move", MoveParameters, newMove)
	MoveClass.Attr = moveAttribute
	MoveClass.Repr = moveRepr
	MoveClass.Hash = moveHash
	MoveClass.Compare = compareMoves

	SumClass.New = eval.Define("Sum", "*parts", newSum)
	SumClass.Attr = sumAttribute
	SumClass.Repr = sumRepr

	OutcomeClass.TypeAttr = outcomeByName
	OutcomeClass.Attr = outcomeAttribute
	OutcomeClass.Repr = outcomeRepr
	OutcomeClass.Hash = outcomeHash
}

// noAttribute is what a class gives for a name that it does not have.
var noAttribute eval.Value

func newMove(t *eval.Thread, args []eval.Value) eval.Value {
	return MoveClass.MakeIn(t, Move{
		To:     args[0],
		Label:  args[1].Or(eval.None),
		Points: args[2].Or(eval.Int(0)),
		Again:  args[3].Or(eval.False),
	})
}

func moveAttribute(_ *eval.Thread, self eval.Value, name string) eval.Value {
	i := slices.Index(moveFieldNames, name)
	if i < 0 {
		return noAttribute
	}
	return MoveClass.Of(self).fields()[i]
}

func moveRepr(t *eval.Thread, self eval.Value) string {
	return stdlib.FieldsRepr(t, &MoveClass.Type, MoveClass.Of(self).fields())
}

func moveHash(t *eval.Thread, self eval.Value) int64 { return t.HashItems(MoveClass.Of(self).fields()) }

// compareMoves tells whether two moves are equal, field by field. It reports false for any other comparison.
func compareMoves(t *eval.Thread, op eval.Op, self, other eval.Value) (equal, ok bool) {
	otherMove := MoveClass.Of(other)
	if op != eval.Eq || otherMove == nil {
		return false, false
	}
	return t.CompareItems(op, MoveClass.Of(self).fields(), otherMove.fields()), true
}

func newSum(t *eval.Thread, args []eval.Value) eval.Value {
	parts := args[0] // the tuple of *parts
	return SumClass.MakeIn(t, parts.Items())
}

func sumAttribute(_ *eval.Thread, self eval.Value, name string) eval.Value {
	if name != "parts" {
		return noAttribute
	}
	return eval.Tuple(*SumClass.Of(self)...)
}

func sumRepr(t *eval.Thread, self eval.Value) string {
	return "Sum(" + t.JoinReprs(*SumClass.Of(self)) + ")"
}

// outcomeByName gives Outcome.WIN and its kin.
func outcomeByName(_ *eval.Thread, name string) eval.Value { return Library.Values[name] }

func outcomeAttribute(_ *eval.Thread, self eval.Value, name string) eval.Value {
	switch name {
	case "name":
		return eval.Str(outcomeName(self))
	case "value":
		return eval.Str(OutcomeClass.Of(self).String())
	}
	return noAttribute
}

func outcomeRepr(_ *eval.Thread, self eval.Value) string { return "Outcome." + outcomeName(self) }

func outcomeHash(_ *eval.Thread, self eval.Value) int64 { return int64(*OutcomeClass.Of(self)) }

func outcomeName(self eval.Value) string { return strings.ToUpper(OutcomeClass.Of(self).String()) }
