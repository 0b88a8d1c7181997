package board

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// field is one thing that a position holds: an argument of moves, or a member of a record or of a mixed tuple there.
type field struct {
	name, annotation string
	value            eval.Value
}

// mostSpread is the most items of a tuple that are taken as fields of their own.
const mostSpread = 8

// fieldsOf takes a position apart. spread names the tuples to take apart too, though their items are alike.
func fieldsOf(parameters []eval.Parameter, args eval.Value, spread map[string]bool) (fields []field) {
	var add func(f field)
	add = func(f field) {
		if object := shape.ObjectOf(f.value); object != nil && object.Class.Kind == shape.Record {
			for i, value := range object.Plain.Items() {
				add(field{name: object.Class.Parts[i], value: value})
			}
			return
		}
		if !isTuple(f.value) || !spread[f.name] && !isMixed(f.value.Items()) {
			fields = append(fields, f)
			return
		}
		for i, value := range f.value.Items() {
			add(field{name: fmt.Sprintf("%s[%d]", f.name, i), value: value})
		}
	}
	items := args.Items()
	for i, p := range parameters {
		switch {
		case p.Kind == eval.VarPositional:
			add(field{p.Name, p.Annotation, eval.Tuple(items[min(i, len(items)):]...)})
		case i < len(items):
			add(field{p.Name, p.Annotation, items[i]})
		}
	}
	return fields
}

// isMixed reports whether a few items are of different kinds, as those of (board, turn) are.
func isMixed(items []eval.Value) bool {
	kinds := map[eval.Kind]bool{}
	for _, item := range items {
		if isNumber(item) {
			kinds[eval.KindInt] = true
		} else if !item.IsNone() {
			kinds[item.Kind()] = true
		}
	}
	// A row of cells may hold numbers beside letters.
	isCells := len(kinds) == 2 && kinds[eval.KindInt] && kinds[eval.KindStr] && len(items) > 3
	return len(kinds) > 1 && len(items) <= mostSpread && !isCells
}

func isNumber(v eval.Value) bool  { return v.IsInteger() && v.Kind() != eval.KindBool }
func isText(v eval.Value) bool    { return v.Kind() == eval.KindStr }
func isTuple(v eval.Value) bool   { return v.Kind() == eval.KindTuple }
func isSet(v eval.Value) bool     { return v.Kind() == eval.KindFrozenSet }
func isSame(a, b eval.Value) bool { return shape.Compare(a, b) == 0 }

func isDict(v eval.Value) bool {
	object := shape.ObjectOf(v)
	return object != nil && object.Class.Kind == shape.Dict
}

func isScalar(v eval.Value) bool { return !isTuple(v) && !isSet(v) && !isDict(v) }

func isPair(v eval.Value) bool {
	items := itemsIn(v)
	return !isText(v) && !isDict(v) && len(items) == 2 && items[0].IsInt() && items[1].IsInt()
}

// itemsIn gives the items of a tuple, a record or a set, the pairs of a dict, or the letters of a string.
func itemsIn(v eval.Value) (items []eval.Value) {
	object := shape.ObjectOf(v)
	switch {
	case isTuple(v):
		return v.Items()
	case isSet(v):
		return shape.Members(v)
	case object != nil && object.Class.Kind != shape.Enum:
		return object.Plain.Items()
	case isText(v):
		for _, letter := range v.Str() {
			items = append(items, eval.Str(string(letter)))
		}
	}
	return items
}

// textOf writes a value as a cell shows it.
func textOf(v eval.Value) string {
	if isText(v) {
		return v.Str()
	}
	if object := shape.ObjectOf(v); object != nil && object.Class.Kind == shape.Enum {
		return object.Member()
	}
	return shape.Text(v)
}

func textsOf(values []eval.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = textOf(v)
	}
	return texts
}

// series is what a survey has seen of one field.
type series struct {
	index            int
	name, annotation string
	values           []eval.Value
	changes          [][2]eval.Value // before and after each move, whether or not they differ
}

func (s *series) all(test func(eval.Value) bool) bool {
	return !slices.ContainsFunc(s.values, func(v eval.Value) bool { return !test(v) })
}

// allItems reports whether some test holds for every item of every value, and there is an item.
func (s *series) allItems(test func(eval.Value) bool) bool {
	count := 0
	holds := s.all(func(v eval.Value) bool {
		items := itemsIn(v)
		count += len(items)
		return !slices.ContainsFunc(items, func(item eval.Value) bool { return !test(item) })
	})
	return holds && count > 0
}

// ever reports whether some move changes the field in some way.
func (s *series) ever(test func(before, after eval.Value) bool) bool {
	return slices.ContainsFunc(s.changes, func(c [2]eval.Value) bool { return test(c[0], c[1]) })
}

func rises(before, after eval.Value) bool { return shape.Compare(after, before) > 0 }
func falls(before, after eval.Value) bool { return shape.Compare(after, before) < 0 }

func grows(before, after eval.Value) bool   { return len(itemsIn(after)) > len(itemsIn(before)) }
func shrinks(before, after eval.Value) bool { return len(itemsIn(after)) < len(itemsIn(before)) }

func (s *series) isConstant() bool  { return len(s.changes) > 0 && !s.ever(rises) && !s.ever(falls) }
func (s *series) keepsLength() bool { return !s.ever(grows) && !s.ever(shrinks) }

// distinct gives some values in order, each once.
func distinct(values []eval.Value) []eval.Value {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(values), shape.Compare), isSame)
}

// distinctItems gives the items that any of the values has.
func (s *series) distinctItems() []eval.Value {
	seen := map[string]eval.Value{}
	for _, v := range s.values {
		for _, item := range itemsIn(v) {
			seen[shape.Key(item)] = item
		}
	}
	items := make([]eval.Value, 0, len(seen))
	for _, item := range seen {
		items = append(items, item)
	}
	return distinct(items)
}

var turnName = regexp.MustCompile(`(?i)turn|player|who|side|mover|to_move|^is_`)

// isFlag reports whether the field only says whose turn it is, or the like.
func (s *series) isFlag() bool {
	if !s.all(isScalar) {
		return false
	}
	if s.all(func(v eval.Value) bool { return !isNumber(v) && !isText(v) }) {
		return true
	}
	alternates := s.ever(rises) && s.ever(falls) && !s.ever(isSame)
	return len(distinct(s.values)) <= 2 && (alternates || turnName.MatchString(s.name))
}
