package lower

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file fills in constant templates, for the operator % and the method format.

var (
	percentField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^%%|^%([-0]?)(\d{0,4})([disrxoc])`)
	})
	bracedField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\{\{|^\}\}|^\{(\d{0,2}|[A-Za-z_]\w*)(?:!([rs]))?(?::([^{}]*))?\}`)
	})
)

// fillTemplate gives a template with what fill makes of each field. A field starts with one of some marks, and is
// given as the groups of a pattern. A doubled mark stands for itself.
func (s *scope) fillTemplate(template *value, marks string, field *regexp.Regexp, fill func([]string) *value) *value {
	constant, known := template.asConstant()
	if !known {
		s.refuse("a format is not a constant")
	}
	var parts []*value
	rest := constant.Str()
	for at := strings.IndexAny(rest, marks); at >= 0; at = strings.IndexAny(rest, marks) {
		groups := field.FindStringSubmatch(rest[at:])
		if groups == nil {
			s.refuse("the format %q is used", constant.Str())
		}
		whole := groups[0]
		parts = append(parts, lift(eval.Str(rest[:at])))
		if whole[0] == whole[1] {
			parts = append(parts, lift(eval.Str(whole[1:])))
		} else {
			parts = append(parts, s.materialize(fill(groups[1:])))
		}
		rest = rest[at+len(whole):]
	}
	return s.joined(append(parts, lift(eval.Str(rest))))
}

// percentFormat is Python's template % operands.
func (s *scope) percentFormat(template, operands *value) *value {
	operands = s.open(s.materialize(operands))
	if operands.kind == maybeKind && !operands.inner().isNumber() {
		operands = s.notNone(operands) // it may be a tuple
	}
	if operands.flavour != tupleFlavour {
		operands = tuple(operands)
	}
	used := int64(0)
	text := s.fillTemplate(template, "%", percentField(), func(groups []string) *value {
		operand := s.getItem(operands, integer(used))
		used++
		return s.percentOperand(operand, groups[0], groups[1], groups[2][0])
	})
	s.giveUpIf(relate(ir.NotEqual, s.length(operands), integer(used)))
	return text
}

// percentOperand writes one field, such as %-3d.
func (s *scope) percentOperand(v *value, flag, width string, form byte) *value {
	if strings.HasPrefix(width, "0") {
		s.refuse("a format has two flags")
	}
	spec := formatSpec{fill: ' ', align: '>'}
	spec.width, _ = strconv.ParseInt(width, 10, 64) // which gives 0 for no digits
	isNumber := strings.IndexByte("dixo", form) >= 0
	switch {
	case flag == "-":
		spec.align = '<'
	case flag == "0" && isNumber:
		spec.fill, spec.align = '0', '='
	}
	switch {
	case form == 'd' || form == 'i':
		v = s.rounded(ir.Copy, v)
	case isNumber:
		v = s.asInt(v)
		spec.form = form
	case form == 'c' && v.kind == intKind:
		v = s.chr(v)
	case form == 'c':
		v = character(s.ord(v))
	default:
		v = s.converted(v, form)
	}
	return s.formatBy(v, spec)
}

// formatMethod is the method format of a string.
func (s *scope) formatMethod(template *value, args arguments) *value {
	operands, rest := s.spread(args, anyCount)
	all := s.materialize(tuple(operands...))
	if rest != nil {
		all = s.materialize(s.rope(tupleFlavour, all, rest))
	}
	counted := 0
	isNumbered := false
	return s.fillTemplate(template, "{}", bracedField(), func(groups []string) *value {
		name, conversion, spec := groups[0], firstByte(groups[1]), lift(eval.Str(groups[2]))
		if keyword := slices.Index(args.names, name); keyword >= 0 {
			return s.format(s.converted(args.keywords[keyword], conversion), spec)
		}
		index, err := strconv.Atoi(name)
		switch {
		case name == "":
			index = counted
			counted++
		case err != nil:
			s.giveUp()
		default:
			isNumbered = true
		}
		if isNumbered && counted > 0 { // Python takes one way of numbering or the other
			s.giveUp()
		}
		return s.format(s.converted(s.getItem(all, integer(int64(index))), conversion), spec)
	})
}
