package effects

// depths is a set of depths within a value. Bit 0 stands for the value itself, bit 1 for
// its items, bit 2 for their items, and so on. The last bit stands for all the deeper ones too.
type depths uint8

const (
	depthCount = 8

	atTop      depths = 1
	deepest    depths = 1 << 7
	everywhere depths = 1<<8 - 1
)

func (d depths) itself() bool { return d&atTop != 0 }

// reach says at which depths a value may hold each kind of thing that matters here.
// A number, a string and a tuple of those have the zero reach.
//
//	[[1, 2], [3]], a global   kept 011   changeable 011
//	list(that)                kept 010   changeable 011
//	that[0]                   kept 001   changeable 001
type reach struct {
	kept       depths // a changeable value, or an instance, that outlasts the call
	changeable depths // a list, a set, a dict or the like, kept or not
	iterator   depths
	function   depths
	unknown    depths // a function whose code the reading has not met, so a call of it may change anything
	instance   depths // an instance of a user class
	class      depths // a user class itself
	shared     depths // a kept function or a member of an enum, of which even a copy is the original
}

func (a reach) mayBeClass() bool { return a.class.itself() }

// hasMembers reports whether attributes may come from a user class.
func (a reach) hasMembers() bool { return (a.instance | a.class).itself() }

var (
	newContainer    = reach{changeable: atTop}
	newIterator     = reach{iterator: atTop}
	aFunction       = reach{function: atTop}
	unknownFunction = reach{function: atTop, unknown: atTop}
	keptData        = reach{kept: everywhere, changeable: everywhere}
)

func (a reach) or(b reach) reach {
	return reach{
		kept:       a.kept | b.kept,
		changeable: a.changeable | b.changeable,
		iterator:   a.iterator | b.iterator,
		function:   a.function | b.function,
		unknown:    a.unknown | b.unknown,
		instance:   a.instance | b.instance,
		class:      a.class | b.class,
		shared:     a.shared | b.shared,
	}
}

func (a reach) each(change func(depths) depths) reach {
	return reach{
		change(a.kept), change(a.changeable), change(a.iterator), change(a.function), change(a.unknown),
		change(a.instance), change(a.class), change(a.shared),
	}
}

// inner gives the reach of the items that a value had when it was made.
func (a reach) inner() reach {
	return a.each(func(d depths) depths { return d>>1 | d&deepest })
}

// inTuple gives the reach of a tuple that holds a value.
func (a reach) inTuple() reach {
	return a.each(func(d depths) depths { return d<<1 | d&deepest })
}

// inContainer gives the reach of a new list, set or dict that holds a value.
func (a reach) inContainer() reach { return a.inTuple().or(newContainer) }

// atAnyDepth forgets the depths.
func (a reach) atAnyDepth() reach {
	return a.each(func(d depths) depths {
		if d == 0 {
			return 0
		}
		return everywhere
	})
}

// copied gives the reach of a shallow copy.
func (a reach) copied() reach {
	a.kept &^= atTop
	return a
}
