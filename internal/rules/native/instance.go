package native

import (
	"errors"
	"unsafe"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Instance runs a module, for one goroutine. The layout of its memory is drawn at ir.Program.
type Instance struct {
	runner runner

	words     []int64 // its memory
	mostWords int     // the size beyond which that may not grow

	// Where each part of the memory starts, as an index in words.
	nodes, input, heap, output int
}

// partSizes has the number of words in each part of the memory that can grow.
type partSizes struct{ input, heap, output int }

const (
	pageWords = 64 << 10 / ir.WordBytes // memory comes in the pages of WebAssembly
	nodeWords = ir.NodeBytes / ir.WordBytes
	dataIndex = ir.DataAt / ir.WordBytes

	// mostBatch is the most positions in a call.
	mostBatch = 256
	// An instance may take at least leastMemory and at most mostMemory bytes beside its data, whatever it is told.
	leastMemory = 1 << 20
	mostMemory  = 1 << 30
	// growth is the factor by which the scratch space or the output grows when it is too small.
	growth = 4
	// wordsPerEvaluated is about how many words of moves are made and used in the time that the evaluator takes for
	// one move.
	wordsPerEvaluated = 16
)

// NewInstance returns an instance that will take no more than some bytes, or 1 GiB.
func (m *Module) NewInstance(memory int64) (*Instance, error) {
	runner, err := m.code.newRunner()
	if err != nil {
		return nil, err
	}
	in := &Instance{runner: runner, nodes: dataIndex + len(m.data)}
	memory = min(max(memory, leastMemory), mostMemory)
	in.mostWords = in.nodes + int(memory/ir.WordBytes)
	if !in.layOut(partSizes{input: 2048, heap: 4096, output: 2 * pageWords}) {
		in.Close()
		return nil, errors.New("the constant tables are too large")
	}
	copy(in.words[dataIndex:], m.data)
	return in, nil
}

// Close releases the instance's memory.
func (in *Instance) Close() { in.runner.close() }

// Expand is game.Expander's, but reports false if the first position must be left to the evaluator. It also does so
// where out.Enough asks for only a few moves of very many, since the evaluator can stop early.
// The expansion points into the instance's memory, and lasts until the next call.
func (in *Instance) Expand(positions []game.Position, out *game.Expansion) bool {
	// Each turn that expands nothing makes larger the part of the memory that was too small.
	for {
		sizes := partSizes{input: in.heap - in.input, heap: in.output - in.heap, output: len(in.words) - in.output}
		count := in.writeInput(positions)
		done, trapped := in.call(count)
		switch {
		case done > 0:
			out.Nodes = unsafe.Slice((*game.Node)(unsafe.Pointer(&in.words[in.nodes])), done)
			out.Words = in.words[in.output : in.output+int(out.Nodes[done-1].End)]
			out.Big = nil
			return true
		case count == 0:
			sizes.input = 2 * (len(positions[0]) + 1)
		case trapped: // it ran off the end of the output
			if out.Enough > 0 && sizes.output/wordsPerEvaluated > out.Enough {
				return false
			}
			sizes.output *= growth
		case *in.header(ir.StatusAt) == ir.NeedsRoom:
			sizes.heap *= growth
		default:
			return false
		}
		if !in.layOut(sizes) {
			return false
		}
	}
}

// header returns the word of the header at an address, such as ir.CountAt.
func (in *Instance) header(address int) *int64 { return &in.words[address/ir.WordBytes] }

// writeInput copies in as many of the first positions as fit, each behind its length, and returns their number.
func (in *Instance) writeInput(positions []game.Position) (count int) {
	at := in.input
	for _, p := range positions[:min(len(positions), mostBatch)] {
		end := at + 1 + len(p)
		if end > in.heap {
			break
		}
		in.words[at] = int64(len(p))
		if len(p) == 1 { // as most keys are, for which a call to copy would cost more than the rest of this loop
			in.words[at+1] = p[0]
		} else {
			copy(in.words[at+1:], p)
		}
		at = end
		count++
	}
	return count
}

// call runs the code on the first count positions of the input, and returns how many of them it expanded.
func (in *Instance) call(count int) (done int, trapped bool) {
	if count == 0 {
		return 0, false
	}
	*in.header(ir.CountAt) = int64(count)
	trapped = in.runner.run()
	left := int(*in.header(ir.CountAt))
	return count - left, trapped
}

// layOut gives each part of the memory its size, and the output whatever is left of the last page.
// It reports whether there was room.
func (in *Instance) layOut(sizes partSizes) bool {
	input := in.nodes + mostBatch*nodeWords
	heap := input + sizes.input
	output := heap + sizes.heap
	if !in.grow(output + sizes.output) {
		return false
	}
	in.input = input
	in.heap = heap
	in.output = output
	*in.header(ir.NodesAt) = ir.WordBytes * int64(in.nodes)
	*in.header(ir.InputAt) = ir.WordBytes * int64(input)
	*in.header(ir.HeapAt) = ir.WordBytes * int64(heap)
	*in.header(ir.HeapEndAt) = ir.WordBytes * int64(output)
	*in.header(ir.OutputAt) = ir.WordBytes * int64(output)
	return true
}

// grow makes the memory at least so many words long, and reports whether it could.
func (in *Instance) grow(words int) bool {
	if words > in.mostWords {
		return false
	}
	if words <= len(in.words) {
		return true
	}
	// To grow is to copy, so there must be room for all of the new memory beside the old.
	if in.words != nil && !machine.ProcessHasRoom(ir.WordBytes*int64(words+words/4)) {
		in.mostWords = len(in.words)
		return false
	}
	grown := in.runner.grow((words + pageWords - 1) / pageWords)
	if grown == nil {
		return false
	}
	in.words = grown
	return true
}
