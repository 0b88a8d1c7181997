package parts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// The rules of one item are the file's own text, with a few functions after it. A position of theirs has the same
// fields, but an item in place of each list. For moves(k, heaps) they come to:
//
//	def _item_moves(_f0, _f1):
//	    for _to in moves(_f0, (_f1,)) or ():
//	        yield _item_Sum(*[(_f0, _item) for _item in _to[1]])

// prefix begins the names of those functions.
const prefix = "_item_"

// ItemRules loads the rules of one item. Their start takes what the file's does, or else the arguments of its moves.
// With at, it always takes those.
func (s *Sum) ItemRules(ctx context.Context, options rules.Options, at bool) (*rules.File, error) {
	file, err := rules.Load(ctx, s.file.Name, []byte(s.itemSource(at)), ItemOptions(options))
	if err != nil {
		return nil, err
	}
	file.NoteStartedForm(s.itemForm())
	return file, nil
}

// itemForm says where an item and the fixed fields had lists when start gave them. It is nil if it has given none.
// Without it, a test such as "steps == [1, 2]" could hold in the file and fail in the rules of one item.
func (s *Sum) itemForm() *shape.Form {
	whole := s.file.StartedForm()
	if whole != nil && s.Packed {
		whole = whole.Item(0, 1)
	}
	if whole == nil {
		return nil
	}
	const anyCount = -1 // which asks for the form of all the items together
	fields := make([]*shape.Form, s.Fields)
	for field := range fields {
		if s.isVariadic {
			fields[field] = whole.Item(field, anyCount)
			continue
		}
		fields[field] = whole.Item(field, s.Fields)
		if s.isList(field) && fields[field] != nil {
			fields[field] = fields[field].Item(0, anyCount)
		}
	}
	return shape.TupleForm(fields...)
}

// ItemOptions gives those with which the rules of one item are loaded, from those of the file.
func ItemOptions(options rules.Options) rules.Options {
	options.Prefix, options.Print = prefix, nil
	return options
}

func (s *Sum) itemSource(at bool) string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	text.WriteString(s.edited(s.file.Syntax().Text))
	line("\nfrom grundy import Sum as _item_Sum")
	for _, name := range s.moveNames {
		line("def %s(to, label=None):\n    return to", name)
	}
	for i, test := range s.moversPass {
		line("def _item_may_move_%d(_item):\n    %s = _item\n    return %s", i, test.target, test.test)
	}
	s.writeMoves(line)

	line("def _item_start(*_args):")
	switch name, _ := s.file.Entry(at); {
	case name == "start":
		line("    _to = start(*_args)")
	case s.file.Functions().Single:
		line("    _to = _args[0]")
	default:
		line("    _to = _args")
	}
	line("    return %s", s.sumOfItems(s.canonical(line, "    ")))
	return text.String()
}

type lineWriter func(format string, args ...any)

func (s *Sum) writeMoves(line lineWriter) {
	var names, arguments []string
	for field := range s.Fields {
		name := fmt.Sprint("_f", field)
		names = append(names, name)
		switch {
		case !s.isList(field) || s.isVariadic:
			arguments = append(arguments, name)
		case s.WantsLists:
			arguments = append(arguments, "["+name+"]")
		default:
			arguments = append(arguments, "("+name+",)")
		}
	}
	given := strings.Join(arguments, ", ")
	if s.Packed {
		given = "(" + given + ",)"
	}
	line("def _item_moves(%s):", strings.Join(names, ", "))
	for _, field := range s.intFields {
		line("    _f%d >> 0  # an error unless it is an int", field)
	}
	if s.itemsAreNatural {
		line("    assert _f%d >= 0, 'the rules add up the items, and one is negative'", s.Lists[0])
	}
	line("    for _to in moves(%s) or ():", given)
	for i := range s.moversPass {
		line("        assert _item_may_move_%d(_f%d), 'an item that is spent has a move'", i, s.Lists[0])
	}
	line("        yield %s", s.sumOfItems(s.canonical(line, "        ")))
}

// canonical writes the line that gives the position _to its canonical form, if any, and gives the name of that.
func (s *Sum) canonical(line lineWriter, indent string) string {
	functions := s.file.Functions()
	if functions.Canonical.IsAbsent() {
		return "_to"
	}
	if functions.Single {
		line("%s_rep = canonical(_to)", indent)
	} else {
		line("%s_rep = canonical(*_to)", indent)
	}
	return "_rep"
}

// sumOfItems writes the Sum of the items of the position that a variable holds.
func (s *Sum) sumOfItems(position string) string {
	var fields, items, lists []string
	for field := range s.Fields {
		whole := fmt.Sprintf("%s[%d]", position, field)
		if !s.isList(field) {
			fields = append(fields, whole)
			continue
		}
		switch {
		case s.Fields == 1 && !s.Packed:
			return fmt.Sprintf("_item_Sum(*%s)", position)
		case s.isVariadic:
			whole = fmt.Sprintf("%s[%d:]", position, field)
		}
		item := fmt.Sprint("_i", field)
		fields, items, lists = append(fields, item), append(items, item), append(lists, whole)
	}
	part, source := "("+strings.Join(fields, ", ")+")", lists[0]
	if len(lists) > 1 {
		source = "zip(" + strings.Join(lists, ", ") + ")"
	}
	return fmt.Sprintf("_item_Sum(*[%s for %s in %s])", part, strings.Join(items, ", "), source)
}

// fieldsOf gives those of a position, which is a tuple of the arguments of moves. It gives nil if it has others.
func (s *Sum) fieldsOf(position eval.Value) []eval.Value {
	fields := position.Items()
	last := s.Fields - 1
	switch {
	case s.isVariadic && len(fields) >= last:
		fields = append(slices.Clone(fields[:last]), eval.Tuple(fields[last:]...))
	case s.Packed && fields[0].Kind() == eval.KindTuple:
		fields = fields[0].Items()
	}
	if len(fields) != s.Fields {
		return nil
	}
	for _, field := range s.Lists {
		if fields[field].Kind() != eval.KindTuple || len(fields[field].Items()) != len(fields[s.Lists[0]].Items()) {
			return nil
		}
	}
	return slices.Clone(fields)
}

// Split gives a position as the sum of its items, in the rules of one item.
// It reports false if the position does not have the fields of the claim.
func (s *Sum) Split(position eval.Value) (items rules.State, fits bool) {
	fields := s.fieldsOf(position)
	if fields == nil {
		return nil, false
	}
	for i := range fields[s.Lists[0]].Items() {
		own := slices.Clone(fields)
		for _, field := range s.Lists {
			own[field] = fields[field].Items()[i]
		}
		args := eval.Tuple(own...)
		items = append(items, rules.Part{Args: args, Rep: args})
	}
	return items, true
}

// Scope says in words which positions the theorem is about.
func (s *Sum) Scope() string {
	conditions := []string{"the position has any length"}
	for _, test := range s.moversPass {
		const mayMove = "each %s that play reaches has no move unless %s"
		conditions = append(conditions, fmt.Sprintf(mayMove, test.target, test.test))
	}
	if len(s.intFields) > 0 || s.itemsAreNatural {
		conditions = append(conditions, "the items are ints")
	}
	if s.itemsAreNatural {
		conditions = append(conditions, "none is negative")
	}
	return strings.Join(conditions, " and ")
}
