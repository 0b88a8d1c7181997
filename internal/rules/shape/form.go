package shape

import (
	"cmp"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Form says at which places in a position the rules gave a list for a tuple, or a set for a frozenset. A position's
// words do not depend on that. The nil Form is that of a place where no container has been seen, and changes nothing.
// A Form does not change once it is made.
type Form struct {
	List, Set bool // a tuple here is handed to the rules as a list, and a frozenset as a set

	mixed bool             // a list here has items of several types, as [board, "X"] has
	each  *Form            // that of all the items, fields or values together
	items []*Form          // of each item or field, if they differ and their number does not vary
	keys  map[string]*Form // of the values of a dict under each key that is a string
}

// mutableThroughout is for what a list holds, where that has not been seen: it is taken to be like the list.
var mutableThroughout = &Form{List: true, Set: true}

// FormOf gives the form of a value as the rules gave it. The value must be one that can be frozen.
func FormOf(v eval.Value) *Form { return formOf(v, 0) }

// mostFormDepth is how deeply values are looked into. A form has its items both singly and together, so the work on one
// may double with each level. What lies deeper counts as not seen.
const mostFormDepth = 7

func formOf(v eval.Value, depth int) *Form {
	if depth == mostFormDepth {
		return nil
	}
	switch v.Kind() {
	case eval.KindTuple:
		return formOfItems(v.Items(), depth)
	case eval.KindList:
		form := formOfItems(v.Items(), depth)
		form.List = true
		form.mixed = areMixed(v.Items())
		return form.simplified()
	case eval.KindSet, eval.KindFrozenSet:
		return &Form{Set: v.Kind() == eval.KindSet}
	case eval.KindDict:
		return formOfDict(v.Dict(), depth)
	case eval.KindObject:
		if class := v.Type().User; class != nil && class.Dataclass() != nil {
			return formOfItems(v.AppendFields(nil), depth)
		}
	}
	return nil
}

// areMixed reports whether some values have several types, apart from None. Lists and tuples count as one.
func areMixed(values []eval.Value) bool {
	var first *eval.Type
	for _, v := range values {
		typ := v.Type()
		switch {
		case v.IsNone():
			continue
		case v.IsInteger():
			typ = eval.IntType
		case typ == eval.ListType:
			typ = eval.TupleType
		}
		first = cmp.Or(first, typ)
		if typ != first {
			return true
		}
	}
	return false
}

// FormOfItems gives the form of a tuple of some values.
func FormOfItems(values []eval.Value) *Form { return formOfItems(values, 0) }

func formOfItems(values []eval.Value, depth int) *Form {
	items := make([]*Form, len(values))
	for i, v := range values {
		items[i] = formOf(v, depth+1)
	}
	return TupleForm(items...)
}

// TupleForm gives that of a tuple whose items have some forms.
func TupleForm(items ...*Form) *Form {
	form := &Form{items: items}
	for _, item := range items {
		form.each = form.each.Join(item)
	}
	return form.simplified()
}

// MutableForm gives that of lists and sets nested so many deep, with tuples and frozensets within those.
func MutableForm(depth int) *Form {
	if depth == 0 {
		return &Form{}
	}
	return &Form{List: true, Set: true, each: MutableForm(depth - 1)}
}

func formOfDict(d *eval.Dict, depth int) *Form {
	form := &Form{keys: map[string]*Form{}}
	for key, value := range d.All() {
		inner := formOf(value, depth+1)
		form.each = form.each.Join(inner)
		if key.Kind() == eval.KindStr && inner != nil {
			form.keys[key.Str()] = inner
		}
	}
	return form
}

// simplified drops the forms of the single items of a new Form, if they say no more than that of all together.
func (f *Form) simplified() *Form {
	differs := func(item *Form) bool {
		if item == nil && f.List { // as a cell of a board that has only been seen to hold None
			return false
		}
		return !item.Equal(f.each)
	}
	if !slices.ContainsFunc(f.items, differs) {
		f.items = nil
	}
	return f
}

// Join gives the form that has a list or a set wherever either of two has one.
func (f *Form) Join(other *Form) *Form {
	switch {
	case f == nil:
		return other
	case other == nil || f.Equal(other):
		return f
	}
	joined := &Form{List: f.List || other.List, Set: f.Set || other.Set, each: f.each.Join(other.each)}
	joined.mixed = f.mixed || other.mixed
	count := max(len(f.items), len(other.items))
	if len(f.items) == len(other.items) || f.items == nil || other.items == nil {
		for i := range count {
			joined.items = append(joined.items, f.seenAt(i, count).Join(other.seenAt(i, count)))
		}
	}
	if f.keys != nil || other.keys != nil {
		joined.keys = map[string]*Form{}
		maps.Copy(joined.keys, f.keys)
		for key, inner := range other.keys {
			joined.keys[key] = joined.keys[key].Join(inner)
		}
	}
	return joined.simplified()
}

// Equal reports whether two forms say the same of every place.
func (f *Form) Equal(other *Form) bool {
	if f == nil || other == nil || f == other {
		return f == other
	}
	return f.List == other.List && f.Set == other.Set && f.mixed == other.mixed &&
		f.each.Equal(other.each) &&
		slices.EqualFunc(f.items, other.items, (*Form).Equal) &&
		maps.EqualFunc(f.keys, other.keys, (*Form).Equal)
}

// HasMutable reports whether there is a list or a set at any place.
func (f *Form) HasMutable() bool { return f != nil && (f.List || f.Set || f.each.HasMutable()) }

// WithoutMixedLists gives the form with a tuple for each list whose items have several types.
func (f *Form) WithoutMixedLists() *Form {
	if f == nil {
		return nil
	}
	without := &Form{List: f.List && !f.mixed, Set: f.Set, each: f.each.WithoutMixedLists(), keys: maps.Clone(f.keys)}
	for _, item := range f.items {
		without.items = append(without.items, item.WithoutMixedLists())
	}
	for key, inner := range f.keys {
		without.keys[key] = inner.WithoutMixedLists()
	}
	return without
}

// seenAt gives the form that has been seen at an index, among so many items.
func (f *Form) seenAt(index, count int) *Form {
	if len(f.items) == count {
		return f.items[index]
	}
	return f.each
}

// Item gives the form of the item or the field at an index, among so many.
func (f *Form) Item(index, count int) *Form {
	seen := f.seenAt(index, count)
	if seen == nil && f.List {
		return mutableThroughout
	}
	return seen
}

// EveryItem gives the one form of all the items, or of all a dict's values. It reports false if they have several.
func (f *Form) EveryItem() (*Form, bool) {
	for _, inner := range f.keys {
		if !inner.Equal(f.each) {
			return nil, false
		}
	}
	if f.items != nil {
		return nil, !f.each.HasMutable()
	}
	return f.Item(0, 1), true
}

// UnderKey gives the form of the value that a dict has for a key.
func (f *Form) UnderKey(key eval.Value) *Form {
	if key.Kind() == eval.KindStr && f.keys[key.Str()] != nil {
		return f.keys[key.Str()]
	}
	return f.each
}
