package prove

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

const (
	mostSystems = 12

	// Games on two heaps, such as the kin of Wythoff's, are tried in the recurrent systems up to this radix.
	mostRecurrentRadix = 4
)

// likelySystems lists the systems of digits in which to look for an automaton with so many tracks: binary, then the
// bases that the rules may divide or multiply by, and then the usual ones. Many tracks afford only few digits.
func (p *Prover) likelySystems(width int) []automaton.System {
	candidates := []automaton.System{automaton.Binary}
	if p.multipliesOrDivides() {
		for _, v := range p.constants() {
			candidates = appendBases(candidates, v)
		}
	}
	candidates = append(candidates, automaton.Fibonacci)
	if width == 2 {
		for radix := 2; radix <= mostRecurrentRadix; radix++ {
			candidates = append(candidates, automaton.System{Radix: radix, Recurrent: true})
		}
	}
	if width <= 2 {
		candidates = append(candidates, automaton.System{Radix: 3})
	}

	var systems []automaton.System
	for _, system := range candidates {
		if !slices.Contains(systems, system) && len(systems) < mostSystems {
			systems = append(systems, system)
		}
	}
	return systems
}

// multipliesOrDivides reports whether the rule file has a * or a //.
func (p *Prover) multipliesOrDivides() bool {
	found := false
	syntax.Inspect(p.file.Syntax().Module, func(node syntax.Node) bool {
		if op, isOp := node.(*syntax.BinOp); isOp && (op.Op == syntax.FloorDiv || op.Op == syntax.Mult) {
			found = true
		}
		return true
	})
	return found
}

// constants lists the literals of the rule file, and then the values of its settings.
func (p *Prover) constants() []eval.Value {
	var values []eval.Value
	syntax.Inspect(p.file.Syntax().Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant {
			v, _ := eval.Literal(constant)
			values = append(values, v)
		}
		return true
	})
	for _, name := range p.file.Parameters() {
		v, _ := p.file.Module().Global(name)
		values = append(values, v)
	}
	return values
}

// appendBases adds a system for each int in a value that can be a base. It passes over the powers of 2, since binary
// can read whatever they can.
func appendBases(systems []automaton.System, v eval.Value) []automaton.System {
	switch v.Kind() {
	case eval.KindInt:
		n := v.Int()
		isPowerOfTwo := n&(n-1) == 0
		if n > 2 && n <= automaton.MostRadix && !isPowerOfTwo {
			systems = append(systems, automaton.System{Radix: int(n)})
		}
	case eval.KindTuple, eval.KindList:
		for _, item := range v.Items() {
			systems = appendBases(systems, item)
		}
	}
	return systems
}
