package shape

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Object is a record, an enum member or a dict, frozen. It cannot change, and belongs to no one copy of the rules.
// Rules never see one: Classes.Thaw turns it back into what they gave.
type Object struct {
	Class *Class
	// Plain is what it holds, frozen: the tuple of a record's fields, the index of an enum member, or the tuple of a
	// dict's (key, value) pairs, with the keys in the order of Compare.
	Plain eval.Value
}

var objectClass = &eval.Class[Object]{Type: eval.Type{Name: "part of a position"}}

func init() {
	objectClass.Repr = func(_ *eval.Thread, self eval.Value) string { return Text(self) }
	objectClass.Hash = func(t *eval.Thread, self eval.Value) int64 { return t.Hash(ObjectOf(self).Plain) }
	objectClass.Compare = func(t *eval.Thread, op eval.Op, self, other eval.Value) (result, ok bool) {
		a, b := ObjectOf(self), ObjectOf(other)
		if op != eval.Eq || b == nil {
			return false, false
		}
		return a.Class.Same(b.Class) && t.Equal(a.Plain, b.Plain), true
	}
}

// Value gives the object as a part of a position.
func (o Object) Value() eval.Value { return objectClass.Make(o) }

// ObjectOf gives nil for a value that is no Object.
func ObjectOf(v eval.Value) *Object { return objectClass.Of(v) }

// Member gives the name of an enum member.
func (o *Object) Member() string { return o.Class.Parts[o.Plain.Int()] }

// dictObject makes a frozen dict of some frozen pairs with distinct keys. It keeps and sorts them.
func dictObject(class *Class, pairs []eval.Value) eval.Value {
	slices.SortFunc(pairs, func(a, b eval.Value) int { return Compare(a.Items()[0], b.Items()[0]) })
	return Object{class, eval.Tuple(pairs...)}.Value()
}
