// Package native runs the programs of package ir as machine code. It writes them as WebAssembly, which wazero compiles.
//
// Compile makes a Module of a program, once. Each goroutine then takes an Instance of it, which has a memory of its
// own, and calls Instance.Expand.
//
//   - module.go compiles.
//   - instance.go lays out an instance's memory, calls the code, and makes the memory larger when it must.
//   - wasm_module.go and wasm.go write the WebAssembly, with the opcodes of opcodes.go.
//   - bits.go writes the counts of bits, for which some processors have no instruction.
package native

import (
	"context"
	"errors"
	"runtime"

	"github.com/tetratelabs/wazero"
	"golang.org/x/sys/cpu"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Module is a compiled program. It is safe for concurrent use.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	data     []int64
}

// Compile makes machine code. It fails on a processor that wazero has no compiler for.
func Compile(program *ir.Program) (*Module, error) {
	hasCompiler := runtime.GOARCH == "arm64" || runtime.GOARCH == "amd64" && cpu.X86.HasSSE41
	if !hasCompiler {
		return nil, errors.New("machine code is made only for amd64 and arm64")
	}
	ctx := context.Background()
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false)
	m := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, config), data: program.Data}
	compiled, err := m.runtime.CompileModule(ctx, encode(program))
	if err != nil {
		m.Close()
		return nil, err
	}
	m.compiled = compiled
	return m, nil
}

// Close releases the code, and every instance.
func (m *Module) Close() { m.runtime.Close(context.Background()) }
