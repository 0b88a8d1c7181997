package lower

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// builtin lowers a function or a method. Its parameters are names, with = after
// an optional one and * before the one that takes the rest. An omitted argument is nil.
type builtin struct {
	parameters string
	lower      func(s *scope, a []*value) *value
}

// arrange gives an argument for each parameter. Whatever does not fit is refused.
func (s *scope) arrange(name string, b builtin, args arguments) []*value {
	parameters := strings.Fields(b.parameters)
	star := slices.IndexFunc(parameters, func(p string) bool { return p[0] == '*' })
	count := anyCount
	if star >= 0 {
		count = star
	}
	first, rest := s.spread(args, count)
	matched := make([]*value, len(parameters))
	if star >= 0 {
		if matched[star], rest = rest, nil; matched[star] == nil {
			matched[star] = tuple()
		}
	}
	fits := rest == nil && copy(matched, first) == len(first)
	for k, keyword := range args.names {
		i := slices.IndexFunc(parameters, func(p string) bool { return strings.TrimSuffix(p, "=") == keyword })
		if fits = fits && i >= 0 && matched[i] == nil; fits {
			matched[i] = args.keywords[k]
		}
	}
	for i, p := range parameters {
		fits = fits && (matched[i] != nil || strings.HasSuffix(p, "="))
	}
	if !fits {
		s.refuse("%s is given these arguments", name)
	}
	return matched
}

// constants gives a call's arguments, if all are known.
func (args arguments) constants() ([]eval.Value, bool) {
	values, known := pythons(slices.Concat(args.positional, args.keywords))
	return values, known && !slices.Contains(args.starred, true)
}

// builtinNames gives the name in the table of each function that is in it.
var builtinNames = sync.OnceValue(func() map[eval.Value]string {
	names := map[eval.Value]string{}
	for name := range builtins {
		if v, found := eval.LookupBuiltin(name); found {
			names[v] = name
		}
	}
	for _, library := range grundymod.Libraries() {
		for member, v := range library.Members() {
			if name := library.Name + "." + member; builtins[name].lower != nil {
				names[v] = name
			}
			if v.Kind() == eval.KindType && library.Name == "itertools" && member == "chain" {
				names[v.AsType().Statics[0].Value()] = "itertools.chain.from_iterable"
			}
		}
	}
	return names
})

// unfolded are the pure functions that are not worked out early: they print, or give an iterator that may never end.
// A Move is not made either, since its label is only a stand-in.
var unfolded = strings.Fields("print next iter count cycle repeat Move")

func (s *scope) callBuiltin(fn *value, args arguments) *value {
	if fn = s.some(fn); fn.kind != constantKind {
		s.giveUp()
	}
	name, shown := builtinNames()[fn.constant], describe(fn)
	if fn.constant.Kind() == eval.KindBuiltin {
		shown = fn.constant.Builtin().Name
	} else if fn.constant.Kind() == eval.KindType {
		shown = fn.constant.AsType().Name
	}
	if constants, known := args.constants(); known && fn.constant.Kind() != eval.KindObject && !slices.Contains(unfolded, shown) {
		s.refuseChange(s.guesses.effects.OfCall(fn.constant, constants, args.names))
		return s.folded(func(t *eval.Thread) eval.Value { return t.CallNamed(fn.constant, constants, args.names) })
	} else if name == "" {
		s.refuse("%s is called", shown)
	}
	return builtins[name].lower(s, s.arrange(name, builtins[name], args))
}

func or(v, fallback *value) *value {
	if v == nil {
		return fallback
	}
	return v
}

func given(v *value) *value {
	if v == nil || v.kind == noneKind {
		return nil
	}
	return v
}

func (s *scope) apply(fn *value, args ...*value) *value {
	return s.call(fn, arguments{positional: args})
}

// flag gives the truth of an optional argument that must be a constant.
func (s *scope) flag(v *value) bool {
	test := s.truthOf(or(v, none))
	if test.Is > ir.Never {
		s.refuse("a flag here is not a constant")
	}
	return test.Is == ir.Always
}

// listed gives the items of *args, whose number must be known.
func (s *scope) listed(v *value) []*value {
	if v = s.unroll(s.rope(tupleFlavour, v)); v.kind != tupleKind {
		s.refuse("the number of arguments is not known")
	}
	return v.items
}

