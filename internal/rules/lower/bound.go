package lower

// A bound function is one of Python's own that holds some values, as counts.get holds counts.

// boundCall lowers a call of a bound function.
type boundCall func(s *scope, held []*value, args arguments) *value

// boundFunction makes one that holds some values, which have been materialized.
func boundFunction(call boundCall, held ...*value) *value {
	return &value{kind: boundKind, bound: call, items: held}
}

// boundMethod gives a method that is not called at once, or nil if the table has no such method.
func (s *scope) boundMethod(self *value, name string) *value {
	if _, found := findMethod(self, name); !found {
		return nil
	}
	call := func(s *scope, held []*value, args arguments) *value { return s.callMethod(held[0], name, args) }
	return boundFunction(call, s.materialize(self))
}
