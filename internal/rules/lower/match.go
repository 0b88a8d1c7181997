package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func (s *scope) matchStatement(n *syntax.Match) {
	s.eachAlternative(s.materialize(s.expr(n.Subject)), func(subject *value) { s.matchCases(n, subject) })
}

func (s *scope) matchCases(n *syntax.Match, subject *value) {
	s.block(func(end *label) {
		for _, c := range n.Cases {
			s.block(func(nextCase *label) {
				var captures []capture
				s.pattern(c.Pattern, subject, nextCase, &captures)
				for _, captured := range captures {
					s.bind(captured.name, captured.value)
				}
				if c.Guard != nil {
					s.branch(c.Guard, false, nextCase)
				}
				s.statements(c.Body)
				s.jump(end)
			})
		}
	})
}

// capture is a name in a pattern, which is bound only when the whole pattern has matched.
type capture struct {
	name  string
	value *value
}

// pattern jumps unless a value matches. It adds to captures, which is nil where there may be none.
func (s *scope) pattern(node syntax.Pattern, v *value, no *label, captures *[]capture) {
	s = s.at(node)
	switch n := node.(type) {
	case *syntax.MatchValue:
		s.jumpIf(s.equal(v, s.expr(n.Value)).Not(), no)
	case *syntax.MatchSingleton:
		singleton := s.expr(&syntax.Constant{Value: n.Value})
		s.jumpIf(s.identical(v, singleton).Not(), no)
	case *syntax.MatchAs:
		if n.Pattern != nil {
			s.pattern(n.Pattern, v, no, captures)
		}
		if n.Name != "" {
			s.capture(n.Name, v, captures)
		}
	case *syntax.MatchOr:
		s.choicePattern(n.Patterns, v, no)
	case *syntax.MatchClass:
		if isVariant(v) {
			s.refuse("a part of what is matched may be of several types")
		}
		s.classPattern(n, v, no, captures)
	case *syntax.MatchSequence:
		s.sequencePattern(n.Patterns, v, no, captures)
	default:
		s.refuse("this kind of pattern is used")
	}
}

func (s *scope) capture(name string, v *value, captures *[]capture) {
	if captures == nil {
		s.refuse("a name is captured within a choice of patterns")
	}
	*captures = append(*captures, capture{name, v})
}

func (s *scope) choicePattern(choices []syntax.Pattern, v *value, no *label) {
	s.block(func(yes *label) {
		for _, choice := range choices {
			s.block(func(next *label) {
				s.pattern(choice, v, next, nil)
				s.jump(yes)
			})
		}
		s.jump(no)
	})
}

func (s *scope) sequencePattern(items []syntax.Pattern, v *value, no *label, captures *[]capture) {
	if v.isNumber() || v.kind == noneKind || v.flavour == textFlavour {
		s.jump(no)
	}
	if v.flavour != tupleFlavour && v.flavour != listFlavour {
		s.refuse("%s is matched against a sequence", describe(v))
	}
	v = s.indexable(v)
	length := s.length(v)
	count := int64(len(items))
	hasStar := slices.ContainsFunc(items, func(item syntax.Pattern) bool {
		_, isStar := item.(*syntax.MatchStar)
		return isStar
	})
	if hasStar {
		s.jumpIf(relate(ir.Less, length, integer(count-1)), no)
	} else {
		s.jumpIf(relate(ir.NotEqual, length, integer(count)), no)
	}
	index := integer(0)
	for i, item := range items {
		star, isStar := item.(*syntax.MatchStar)
		if !isStar {
			s.pattern(item, s.rawItem(v, index), no, captures)
			index = s.plus(index, integer(1))
			continue
		}
		stop := s.minus(length, integer(count-1-int64(i)))
		if star.Name != "" {
			middle := s.getSlice(s.rope(tupleFlavour, v), index, stop, none)
			s.capture(star.Name, s.materialize(s.at(star).rope(listFlavour, middle)), captures)
		}
		index = stop
	}
}
