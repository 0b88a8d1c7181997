// Package session holds the operations that every front offers, so that the command
// line, the library and the page cannot disagree.
package session

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/prune"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
)

// Options change a game, and how it is solved.
type Options struct {
	Set      []string              // each NAME=VALUE, as typed
	Values   map[string]eval.Value // settings that need no reading
	Misere   bool
	Limits   game.Limits
	Print    io.Writer // for the rules' print; nil discards
	Evaluate bool      // keep out of the native tier
	Search   bool      // use the rules alone, not a theory
	// Warn, unless it is nil, is told from another goroutine when a solve looks too large to finish.
	Warn  func(string)
	Graph GraphOptions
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
	// Sweeps are the settings that run through a range. Only a table takes them.
	Sweeps []input.Axis

	options rules.Options
	builtIn string // the name of a built-in game, or its code
	search  bool
	theory  *builtin.Theory
	isGraph bool
	typed   []string // the settings, as they were given
	warn    func(string)
	saved   *saved // the table that the game was opened from, or nil
	game    *rules.Game
	quick   atomic.Pointer[prune.Searcher]
	solver  atomic.Pointer[solve.Solver]
	earlier atomic.Int64 // positions solved by solvers that have been closed
	done    atomic.Uint64
	heaps   atomic.Pointer[heapRun]
}

// OpenSource loads a game from the text of its rule file.
func OpenSource(ctx context.Context, name string, source []byte, options Options) (*Session, error) {
	return (&Session{Name: name}).load(ctx, source, options, nil)
}

func (s *Session) load(ctx context.Context, source []byte, options Options, direct rules.Direct) (_ *Session, err error) {
	s.Source, s.search, s.typed, s.warn = source, options.Search, options.Set, options.Warn
	s.options = rules.Options{Set: map[string]eval.Value{}, Misere: options.Misere, Limits: machine.WithDefaults(options.Limits), Print: options.Print, Evaluate: options.Evaluate, Direct: direct}
	maps.Copy(s.options.Set, options.Values)
	typed := map[string]string{}
	for _, flag := range options.Set {
		setting, err := s.reader(ctx).Setting(flag)
		if err != nil {
			return nil, err
		}
		s.Sweeps = slices.DeleteFunc(s.Sweeps, func(a input.Axis) bool { return a.Name == setting.Name })
		if setting.Range != nil {
			s.Sweeps, setting.Value = append(s.Sweeps, input.Axis{Name: setting.Name, Items: setting.Range}), setting.Range.At(0)
		}
		_, typed[setting.Name], _ = strings.Cut(flag, "=")
		s.options.Set[setting.Name] = setting.Value
	}
	s.options.Adapt = func(name string, original, given eval.Value) eval.Value {
		if text, found := typed[name]; found {
			return input.Like(original, given, text)
		}
		return given
	}
	file, err := rules.Load(ctx, s.Name, source, s.options)
	if err != nil {
		return nil, err
	}
	s.use(file)
	return s, nil
}

func (s *Session) use(file *rules.File) {
	s.Rules, s.theory = file, nil
	if s.builtIn != "" && !s.search && !s.theoryMissesSetting() {
		s.theory = builtin.For(s.builtIn, file, s.options.Limits)
	}
}

func (s *Session) reader(ctx context.Context) *input.Reader {
	return input.NewReader(ctx, s.options.Limits)
}

// IsHeapGame reports whether Period can prove the game's period by a theorem.
func (s *Session) IsHeapGame() bool {
	_, is := builtin.HeapGame(s.builtIn, s.Rules)
	return is && !s.search && !s.theoryMissesSetting() && !s.Rules.Traits.Misere
}

// IsBuiltIn reports whether the game is one of Grundy's own.
func (s *Session) IsBuiltIn() bool { return s.builtIn != "" }

// Limits gives those of the session's work.
func (s *Session) Limits() game.Limits { return s.options.Limits }

// Entry gives the function that a typed position fills. With at, that is always moves.
func (s *Session) Entry(at bool) input.Entry {
	name, parameters := s.Rules.Entry(at)
	return input.Entry{Name: name, Parameters: parameters}
}

// Position is a state, and how it was asked for.
type Position struct {
	State rules.State
	// Inputs holds what start was given, for each position of a sum. It is nil if start was not called.
	Inputs [][]eval.Value
}

