package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A set of records or of members of an enum is a mask as a set of tuples or ints is. Its universe gives the members
// their classes, so the mask itself needs no converting at the boundary of a position.

// dressUniverse does that, unless the positions have sets with the same plain members and other classes.
func (l *lowering) dressUniverse(u *universe) {
	members := setMembersLike(l.guesses.shape, u.shape)
	differs := func(member *shape.Shape) bool { return !sameShape(member, members[0]) }
	hasOneShape := len(members) > 0 && !slices.ContainsFunc(members, differs)
	if !hasOneShape || !needsDressing(members[0]) || members[0].HasLong() {
		return
	}
	if item := l.dressedType(u.item, members[0]); item != nil {
		u.item = item
		u.isDressed = true
	}
}

// setMembersLike lists the shapes of the members of those sets within a shape that have a plain shape.
func setMembersLike(within, plain *shape.Shape) (members []*shape.Shape) {
	if within.Kind == shape.Set && sameShape(within.Items[0].Plain(), plain) {
		members = append(members, within.Items[0])
	}
	for _, item := range within.Items {
		members = append(members, setMembersLike(item, plain)...)
	}
	return members
}

func (v *value) isDressedMask() bool { return v.kind == maskKind && v.universe.isDressed }

// haveSameClasses reports whether two types have the same class at each place.
func haveSameClasses(a, b *typ) bool {
	return a.class == b.class && slices.EqualFunc(a.items, b.items, haveSameClasses)
}

// withoutClass gives the tuple of a record's fields, or the number of a member, and any other value as it is.
func (l *lowering) withoutClass(v *value) *value {
	if !v.hasClass() {
		return v
	}
	v = l.open(v)
	if v.kind == memberKind {
		return number(v.word, v.bounds)
	}
	return tuple(v.items...)
}
