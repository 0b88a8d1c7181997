// Package native runs the typed form of rules as machine code. It writes
// WebAssembly (wasm.go), which wazero compiles.
package native

import (
	"context"
	"errors"
	"runtime"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sys/cpu"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Module is a compiled program. It is safe for concurrent use.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	data     []int64
}

// Compile makes machine code. It fails on a processor that wazero has no compiler for.
func Compile(program *lower.Program) (*Module, error) {
	if runtime.GOARCH != "arm64" && (runtime.GOARCH != "amd64" || !cpu.X86.HasSSE41) {
		return nil, errors.New("machine code is made only for amd64 and arm64")
	}
	ctx := context.Background()
	m := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false)), data: program.Data}
	var err error
	if m.compiled, err = m.runtime.CompileModule(ctx, encode(program)); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close releases the code, and every instance.
func (m *Module) Close() { m.runtime.Close(context.Background()) }

// Instance runs a module, for one goroutine. Its memory is, in order: the
// header, the data, the nodes, the input, the scratch space and the output.
type Instance struct {
	module api.Module
	expand api.Function
	words  []int64 // its memory
	nodes  int     // where each part starts, in words
	input  int
	heap   int
	output int
	most   int
}

const (
	pageWords = 1 << 13
	// mostBatch is the most positions in a call.
	mostBatch = 256
	nodeWords = int(unsafe.Sizeof(game.Node{}) / 8)
)

// NewInstance returns an instance that will take no more than some bytes, or 1 GiB.
func (m *Module) NewInstance(memory int64) (*Instance, error) {
	module, err := m.runtime.InstantiateModule(context.Background(), m.compiled, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, err
	}
	in := &Instance{module: module, expand: module.ExportedFunction("expand"), nodes: lower.DataAt/8 + len(m.data)}
	in.most = in.nodes + int(min(max(memory, 1<<20), 1<<30)/8)
	if !in.arrange(2048, 4096, 2*pageWords) {
		in.Close()
		return nil, errors.New("the constant tables are too large")
	}
	copy(in.words[lower.DataAt/8:], m.data)
	return in, nil
}

// Close releases the instance's memory.
func (in *Instance) Close() { in.module.Close(context.Background()) }

// arrange gives the input, the scratch space and the output so many words at least.
func (in *Instance) arrange(input, heap, output int) bool {
	start := in.nodes + mostBatch*nodeWords
	total, memory := start+input+heap+output, in.module.Memory()
	if total > in.most {
		return false
	}
	if more := (total+pageWords-1)/pageWords - int(memory.Size()/8/pageWords); more > 0 {
		// To grow is to copy, so there must be room for all of the new memory beside the old.
		if in.words != nil && !machine.ProcessHasRoom(8*int64(total+total/4)) {
			in.most = len(in.words)
			return false
		}
		if _, grown := memory.Grow(uint32(more)); !grown {
			return false
		}
	}
	bytes, _ := memory.Read(0, memory.Size())
	in.words = unsafe.Slice((*int64)(unsafe.Pointer(&bytes[0])), len(bytes)/8)
	in.input, in.heap, in.output = start, start+input, start+input+heap
	for at, word := range map[int]int{lower.NodesAt: in.nodes, lower.InputAt: in.input, lower.HeapAt: in.heap, lower.HeapEndAt: in.output, lower.OutputAt: in.output} {
		in.words[at/8] = 8 * int64(word)
	}
	return true
}

// wordsPerEvaluated is about how many words of moves are made and used in the time that the evaluator takes for one move.
const wordsPerEvaluated = 16

// Expand is game.Expander's, but reports false if the first position must be left to the
// evaluator. So it does where that would be quicker to give just enough moves.
func (in *Instance) Expand(positions []game.Position, out *game.Expansion) bool {
	for {
		count, at := 0, in.input
		for _, p := range positions[:min(len(positions), mostBatch)] {
			if at+1+len(p) > in.heap {
				break
			}
			in.words[at] = int64(len(p))
			count, at = count+1, at+1+copy(in.words[at+1:], p)
		}
		input, heap, output := in.heap-in.input, in.output-in.heap, len(in.words)-in.output
		if count == 0 {
			input = 2 * (len(positions[0]) + 1)
		} else {
			in.words[lower.CountAt/8] = int64(count)
			trapped := in.expand.CallWithStack(context.Background(), nil) != nil
			if done := count - int(in.words[lower.CountAt/8]); done > 0 {
				out.Nodes = unsafe.Slice((*game.Node)(unsafe.Pointer(&in.words[in.nodes])), done)
				out.Words, out.Big = in.words[in.output:in.output+int(out.Nodes[done-1].End)], nil
				return true
			} else if trapped { // it ran off the end of the output
				if out.Enough > 0 && output/wordsPerEvaluated > out.Enough {
					return false
				}
				output *= 4
			} else if in.words[lower.StatusAt/8] == lower.NeedsRoom {
				heap *= 4
			} else {
				return false
			}
		}
		if !in.arrange(input, heap, output) {
			return false
		}
	}
}
