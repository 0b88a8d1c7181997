package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// Most operands are local variables, and most targets too. These two types reach one with no call of a closure.

// operand is a compiled expression.
type operand struct {
	slot  int // of the local that it is, or else the frame's blank slot
	value expr
}

// get evaluates the operand. What has no pointer, as an unbound local or None has not, goes the general way.
// It is only just small enough for Go to inline it.
func (o operand) get(f *frame) (v Value) {
	v = f.slots[o.slot]
	if v.p == nil {
		v = o.value(f)
	}
	return
}

func (c *compiler) operand(node syntax.Expr) operand {
	value := c.expr(node)
	if slot, isLocal := c.plainLocal(node); isLocal {
		return operand{slot, value}
	}
	return operand{c.blankSlot(), value}
}

func (c *compiler) operands(nodes []syntax.Expr) []operand {
	compiled := make([]operand, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.operand(node)
	}
	return compiled
}

// blankSlot gives a slot of the frame that is never written.
func (c *compiler) blankSlot() int {
	slot, known := c.slots[variable{}]
	if !known {
		slot = c.temporary()
		c.slots[variable{}] = slot
	}
	return slot
}

// plainLocal gives the slot of a name that is a local, and not a cell.
func (c *compiler) plainLocal(node syntax.Expr) (slot int, isLocal bool) {
	name, isName := node.(*syntax.Name)
	if !isName {
		return 0, false
	}
	v := variable{c.scope.Owner(name.ID), name.ID}
	if isTopLevel(v.owner) || v.isMember() || v.owner.Captured(v.name) {
		return 0, false
	}
	return c.slot(v), true
}

// destination is a compiled target of an assignment.
type destination struct {
	slot  int
	store setter // nil if the target is the local in slot
}

func (d destination) set(f *frame, v Value) {
	if d.store == nil {
		f.slots[d.slot] = v
	} else {
		d.store(f, v)
	}
}

func (c *compiler) destination(node syntax.Expr) destination {
	if slot, isLocal := c.plainLocal(node); isLocal {
		return destination{slot: slot}
	}
	return destination{store: c.target(node)}
}

func (c *compiler) destinations(nodes []syntax.Expr) []destination {
	compiled := make([]destination, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.destination(node)
	}
	return compiled
}

// intLiteral gives the number that a node is, if it is a small int.
func intLiteral(node syntax.Expr) (int64, bool) {
	v, isLiteral := Literal(node)
	return v.n, isLiteral && v.IsInt()
}
