package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A string that depends on the position is just text{}. Its letters are not followed, and any look at them is refused,
// so they cannot bear on who wins. The code that makes the string is still run, for its effects and its errors, and the
// formatting itself must be shown to raise no error.

// isText reports whether a value is a string, known or not.
func isText(v value) bool { return is[text](v) || isKnownOfKind(v, eval.KindStr) }

func (m *machine) fString(n *syntax.JoinedStr) value {
	for _, part := range n.Values {
		if field, isField := part.(*syntax.FormattedValue); isField {
			m.fStringField(field)
		}
	}
	return text{}
}

// fStringField follows one {value!conversion:spec}. Only a spec can fail.
func (m *machine) fStringField(field *syntax.FormattedValue) {
	v := m.expr(field.Value)
	if field.FormatSpec == nil {
		return
	}
	if field.Conversion != 0 {
		v = text{}
	}
	spec, isConstant := effects.ConstantSpec(field.FormatSpec)
	if !isConstant {
		m.refuse("a format with a field within it")
	}
	m.formatted([]value{v}, func(t *eval.Thread, samples []eval.Value) { t.Format(samples[0], spec) })
}

// textOperation gives a + b or a % b, where a is a string.
func (m *machine) textOperation(op syntax.Operator, a, b value) value {
	if op == syntax.Add && isText(b) {
		return text{}
	}
	template, isKnown := a.(eval.Value)
	if op != syntax.Mod || !isKnown {
		m.refuse("this %v, on a string", op)
	}
	return m.formatted([]value{b}, func(t *eval.Thread, samples []eval.Value) {
		t.Binary(eval.Mod, template, samples[0])
	})
}

// formatMethod gives template.format(args).
func (m *machine) formatMethod(template eval.Value, args []value) value {
	return m.formatted(args, func(t *eval.Thread, samples []eval.Value) {
		t.Call(t.GetAttr(template, "format"), samples...)
	})
}

// join gives separator.join(items), whatever the separator is.
func (m *machine) join(items value) value {
	m.each(items, func(item value) {
		m.eachSide(item, func(side value) {
			if !isText(side) {
				m.refuse("a join of what may not be strings")
			}
		})
	})
	return text{}
}

// print changes nothing that the rules can see, and raises no error unless sep or end is not a string.
func (m *machine) print(named map[string]value) value {
	for keyword, v := range named {
		takesAnything := keyword == "file" || keyword == "flush"
		takesText := keyword == "sep" || keyword == "end"
		isAllowed := takesAnything || takesText && isText(v)
		if !isAllowed {
			m.refuseArguments()
		}
	}
	return eval.None
}

// formatted stands for the string that format makes of some operands. It tries format on samples of their types.
func (m *machine) formatted(operands []value, format func(t *eval.Thread, samples []eval.Value)) value {
	cannotFail := effects.CannotFail(m.module, func(t *eval.Thread, byType effects.Samples) {
		samples := make([]eval.Value, len(operands))
		for i, operand := range operands {
			samples[i] = m.sampleOf(operand, byType)
		}
		format(t, samples)
	})
	if !cannotFail {
		m.refuse("a format that may fail")
	}
	return text{}
}

// sampleOf gives a Python value of the type of v. It runs within the evaluator, so it raises where it knows none.
func (m *machine) sampleOf(v value, byType effects.Samples) eval.Value {
	switch v := v.(type) {
	case eval.Value:
		return v
	case text:
		return byType.Text
	case arith.Term, *arith.Cond, square, bitCount, heapIndex, heapCount:
		return byType.Int
	case either:
		if isText(v.then) && isText(v.otherwise) {
			return byType.Text
		}
	case *sequence:
		if v.class == eval.ListType && !v.isGenerator {
			return eval.List()
		}
		if v.class == eval.TupleType && m.isFixed(v) {
			var items []eval.Value
			for _, item := range v.items {
				items = append(items, m.sampleOf(item.value, byType))
			}
			return eval.Tuple(items...)
		}
	}
	panic(eval.Refuse("this value has no sample"))
}
