package shape

import (
	"cmp"
	"hash/fnv"
	"strings"
)

// Class describes the type of a record, an enum member or a dict. Each goroutine has its own copy of the rules, and so
// its own eval.Type for one class statement. A Class holds only names, and so is the same for all of them, and for a
// later run. Its JSON is a stored format.
type Class struct {
	Kind Kind   `json:"kind"` // Record, Enum or Dict
	Name string `json:"name"` // for a Dict, one of the three below
	// Parts names the fields of a Record, or the members of an Enum, in the order of their definition.
	// For a Flag it has each of eval.Type.EnumValues, and one that has no name stands as its value, in digits.
	Parts []string `json:"parts,omitempty"`
	// Factory is the default factory of a defaultdict: the name of a built-in type, or None.
	Factory string `json:"factory,omitempty"`
}

// The names of the classes of the kind Dict.
const (
	PlainDict   = "dict"
	Counter     = "Counter"
	DefaultDict = "defaultdict"
)

// Same reports whether two classes of one rule file are the same. Either may be nil.
func (c *Class) Same(other *Class) bool {
	return c == other || c != nil && other != nil && c.compare(other) == 0
}

func (c *Class) compare(other *Class) int {
	if c == other {
		return 0
	}
	return cmp.Or(
		cmp.Compare(c.Kind, other.Kind),
		strings.Compare(c.Name, other.Name),
		strings.Compare(c.Factory, other.Factory),
	)
}

// id is the number that stands for the class in a value of the kind Any. It is never negative, and fits beside a tag.
func (c *Class) id() int64 {
	hash := fnv.New64a()
	hash.Write([]byte{byte(c.Kind)})
	hash.Write([]byte(c.Name + " " + c.Factory))
	return int64(hash.Sum64() >> (tagBits + 1))
}

// plainKind gives the kind whose words the values of the class have.
func (c *Class) plainKind() Kind {
	switch c.Kind {
	case Record:
		return Tuple
	case Enum:
		return Int
	}
	return Seq
}
