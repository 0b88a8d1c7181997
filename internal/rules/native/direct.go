//go:build amd64 && unix && !purego

package native

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/cpu"
	"golang.org/x/sys/unix"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
	"github.com/grundy-dev/grundy/internal/rules/native/amd64"
)

// canRunDirect reports whether the processor has what the code of package amd64 needs.
func canRunDirect() bool {
	return cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasSSE41 && hasLZCNT()
}

// directCode is the code of package amd64, in memory that can be run and not written.
type directCode struct {
	bytes      []byte
	stackWords int
}

func compileDirect(program *ssa.Program) (code, error) {
	compiled := amd64.Compile(program)
	bytes, err := unix.Mmap(-1, 0, len(compiled.Bytes), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	c := &directCode{bytes: bytes, stackWords: compiled.StackWords}
	runtime.AddCleanup(c, func(bytes []byte) { unix.Munmap(bytes) }, bytes)
	copy(bytes, compiled.Bytes)
	return c, unix.Mprotect(bytes, unix.PROT_READ|unix.PROT_EXEC)
}

// close leaves the code to the garbage collector, so that it cannot be unmapped while a goroutine is in it.
func (*directCode) close() {}

func (c *directCode) newRunner() (runner, error) {
	return &directRunner{code: c, stack: make([]int64, c.stackWords)}, nil
}

// directRunner has its memory and its stack on Go's heap, where they never move and are not scanned for pointers.
type directRunner struct {
	code   *directCode
	stack  []int64
	memory []int64 // the amd64.Context is just before this, in the same allocation
}

func (r *directRunner) grow(pages int) []int64 {
	const contextWords = 8 // a whole line of the cache, so that the memory starts one
	all := make([]int64, contextWords+pages*pageWords)
	copy(all[contextWords:], r.memory)
	r.memory = all[contextWords:]
	context := (*amd64.Context)(unsafe.Pointer(&all[contextWords-unsafe.Sizeof(amd64.Context{})/ir.WordBytes]))
	context.Limit = int64(ir.WordBytes*len(r.memory) - amd64.Slack)
	context.StackBottom = uintptr(unsafe.Pointer(&r.stack[0]))
	return r.memory
}

func (r *directRunner) run() (trapped bool) {
	trapped = enter(&r.code.bytes[0], &r.memory[0], r.stack)
	runtime.KeepAlive(r.code)
	return trapped
}

func (r *directRunner) close() { *r = directRunner{} }

// enter calls machine code, which at once moves to the stack that it is given.
//
// A signal may come while that runs. Go's handler has a stack of its own, and finds the goroutine through the thread's
// storage and not through r14. It neither preempts nor unwinds code that it does not know: the profiler counts it as
// external, and the garbage collector waits for it to return, which its fuel makes it do soon.
//
//go:noescape
func enter(code *byte, memory *int64, stack []int64) (trapped bool)
