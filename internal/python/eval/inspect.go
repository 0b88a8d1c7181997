package eval

import (
	"slices"
)

// Offered gives the library and the name under which a module's code can get a
// value. The library of a builtin is "builtins".
func (m *Module) Offered(v Value) (library, name string, found bool) {
	for _, l := range slices.Concat([]*Library{builtins, sourceHelpers}, m.config.Libraries) {
		for name, member := range l.Members() {
			if member == v {
				return l.Name, ownName(v, name), true
			}
			if isStaticOf(member, v) {
				return l.Name, v.Builtin().Name, true
			}
		}
	}
	return "", "", false
}

// ownName prefers the name that a function or a type calls itself to any alias of it.
func ownName(v Value, alias string) string {
	switch v.Kind() {
	case KindBuiltin:
		return v.Builtin().Name
	case KindType:
		return v.AsType().Name
	}
	return alias
}

// isStaticOf reports whether v is a builtin that is reached through a type, as dict.fromkeys is.
func isStaticOf(typ, v Value) bool {
	return typ.Kind() == KindType && v.Kind() == KindBuiltin && slices.Contains(typ.AsType().Statics, v.Builtin())
}
