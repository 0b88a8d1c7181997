package shape

import "slices"

// The layout of a value of the kind Any, for machine code that reads and writes one.
const (
	TagInt    = tagInt
	TagNone   = tagNone
	TagStr    = tagStr
	TagTuple  = tagTuple
	TagSet    = tagSet
	TagBig    = tagBig
	TagObject = tagObject

	TagBits = tagBits
	TagMask = tagMask
)

// TaggedWord gives the word with which a value of the class starts, where its kind is Any.
func (c *Class) TaggedWord() int64 { return c.id()<<tagBits | tagObject }

// HoldsAny reports whether a shape is of the kind Any, or has a part that is.
func (s *Shape) HoldsAny() bool {
	return s.Kind == Any || slices.ContainsFunc(s.Items, (*Shape).HoldsAny)
}
