package lower

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A solver has no use for a label, but making one may raise an error or change a list. So a label is run as any
// other expression is, less only the building of strings where that is shown to be harmless. Such a string is given
// as someText, and goes only into more of the same: nothing that could look at its letters ever gets it.

var someText = lift(eval.Str(""))

// moveLabel lowers an expression whose value is only a label, or a part of one.
func (s *scope) moveLabel(node syntax.Expr) *value {
	outer := s.current
	v := s.at(node).labelPart(node)
	s.current = outer
	if v.flavour == textFlavour {
		return someText
	}
	return v
}

func (s *scope) labelPart(node syntax.Expr) *value {
	switch n := node.(type) {
	case *syntax.JoinedStr:
		for _, part := range n.Values {
			s.moveLabel(part)
		}
		return someText
	case *syntax.FormattedValue:
		return s.labelField(n)
	case *syntax.IfExp:
		return s.choose(func(give func(*value)) {
			s.conditional(n.Test, func() { give(s.moveLabel(n.Body)) }, func() { give(s.moveLabel(n.OrElse)) })
		})
	case *syntax.BinOp:
		return s.labelOperation(n)
	case *syntax.Call:
		return s.labelCall(n)
	}
	return s.expr(node)
}

// labelField lowers one {value!conversion:spec} of an f-string.
func (s *scope) labelField(n *syntax.FormattedValue) *value {
	v := s.moveLabel(n.Value)
	if n.FormatSpec == nil {
		return someText // any value can be written
	}
	if n.Conversion != 0 {
		v = someText
	}
	spec, isConstant := effects.ConstantSpec(n.FormatSpec)
	if !isConstant {
		s.refuse("a label has a format with a field within it")
	}
	return s.formatted(func(t *eval.Thread, operands []eval.Value) { t.Format(operands[0], spec) }, v)
}

// labelOperation lowers template % operands, or a + b.
func (s *scope) labelOperation(n *syntax.BinOp) *value {
	template, isLiteral := eval.Literal(n.Left)
	if n.Op == syntax.Mod && isLiteral && template.Kind() == eval.KindStr {
		format := func(t *eval.Thread, operands []eval.Value) { t.Binary(eval.Mod, template, operands[0]) }
		return s.formatted(format, s.moveLabel(n.Right))
	}
	if n.Op == syntax.Add {
		return s.binary(eval.Add, s.moveLabel(n.Left), s.moveLabel(n.Right))
	}
	return s.expr(n)
}

func (s *scope) labelCall(n *syntax.Call) *value {
	if n.Keywords != nil || slices.ContainsFunc(n.Args, isStarred) {
		return s.expr(n)
	}
	switch callee := n.Func.(type) {
	case *syntax.Name:
		return s.labelOfFunction(s.expr(callee), n.Args)
	case *syntax.Attribute:
		text, isLiteral := eval.Literal(callee.Value)
		if !isLiteral || text.Kind() != eval.KindStr {
			break
		}
		if callee.Attr == "format" {
			return s.labelOfTemplate(text, n.Args)
		}
		if callee.Attr == "join" && len(n.Args) == 1 {
			return s.labelOfJoin(n.Args[0])
		}
	}
	return s.expr(n)
}

// labelOfFunction lowers a call. A function of the rules is inlined, and what it returns is a label in its turn.
func (s *scope) labelOfFunction(fn *value, nodes []syntax.Expr) *value {
	if isWriter(fn) && len(nodes) == 1 {
		s.moveLabel(nodes[0])
		return someText
	}
	if builtinNames()[fn.constant] == "round" && len(nodes) == 2 {
		return s.roundedInLabel(fn, nodes)
	}
	args := positional(s.exprs(nodes)...)
	d := s.definitionOf(s.notNone(fn))
	if d == nil || d.syntax.Yields || d.cached || s.isRoutine(d) {
		return s.call(fn, args)
	}
	inner := s.begin(d, args)
	inner.makesLabel = true
	return s.choose(inner.functionBody)
}

// isWriter reports whether a value is the builtin str or repr.
func isWriter(fn *value) bool {
	repr, _ := eval.LookupBuiltin("repr")
	return fn.kind == constantKind && (fn.constant == eval.StrType.Value() || fn.constant == repr)
}

// labelOfTemplate lowers template.format(...).
func (s *scope) labelOfTemplate(template eval.Value, nodes []syntax.Expr) *value {
	var operands []*value
	for _, node := range nodes {
		operands = append(operands, s.moveLabel(node))
	}
	format := func(t *eval.Thread, operands []eval.Value) { t.Call(t.GetAttr(template, "format"), operands...) }
	return s.formatted(format, operands...)
}

// labelOfJoin lowers separator.join(items).
func (s *scope) labelOfJoin(node syntax.Expr) *value {
	var items *value
	switch n := node.(type) {
	case *syntax.GeneratorExp:
		items = s.at(n).comprehension(n, n.Generators, &labelExpr{n.Elt})
	case *syntax.ListComp:
		items = s.at(n).comprehension(n, n.Generators, &labelExpr{n.Elt})
	default:
		items = s.expr(node)
	}
	s.each(items, func(item *value) { s.asText(item) })
	return someText
}

// labelExpr marks an expression that scope.expr is to lower as a label.
type labelExpr struct{ syntax.Expr }

// formatted stands for a string that format makes of some operands, if that cannot raise an error.
func (s *scope) formatted(format func(t *eval.Thread, operands []eval.Value), operands ...*value) *value {
	for i, operand := range operands {
		if operand.kind == ropeKind {
			operands[i] = s.inRegisters(operand) // so that the length of a short tuple is seen
		}
	}
	harmless := effects.CannotFail(s.Module, func(t *eval.Thread, samples effects.Samples) {
		format(t, s.samplesOf(operands, samples))
	})
	if !harmless {
		s.refuse("a label has a format that may fail")
	}
	return someText
}

func (s *scope) samplesOf(values []*value, samples effects.Samples) []eval.Value {
	standIns := make([]eval.Value, len(values))
	for i, v := range values {
		standIns[i] = s.sampleOf(v, samples)
	}
	return standIns
}

// sampleOf gives a Python value of the type of v. It runs within the evaluator, so it raises where it knows none.
func (s *scope) sampleOf(v *value, samples effects.Samples) eval.Value {
	if v == someText {
		return samples.Text
	}
	if v.kind == tupleKind && v.flavour == tupleFlavour {
		return eval.Tuple(s.samplesOf(v.items, samples)...)
	}
	if constant, known := v.asConstant(); known {
		return constant
	}
	switch {
	case v.isInteger() && samples.Int.Kind() == eval.KindBig:
		return eval.Int(math.MaxInt64) // no int of machine code is too large for a float
	case v.isInteger():
		return samples.Int
	case v.kind == floatKind:
		return samples.Float
	case v.flavour == textFlavour:
		return samples.Text
	case v.flavour == tupleFlavour:
		return samples.Tuple
	case v.flavour == listFlavour:
		return eval.List()
	}
	panic(eval.Refuse("%s has no sample", describe(v)))
}
