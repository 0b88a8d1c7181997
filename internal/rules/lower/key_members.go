package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

func (l *lowering) unpackMembers(f *packing.Field, pieces []ir.Operand) *value {
	universe := f.Universe()
	var table []int64
	for i := range universe.Size() {
		table = universe.AppendMember(table, i)
	}
	item := l.flatType(f.Shape.Items[0])
	all := &value{kind: arrayKind, item: item, word: ir.Constant(l.dataTable(table))}
	array := l.allocate(frozenFlavour, item, integer(int64(universe.Size())))
	filled := l.copied(zero)
	for i, piece := range pieces {
		rest := l.copied(piece)
		l.plainLoop(func(exit *label) {
			l.jumpIf(isZero(rest), exit)
			index := l.op(ir.Add, l.takeLowestBit(rest), ir.Constant(int64(i*packing.WordBits)))
			l.pushItem(array, filled, l.rawItem(all, number(index, anyLength)))
		})
	}
	array.length = number(filled, bounds{0, int64(universe.Size())})
	return array
}

func (s *scope) packMembers(v *value, f *packing.Field) []ir.Operand {
	s.refuse("a set is packed")
	return nil
}
