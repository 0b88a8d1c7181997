package symbolic

import (
	"maps"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// builtinNames gives the name of each function that may be called on values that depend on the position.
var builtinNames = sync.OnceValue(func() map[eval.Value]string {
	names, helpers := map[eval.Value]string{}, input.Helpers()
	for _, name := range []string{"abs", "all", "any", "bool", "divmod", "enumerate", "frozenset", "int", "len", "list", "map", "max", "min", "print", "range", "repr", "reversed", "set", "sorted", "str", "sum", "tuple", "zip"} {
		fn, _ := eval.LookupBuiltin(name)
		names[fn] = name
	}
	for _, name := range []string{"chain", "combinations", "is_fibonacci", "isqrt", "pairwise", "permutations", "product", "reduce", "xor"} {
		names[helpers[name]] = name
	}
	return names
})

// isFormulaHelper reports whether a function is one of Grundy's own that formulas may call, such as mex.
func isFormulaHelper(fn eval.Value) bool {
	return fn.Kind() == eval.KindBuiltin && input.Helpers()[fn.Builtin().Name] == fn
}

func (m *machine) builtin(fn eval.Value, args []value, named map[string]value) value {
	name, keywords := builtinNames()[fn], slices.Sorted(maps.Keys(named))
	all := slices.Clone(args)
	for _, keyword := range keywords {
		all = append(all, named[keyword])
	}
	if name == "print" {
		return m.print(named)
	} else if name == "set" && len(all) == 0 {
		return m.newSequence(eval.SetType)
	} else if len(args) > 0 && isSet(args[0]) && !slices.Contains([]string{"sorted", "len", "sum", "min", "max", "set", "frozenset", "any", "all", "xor"}, name) {
		all[0] = m.distinct(args[0]) // which has no known order
		args = slices.Clone(all[:len(args)])
	}
	if known, ok := m.lowerAll(all...); ok && !(name == "" && slices.ContainsFunc(known, func(v eval.Value) bool { return v.Kind() == eval.KindList || v.Kind() == eval.KindSet })) {
		m.refuseImpureCall(name, fn, known, keywords)
		result := frozenItems(m.lift(m.thread.CallNamed(fn, known, keywords)))
		if name == "min" || name == "max" || name == "reduce" || name == "sum" { // it may be one of the arguments
			frozen(m.newSequence(eval.TupleType, append(all, result)...))
		}
		return result
	}
	if len(args) > 0 {
		if _, is := args[0].(either); is {
			return m.across(args[0], func(first value) value { return m.builtin(fn, slices.Concat([]value{first}, args[1:]), named) })
		}
	}
	var result value
	switch option := slices.Concat(keywords, []string{""})[0]; {
	case len(args) == 0 || len(keywords) > 1:
	case (name == "min" || name == "max") && (option == "" || option == "default"):
		result = m.extreme(name == "max", args, named[option])
	case name == "sorted" && len(args) == 1 && option == "reverse":
		if result = m.sorted(args[0]); m.constant(named[option], "an order") != 0 {
			result = m.getSlice(result, [3]value{eval.None, eval.None, arith.Number(-1)})
		}
	case option == "" && len(args) == 1:
		result = m.ofOne(name, args[0])
	}
	if result == nil && len(keywords) == 0 && len(args) > 0 {
		result = m.ofSeveral(name, fn, args)
	}
	if result == nil {
		m.refuse("this call, on a value that depends on the position")
	}
	return result
}

func (m *machine) ofOne(name string, v value) value {
	s, isSequence := v.(*sequence)
	switch name {
	case "abs":
		return m.once(name, m.term(v), func() arith.Term { return arith.Abs(m.term(v)) })
	case "int":
		return m.term(v)
	case "bool":
		return m.truth(v)
	case "str", "repr":
		return text{}
	case "any":
		return m.any(v, m.truth)
	case "all":
		return arith.Not(m.any(v, func(item value) *arith.Cond { return arith.Not(m.truth(item)) }))
	case "list", "tuple", "set", "frozenset":
		class, items := map[string]*eval.Type{"list": eval.ListType, "tuple": eval.TupleType, "set": eval.SetType, "frozenset": eval.SetType}[name], v
		if class != eval.SetType {
			items = m.distinct(v)
		}
		copied := m.collect(class, items)
		copied.frozen = name == "frozenset"
		return copied
	case "sorted":
		return m.sorted(v)
	case "len", "sum":
		if isSequence && isHeaps(s) && name == "len" {
			return heapCount{}
		} else if name == "len" {
			m.keep(v)
		}
		total := arith.Term{}
		m.counted(m.distinct(v), func(item value, there *arith.Cond) {
			if name == "len" {
				item = arith.Number(1)
			}
			total = total.Plus(arith.If(there, m.term(item), arith.Term{}))
		})
		return total
	case "xor":
		return m.xor(m.distinct(v))
	case "reversed":
		if r, is := v.(span); is && r.step == 1 {
			return lazily(m.collect(eval.ListType, span{r.stop.Shift(-1), r.start.Shift(-1), -1}))
		}
		return lazily(m.getSlice(m.newSequence(eval.ListType, m.plain(v)...), [3]value{eval.None, eval.None, arith.Number(-1)}).(*sequence))
	case "isqrt":
		if sq, is := v.(square); is {
			if root, ok := arith.Root(sq.times, sq.of); ok {
				return root
			}
		}
	case "is_fibonacci":
		return arith.Tally(automaton.Fibonacci, m.term(v), false, 2, 1, func(ones int) bool { return ones < 2 })
	}
	return nil
}

func lazily(s *sequence) *sequence {
	s.lazy = true
	return s
}

// distinct gives a set as a list of its members, and anything else as it is.
func (m *machine) distinct(v value) value {
	if !isSet(v) {
		return v
	}
	members := m.newSequence(eval.ListType)
	m.over(v, false, func(item value) { m.add(members, item) })
	return members
}

func (m *machine) ofSeveral(name string, fn eval.Value, args []value) value {
	out := m.newSequence(eval.ListType)
	tuple := func(items ...value) value { return m.newSequence(eval.TupleType, items...) }
	switch s, isSequence := args[0].(*sequence); {
	case name == "range" && len(args) == 1:
		if _, is := args[0].(heapCount); is {
			return heapRange{}
		}
		return span{arith.Term{}, m.term(args[0]), 1}
	case name == "range" && len(args) <= 3:
		if step := m.constant(append(args, arith.Number(1))[2], "a step"); step != 0 {
			return span{m.term(args[0]), m.term(args[1]), step}
		}
		return nil
	case name == "divmod" && len(args) == 2:
		return tuple(m.binary(syntax.FloorDiv, args[0], args[1]), m.binary(syntax.Mod, args[0], args[1]))
	case name == "xor" && len(args) > 1:
		return m.xor(tuple(args...))
	case name == "reduce" && len(args) > 1 && len(args) < 4:
		items := slices.Concat(args[2:], m.plain(args[1]))
		for len(items) > 1 {
			items = slices.Replace(items, 0, 2, m.apply(args[0], items[0], items[1]))
		}
		return append(items, nil)[0]
	case name == "enumerate" && len(args) <= 2 && isSequence && m.isUnchanged(s):
		m.each(s, func(item value) {
			m.add(out, tuple(heapIndex{m.constant(append(args, arith.Term{})[1], "a place")}, item))
		})
	case name == "enumerate" && len(args) <= 2:
		for i, item := range m.plain(args[0]) {
			m.add(out, tuple(m.term(append(args, arith.Term{})[1]).Shift(int64(i)), item))
		}
	case name == "map" && len(args) == 2:
		m.over(args[1], false, func(item value) { m.add(out, m.apply(args[0], item)) })
	case name == "chain":
		out = m.collect(eval.ListType, args...)
	case name == "product":
		var from func(chosen []value)
		from = func(chosen []value) {
			if len(chosen) == len(args) {
				m.add(out, tuple(chosen...))
				return
			}
			m.over(args[len(chosen)], false, func(item value) { from(append(slices.Clip(chosen), item)) })
		}
		from(nil)
	case name == "zip" || name == "pairwise" || name == "combinations" || name == "permutations":
		return m.rearranged(fn, args, name == "zip")
	default:
		return nil
	}
	return lazily(out)
}

// rearranged calls a function that only moves items about, on their places. Unless all are lists, only the first argument is.
func (m *machine) rearranged(fn eval.Value, args []value, all bool) value {
	var items []value
	var places []eval.Value
	for i, arg := range args {
		if first := int64(len(items)); all || i == 0 {
			items = append(items, m.plain(arg)...)
			places = append(places, eval.Range{Start: first, Stop: int64(len(items)), Step: 1}.Value())
		} else {
			places = append(places, eval.Int(m.constant(arg, "a count")))
		}
	}
	out := m.lift(m.thread.Call(fn, places...)).(*sequence)
	for _, group := range out.items {
		for i, place := range group.value.(*sequence).items {
			group.value.(*sequence).items[i].value = items[m.constant(place.value, "a place")]
		}
	}
	return out
}

func (m *machine) extreme(most bool, args []value, otherwise value) value {
	var items value = m.newSequence(eval.ListType, args...)
	if len(args) == 1 {
		items = m.distinct(args[0])
	}
	best, some := arith.Term{}, arith.False
	m.counted(items, func(item value, there *arith.Cond) {
		better := arith.Less(m.term(item), best)
		if most {
			better = arith.Less(best, m.term(item))
		}
		best, some = arith.If(arith.And(there, arith.Or(arith.Not(some), better)), m.term(item), best), arith.Or(some, there)
	})
	if otherwise == nil {
		m.failIf(arith.Not(some))
	}
	return m.merge(some, best, otherwise)
}

// sorted leaves a list of unknown length in no order, marked by its blocks being the wrong way round: it can then only be a position.
func (m *machine) sorted(v value) value {
	if s, is := v.(*sequence); is && hasOthers(s) {
		bag := m.collect(eval.ListType, s)
		slices.SortStableFunc(bag.items, func(a, b layer) int { return rank(a.value) - rank(b.value) })
		return bag
	}
	items := m.plain(v)
	for i := range items {
		for k := i; k > 0; k-- {
			a, b := m.term(items[k-1]), m.term(items[k])
			swap := arith.Less(b, a)
			items[k-1], items[k] = arith.If(swap, b, a), arith.If(swap, a, b)
		}
	}
	return m.newSequence(eval.ListType, items...)
}

func rank(v value) int {
	if block, is := v.(others); !is {
		return 2
	} else if block.after {
		return 0
	}
	return 1
}

func (m *machine) xor(v value) (total value) {
	before, items := m.path, 0
	if s, is := v.(*sequence); is {
		m.each(s, func(item value) {
			there, loops := condition(m.path.beyond(before))
			if items++; slices.Equal(loops, []int{anyHeap}) {
				total = nimSum{of: arith.If(there, m.term(item), arith.Term{})}
			}
		})
	}
	if total != nil && items == 1 {
		return total
	}
	total = nil
	m.counted(v, func(item value, there *arith.Cond) {
		if t := arith.If(there, m.term(item), arith.Term{}); total == nil {
			total = t
		} else {
			total = m.binary(syntax.BitXor, total, t)
		}
	})
	return m.term(total)
}
