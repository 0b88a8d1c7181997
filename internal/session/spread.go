package session

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

const workOption = diag.Option("work")

// Spreading says how a solve is spread over tasks that share a folder.
type Spreading struct {
	Folder  string
	Options launch.Options
	Note    func(text string) // as cluster.Config has it
}

// spread is the solve of one position, in layers, by tasks.
type spread struct {
	Spreading
	root rules.State
	plan launch.Plan
	job  LayersJob // all of it but what depends on the session's present game

	isForTable bool         // so the tasks have more to do after the solve
	rounds     *layerRounds // nil until the folder has been taken
	resumed    bool         // it then held earlier work
}

// Spread has the position that some words give solved in layers by tasks, when it is next solved or built.
// From then on the session answers by search alone.
func (s *Session) Spread(ctx context.Context, words []string, at bool, spreading Spreading) error {
	if err := s.Rules.NeedsTurn(); err != nil {
		return err
	}
	plan, err := launch.NewPlan(spreading.Options)
	if err != nil {
		return err
	}
	if s.saved != nil && len(words) == 0 { // the tasks have the rules, but not the table
		words, at = s.saved.Position, s.saved.At
	}
	root, _, err := s.ReadPosition(ctx, words, at) // the solve or the build raises any doubts
	if err != nil {
		return err
	}
	s.answerers = []Answerer{bySearch{s}}
	about := s.aboutTable(words, at)
	s.spread = &spread{Spreading: spreading, root: root.State, plan: plan, job: LayersJob{
		Name: s.Name, Rules: about.Rules, Set: about.Set, Misere: about.Misere, Turn: s.options.Turn,
		Position: words, At: at, Limits: s.options.Limits,
	}}
	return nil
}

// solveSpread is solveWatched for the position that is spread.
func (s *Session) solveSpread(ctx context.Context, solver *solve.Solver, states []game.State) ([]game.Value, error) {
	if s.isGraph || s.Rules.Setup() != nil {
		return nil, diag.Inputf("a graph file, or a game whose start changes globals, cannot be spread over tasks").
			Fixf("drop %v; or keep what start sets in the position", workOption)
	}
	job := s.spread.job
	job.Evaluate = s.options.Evaluate
	job.KeepsClasses = s.Rules.KeepsClasses()
	job.Start = s.startOf(states[0])
	if err := s.spread.takeFolder(ctx, s, job); err != nil {
		return nil, err
	}
	driver := s.spread.rounds.driver
	if !s.spread.isForTable {
		defer driver.Dismiss()
	}
	solver.Cluster = s.spread.rounds
	if s.warn != nil {
		solver.Warn = s.warnOf
	}
	values, err := solver.Solve(ctx, states)
	err = driver.Explain(err)
	if err != nil && s.spread.isFalseStart(err) {
		s.spread.discard() // the error in hand says more than any of its own
	}
	return values, err
}

// isFalseStart reports whether the game itself was refused before any task had worked on it. The folder is then left
// free, so that the same command can be given again once the rules are mended.
func (p *spread) isFalseStart(err error) bool {
	return diag.From(err).Kind == diag.Input && !p.resumed && !p.rounds.hasUsedTasks
}

// discard lets go of the folder, and leaves none of the work there.
func (p *spread) discard() error {
	rounds := p.rounds
	p.rounds = nil
	rounds.closeStepper()
	return rounds.driver.Discard()
}

// startOf stands for a state as it is written in the present game. Two processes that agree on it agree on how every
// position is written.
func (s *Session) startOf(state game.State) string {
	return work.Digest(fmt.Appendf(nil, "%v %v", s.game.Shape(), state))
}

// isFor reports whether some states are just the position that is spread. It may be called on nil.
func (p *spread) isFor(s *Session, states []game.State) bool {
	return p != nil && len(states) == 1 && slices.EqualFunc(states[0], s.game.Encode(p.root), slices.Equal)
}

// takeFolder makes sure of a driver for a job.
func (p *spread) takeFolder(ctx context.Context, s *Session, job LayersJob) error {
	if earlier := p.rounds; earlier != nil {
		if earlier.job.Start == job.Start && earlier.job.Evaluate == job.Evaluate {
			return nil
		}
		// The session has started again, because machine code was wrong or positions are now written otherwise.
		if err := p.discard(); err != nil {
			return err
		}
	}
	driver, err := cluster.Open(ctx, cluster.Config{
		Folder:   p.Folder,
		Identity: job.identity(),
		Plan:     p.plan,
		Job:      TaskJob{Layers: &job},
		Note:     p.Note,
	})
	if err != nil {
		return err
	}
	p.resumed = driver.Folder().HasPieces()
	p.rounds = &layerRounds{pieceStore: pieceStore{driver.Folder()}, driver: driver, plan: p.plan, job: job}
	p.rounds.print = s.options.Print
	s.driver.Store(driver)
	return nil
}

// close cancels the tasks, and lets go of the folder. It may be called on nil.
func (p *spread) close() {
	if p != nil && p.rounds != nil {
		p.rounds.driver.Close()
		p.rounds.closeStepper()
	}
}

// identity has all that the pieces depend on. The rule file's name is not among that, and neither are the limits.
func (j *LayersJob) identity() work.Identity {
	// Of two settings of one name the later counts, and their order is otherwise of no account.
	settings := slices.Clone(j.Set)
	nameOf := func(setting string) string { return strings.TrimSpace(strings.Split(setting, "=")[0]) }
	slices.SortStableFunc(settings, func(a, b string) int { return strings.Compare(nameOf(a), nameOf(b)) })
	const longestTitle = 80
	title := strings.Join(slices.Concat([]string{"the layers of", j.Name}, j.Position, settings), " ")
	return work.Identity{
		Title: diag.Clip(title, longestTitle),
		Facts: []work.Fact{
			{Name: "kind", Value: "layers"},
			{Name: "format", Value: strconv.Itoa(layers.PlanVersion)},
			{Name: "rules", Value: work.Digest([]byte(j.Rules))},
			{Name: "settings", Value: work.Digest(fmt.Appendf(nil, "%q misere=%v", settings, j.Misere))},
			{Name: "position", Value: j.Start},
		},
	}
}
