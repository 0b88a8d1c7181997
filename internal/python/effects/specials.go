package effects

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Almost any operation on an instance may call a special method, or a property. So each pass reads them all, as if they
// were called on any instance that the code has used, with any value that it has used. Only those whose purpose is to
// change their instance are read where they are called.

// changingSpecials are those, apart from the operators in place.
var changingSpecials = setOf(`__init__ __post_init__ __new__ __setattr__ __delattr__ __setitem__ __delitem__
	__enter__ __exit__`)

// inPlaceSpecials are called by += and its kin.
var inPlaceSpecials = strings.Fields(`__iadd__ __isub__ __imul__ __itruediv__ __ifloordiv__ __imod__ __ipow__
	__ilshift__ __irshift__ __iand__ __ior__ __ixor__ __imatmul__`)

// What a special method gives, by the sort of expression that gives it.
var (
	itemSpecials       = setOf("__getitem__ __next__")
	iteratorSpecials   = setOf("__iter__ __reversed__")
	comparisonSpecials = setOf("__eq__ __ne__ __lt__ __le__ __gt__ __ge__")
	// Python checks that these give a number or a string, or takes only their truth.
	scalarSpecials = setOf(`__repr__ __str__ __format__ __hash__ __len__ __bool__ __contains__ __index__
		__int__ __float__`)
)

// specials is what the special methods and the properties may be given, and may give.
type specials struct {
	instances reach // any instance that the code has used
	operands  reach // any value that it has used

	item       reach // of an instance
	comparison reach
	arithmetic reach // and what abs, round, copy and the like give
	attribute  reach // from __getattr__
	property   reach
}

// see notes a value that the code uses, and returns it.
func (r *reading) see(v reach) reach {
	if len(r.classes) == 0 { // if one is met later, there will be another pass
		return v
	}
	r.widen(&r.specials.operands, v)
	part := v
	for range depthCount {
		if part.instance.itself() {
			r.widen(&r.specials.instances, part)
		}
		part = part.inner()
	}
	return v
}

// readSpecials makes one pass over the special methods and the properties of the classes that have been met.
func (r *reading) readSpecials() {
	self := r.specials.instances
	args := arguments{spread: r.anyPartOf(r.specials.operands.or(r.passed))}
	r.eachMember(func(name string, m eval.Member) {
		switch {
		case m.Kind == eval.PropertyMember || m.Kind == eval.CachedPropertyMember:
			r.widen(&r.specials.property, r.readProperty(m, self))
		case isCalledUnseen(name) && m.Kind != eval.GeneratedMember && eval.Callable(m.Function.Or(m.Value)):
			r.noteSpecialResult(name, r.callMember(m, self, args))
		}
	})
}

func isCalledUnseen(name string) bool {
	isSpecial := strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
	return isSpecial && !changingSpecials[name] && !isInPlace[name]
}

var isInPlace = setOf(strings.Join(inPlaceSpecials, " "))

func (r *reading) noteSpecialResult(name string, result reach) {
	switch s := &r.specials; {
	case scalarSpecials[name]:
	case itemSpecials[name]:
		r.widen(&s.item, result)
	case iteratorSpecials[name]:
		r.widen(&s.item, r.itemOf(result))
	case comparisonSpecials[name]:
		r.widen(&s.comparison, result)
	case name == "__call__":
		r.widen(&r.returned, result)
	case name == "__getattr__":
		r.widen(&s.attribute, result)
	default:
		r.widen(&s.arithmetic, result)
	}
}

// byOperator gives what a special method may make of some operands, if an instance is among them.
func (r *reading) byOperator(operands reach) reach {
	if operands.instance == 0 {
		return reach{}
	}
	return r.specials.arithmetic
}

// changeInPlace reads the special methods that old += operand and its kin may call.
func (r *reading) changeInPlace(old, operand reach) (result reach) {
	if old.instance.itself() {
		for _, name := range inPlaceSpecials {
			result = result.or(r.callMembers(old, name, arguments{positional: []reach{operand}}))
		}
	}
	return result.or(r.byOperator(old.or(operand)))
}

// changeItem reads the special methods that an assignment to an item, or its deletion, may call.
func (r *reading) changeItem(container, keyOrValue reach) {
	if container.instance.itself() {
		r.callMembers(container, "__setitem__", arguments{spread: keyOrValue})
		r.callMembers(container, "__delitem__", arguments{spread: keyOrValue})
	}
}
