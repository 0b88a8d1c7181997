// Package native runs the programs of package ir as machine code.
//
// Compile makes a Module of a program, once. Each goroutine then takes an Instance of it, which has a memory of its
// own, and calls Instance.Expand.
//
// Package ssa optimises the program, and then one of two back ends compiles it. The direct one is package amd64.
// Where that cannot be used, the program is written as WebAssembly, which wazero compiles. That takes much longer, and
// gives slower code.
//
//   - module.go chooses the back end.
//   - instance.go lays out an instance's memory, calls the code, and makes the memory larger when it must.
//   - direct.go and direct_amd64.s run the code of package amd64.
//   - wazero.go runs WebAssembly. wasm_module.go and wasm.go write it, with the opcodes of opcodes.go, and bits.go
//     writes the operations that some processors lack.
package native

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// Module is a compiled program. It is safe for concurrent use.
type Module struct {
	code code
	data []int64
}

// code is what a back end makes of a program.
type code interface {
	newRunner() (runner, error)
	close()
}

// runner runs code on a memory of its own.
type runner interface {
	// grow makes the memory so many pages long, and keeps its contents. It gives the memory, or nil if it cannot.
	grow(pages int) []int64
	run() (trapped bool)
	close()
}

// Compile makes machine code. It fails on a processor that neither back end knows.
func Compile(program *ir.Program) (*Module, error) {
	if canRunDirect() {
		// This fails where the system will not make memory executable. wazero may yet have a way.
		if compiled, err := compileDirect(optimized(program)); err == nil {
			return &Module{code: compiled, data: program.Data}, nil
		}
	}
	compiled, err := compileWasm(optimized(program).Structured())
	if err != nil {
		return nil, err
	}
	return &Module{code: compiled, data: program.Data}, nil
}

func optimized(program *ir.Program) *ssa.Program {
	graphs := ssa.Build(program)
	graphs.Optimize()
	return graphs
}

// Close releases the code, and every instance.
func (m *Module) Close() { m.code.close() }
