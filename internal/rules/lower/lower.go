package lower

import (
	"maps"
	"math"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Rules are the functions of a loaded rule file.
type Rules struct {
	Module                   *eval.Module
	Moves, Result, Canonical eval.Value // the last two may be absent
	// Right is absent unless the rules are partizan. Moves is then Left's, and the program gives both players' moves.
	Right  eval.Value
	Single bool // a position is the one argument of moves
	Traits game.Traits
	// Starts are the frozen arguments of some positions. They tell what the places of the kind Any hold.
	Starts []eval.Value
	// Form says where the rules take lists and sets in their positions. It may be nil.
	Form *shape.Form
	// WatchesForm leaves to the evaluator each position at which a list is compared with a tuple.
	WatchesForm bool
	// DropsNames says that a named tuple in a position becomes a plain one.
	DropsNames bool

	boxing *boxing // nil unless the program is boxed
}

// Program expands positions of one shape.
type Program struct {
	ir.Program
	Shape *shape.Shape
	// ReadsSetOrder says that the code goes through a set, which it does in rising order and not in Python's.
	ReadsSetOrder bool
	boolsAsInts   bool // as in guesses
	cautions      cautions
	recursive     map[*syntax.Scope]bool
	traced        []syntax.Node // at which it may give up, if it says which
}

// NarrowBits is the size of the words that a narrow program takes, as unsigned numbers.
const NarrowBits = 31

const (
	mostUnrolledSize    = 2500   // instructions, in a program whose short loops are unrolled
	mostRolledSize      = 20_000 // instructions, in any program
	mostPasses          = 400
	passesBeforeSharing = 80
	mostNesting         = 60 // of inlined calls, and of constants within constants
)

// The panics that end a pass.
type (
	wrongGuess struct{}
	tooLarge   struct{}
	refusal    struct{ *diag.Error }
)

// Lower makes the program of some rules. It widens the shape if they lead to positions that do not fit it.
// A narrow program takes only positions whose words have NarrowBits, and so needs fewer checks.
// The error says what cannot be lowered.
func Lower(rules Rules, positions *shape.Shape, narrow bool) (*Program, error) {
	g := newGuesses(rules.Module, positions)
	program, firstErr := settle(rules, g, narrow)
	for program == nil {
		cautions, found := g.moreCautious()
		if !found {
			return nil, firstErr
		}
		g = newGuesses(rules.Module, positions)
		g.cautions = cautions
		program, _ = settle(rules, g, narrow)
	}
	return program, nil
}

// LowerKeyed makes a program that takes the keys of a plan, and gives keys. It gives up on a position that has a move
// with no key. The plan must be for the shape of another program of the same rules, one that is not narrow.
func LowerKeyed(rules Rules, unpacked *Program, plan *packing.Plan, sets Sets) (*Program, error) {
	g := guessesBeside(rules, unpacked)
	g.plan = plan
	g.sets = sets
	g.universes = newLowering(rules, g, false).universesOf(plan.Root, nil)
	return settle(rules, g, false)
}

// LowerLong makes a program in which any sum or product may take two words. It is slower than another program of the
// same rules, but can take the positions at which that one gives up on an overflow.
func LowerLong(rules Rules, other *Program) (*Program, error) {
	g := guessesBeside(rules, other)
	g.promotion = promoteAll
	return settle(rules, g, false)
}

// guessesBeside gives the first guesses for a program that shares its positions with another.
func guessesBeside(rules Rules, other *Program) *guesses {
	g := newGuesses(rules.Module, other.Shape)
	g.keepsShape = true
	g.boolsAsInts = other.boolsAsInts
	g.cautions = other.cautions
	g.recursive = maps.Clone(other.recursive) // which saves a pass for each
	return g
}

// settle makes passes until one finds its guesses right.
func settle(rules Rules, g *guesses, narrow bool) (*Program, error) {
	if g.shape.HasLong() {
		g.promotion = max(g.promotion, promoteShifts)
	}
	moves := rules.Module.Unwrap(rules.Moves)
	for passes := 0; ; passes++ {
		l := newLowering(rules, g, narrow)
		switch fault := l.pass().(type) {
		case nil:
			l.program.boolsAsInts = g.boolsAsInts
			l.program.cautions, l.program.recursive = g.cautions, g.recursive
			return l.program, nil
		case refusal:
			return nil, fault.Error
		case tooLarge:
			if g.rolled && !l.shareLargeFunctions() {
				return nil, refusalAt(moves.Place(), "with their helpers inlined, the rules are too large")
			}
			g.rolled = true
		}
		if passes%passesBeforeSharing == passesBeforeSharing-1 { // each copy of a function has guesses of its own
			l.shareLargeFunctions()
		}
		if passes == mostPasses {
			return nil, refusalAt(l.file.Place(l.current), "the types of the rules do not settle")
		}
	}
}

// lowering is one pass.
type lowering struct {
	Rules
	callState
	guesses    *guesses
	wordBounds bounds // of the ints in a position
	program    *Program
	tables     map[eval.Value]*value // the constants that have been put in the program's data
	keys       keying

	file    *syntax.File
	current syntax.Node // the node that a refusal points at

	code *ir.Code // to which instructions are added
	loop *ir.Code // the innermost loop around that

	closures   map[*syntax.Scope]*definition // see useClosure
	logarithms map[*value]*value             // the int of which each of some floats is the log2
	undemanded []*onDemand                   // the code that is left out so far

	withinFamilies string // the alternatives of variants that this code is for, as in alternativePlace

	variables []variableID // by number
	values    []*value     // of each variable, at this point of the code; nil if it has no one value

	size        int // the instructions so far
	mostSize    int
	sizeOfTurns int // see unrollLong
	copies      int // of the present code, which unrolling has made
	depth       int // see nest
	changes     int // the places so far in the code that change a list or a set

	// The registers and the exits that driver sets up.
	fuel          ir.Operand // the steps that this call may still take
	heap, heapEnd ir.Operand // the free part of the scratch space
	output        ir.Operand // where the next word of the moves goes
	sideFlag      int64      // in the header of each move that is now being written
	gaveUp        *ir.Code
	needsRoom     *ir.Code
}

func newLowering(rules Rules, g *guesses, narrow bool) *lowering {
	moves := rules.Module.Unwrap(rules.Moves)
	l := &lowering{
		Rules:      rules,
		callState:  newCallState(),
		guesses:    g,
		wordBounds: bounds{shape.Escape + 1, math.MaxInt64},
		program:    &Program{Program: ir.Program{Code: new(ir.Code)}, Shape: g.shape},
		closures:   map[*syntax.Scope]*definition{},
		logarithms: map[*value]*value{},
		tables:     map[eval.Value]*value{},
		keys:       newKeying(g.plan),
		file:       moves.File(),
		current:    moves.Scope().Node,
		mostSize:   mostUnrolledSize,
		copies:     1,
	}
	if narrow {
		l.wordBounds = bounds{0, 1<<NarrowBits - 1}
	}
	if g.rolled {
		l.mostSize = mostRolledSize
	}
	return l
}

// pass lowers the whole program. It returns nil, or the panic that ended it.
func (l *lowering) pass() (fault any) {
	defer func() {
		fault = recover()
		switch fault.(type) {
		case nil, wrongGuess, tooLarge, refusal:
		default:
			panic(fault)
		}
	}()
	l.within(l.program.Code, l.driver)
	return nil
}

// refuse ends the lowering with an error at the current node. It does not return.
func (l *lowering) refuse(format string, args ...any) {
	panic(refusal{refusalAt(l.file.Place(l.current), format, args...)})
}

func refusalAt(place diag.Place, format string, args ...any) *diag.Error {
	return diag.Inputf(format, args...).At(place).Fixf("%s", rewriteFor(format))
}

// nest guards against recursion without end. It is used as defer l.nest()().
func (l *lowering) nest() (leave func()) {
	l.depth++
	if l.depth > mostNesting {
		l.refuse("this is nested too deeply")
	}
	return func() { l.depth-- }
}
