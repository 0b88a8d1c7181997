package session

import (
	"context"
	"io"
	"maps"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/prune"
	"github.com/grundy-dev/grundy/internal/solve/sudden"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/misere"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// Options change a game, and how it is solved.
type Options struct {
	Set      []string              // each NAME=VALUE, as typed
	Values   map[string]eval.Value // settings that need no reading
	Misere   bool
	Turn     game.Side // who moves first, in a partizan game
	Limits   game.Limits
	Print    io.Writer // for the rules' print; nil discards
	Evaluate bool      // keep out of the native tier
	Search   bool      // use the rules alone, not a theory
	// Warn, unless it is nil, is told when a solve looks too large to finish, and of other doubts.
	// It may be called from another goroutine.
	Warn func(string)
	// HandedOver, unless it is nil, gets a warning when the evaluator takes over from machine code.
	HandedOver func(string)
	Graph      GraphOptions
	// Forms, unless it is nil, holds the game's canonical forms, so that they can be added to those of other games.
	Forms *partizan.Store
	// Answerers make further ways to answer. They are tried after a built-in game's theory, and before any search.
	Answerers []func(*Session) Answerer
}

// Session is one game, and what has been solved of it. It is for one goroutine
// at a time, but any may call Progress.
type Session struct {
	Name   string
	Rules  *rules.File
	Source []byte
	// Wanted is a measure that values must have, even if that takes a search.
	Wanted game.Measure
	// AlwaysTheory uses a theory wherever it holds, even where a search would be quick.
	AlwaysTheory bool
	// Proofs says when a proof may answer in place of a search.
	Proofs ProofUse
	// Sweeps are the settings that run through a range. Only a table takes them.
	Sweeps []input.Axis

	// How the game was opened.
	options       rules.Options
	builtIn       string // the name of a built-in game, or ""
	isGraph       bool
	rulesAlone    bool     // no theory is used
	typedSettings []string // as they were given, for a saved table to repeat
	warn          func(string)
	handedOver    func(string)
	moreAnswerers []func(*Session) Answerer

	// The ways to answer, and what they work with. Each pointer may be nil.
	answerers   []Answerer
	saved       *savedTable
	theory      *builtin.Theory
	periods     *heapGames
	items       *itemGame
	ofList      *Session // if these are the rules of one item, the session of its list
	trials      *reachTrials
	game        *rules.Game // that the solver and the pruner search
	solver      atomic.Pointer[solve.Solver]
	pruner      atomic.Pointer[prune.Searcher]
	suddenDeath atomic.Pointer[sudden.Solver]

	// What a solve by tasks works with. Both are nil in any other.
	spread *spread
	driver atomic.Pointer[cluster.Driver] // for Progress

	// What the theories of misère play and of cycles have found. Each knows which rules or game it is of.
	splitting  splitting
	heaps      *misereHeaps
	genusGraph *genusGraph
	smith      *smithGraph

	// What canonical forms are found with. Each is made when it is first needed.
	forms      *partizan.Store
	formSearch atomic.Pointer[partizan.Search]
	twin       atomic.Pointer[Session] // see PartizanTwin

	// What Progress reports, beside the searches' own counts.
	solvedEarlier atomic.Int64  // positions, by solvers that have been closed
	shareDone     atomic.Uint64 // the bits of a float64
	heapRun       atomic.Pointer[heapRun]
	quotientRun   atomic.Pointer[misere.Builder]
}

// load runs the rules. direct, unless it is nil, is the same game in Go.
func (s *Session) load(ctx context.Context, source []byte, options Options, direct rules.Direct) (*Session, error) {
	s.Source = source
	s.rulesAlone = options.Search
	s.warn = options.Warn
	s.forms = options.Forms
	s.handedOver = options.HandedOver
	s.moreAnswerers = options.Answerers
	s.answerers = s.newAnswerers(options.Answerers)
	s.options = rules.Options{
		Set:      map[string]eval.Value{},
		Misere:   options.Misere,
		Turn:     options.Turn,
		Limits:   machine.WithDefaults(options.Limits),
		Print:    options.Print,
		Evaluate: options.Evaluate,
		Direct:   direct,
	}
	if s.warn != nil {
		s.options.Slow = &rules.SlowWatch{Tell: s.warnOf}
	}
	maps.Copy(s.options.Set, options.Values)
	if err := s.readSettings(ctx, options.Set); err != nil {
		return nil, err
	}
	file, err := rules.Load(ctx, s.Name, source, s.options)
	if err != nil {
		return nil, err
	}
	if doubt := file.SidesDoubt(); doubt != nil {
		s.Warn(doubt)
	}
	s.use(file)
	return s, nil
}

// use goes on with some rules, and with the theory that holds for them.
func (s *Session) use(file *rules.File) {
	s.Rules = file
	if file.Traits.Partizan {
		s.answerers = s.partizanAnswerers()
	}
	s.theory = nil
	if s.mayUseTheory() {
		s.theory = builtin.For(s.builtIn, file, s.options.Limits)
	}
}

// mayUseTheory reports whether the game is a built-in one, as its theory knows it.
func (s *Session) mayUseTheory() bool {
	// The theory of an octal game reads its code, and the rules read the DIGITS that they make of that.
	_, digitsAreSet := s.options.Set["DIGITS"]
	return s.IsBuiltIn() && !s.rulesAlone && !(s.builtIn == octalGame && digitsAreSet)
}

// change goes on with the same rules under other options. Nothing that was solved or saved holds for those.
func (s *Session) change(options rules.Options, file *rules.File) {
	s.forget()
	if s.saved != nil {
		s.saved.stale = true
	}
	s.options = options
	s.use(file)
}

// IsBuiltIn reports whether the game is one of Grundy's own.
func (s *Session) IsBuiltIn() bool { return s.builtIn != "" }

// IsGraphFile reports whether the game was read from a graph, and not from rules.
func (s *Session) IsGraphFile() bool { return s.isGraph }

// Limits gives those of the session's work.
func (s *Session) Limits() game.Limits { return s.options.Limits }

// Close releases what has been solved.
func (s *Session) Close() {
	s.spread.close()
	s.closeItems()
	s.forget()
	if twin := s.twin.Load(); twin != nil {
		twin.Close()
	}
	if s.saved != nil {
		s.saved.Close()
	}
}
