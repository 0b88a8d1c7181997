package lower

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Rules are the functions of a loaded rule file.
type Rules struct {
	Module                   *eval.Module
	Moves, Result, Canonical eval.Value // the last two may be absent
	Single                   bool       // a position is the one argument of moves
	Traits                   game.Traits
}

// Program expands positions of one shape.
type Program struct {
	ir.Program
	Shape *shape.Shape
	// ReadsSetOrder says that the code goes through a set, which it does in rising order and not in Python's.
	ReadsSetOrder bool
}

const (
	// unrolledSize is the most instructions for which short loops are unrolled, and mostSize the most at all.
	unrolledSize = 2500
	mostSize     = 20_000
	mostPasses   = 400
	mostNesting  = 60
	// fuelLoad is the steps that one call may take, which is a fraction of a second.
	fuelLoad = 1 << 27
)

// The panics that end a pass.
type (
	wrongGuess struct{}
	tooLarge   struct{}
	refusal    struct{ *diag.Error }
)

// path is a chain of inlined calls. Equal paths are one pointer, in every pass.
type path struct {
	caller *path
	call   syntax.Node
}

// site is a node as it is inlined by a path.
type site struct {
	path *path
	node syntax.Node
}

// name identifies a variable from one pass to the next.
type name struct {
	site
	id string
}

type carry struct {
	loop site
	name name
}

// guesses are what passes hand on. Each only ever widens.
type guesses struct {
	effects *effects.Account
	paths   map[path]*path
	cached  map[*path]bool // the calls that go through a cache
	shape   *shape.Shape
	carried map[carry]*typ // nil if the variable's values have no one type
	kept    map[name]bool  // variables that are read where they may be unset
	items   map[site]*typ  // of lists, sets and the like
	resized map[site]bool  // lists and sets whose length changes
	general bool           // some moves are not plain
	mixed   bool           // bools are put in positions where ints are
	eager   bool           // the list that moves returns must be built
	rolled  bool           // no loop is unrolled
}

// lowering is one pass.
type lowering struct {
	Rules
	guesses *guesses
	word    bounds // of a position's ints
	program *Program
	tables  map[eval.Value]*value

	code      *ir.Code
	loop      *ir.Code // the innermost
	variables []name
	values    []*value // of each variable, or nil
	size      int
	mostSize  int
	copies    int // of the present code that unrolling has made
	depth     int
	changes   int // counts the code so far that changes a list or a set
	file      *syntax.File
	at        syntax.Node

	fuel, heap, heapEnd, output ir.Operand
	gaveUp, needsRoom           *ir.Code
}

// Lower makes the program of some rules. It widens the shape if they lead to
// positions that do not fit it. A narrow program takes only positions whose
// words have NarrowBits, and so needs fewer checks. The error says what cannot
// be lowered.
func Lower(rules Rules, positions *shape.Shape, narrow bool) (*Program, error) {
	g := &guesses{
		effects: effects.NewAccount(rules.Module), cached: map[*path]bool{},
		shape: positions, paths: map[path]*path{}, carried: map[carry]*typ{},
		kept: map[name]bool{}, items: map[site]*typ{}, resized: map[site]bool{},
	}
	moves := rules.Module.Unwrap(rules.Moves)
	for passes := 0; ; passes++ {
		l := &lowering{Rules: rules, guesses: g, word: anyInt, tables: map[eval.Value]*value{}, mostSize: unrolledSize, copies: 1}
		l.program, l.file, l.at = &Program{Shape: g.shape, Program: ir.Program{Code: new(ir.Code)}}, moves.File(), moves.Scope().Node
		if l.word.low++; narrow { // the least int64 is shape.Escape
			l.word = bounds{0, 1<<NarrowBits - 1}
		}
		if g.rolled {
			l.mostSize = mostSize
		}
		switch fault := l.pass().(type) {
		case nil:
			return l.program, nil
		case refusal:
			return nil, fault.Error
		case tooLarge:
			if g.rolled {
				return nil, diag.Inputf("with their helpers inlined, the rules are too large").At(moves.Place())
			}
			g.rolled = true
		}
		if passes == mostPasses {
			return nil, diag.Inputf("the types of the rules do not settle").At(l.file.Place(l.at))
		}
	}
}

func (l *lowering) pass() (fault any) {
	defer func() {
		switch fault = recover(); fault.(type) {
		case nil, wrongGuess, tooLarge, refusal:
		default:
			panic(fault)
		}
	}()
	l.within(l.program.Code, l.driver)
	return nil
}

func (l *lowering) refuse(format string, args ...any) {
	panic(refusal{diag.Inputf(format, args...).At(l.file.Place(l.at))})
}

// nest guards recursion. It is used as defer l.nest()().
func (l *lowering) nest() func() {
	if l.depth++; l.depth > mostNesting {
		l.refuse("this is nested too deeply")
	}
	return func() { l.depth-- }
}

// bounded refuses a type that keeps growing, as that of x = (x,) in a loop does.
func (l *lowering) bounded(t *typ) *typ {
	if t == nil || t.depth() > 6 || t.width() > 256 {
		l.refuse("the items here have no one type")
	}
	return t
}

// require makes sure that the lists made at some places can hold a type, and change length if they must.
func (l *lowering) require(makers []site, item *typ, resized bool) {
	wrong := false
	for _, maker := range makers {
		old := l.itemsOf(maker)
		if wider := l.bounded(l.join(old, item)).loosened(false); !wider.equal(old) || resized && !l.guesses.resized[maker] {
			l.guesses.items[maker], l.guesses.resized[maker], wrong = wider, resized || l.guesses.resized[maker], true
		}
	}
	if wrong {
		panic(wrongGuess{})
	}
}

func (l *lowering) itemsOf(maker site) *typ {
	if t := l.guesses.items[maker]; t != nil {
		return t
	}
	return never
}

// expect makes sure of a guess that is a flag.
func expect(flag *bool) {
	if !*flag {
		*flag = true
		panic(wrongGuess{})
	}
}

// fold runs the evaluator on constants. If it raises, the code gives up, and
// the evaluator reports that if play ever comes here.
func (l *lowering) fold(work func(*eval.Thread) eval.Value) (result eval.Value) {
	if err := l.Module.Try(func(t *eval.Thread) { result = work(t) }); err != nil {
		if diag.From(err).Kind != diag.Input {
			l.refuse("a constant here is too large to work out")
		}
		l.giveUp()
	}
	return result
}

// NarrowBits is the size of the words that a narrow program takes, as unsigned numbers.
const NarrowBits = 31
