package native

import (
	"context"
	"errors"
	"runtime"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sys/cpu"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// wasmCode is a program that wazero has compiled.
type wasmCode struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

func compileWasm(program *ir.Program) (code, error) {
	hasCompiler := runtime.GOARCH == "arm64" || runtime.GOARCH == "amd64" && cpu.X86.HasSSE41
	if !hasCompiler {
		return nil, errors.New("machine code is made only for amd64 and arm64")
	}
	ctx := context.Background()
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false)
	c := &wasmCode{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	compiled, err := c.runtime.CompileModule(ctx, encode(program))
	if err != nil {
		c.close()
		return nil, err
	}
	c.compiled = compiled
	return c, nil
}

func (c *wasmCode) close() { c.runtime.Close(context.Background()) }

func (c *wasmCode) newRunner() (runner, error) {
	anonymous := wazero.NewModuleConfig().WithName("") // so that there can be many
	module, err := c.runtime.InstantiateModule(context.Background(), c.compiled, anonymous)
	if err != nil {
		return nil, err
	}
	return &wasmRunner{module, module.ExportedFunction(functionName)}, nil
}

type wasmRunner struct {
	module api.Module
	expand api.Function
}

func (r *wasmRunner) run() (trapped bool) {
	return r.expand.CallWithStack(context.Background(), nil) != nil
}

func (r *wasmRunner) close() { r.module.Close(context.Background()) }

func (r *wasmRunner) grow(pages int) []int64 {
	memory := r.module.Memory()
	present := int(memory.Size() / ir.WordBytes / pageWords)
	if _, grown := memory.Grow(uint32(pages - present)); !grown {
		return nil
	}
	// Read gives the memory itself, which stays where it is until it next grows. WebAssembly is little-endian, as are
	// the processors that compileWasm accepts, so Go can read its words in place.
	bytes, _ := memory.Read(0, memory.Size())
	return unsafe.Slice((*int64)(unsafe.Pointer(&bytes[0])), len(bytes)/ir.WordBytes)
}
