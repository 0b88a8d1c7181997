package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Many rules collect their moves in a list or a set, and return that. A loop that stores its moves cannot become a
// run. So a boxed program does not build such a collection: it writes each move as it is added. That is sound if the
// rules do nothing else with the collection, and no move can be changed once it has been added.

// addition is a statement that adds to the collection of moves.
type addition struct {
	what  syntax.Expr // nil if it adds nothing
	isOne bool        // what is one move, and not an iterable of them
}

// collection is a variable of moves that only collects them.
type collection struct {
	name      string
	isSet     bool
	additions map[syntax.Stmt]addition // the first of them makes it
}

// listsMoves lowers a statement that makes, adds to or returns the collection of moves. It reports false for any other.
func (s *scope) listsMoves(node syntax.Stmt) bool {
	def, isDef := s.syntax.Node.(*syntax.FunctionDef)
	if !isDef || !s.isInMoves() || s.syntax.Yields || s.guesses.buildsMoves {
		return false
	}
	c, isKnown := s.boxing.collections[def]
	if !isKnown {
		c = s.findCollection(def)
		s.boxing.collections[def] = c
	}
	if c == nil {
		return false
	}
	if added, adds := c.additions[node]; adds {
		if added.isOne {
			s.exprThen(added.what, func(move *value) { s.listOne(move, c.isSet) })
		} else if added.what != nil {
			s.listAll(added.what, c.isSet)
		}
		return true
	}
	returned, returns := node.(*syntax.Return)
	switch {
	case !returns:
		return false
	case c.isName(returned.Value):
	case s.isListDisplay(returned.Value):
		s.listAll(returned.Value, false)
	default:
		return false
	}
	s.onReturn(none)
	panic(unreachable{})
}

// listAll writes the moves of an iterable.
func (s *scope) listAll(node syntax.Expr, intoSet bool) {
	s = s.at(node)
	listOne := func(move *value) { s.listOne(move, intoSet) }
	if !s.isListDisplay(node) {
		s.exprThen(node, func(moves *value) { s.each(moves, listOne) })
		return
	}
	switch n := node.(type) {
	case *syntax.BinOp:
		s.listAll(n.Left, intoSet)
		s.listAll(n.Right, intoSet)
	case *syntax.ListComp:
		s.each(s.comprehension(n, n.Generators, n.Elt), listOne)
	case *syntax.Call:
		s.listAll(n.Args[0], intoSet)
	case *syntax.List:
		for _, item := range n.Elts {
			if starred, is := item.(*syntax.Starred); is {
				s.listAll(starred.Value, intoSet)
			} else {
				s.exprThen(item, listOne)
			}
		}
	}
}

// listOne writes a move, or starts again and builds the collection after all.
func (s *scope) listOne(move *value, intoSet bool) {
	move = s.inRegisters(move)
	// A set might take two moves as one, or fail to hash one, unless they are plain.
	if !s.isUnchanging(move) || intoSet && !isPlainData(move) {
		requireFlag(&s.guesses.buildsMoves)
	}
	(&scope{lowering: s.lowering}).at(&moveWriting).writeMove(move, generalWidth)
}

// isUnchanging reports whether a value is surely made of only ints, None, enum members, tuples, records and Moves.
func (s *scope) isUnchanging(v *value) bool {
	v = s.inRegisters(v)
	switch {
	case v.kind == intKind || v.kind == noneKind || v.kind == memberKind:
		return true
	case v.kind == maybeKind, v.kind == moveKind, v.kind == recordKind, v.kind == tupleKind && v.flavour == tupleFlavour:
		return !slices.ContainsFunc(v.items, func(item *value) bool { return !s.isUnchanging(item) })
	}
	return false
}

// isPlainData reports whether a value is an int, or a tuple of those that has no class.
func isPlainData(v *value) bool {
	isOther := func(item *value) bool { return !isPlainData(item) }
	return v.kind == intKind || v.kind == tupleKind && v.class == nil && !slices.ContainsFunc(v.items, isOther)
}

// isListDisplay reports whether an expression surely makes a new list.
func (s *scope) isListDisplay(node syntax.Expr) bool {
	switch n := node.(type) {
	case *syntax.List, *syntax.ListComp:
		return true
	case *syntax.BinOp:
		return n.Op == syntax.Add && s.isListDisplay(n.Left) && s.isListDisplay(n.Right)
	}
	return s.callsBuiltin(node, "list", 1)
}

// callsBuiltin reports whether an expression calls a builtin that the rules have not hidden, with so many arguments.
func (s *scope) callsBuiltin(node syntax.Expr, builtin string, arguments int) bool {
	call, isCall := node.(*syntax.Call)
	if !isCall || !hasPlainArguments(call, arguments) {
		return false
	}
	name, isName := call.Func.(*syntax.Name)
	if !isName || name.ID != builtin || s.syntax.Parent.Parent != nil || slices.Contains(s.syntax.Locals, builtin) {
		return false
	}
	return !slices.Contains(s.Module.Globals(), builtin) && !s.Module.Rebound(builtin)
}

func hasPlainArguments(call *syntax.Call, count int) bool {
	isStarred := func(argument syntax.Expr) bool {
		_, is := argument.(*syntax.Starred)
		return is
	}
	return len(call.Args) == count && len(call.Keywords) == 0 && !slices.ContainsFunc(call.Args, isStarred)
}
