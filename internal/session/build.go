package session

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/store"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// Built is a table that has been written.
type Built struct {
	game.Value
	Positions, Bytes int64
	Resumed          bool
	Streamed         bool // it went to a pipe or a device
}

// Build solves all that can be reached from a position, and saves it at a path. Every so
// often it keeps a checkpoint beside that, from which the same build goes on if it is stopped.
func (s *Session) Build(ctx context.Context, words []string, at bool, path string, every time.Duration) (Built, error) {
	if err := s.Rules.NeedsTurn(); err != nil {
		return Built{}, err
	}
	p, err := s.Position(ctx, words, at)
	if err != nil {
		return Built{}, err
	}
	if s.isGraph || s.Rules.Setup() != nil {
		return Built{}, diag.Inputf("a graph file, or a game whose start changes globals, cannot be saved as a table").
			Fixf("use solve; or keep what start sets in the position")
	}
	b := &build{Session: s, root: p.State, about: s.aboutTable(words, at), path: path, checkpointEvery: every}
	err = s.handingOver(ctx, func() error {
		err := b.run(ctx)
		if errors.Is(err, rules.ErrTiersDiffer) {
			os.Remove(path + resumeSuffix) // it holds what the machine code found
		}
		return err
	})
	return b.result, err
}

// aboutTable records all that is needed to load the same game again.
func (s *Session) aboutTable(words []string, at bool) store.About {
	about := store.About{
		Name:     filepath.Base(s.Name),
		BuiltIn:  s.builtIn,
		Rules:    textfile.Decode(s.Source),
		Set:      s.typedSettings,
		Misere:   s.options.Misere,
		Position: words,
		At:       at,
	}
	namedByCode := s.builtIn == octalGame && s.Name != octalGame
	if namedByCode && len(s.typedSettings) == 0 {
		about.Set = []string{"code='" + s.Name + "'"}
	}
	return about
}

// build is one call of Build.
type build struct {
	*Session
	root            rules.State
	about           store.About
	path            string
	checkpointEvery time.Duration
	result          Built
}

func (b *build) run(ctx context.Context) error {
	solver, err := b.prepare(ctx, []rules.State{b.root})
	if err != nil {
		return err
	}
	if b.spread != nil {
		return b.runSpread(ctx, solver)
	}
	if earlier := b.gameOfResumeFile(ctx); earlier != nil {
		solver = b.replaceGame(earlier)
	}
	b.about.Shape = b.game.Shape()
	// The file is opened before the solve, so that a path that cannot be written fails now, and not after hours.
	solveAndWrite := func() error {
		return atomicfile.Write(b.path, func(w io.Writer) error { return b.solveInto(ctx, solver, w) })
	}

	// A stream, such as /dev/stdout, has no folder of its own to keep a checkpoint in.
	b.result = Built{Streamed: atomicfile.IsStream(b.path)}
	if b.result.Streamed {
		return solveAndWrite()
	}
	resume := newResumeFile(b.path, b.about, solver)
	b.result.Resumed, err = resume.restore()
	if err != nil {
		return err
	}
	solver.Checkpoint = &solve.Checkpoint{Save: resume.save, Every: b.checkpointEvery}
	if err := solveAndWrite(); err != nil {
		return err
	}
	os.Remove(resume.path) // there is none if the build was short
	return nil
}

// runSpread is run for a solve by tasks. Their folder keeps the work, so there is no checkpoint.
func (b *build) runSpread(ctx context.Context, solver *solve.Solver) error {
	b.spread.isForTable = true
	b.about.Shape = b.game.Shape()
	b.result = Built{Streamed: atomicfile.IsStream(b.path)}
	err := atomicfile.Write(b.path, func(w io.Writer) error { return b.solveInto(ctx, solver, w) })
	b.result.Resumed = b.spread.resumed
	return err
}

// gameOfResumeFile gives the game that a resume file is of, if an earlier release gave the positions another shape.
func (b *build) gameOfResumeFile(ctx context.Context) (found *rules.Game) {
	identity, exists := resumeIdentity(b.path)
	isOf := func(g *rules.Game) bool {
		about := b.about
		about.Shape = g.Shape()
		return buildIdentity(about) == identity
	}
	if !exists || isOf(b.game) {
		return nil
	}
	for _, earlier := range b.game.InEarlierShapes(ctx) {
		if found == nil && isOf(earlier) {
			found = earlier
		} else {
			earlier.Close()
		}
	}
	return found
}

func (b *build) solveInto(ctx context.Context, solver *solve.Solver, w io.Writer) error {
	values, err := b.solveWatched(ctx, solver, []rules.State{b.root})
	if err != nil {
		return err
	}
	found := Finding{Value: values[0]}
	if err := b.awardDraw(ctx, b.root, &found); err != nil {
		return err
	}
	b.result.Value = found.Value
	about := b.about
	about.Wholes = solver.Wholes()
	about.HasClasses = b.Rules.KeepsClasses()
	table := store.NewWriter(w, about, b.options.Limits.Threads)
	if b.spread != nil {
		err = b.spread.rounds.fillTable(ctx, solver, table)
	} else {
		err = solver.Each(ctx, table.Add)
	}
	if err != nil {
		return err
	}
	b.result.Positions, b.result.Bytes, err = table.Finish()
	return err
}
