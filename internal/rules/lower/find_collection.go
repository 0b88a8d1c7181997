package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// findCollection looks in moves for a variable that only collects them (see unbuilt_moves.go). The function must make
// it outside any block, only add to it or return it after that, and end by returning it. If there is no such variable,
// the collection has no name. It is nil if the function has a statement that binds names or catches errors unseen.
func (s *scope) findCollection(def *syntax.FunctionDef) *collection {
	isPlain := true
	for _, statement := range def.Body {
		syntax.Inspect(statement, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.Try, *syntax.With, *syntax.Match, *syntax.FunctionDef, *syntax.ClassDef, *syntax.Import,
				*syntax.ImportFrom, *syntax.Global, *syntax.Nonlocal:
				isPlain = false
			}
			return isPlain
		})
	}
	if !isPlain {
		return nil
	}
	last, endsInReturn := def.Body[len(def.Body)-1].(*syntax.Return)
	if !endsInReturn {
		return new(collection)
	}
	name, isName := last.Value.(*syntax.Name)
	if !isName {
		return new(collection)
	}
	c := &collection{name: name.ID, additions: map[syntax.Stmt]addition{}}
	first := slices.IndexFunc(def.Body, c.isMentionedIn)
	if !s.readsAsMaking(c, def.Body[first]) || !c.readAdditions(def.Body[first+1:]) {
		return new(collection)
	}
	return c
}

func (c *collection) isName(node syntax.Node) bool {
	name, is := node.(*syntax.Name)
	return is && name.ID == c.name
}

func (c *collection) isMentionedIn(statement syntax.Stmt) bool { return c.mentions(statement) > 0 }

// mentions counts the places where the name of the collection is in a node.
func (c *collection) mentions(in syntax.Node) (count int) {
	syntax.Inspect(in, func(node syntax.Node) bool {
		if c.isName(node) {
			count++
		}
		return true
	})
	return count
}

// readsAsMaking reports whether a statement gives the variable a new list, or an empty set, and notes it.
func (s *scope) readsAsMaking(c *collection, statement syntax.Stmt) bool {
	var target, made syntax.Expr
	switch n := statement.(type) {
	case *syntax.Assign:
		if len(n.Targets) == 1 {
			target, made = n.Targets[0], n.Value
		}
	case *syntax.AnnAssign:
		target, made = n.Target, n.Value
	}
	if !c.isName(target) || c.mentions(statement) != 1 {
		return false
	}
	if s.callsBuiltin(made, "set", 0) {
		c.isSet = true
		c.additions[statement] = addition{}
		return true
	}
	c.additions[statement] = addition{what: made}
	return s.isListDisplay(made)
}

// readAdditions notes the additions among some statements. It reports whether the collection is mentioned only by
// those and by returns, and whether each return is of the collection.
func (c *collection) readAdditions(statements []syntax.Stmt) bool {
	unexplained, returnsOther := 0, false
	for _, statement := range statements {
		unexplained += c.mentions(statement)
		syntax.Inspect(statement, func(node syntax.Node) bool {
			if returned, returns := node.(*syntax.Return); returns {
				returnsOther = returnsOther || !c.isName(returned.Value)
				unexplained--
			}
			if added, adds := c.asAddition(node); adds {
				c.additions[node.(syntax.Stmt)] = added
				unexplained--
			}
			return true
		})
	}
	return unexplained == 0 && !returnsOther
}

func (c *collection) asAddition(node syntax.Node) (added addition, adds bool) {
	if n, is := node.(*syntax.AugAssign); is {
		return addition{what: n.Value}, c.isName(n.Target) && n.Op == syntax.Add && !c.isSet
	}
	statement, isExpression := node.(*syntax.ExprStmt)
	if !isExpression {
		return added, false
	}
	call, isCall := statement.Value.(*syntax.Call)
	if !isCall || !hasPlainArguments(call, 1) {
		return added, false
	}
	method, isMethod := call.Func.(*syntax.Attribute)
	if !isMethod || !c.isName(method.Value) {
		return added, false
	}
	addsOne, addsAll := "append", "extend"
	if c.isSet {
		addsOne, addsAll = "add", "update"
	}
	return addition{what: call.Args[0], isOne: method.Attr == addsOne}, method.Attr == addsOne || method.Attr == addsAll
}
