package symbolic

import (
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A string that depends on the position is just text{}: its letters are not followed, and any look at them is refused.
// The code that makes it is still run, and the making itself must be shown to raise no error.

func isText(v value) bool {
	known, isKnown := v.(eval.Value)
	return v == text{} || isKnown && known.Kind() == eval.KindStr
}

func (m *machine) fString(n *syntax.JoinedStr) value {
	for _, part := range n.Values {
		field, isField := part.(*syntax.FormattedValue)
		if !isField {
			continue
		}
		v := m.expr(field.Value)
		if field.FormatSpec == nil {
			continue
		}
		if field.Conversion != 0 {
			v = text{}
		}
		spec, isConstant := effects.ConstantSpec(field.FormatSpec)
		if !isConstant {
			m.refuse("a format with a field within it")
		}
		m.formatted(func(t *eval.Thread, operands []eval.Value) { t.Format(operands[0], spec) }, v)
	}
	return text{}
}

// textOperation gives a + b or a % b, where a is a string and one of the two depends on the position.
func (m *machine) textOperation(op syntax.Operator, a, b value) value {
	if op == syntax.Add && isText(b) {
		return text{}
	}
	template, isKnown := a.(eval.Value)
	if op != syntax.Mod || !isKnown {
		m.refuse("this %v, on a string", op)
	}
	return m.formatted(func(t *eval.Thread, operands []eval.Value) { t.Binary(eval.Mod, template, operands[0]) }, b)
}

// joined gives separator.join(items).
func (m *machine) joined(items value) value {
	m.each(items, func(item value) {
		m.across(item, func(item value) value {
			if !isText(item) {
				m.refuse("a join of what may not be strings")
			}
			return nil
		})
	})
	return text{}
}

// print changes nothing that the rules can see, and raises no error unless sep or end is not a string.
func (m *machine) print(named map[string]value) value {
	for keyword, v := range named {
		if keyword != "file" && keyword != "flush" && (keyword != "sep" && keyword != "end" || !isText(v)) {
			m.refuse("a call with these arguments")
		}
	}
	return eval.None
}

// formatted stands for the string that format makes of some operands.
func (m *machine) formatted(format func(t *eval.Thread, operands []eval.Value), operands ...value) value {
	harmless := effects.CannotFail(m.module, func(t *eval.Thread, samples effects.Samples) {
		standIns := make([]eval.Value, len(operands))
		for i, operand := range operands {
			standIns[i] = m.sampleOf(operand, samples)
		}
		format(t, standIns)
	})
	if !harmless {
		m.refuse("a format that may fail")
	}
	return text{}
}

// sampleOf gives a Python value of the type of v. It runs within the evaluator, so it raises where it knows none.
func (m *machine) sampleOf(v value, samples effects.Samples) eval.Value {
	switch v := v.(type) {
	case eval.Value:
		return v
	case text:
		return samples.Text
	case square, tally, heapIndex, heapCount:
		return samples.Int
	case either:
		if isText(v.a) && isText(v.b) {
			return samples.Text
		}
	case *sequence:
		if v.class == eval.ListType && !v.lazy {
			return eval.List()
		}
		if v.class == eval.TupleType && m.isPlain(v) {
			var items []eval.Value
			for _, item := range v.items {
				items = append(items, m.sampleOf(item.value, samples))
			}
			return eval.Tuple(items...)
		}
	}
	if !isNumber(v) {
		panic(eval.Refuse("this value has no sample"))
	}
	return samples.Int
}
