// Package grundymod is the Python module grundy: Move, Sum, WIN, LOSS and DRAW.
package grundymod

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// Move holds the fields of a Move, as they were given.
type Move struct{ To, Label, Points, Again eval.Value }

func (m *Move) fields() []eval.Value { return []eval.Value{m.To, m.Label, m.Points, m.Again} }

// The classes. A Sum holds its parts.
var (
	MoveClass    = &eval.Class[Move]{Type: eval.Type{Name: "Move", AttrNames: []string{"to", "label", "points", "again"}}}
	SumClass     = &eval.Class[[]eval.Value]{Type: eval.Type{Name: "Sum"}}
	OutcomeClass = &eval.Class[game.Outcome]{Type: eval.Type{Name: "Outcome"}}
)

// Library is the module.
var Library = &eval.Library{
	Name:     "grundy",
	Complete: true,
	Types:    []*eval.Type{&MoveClass.Type, &SumClass.Type, &OutcomeClass.Type},
	Values:   map[string]eval.Value{"WIN": OutcomeClass.Make(game.Win), "LOSS": OutcomeClass.Make(game.Loss), "DRAW": OutcomeClass.Make(game.Draw)},
}

// Libraries returns all that rules may import.
func Libraries() []*eval.Library { return append([]*eval.Library{Library}, stdlib.Libraries()...) }

func init() {
	MoveClass.New = eval.Define("Move", "to, label=, points=, again=", func(_ *eval.Thread, a []eval.Value) eval.Value {
		return MoveClass.Make(Move{a[0], a[1].Or(eval.None), a[2].Or(eval.Int(0)), a[3].Or(eval.False)})
	})
	MoveClass.Attr = func(_ *eval.Thread, self eval.Value, name string) eval.Value {
		if i := slices.Index(MoveClass.AttrNames, name); i >= 0 {
			return MoveClass.Of(self).fields()[i]
		}
		return eval.Value{}
	}
	MoveClass.Repr = func(t *eval.Thread, self eval.Value) string {
		return stdlib.FieldsRepr(t, &MoveClass.Type, MoveClass.Of(self).fields())
	}
	MoveClass.Hash = func(t *eval.Thread, self eval.Value) int64 { return t.HashItems(MoveClass.Of(self).fields()) }
	MoveClass.Compare = func(t *eval.Thread, op eval.Op, self, other eval.Value) (equal, ok bool) {
		ok = op == eval.Eq && MoveClass.Of(other) != nil
		return ok && t.CompareItems(op, MoveClass.Of(self).fields(), MoveClass.Of(other).fields()), ok
	}

	SumClass.New = eval.Define("Sum", "*parts", func(_ *eval.Thread, a []eval.Value) eval.Value { return SumClass.Make(a[0].Items()) })
	SumClass.Attr = func(_ *eval.Thread, self eval.Value, name string) eval.Value {
		return map[string]eval.Value{"parts": eval.Tuple(*SumClass.Of(self)...)}[name]
	}
	SumClass.Repr = func(t *eval.Thread, self eval.Value) string { return "Sum(" + t.JoinReprs(*SumClass.Of(self)) + ")" }

	OutcomeClass.Repr = func(_ *eval.Thread, self eval.Value) string { return "Outcome." + outcomeName(self) }
	OutcomeClass.Hash = func(_ *eval.Thread, self eval.Value) int64 { return int64(*OutcomeClass.Of(self)) }
	OutcomeClass.TypeAttr = func(_ *eval.Thread, name string) eval.Value { return Library.Values[name] }
	OutcomeClass.Attr = func(_ *eval.Thread, self eval.Value, name string) eval.Value {
		return map[string]eval.Value{"name": eval.Str(outcomeName(self)), "value": eval.Str(OutcomeClass.Of(self).String())}[name]
	}
}

func outcomeName(v eval.Value) string { return strings.ToUpper(OutcomeClass.Of(v).String()) }