func extreme(greatest bool) builtin {
	return builtin{"*items key= default=", func(s *scope, a []*value) *value {
		items, key := s.unroll(s.rope(tupleFlavour, a[0])), given(a[1])
		if items.kind == tupleKind && len(items.items) == 1 {
			items = items.items[0]
		} else {
			s.giveUpIf(relate(ir.Less, s.length(items), integer(2)))
		}
		better := func(best, item, bestKey, itemKey *value) *value {
			if best.kind == intKind && item.kind == intKind && key == nil && greatest {
				return s.greatest(best, item)
			} else if best.kind == intKind && item.kind == intKind && key == nil {
				return s.least(best, item)
			} else if greatest {
				bestKey, itemKey = itemKey, bestKey
			}
			return s.choose(func(give func(*value)) {
				s.when(s.less(itemKey, bestKey), func() { give(item) })
				give(best)
			})
		}
		step := func(best, item *value) *value { return better(best, item, best, item) }
		if key != nil {
			items = s.mapped(s.iterate(items), func(item *value) *value {
				item = s.settle(item)
				return tuple(s.with(1).apply(key, item), item)
			})
			step = func(best, item *value) *value { return better(best, item, best.items[0], item.items[0]) }
		}
		return s.orEmpty(s.accumulate(items, unset, step), a[2], func(best *value) *value {
			if key != nil {
				return best.items[1]
			}
			return best
		})
	}}
}

// orEmpty finishes a total that may be unset. A nil fallback makes that an error.
func (s *scope) orEmpty(total, fallback *value, finish func(*value) *value) *value {
	if total.kind != unsetKind && total.flavour != orUnset {
		return finish(total)
	}
	return s.choose(func(give func(*value)) {
		if total.kind != unsetKind {
			s.when(ir.Compare(ir.NotEqual, total.word, ir.Constant(0)), func() { give(finish(s.some(total.items[0]))) })
		}
		if fallback == nil {
			s.giveUp()
		}
		give(fallback)
	})
}

func quantifier(all bool) builtin {
	return builtin{"items", func(s *scope, a []*value) *value {
		return s.choose(func(give func(*value)) {
			s.each(a[0], func(item *value) {
				decides := s.truthOf(item)
				if all {
					decides = decides.Not()
				}
				s.when(decides, func() { give(truth(!all)) })
			})
			give(truth(all))
		})
	}}
}

func container(f flavour) builtin {
	return builtin{"items=", func(s *scope, a []*value) *value {
		if f.isSet() {
			return s.newSet(f, or(a[0], tuple()))
		}
		return s.collect(f, or(a[0], tuple()))
	}}
}

func rounding(op ir.Op) builtin {
	return builtin{"x", func(s *scope, a []*value) *value { return s.rounded(op, a[0]) }}
}

func bisecting(right bool) builtin {
	return builtin{"a x", func(s *scope, a []*value) *value {
		return s.bisect(s.array(s.collect(tupleFlavour, a[0])), s.settle(a[1]), right)
	}}
}

func (s *scope) isInstance(v, types *value) *value {
	sample, found := map[flavour]eval.Value{
		plainInt: eval.Int(0), boolean: eval.True, tupleFlavour: eval.Tuple(), listFlavour: eval.List(), textFlavour: eval.Str(""),
	}[v.flavour]
	classes, known := types.python()
	if !known || !found || v.kind != intKind && v.flavour == plainInt {
		s.refuse("isinstance is asked about %s", describe(v))
	}
	isinstance, _ := eval.LookupBuiltin("isinstance")
	return lift(s.fold(func(t *eval.Thread) eval.Value { return t.Call(isinstance, sample, classes) }))
}

var builtins = map[string]builtin{}

