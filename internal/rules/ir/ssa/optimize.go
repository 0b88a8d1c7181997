// Package ssa holds programs of package ir as graphs in static single assignment form, and optimises them.
//
// Build makes the graphs, and Program.Optimize improves them. Package amd64 compiles them as they are. For the other
// back end, and for the interpreter, Program.Structured makes nested code of them again.
//
// An optimised program does what the first did, if that keeps the rules given at ir.Program and does not trap.
//
//	the graph      graph.go, build.go, variables.go, structure.go
//	its analysis   flow.go (dominators and loops), frequency.go, tidy.go
//	simplifying    simplify.go, algebra.go, divide.go, conditions.go, bounds.go, facts.go, memory.go, parts.go
//	copying code   copies.go, thread.go, unroll.go
//	moving code    hoist.go, selects.go
//
// Package native tests all of this on random code.
package ssa

// Optimize improves each function.
func (p *Program) Optimize() {
	p.Main.optimize()
	for _, f := range p.Functions {
		f.optimize()
	}
}

func (f *Func) optimize() {
	const mostRounds = 3
	f.simplify(false)
	for round := 1; round <= mostRounds; round++ {
		threaded := f.threadJumps()
		unrolled := f.unrollLoops()
		if !threaded && !unrolled {
			break
		}
		if unrolled && round < mostRounds { // which may show how many turns more loops have
			f.simplify(false)
		}
	}
	f.simplify(true) // which knows the bounds of the loops' counters from the earlier passes
	f.hoist()
	f.makeSelects()
}
