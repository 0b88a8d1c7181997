package eval

import "slices"

// These tell a compiler of rules what the evaluator would do.

// IsAbstract reports whether a call of the class raises, since it is not meant to have instances.
func (c *UserClass) IsAbstract() bool { return len(c.abstract) > 0 || c.protocol }

// Allows reports whether the __slots__ of the class let an instance hold an attribute.
func (c *UserClass) Allows(name string) bool { return !c.closed || slices.Contains(c.allowed, name) }

// HasSuper reports whether super works on an instance of the class, in a method of one of its bases.
func (c *UserClass) HasSuper(base *Type) bool {
	return slices.Contains(c.typ.mro, base) && base.User != nil && !base.User.remade
}

// Setter gives that of a property, or the zero Value if it has none.
func (m Member) Setter() Value { return propertyClass.Of(m.Value).set }

// MaxCalls gives how many calls the module's code may nest.
func (m *Module) MaxCalls() int { return m.thread.limits.MaxCalls }
