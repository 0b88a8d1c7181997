package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// onDemand is code that is left out of the program unless some other code reads one of its results. It must have no
// other effect, though it may give up.
type onDemand struct {
	results []ir.Operand
	// places are blocks of the program. Each stays empty until it is given the code at the same index in held.
	places, held []*ir.Code
	isNeeded     bool
}

// newOnDemand starts such code, whose results will be in some registers.
func (l *lowering) newOnDemand(results ...ir.Operand) *onDemand {
	d := &onDemand{results: results}
	l.undemanded = append(l.undemanded, d)
	return d
}

// addOnDemand lowers a part of such code here. That may read the results itself.
func (l *lowering) addOnDemand(d *onDemand, body func()) {
	if d.isNeeded {
		body()
		return
	}
	place, held := new(ir.Code), new(ir.Code)
	l.emit(ir.Instr{Op: ir.Block, Body: place})
	d.places = append(d.places, place)
	d.held = append(d.held, held)

	results := d.results
	d.results = nil
	reached := l.within(held, body)
	d.results = results
	if !reached { // it always gives up, and what follows cannot be lowered
		l.giveUp()
	}
}

// noteDemands puts in the program any code whose results an instruction reads. Where a routine has a register of the
// same number, the code is put in needlessly, which does no harm.
func (l *lowering) noteDemands(in *ir.Instr) {
	read := []ir.Operand{in.A, in.B, in.Test.A, in.Test.B}
	if in.Call != nil {
		read = append(read, in.Call.Args...)
	}
	l.undemanded = slices.DeleteFunc(l.undemanded, func(d *onDemand) bool {
		d.isNeeded = slices.ContainsFunc(read, func(word ir.Operand) bool { return slices.Contains(d.results, word) })
		if d.isNeeded {
			for i, place := range d.places {
				place.Instrs = d.held[i].Instrs
			}
		}
		return d.isNeeded
	})
}