// PositionOf makes the sum of some positions, each given by its arguments.
func (s *Session) PositionOf(ctx context.Context, inputs [][]eval.Value, at bool) (p Position, err error) {
	if len(inputs) > 1 {
		if err := s.Rules.CanSum(); err != nil {
			return p, err
		}
	}
	first := s.Rules.At
	if name, _ := s.Rules.Entry(at); name == "start" {
		first, p.Inputs = s.start, inputs
	}
	for _, args := range inputs {
		state, err := first(ctx, args)
		if s.isGraph && errors.Is(err, rules.ErrExcluded) { // the rules that refused it are not the user's
			fault := diag.From(err).At(diag.Place{File: s.Name}).Fixf("name a node as the file does; grundy table %s lists them", s.Name)
			fault.Notes, err = nil, fault
		}
		if err != nil {
			return p, err
		}
		if len(p.State) > 0 && len(state) > 0 && !state[0].Setup.Same(p.State[0].Setup) {
			return p, s.Rules.MixedSetups()
		}
		p.State = append(p.State, state...)
	}
	return p, nil
}

// Show gives the rules' picture of a position, or "" if they have none.
func (s *Session) Show(ctx context.Context, p Position) (string, error) {
	if err := s.enterSetup(ctx, p.State); err != nil {
		return "", err
	}
	var pictures []string
	var inputs []eval.Value
	if len(p.Inputs) == 1 {
		inputs = p.Inputs[0]
	}
	const mostParts = 20
	p.State = s.joined(p.State)
	for _, part := range p.State[:min(len(p.State), mostParts)] {
		picture, err := s.Rules.Show(ctx, part, inputs)
		if err != nil || picture == "" {
			return "", err
		}
		pictures = append(pictures, strings.TrimRight(picture, "\n"))
	}
	if len(p.State) > mostParts {
		pictures = append(pictures, "...")
	}
	if len(pictures) > 1 && strings.Contains(pictures[0], "\n") {
		return strings.Join(pictures, "\n+\n"), nil
	}
	return strings.Join(pictures, "\n"), nil
}

// prepare makes sure of a solver whose game suits some states.
func (s *Session) prepare(ctx context.Context, states []rules.State) (_ *solve.Solver, err error) {
	if s.game == nil || slices.ContainsFunc(states, func(state rules.State) bool { return !s.game.Suits(state) }) {
		next, err := s.Rules.Game(ctx, states, s.game)
		if err != nil {
			return nil, err
		}
		s.forget()
		s.game = next
		s.solver.Store(solve.New(next, s.options.Limits))
	}
	return s.solver.Load(), nil
}

func (s *Session) encode(states []rules.State) []game.State {
	encoded := make([]game.State, len(states))
	for i, state := range states {
		encoded[i] = s.game.Encode(state)
	}
	return encoded
}

// Positions counts the distinct positions that the present solver has solved.
func (s *Session) Positions() int64 {
	if solver := s.solver.Load(); solver != nil {
		return solver.Positions()
	}
	return 0
}

// Tier says how the rules are run, once something has been solved.
func (s *Session) Tier() (name string, details []string) {
	if s.game == nil {
		return "", nil
	}
	return s.game.Tier()
}

func (s *Session) forget() {
	if solver := s.solver.Swap(nil); solver != nil {
		if quick := s.quick.Swap(nil); quick != nil {
			quick.Close()
		}
		s.earlier.Add(solver.Positions())
		solver.Close()
		s.game.Close()
		s.game = nil
	}
}

// Close releases what has been solved.
func (s *Session) Close() {
	s.forget()
	if s.saved != nil {
		s.saved.Close()
	}
}

// Progress is how far long work has come.
type Progress struct {
	Count   int64
	Unit    string  // what is counted
	Memory  int64   // bytes
	Done    float64 // the share, or 0 if that is not known
	Current string
}

// wholeShare is all of the work, in Session.done.
const wholeShare = 1 << 30

// Progress may be called while another goroutine works.
func (s *Session) Progress() Progress {
	if run := s.heaps.Load(); run != nil {
		return run.progress()
	}
	progress := Progress{Count: s.earlier.Load(), Unit: "position", Memory: machine.GoMemory(), Done: float64(s.done.Load()) / wholeShare}
	if solver := s.solver.Load(); solver != nil {
		p := solver.Progress()
		progress.Count, progress.Memory, progress.Current = progress.Count+p.Positions, p.Memory, p.Current
	}
	if quick := s.quick.Load(); quick != nil {
		progress.Count, progress.Memory = progress.Count+quick.Positions(), max(progress.Memory, quick.Memory())
	}
	return progress
}
