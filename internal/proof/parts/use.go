package parts

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file serves those who show a sum, or a move in it. No value rests on it.

// Replace gives a position that Split takes, with some items in place of the one at an index.
// They stand about where the rules' own moves would put them.
func (s *Sum) Replace(position eval.Value, index int, left rules.State) eval.Value {
	fields := s.fieldsOf(position)
	for _, field := range s.Lists {
		var added []eval.Value
		for _, part := range left {
			added = append(added, part.Args.Items()[field])
		}
		others := slices.Delete(slices.Clone(fields[field].Items()), index, index+1)
		at := index
		switch s.Order {
		case AtEnd:
			at = len(others)
		case AtFront:
			at = 0
		}
		items := slices.Insert(others, at, added...)
		if s.Order == Rising || s.Order == Falling {
			slices.SortFunc(items, shape.Compare)
		}
		if s.Order == Falling {
			slices.Reverse(items)
		}
		fields[field] = eval.Tuple(items...)
	}
	last := s.Fields - 1
	switch {
	case s.isVariadic:
		fields = append(fields[:last], fields[last].Items()...)
	case s.Packed:
		fields = []eval.Value{eval.Tuple(fields...)}
	}
	return eval.Tuple(fields...)
}

// Names gives those of the parameters of moves that hold the lists.
func (s *Sum) Names() (names []string) {
	_, parameters := s.file.Entry(true)
	for _, field := range s.Lists {
		if s.Packed {
			names = append(names, fmt.Sprintf("%s[%d]", parameters[0].Name, field))
		} else {
			names = append(names, parameters[field].Name)
		}
	}
	return names
}
