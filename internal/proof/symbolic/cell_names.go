package symbolic

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// CellNames writes each cell as a Python expression over the parameters of moves.
func (s *Start) CellNames() []string {
	_, parameters := s.file.Entry(true)
	if s.file.Functions().Single || s.layout.kind == heapsLayout {
		return s.layout.cellNames(parameters[0].Name)
	}
	var names []string
	last := len(parameters) - 1
	for i, item := range s.layout.items {
		name := parameters[min(i, last)].Name
		if i >= last && parameters[last].Kind == eval.VarPositional {
			name = fmt.Sprintf("%s[%d]", name, i-last)
		}
		names = append(names, item.cellNames(name)...)
	}
	return names
}

func (l layout) cellNames(whole string) []string {
	if l.kind == optionalLayout {
		return []string{fmt.Sprintf("(%d if %s is None else %[2]s)", NoneCell, whole)}
	}
	if l.kind != tupleLayout {
		return []string{whole}
	}
	var names []string
	for i, item := range l.items {
		names = append(names, item.cellNames(fmt.Sprintf("%s[%d]", whole, i))...)
	}
	return names
}
