package symbolic

import "github.com/grundy-dev/grundy/internal/proof/arith"

// An assert in start, or the scope's own condition, takes inputs out of the scope, and nothing is then checked of them.
// But where a fault holds, the machine's values mean nothing, and Python may well have no error and accept the inputs.
// So inputs at which a fault may bear on the test stay in the scope, where that fault stops the proof.

// exclusion is one run of an assert in start.
type exclusion struct {
	fails        *arith.Cond
	faultsBefore int  // the count of the machine's faults when its test had been worked out
	isInLoop     bool // a fault further down the body may then lie in an earlier turn
}

// outOfScope says where an assert in start is sure to fail. It is called when start has ended.
func (m *machine) outOfScope() *arith.Cond {
	var all []*arith.Cond
	for _, e := range m.excluded {
		faults := m.faults
		switch {
		case m.reading != nil: // its faults are checked outside the scope too
			faults = nil
		case !e.isInLoop:
			faults = faults[:e.faultsBefore]
		}
		all = append(all, arith.And(e.fails, arith.Not(arith.Or(faults...))))
	}
	return arith.Or(all...)
}
