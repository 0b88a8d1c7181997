package lower

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A value of memberKind is one of a few constants, and is held as its number. That of a member of an enum is its index.
// The same serves for a choice among functions, classes or instances, as in (min if turn else max) or RULES[i].
// Those are numbered as they are met, all in one series, so that a choice can grow with no change to its words.

// member makes a value of the number of one.
func (c *class) member(n *value) *value {
	n = number(n.word, n.intersection(c.bounds()))
	return &value{kind: memberKind, class: c, word: n.word, bounds: n.bounds}
}

func (c *class) bounds() bounds { return bounds{c.numbers[0], c.numbers[len(c.numbers)-1]} }

func (c *class) memberAt(number int64) eval.Value {
	index, _ := slices.BinarySearch(c.numbers, number)
	return c.members[index]
}

// memberFromWord is fromWords for a type of memberKind.
func memberFromWord(t *typ, word ir.Operand) *value {
	v := t.class.member(number(word, t.bounds))
	if v.word.IsConstant() && slices.Contains(t.class.numbers, v.word.Const) {
		return lift(t.class.memberAt(v.word.Const))
	}
	return v
}

// asMember gives a constant that cannot be opened as a choice of one, or nil if it is no function, class or instance.
func (l *lowering) asMember(v *value) *value {
	if v.kind != constantKind {
		return v
	}
	if !eval.Callable(v.constant) && !v.hasClass() {
		return nil
	}
	choice := l.choiceOf(v.constant)
	return choice.member(integer(choice.numbers[0]))
}

// choiceOf gives the one class that has just some constants.
func (l *lowering) choiceOf(constants ...eval.Value) *class {
	g := l.guesses
	var numbers []int64
	for _, constant := range constants {
		if !slices.Contains(g.numbered, constant) {
			g.numbered = append(g.numbered, constant)
		}
		numbers = append(numbers, int64(slices.Index(g.numbered, constant)))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	key := fmt.Sprint(numbers)
	if g.choices[key] != nil {
		return g.choices[key]
	}
	c := &class{typ: lift(constants[0]).instanceType(), numbers: numbers, tables: map[string]eval.Value{}}
	for _, n := range numbers {
		c.members = append(c.members, g.numbered[n])
		if g.numbered[n].Type() != c.typ {
			c.typ = nil
		}
	}
	g.choices[key] = c
	return c
}

// forEachMember lowers code for each constant that a value may be, and gives the result of the one that it is.
func (s *scope) forEachMember(v *value, lower func(s *scope, member *value) *value) *value {
	return s.choose(func(give func(*value)) {
		for i, n := range v.class.numbers {
			isIt := relate(ir.Equal, number(v.word, v.bounds), integer(n))
			s.when(isIt, func() { give(lower(s.itemStep(i), lift(v.class.members[i]))) })
		}
		s.giveUp() // this code never runs
	})
}

// attributeTable gives a list with an attribute of each member, by its number less the least.
// It gives the zero Value if some member does not itself hold the attribute.
func (c *class) attributeTable(name string) eval.Value {
	if table, found := c.tables[name]; found {
		return table
	}
	var items []eval.Value
	for n := c.bounds().low; n <= c.bounds().high; n++ {
		held := heldAttribute(c.memberAt(n), name) // a number that no member has gets that of the next
		if held.IsAbsent() {
			return eval.Value{}
		}
		items = append(items, held)
	}
	c.tables[name] = eval.List(items...)
	return c.tables[name]
}

// heldAttribute gives one that a constant instance itself holds, or the zero Value.
func heldAttribute(instance eval.Value, name string) eval.Value {
	names, values := instance.Attributes()
	if i := slices.Index(names, name); i >= 0 {
		return values[i]
	}
	return eval.Value{}
}

// tableItem gives a member's item in a table that attributeTable made. Ints that rise by one need no table.
func (l *lowering) tableItem(v *value, table eval.Value) *value {
	index := l.minus(number(v.word, v.bounds), integer(v.class.bounds().low))
	items := table.Items()
	if i, known := index.known(); known {
		return lift(items[i])
	}
	for i, item := range items {
		if !item.IsInt() || item.Int() != items[0].Int()+int64(i) {
			return l.rawItem(l.array(l.liftLasting(table)), index)
		}
	}
	return l.plus(index, lift(items[0]))
}

// plain gives the int or the string that a member of an IntEnum or a StrEnum also is, and any other value as it is.
func (l *lowering) plain(v *value) *value {
	switch {
	case v.kind == constantKind && v.constant.Plain() != v.constant:
		return lift(v.constant.Plain())
	case v.kind == memberKind && v.class.members[0].Plain() != v.class.members[0]:
		return l.tableItem(v, v.class.attributeTable("_value_"))
	}
	return v
}

// callEnum is Colour(v), which finds the member that has a value.
func (s *scope) callEnum(c *class, args arguments) *value {
	if constants, known := args.constants(); known && !defines(c.typ, "_missing_") {
		return s.fold(func(t *eval.Thread) eval.Value { return t.CallNamed(c.typ.Value(), constants, args.names) })
	}
	v := s.arrange(c.typ.Name, builtin{signature: "value"}, args)[0]
	if v.instanceType() == c.typ {
		return v
	}
	return s.findMember(c, "_value_", v)
}

// findMember gives the member of an enum that has an attribute. It gives up if there is none.
func (s *scope) findMember(c *class, name string, sought *value) *value {
	sought = s.materialize(sought)
	found := s.copied(ir.Constant(-1))
	for i, held := range slices.Backward(c.attributeTable(name).Items()) {
		s.set(found, s.pick(s.equal(lift(held), sought), ir.Constant(int64(i)), found))
	}
	s.giveUpIf(isNegative(found))
	return c.member(number(found, anyNatural))
}

func isEnumType(v *value) bool {
	return v.isConstantOf(eval.KindType) && v.constant.AsType().EnumMembers() != nil
}