func init() {
	for name, op := range stdlib.BinaryOperators {
		builtins["operator."+name] = builtin{"a b", func(s *scope, a []*value) *value { return s.binary(op, a[0], a[1]) }}
	}
	for name, b := range map[string]builtin{
		"min": extreme(false), "max": extreme(true), "any": quantifier(false), "all": quantifier(true),
		"tuple": container(tupleFlavour), "list": container(listFlavour), "set": container(setFlavour), "frozenset": container(frozenFlavour),
		"math.floor": rounding(ir.FloatFloor), "math.ceil": rounding(ir.FloatCeil), "math.trunc": rounding(ir.Copy),
		"bisect.bisect_left": bisecting(false), "bisect.bisect_right": bisecting(true), "bisect.bisect": bisecting(true),
		"len":        {"x", func(s *scope, a []*value) *value { return s.length(a[0]) }},
		"bool":       {"x", func(s *scope, a []*value) *value { return s.boolean(s.truthOf(a[0])) }},
		"float":      {"x", func(s *scope, a []*value) *value { return float(s.toFloat(s.notText(a[0]))) }},
		"str":        {"x", func(s *scope, a []*value) *value { return s.text(a[0]) }},
		"bin":        {"x", func(s *scope, a []*value) *value { return s.digits(s.index(a[0]), 2, "0b") }},
		"isinstance": {"x types", func(s *scope, a []*value) *value { return s.isInstance(a[0], a[1]) }},
		"pow":        {"base exp", func(s *scope, a []*value) *value { return s.binary(eval.Pow, a[0], a[1]) }},
		"math.sqrt":  {"x", func(s *scope, a []*value) *value { return s.floatRoot(a[0]) }},
		"math.isqrt": {"x", func(s *scope, a []*value) *value { return s.squareRoot(s.index(a[0])) }},
		"abs": {"x", func(s *scope, a []*value) *value {
			if v := s.some(a[0]); v.kind == floatKind {
				return float(s.op(ir.And, v.word, ir.Constant(math.MaxInt64)))
			}
			return s.magnitude(s.index(a[0]))
		}},
		"int": {"x base=", func(s *scope, a []*value) *value {
			if v := s.some(a[0]); v.flavour == textFlavour || a[1] != nil {
				return s.parse(v, s.index(or(a[1], integer(10))))
			}
			return s.rounded(ir.Copy, a[0])
		}},
		"ord": {"c", func(s *scope, a []*value) *value {
			text := s.indexable(s.mustText(a[0]))
			s.giveUpIf(relate(ir.NotEqual, s.length(text), integer(1)))
			return s.rawItem(text, integer(0))
		}},
		"chr": {"code", func(s *scope, a []*value) *value { return character(s.limited(s.index(a[0]), bounds{0, 0xd7ff})) }},
		"divmod": {"a b", func(s *scope, a []*value) *value {
			return tuple(s.binary(eval.FloorDiv, a[0], a[1]), s.binary(eval.Mod, a[0], a[1]))
		}},
		"range": {"start stop= step=", func(s *scope, a []*value) *value {
			if a[1] == nil {
				return s.newRange(integer(0), s.index(a[0]), integer(1))
			}
			return s.newRange(s.index(a[0]), s.index(a[1]), s.index(or(a[2], integer(1))))
		}},
		"sum": {"items start=", func(s *scope, a []*value) *value {
			return s.accumulate(a[0], s.notText(or(a[1], integer(0))), func(total, item *value) *value { return s.binary(eval.Add, total, item) })
		}},
		"math.prod": {"items", func(s *scope, a []*value) *value {
			return s.accumulate(a[0], integer(1), func(total, item *value) *value { return s.binary(eval.Mul, total, item) })
		}},
		"math.gcd": {"*items", func(s *scope, a []*value) *value {
			return s.accumulate(a[0], integer(0), func(total, item *value) *value { return s.commonDivisor(total, s.index(item)) })
		}},
		"functools.reduce": {"function items initial=", func(s *scope, a []*value) *value {
			total := s.accumulate(a[1], or(a[2], unset), func(total, item *value) *value { return s.with(1).apply(a[0], total, item) })
			return s.orEmpty(total, nil, func(v *value) *value { return v })
		}},
		"sorted": {"items key= reverse=", func(s *scope, a []*value) *value {
			return s.rope(listFlavour, s.sorted(a[0], given(a[1]), s.flag(a[2])))
		}},
		"next": {"items default=", func(s *scope, a []*value) *value {
			if a[0].kind != streamKind {
				s.giveUp()
			}
			return s.choose(func(give func(*value)) {
				if s.each(a[0], give); a[1] == nil {
					s.giveUp()
				}
				give(a[1])
			})
		}},
		"grundy.Move": {"to label= points= again=", func(s *scope, a []*value) *value {
			return &value{kind: moveKind, items: []*value{a[0], s.index(or(a[2], integer(0))), s.boolean(s.truthOf(or(a[3], none)))}}
		}},
		"grundy.Sum": {"*parts", func(_ *scope, a []*value) *value { return &value{kind: sumKind, items: a} }},
	} {
		builtins[name] = b
	}
}
