package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// opener evaluates what a loop runs over.
type opener func(*frame) cursor

func (c *compiler) opener(node syntax.Expr) opener {
	if call, isCall := node.(*syntax.Call); isCall && isCallOf(call, "range", 3) {
		return c.rangeOpener(call)
	}
	if call, isCall := node.(*syntax.Call); isCall && isCallOf(call, "enumerate", 1) {
		return c.enumerateOpener(call)
	}
	value := c.operand(node)
	at := c.site(node)
	return func(f *frame) cursor {
		v := value.get(f)
		f.at = at
		return f.t.open(v)
	}
}

// isCallOf reports whether a call is of a name, with from one to so many arguments, all plain.
func isCallOf(call *syntax.Call, name string, mostArguments int) bool {
	callee, isName := call.Func.(*syntax.Name)
	return isName && callee.ID == name && isPlainCall(call) && 1 <= len(call.Args) && len(call.Args) <= mostArguments
}

// rangeOpener compiles a loop over range(...). If the name means the builtin, it makes no range.
func (c *compiler) rangeOpener(call *syntax.Call) opener {
	callee, args := c.expr(call.Func), c.operands(call.Args)
	at := c.site(call)
	return func(f *frame) cursor {
		fn := callee(f)
		var given [3]Value
		areInts := true
		for i, arg := range args {
			given[i] = arg.get(f)
			areInts = areInts && given[i].IsInt()
		}
		r := Range{Start: given[0].n, Stop: given[1].n, Step: given[2].Or(Int(1)).n}
		if len(args) == 1 {
			r.Start, r.Stop = 0, given[0].n
		}
		if fn == RangeType.Value() && areInts && r.Step != 0 {
			return cursor{over: overRange, at: r.Start, step: r.Step, left: r.count()}
		}
		f.at = at
		return f.t.open(f.t.Call(fn, given[:len(args)]...))
	}
}

// enumerateOpener compiles a loop over enumerate(x). For the builtin and a sequence, it makes no iterator.
func (c *compiler) enumerateOpener(call *syntax.Call) opener {
	callee, arg := c.expr(call.Func), c.operand(call.Args[0])
	enumerate, _ := LookupBuiltin("enumerate")
	at := c.site(call)
	return func(f *frame) cursor {
		fn, v := callee(f), arg.get(f)
		if fn == enumerate && (v.isSequence() || v.isASCIIStr()) {
			return cursor{over: overNumbered, seq: v, t: f.t}
		}
		f.at = at
		return f.t.open(f.t.Call(fn, v))
	}
}

func (c *compiler) while(n *syntax.While) stmt {
	test := c.condition(n.Test)
	body := c.block(n.Body)
	orElse := c.block(n.OrElse)
	at := c.site(n)
	suspends := c.suspends(n)
	inElse := c.temporary() // whether to resume in the else clause, or in the body
	return func(f *frame) flow {
		resuming := suspends && f.gen.resuming
		if resuming && f.flag(inElse) {
			return orElse(f)
		}
		f.setFlag(inElse, false)
		for resuming || test(f) {
			resuming = false
			how := body(f)
			if how == broke {
				return onward
			}
			if how >= returned {
				return how
			}
			f.at = at
			f.t.Work(1)
		}
		f.setFlag(inElse, true)
		return orElse(f)
	}
}

func (c *compiler) forStmt(n *syntax.For) stmt {
	open := c.opener(n.Iter)
	body := c.block(n.Body)
	orElse := c.block(n.OrElse)
	return c.loop(n.Target, open, body, orElse, c.site(n.Iter), c.suspends(n))
}

// loop compiles a for statement, or the for of a comprehension.
func (c *compiler) loop(target syntax.Expr, open opener, body, orElse stmt, at site, suspends bool) stmt {
	store := c.destination(target)
	if suspends {
		return c.resumableLoop(store, open, body, orElse, at)
	}
	// This repeats resumableLoop, so that the cursor can stay on Go's stack with no allocation.
	return func(f *frame) flow {
		items := open(f)
		for {
			f.at = at
			f.t.Work(1)
			item, more := items.advance()
			if !more {
				return orElse(f)
			}
			store.set(f, item)
			how := body(f)
			if how == broke {
				return onward
			}
			if how >= returned {
				return how
			}
		}
	}
}

// resumableLoop is a loop with a yield in it. The generator keeps its cursor.
//
//go:noinline
func (c *compiler) resumableLoop(store destination, open opener, body, orElse stmt, at site) stmt {
	index := c.cursor()
	return func(f *frame) flow {
		items := &f.gen.cursors[index]
		how := onward // how the body last ended
		switch {
		case !f.gen.resuming:
			*items = open(f)
		case items.done:
			return orElse(f)
		default:
			how = body(f)
		}
		for how != broke {
			if how >= returned {
				return how
			}
			f.at = at
			f.t.Work(1)
			item, more := items.advance()
			if !more {
				items.done = true
				return orElse(f)
			}
			store.set(f, item)
			how = body(f)
		}
		return onward
	}
}

// cursor gives the generator one more cursor, and returns its index.
func (c *compiler) cursor() int {
	c.code.cursors++
	return c.code.cursors - 1
}
