package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Many rules keep the results of a function in a dict of their own, which outlasts the call:
//
//	def f(a, b):
//	    if (a, b) in memo:
//	        return memo[a, b]
//	    ...
//	    memo[a, b] = result
//	    return result
//
// That is just a cache if the key is the arguments, what is stored is returned at once, what is found is too, and
// nothing else uses the dict. Then the dict is taken for a constant, with what it holds so far, which may be base
// cases. Each store is taken for the return that follows it, and the function counts as cached.

// handMemo is what the syntax of such a function shows.
type handMemo struct {
	dict   syntax.Expr // a name, or an attribute of the first parameter
	key    syntax.Expr
	stores map[*syntax.Assign]bool
	uses   int // of the dict, that have been found harmless
}

// useHandMemo looks for one in the function whose scope this is, once its parameters are bound.
// It gives the dict, or nil.
func (s *scope) useHandMemo(d *definition) *value {
	memo, known := s.guesses.handMemos[d.syntax]
	if !known {
		memo = findHandMemo(d.syntax)
		s.guesses.handMemos[d.syntax] = memo
	}
	if memo == nil || d.outer != nil {
		return nil
	}
	dict := s.lastingDict(d, memo.dict)
	if dict.Kind() != eval.KindDict || dict.Type() != eval.DictType {
		return nil
	}
	d.cached = true
	s.memoStores = memo.stores
	return lift(dict)
}

// lastingDict gives what the expression for a memo is, if that is a constant which is the function's alone.
func (s *scope) lastingDict(d *definition, node syntax.Expr) eval.Value {
	if attribute, isAttribute := node.(*syntax.Attribute); isAttribute {
		self := s.get(s.byName[d.syntax.Locals[0]])
		if self.kind != constantKind {
			return eval.Value{}
		}
		return heldAttribute(self.constant, attribute.Attr)
	}
	name := node.(*syntax.Name).ID
	index := slices.Index(d.syntax.Locals, name)
	if index < 0 {
		dict, _ := d.function.Lookup(name)
		return dict
	}
	if fallback := d.defaults[index]; fallback != nil && isSameConstant(s.get(s.byName[name]), fallback) {
		return fallback.constant
	}
	return eval.Value{}
}

// findHandMemo gives nil for a function that has none.
func findHandMemo(function *syntax.Scope) *handMemo {
	def, isDef := function.Node.(*syntax.FunctionDef)
	if !isDef || function.Yields {
		return nil
	}
	for _, statement := range def.Body {
		dict, key := lookUpByGet(statement)
		if test := membershipTest(statement); test != nil {
			dict, key = test.Comparators[0], test.Left
		}
		if !isDottedName(dict) {
			continue
		}
		m := &handMemo{dict: dict, key: key, stores: map[*syntax.Assign]bool{}}
		m.readBlock(def.Body, nil)
		if len(m.stores) > 0 && m.isKeyedByArguments(def) && m.isPrivateTo(function) {
			return m
		}
	}
	return nil
}

// membershipTest gives the test of a statement such as if a in b, or if a not in b, and otherwise nil.
func membershipTest(statement syntax.Stmt) *syntax.Compare {
	n, isIf := statement.(*syntax.If)
	if !isIf {
		return nil
	}
	test, isCompare := n.Test.(*syntax.Compare)
	if !isCompare || len(test.Ops) != 1 || test.Ops[0] != syntax.In && test.Ops[0] != syntax.NotIn {
		return nil
	}
	return test
}

// readBlock counts the harmless uses in some statements. If they come to their end, another runs next; that may be nil.
func (m *handMemo) readBlock(body []syntax.Stmt, after syntax.Stmt) {
	for i, statement := range body {
		next := after
		if i+1 < len(body) {
			next = body[i+1]
		}
		switch n := statement.(type) {
		case *syntax.Return:
			if m.isEntry(n.Value) {
				m.uses++
			}
		case *syntax.Assign:
			if m.isReturnedStore(n, next) {
				m.stores[n] = true
				m.uses++
			}
			if m.returnsWhatItGets(n, next) {
				m.uses++
			}
		case *syntax.If:
			if m.returnsWhatItFinds(n, next) {
				m.uses++
			}
			m.readBlock(n.Body, next)
			m.readBlock(n.OrElse, next)
		case *syntax.For:
			m.readBlock(n.Body, nil)
			m.readBlock(n.OrElse, next)
		case *syntax.While:
			m.readBlock(n.Body, nil)
			m.readBlock(n.OrElse, next)
		}
	}
}

// isEntry reports whether an expression is memo[key].
func (m *handMemo) isEntry(node syntax.Expr) bool {
	n, isSubscript := node.(*syntax.Subscript)
	return isSubscript && sameSyntax(n.Value, m.dict) && sameSyntax(n.Slice, m.key)
}

func (m *handMemo) returnsWhatItFinds(n *syntax.If, next syntax.Stmt) bool {
	test := membershipTest(n)
	if test == nil || !sameSyntax(test.Left, m.key) || !sameSyntax(test.Comparators[0], m.dict) {
		return false
	}
	ifFound := n.Body
	if test.Ops[0] == syntax.NotIn {
		ifFound = n.OrElse
	}
	if len(ifFound) > 0 {
		next = ifFound[0]
	}
	returned, isReturn := next.(*syntax.Return)
	return isReturn && m.isEntry(returned.Value)
}

// isReturnedStore reports whether an assignment stores the entry, and the next statement returns the same.
func (m *handMemo) isReturnedStore(n *syntax.Assign, next syntax.Stmt) bool {
	returned, isReturn := next.(*syntax.Return)
	if !isReturn || !slices.ContainsFunc(n.Targets, m.isEntry) {
		return false
	}
	isSame := m.isEntry(returned.Value) || sameSyntax(returned.Value, n.Value)
	for _, target := range n.Targets {
		if _, isName := target.(*syntax.Name); !isName && !m.isEntry(target) {
			return false
		}
		isSame = isSame || sameSyntax(returned.Value, target)
	}
	return isSame
}

// sameSyntax reports whether two expressions are the same names, attributes, tuples of those, ints or bools.
func sameSyntax(a, b syntax.Expr) bool {
	switch x := a.(type) {
	case *syntax.Name:
		y, is := b.(*syntax.Name)
		return is && x.ID == y.ID
	case *syntax.Attribute:
		y, is := b.(*syntax.Attribute)
		return is && x.Attr == y.Attr && sameSyntax(x.Value, y.Value)
	case *syntax.Tuple:
		y, is := b.(*syntax.Tuple)
		return is && slices.EqualFunc(x.Elts, y.Elts, sameSyntax)
	case *syntax.Constant:
		first, _ := eval.Literal(a)
		_, is := b.(*syntax.Constant)
		if is && first.IsInteger() {
			second, _ := eval.Literal(b)
			return first == second
		}
	}
	return false
}
