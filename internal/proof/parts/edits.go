package parts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// In the rules of one item a list has just that item, and its order does not matter. So some code can be written more
// simply there, in ways that a proof can follow. For a list l that no other name holds:
//
//	l.pop(i), l.remove(h), del l[i]     l = []
//	l[i] = v                            l = [v]
//	l[i:i+1] = items                    l = [*items]
//	l.insert(i, v)                      l = [v] + l
//	l.sort()                            pass
//	sorted(l)                           [*l]
//	filter(None, l)                     [x for x in l if x]

// edit notes what is to stand in place of a node. Code that is read several times is edited only if all agree.
// An empty text leaves it as it is.
func (r *reader) edit(node syntax.Node, text string) {
	if earlier, wasRead := r.edits[node.Range()]; wasRead && earlier != text {
		text = ""
	}
	r.edits[node.Range()] = text
}

// mayEdit reports whether the present code is a rule's own, and so is run only as it is read.
func (r *reader) mayEdit() bool {
	f := r.frame
	for f.scope.IsEager() || is[*syntax.GeneratorExp](f.scope.Node) {
		f = f.outer
	}
	return f.depth == 0 && !(r.inCanonical && countUses(r.code.Module, "canonical") > 0)
}

// editStatement is called before a statement is read. That reading refuses any other index than the item's.
func (r *reader) editStatement(statement syntax.Stmt) {
	if !r.mayEdit() {
		return
	}
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		r.edit(s, r.simplerCall(s.Value))
	case *syntax.Delete:
		text := ""
		if item, isItem := s.Targets[0].(*syntax.Subscript); isItem && len(s.Targets) == 1 && r.namesList(item.Value) {
			text = r.code.Source(item.Value) + " = []"
		}
		r.edit(s, text)
	case *syntax.Assign:
		r.edit(s, r.simplerAssignment(s))
	}
}

// namesList reports whether an expression is a variable that holds a list which can be changed.
func (r *reader) namesList(node syntax.Expr) bool {
	if !is[*syntax.Name](node) {
		return false
	}
	l, isList := r.peek(node).(list)
	return isList && l.class != tupleClass
}

// listMethod gives the variable and the method of a call on a list, and the call. The first is "" for anything else.
func (r *reader) listMethod(node syntax.Expr) (name, method string, call *syntax.Call) {
	call, isCall := node.(*syntax.Call)
	if !isCall {
		return "", "", nil
	}
	called, isMethod := call.Func.(*syntax.Attribute)
	if !isMethod || !r.namesList(called.Value) {
		return "", "", nil
	}
	return r.code.Source(called.Value), called.Attr, call
}

func (r *reader) simplerCall(node syntax.Expr) string {
	switch name, method, call := r.listMethod(node); {
	case method == "pop" || method == "remove":
		return name + " = []"
	case method == "sort":
		return "pass"
	case method == "insert" && len(call.Args) == 2 && is[*syntax.Name](call.Args[0]):
		return fmt.Sprintf("%s = [(%s)] + %[1]s", name, r.code.Source(call.Args[1]))
	case method == "insert" && len(call.Args) == 2:
		return fmt.Sprintf("%s.append((%s))", name, r.code.Source(call.Args[1]))
	}
	return ""
}

func (r *reader) simplerAssignment(s *syntax.Assign) string {
	if len(s.Targets) > 1 {
		return ""
	}
	item, isItem := s.Targets[0].(*syntax.Subscript)
	name, method, _ := r.listMethod(s.Value)
	switch {
	case method == "pop" && isFlat(s.Targets[0]):
		return fmt.Sprintf("(%s), %s = %[2]s[0], []", r.code.Source(s.Targets[0]), name)
	case !isItem || name != "" || !r.namesList(item.Value):
		return ""
	case is[*syntax.Slice](item.Slice):
		return fmt.Sprintf("%s = [*(%s)]", r.code.Source(item.Value), r.code.Source(s.Value))
	}
	return fmt.Sprintf("%s = [(%s)]", r.code.Source(item.Value), r.code.Source(s.Value))
}

// editBuiltin is called for each call of a builtin that may be given a list.
func (r *reader) editBuiltin(name string, call *syntax.Call, args []value) {
	switch {
	case !r.mayEdit():
	case name == "sorted" && len(args) == 1 && is[list](args[0]):
		r.edit(call, "[*("+r.code.Source(call.Args[0])+")]")
	case name == "filter" && len(args) == 2 && is[list](args[1]) && givesNothing(call.Args[0]):
		r.edit(call, "[_item for _item in ("+r.code.Source(call.Args[1])+") if _item]")
	default:
		r.edit(call, "")
	}
}

// edited gives the text of the rules, with the edits. Each keeps its count of lines, so errors point where they should.
func (s *Sum) edited(text string) string {
	byStart := func(a, b syntax.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }
	var whole strings.Builder
	done := 0
	for _, span := range slices.SortedFunc(maps.Keys(s.edits), byStart) {
		replacement := s.edits[span]
		sameLines := strings.Count(text[span.Start:span.End], "\n") == strings.Count(replacement, "\n")
		if replacement != "" && sameLines && span.Start >= done {
			whole.WriteString(text[done:span.Start] + replacement)
			done = span.End
		}
	}
	return whole.String() + text[done:]
}
