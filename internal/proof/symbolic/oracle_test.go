package symbolic

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// The helpers here hold the machine to the evaluator. Each case is the body of moves(x, y).

// prelude comes before each body, whose first line is thus line 7.
const prelude = `from itertools import *
from functools import *
from math import isqrt
from grundy import *
T = (3, 1, 4)
def moves(x, y):
`

func loadSource(t *testing.T, source string) *rules.File {
	t.Helper()
	file, err := rules.Load(t.Context(), "test.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// loadBody loads rules whose moves has some body. That may begin on a new line, and be indented by two tabs, as it is
// in a table. Each tab beyond those becomes a space.
func loadBody(t *testing.T, body string) *rules.File {
	t.Helper()
	source := prelude
	for line := range strings.Lines(strings.TrimPrefix(body, "\n")) {
		source += " " + strings.ReplaceAll(strings.TrimPrefix(line, "\t\t"), "\t", " ")
	}
	return loadSource(t, source)
}

var (
	natural     = Input{Ints: []Bound{{Low: 0}}}
	twoNaturals = Scope{Inputs: []Input{natural, natural}}
)

// follow runs start and then the other rules, on the unknowns of a scope.
func follow(t *testing.T, file *rules.File, scope Scope) (g *Game, err error) {
	err = automaton.Try(func() {
		start := Begin(t.Context(), file, scope)
		g = start.Game(t.Context(), start.Free)
	})
	return g, err
}

// Moves from (x, y) to (p, q) are compared for x, y < fromLimit, -offset <= p < pLimit and 0 <= q < qLimit.
const (
	fromLimit = 9
	offset    = 8
	pLimit    = 24
	qLimit    = 24
)

// reading is what the machine makes of the rules, as automata.
type reading struct {
	system automaton.System
	moves  *automaton.DFA // accepts (x, y, p + offset, q)
	fault  *automaton.DFA // accepts (x, y)
}

func readRules(t *testing.T, file *rules.File, system automaton.System) (reading, error) {
	g, err := follow(t, file, twoNaturals)
	if err != nil {
		return reading{}, err
	}
	r := reading{system: system}
	err = automaton.Try(func() {
		p := arith.Variable(2).Shift(-offset)
		q := arith.Variable(3)
		isMove := arith.False
		for _, move := range g.Moves {
			to := move.Parts[0].Cells
			leadsThere := arith.And(arith.Equal(to[0], p), arith.Equal(to[1], q))
			isMove = arith.Or(isMove, arith.Exists(arith.And(move.Holds, leadsThere), move.Loops...))
		}
		compiler := arith.NewCompiler(t.Context(), system)
		r.moves = compiler.Widen(compiler.Compile(isMove), automaton.Numbered(4))
		r.fault = compiler.Widen(compiler.Compile(g.Fault), automaton.Numbered(2))
	})
	return r, err
}

// check gives an error for the first small position at which the evaluator does something else.
func (r reading) check(t *testing.T, file *rules.File) error {
	for x := range int64(fromLimit) {
		for y := range int64(fromLimit) {
			if err := r.checkAt(t, file, x, y); err != nil {
				return fmt.Errorf("at %d, %d: %w", x, y, err)
			}
		}
	}
	return nil
}

func (r reading) checkAt(t *testing.T, file *rules.File, x, y int64) error {
	state, err := file.At(t.Context(), []eval.Value{eval.Int(x), eval.Int(y)})
	if err != nil {
		return err
	}
	moves, raised := file.Moves(t.Context(), state)
	isFault := r.fault.Accepts(r.system.Word(x, y))
	if isFault != (raised != nil) {
		return fmt.Errorf("the fault is %v, and the evaluator's error is %v", isFault, raised)
	}
	if isFault {
		return nil
	}
	isMove := map[[2]int64]bool{}
	for _, move := range moves {
		to := move.To[0].Args.Items()
		isMove[[2]int64{eval.ToInteger(to[0]).Int(), eval.ToInteger(to[1]).Int()}] = true
	}
	for p := int64(-offset); p < pLimit; p++ {
		for q := range int64(qLimit) {
			want := isMove[[2]int64{p, q}]
			if r.moves.Accepts(r.system.Word(x, y, p+offset, q)) != want {
				return fmt.Errorf("that %d, %d is a move should be %v", p, q, want)
			}
		}
	}
	return nil
}
