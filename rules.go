package grundy

import (
	"context"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/far"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/solve/store"
)

// RuleOptions change a rule file's game, and how it is solved.
type RuleOptions struct {
	// Set gives parameters of the rules other values, of the kinds that [Rules.Start] takes.
	Set map[string]any
	// Misere swaps every final win and loss.
	Misere bool
	Limits Limits
	// Turn is "left" or "right": who moves first. Rules that have left and right need it, and no others take it.
	Turn string
}

// Rules is the game of a rule file, with what has been solved of it. Calls from
// several goroutines take turns.
type Rules struct {
	mu      sync.Mutex
	session *session.Session
}

// Position is a position of some [Rules].
type Position struct {
	owner *Rules
	state rules.State
	text  func(rules.State) string
}

// String writes the position as [Rules.Parse] reads it.
func (p Position) String() string {
	if p.owner == nil {
		return "(no position)"
	}
	return p.text(p.state)
}

// Parts gives the arguments of the rules' moves, for each part of a sum. Most
// positions have one part. An int is an int64 or, if it is too large, a
// *big.Int; a tuple or a set is a []any. So is a dataclass, with its fields in
// order, and a dict, with a pair for each key. An enum member is its name.
func (p Position) Parts() [][]any {
	parts := make([][]any, len(p.state))
	for i, part := range p.state {
		parts[i] = fromPython(part.Args).([]any)
	}
	return parts
}

// LoadRules runs the Python of a rule file. The name stands for it in errors.
// Close the result to release its memory.
func LoadRules(ctx context.Context, name string, source []byte, options RuleOptions) (*Rules, error) {
	return options.open(func(settings session.Options) (*session.Session, error) {
		return session.OpenSource(ctx, name, source, settings)
	})
}

// OpenGame opens a game as the commands do: a built-in one such as "nim", the code of a heap game such as "0.77", or
// the path of a file. Close the result to release its memory.
func OpenGame(ctx context.Context, name string, options RuleOptions) (*Rules, error) {
	return options.open(func(settings session.Options) (*session.Session, error) {
		return session.Open(ctx, name, settings)
	})
}

func (options RuleOptions) open(load func(session.Options) (*session.Session, error)) (_ *Rules, err error) {
	values := map[string]eval.Value{}
	for parameter, v := range options.Set {
		values[parameter], err = toPython(v, 0)
		if err != nil {
			return nil, err
		}
	}
	turn, err := rules.ReadTurn(options.Turn)
	if err != nil {
		return nil, publicError(err)
	}
	settings := session.Options{Values: values, Misere: options.Misere, Turn: turn, Limits: game.Limits(options.Limits)}
	settings.Answerers = []func(*session.Session) session.Answerer{far.New}
	opened, err := load(settings)
	if err != nil {
		return nil, publicError(err)
	}
	opened.Proofs = session.ProofsBeyondSearch
	return &Rules{session: opened}, nil
}

// OpenTable opens a strategy table that the command grundy build saved. It holds
// its rules. A position that it lacks is searched. Close the result to release the file.
func OpenTable(ctx context.Context, path string, limits Limits) (*Rules, error) {
	table, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	opened, err := session.OpenTable(ctx, table, session.Options{Limits: game.Limits(limits)})
	if err != nil {
		return nil, publicError(err)
	}
	return &Rules{session: opened}, nil
}

// locked does some work while no other goroutine does, and gives its error as the library does.
func (r *Rules) locked(work func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.session == nil {
		return errClosed
	}
	return publicError(work())
}

func (r *Rules) position(state rules.State) Position { return Position{r, state, r.session.Rules.Text} }

// The functions that the values of a position can be given to.
const (
	throughStart = false
	atMoves      = true
)

// Start makes a position from the arguments of the rules' start or, without
// one, of moves. Each is nil, a bool, an int of any type, a *big.Int, a string,
// or a slice or array of those, which becomes a tuple.
func (r *Rules) Start(ctx context.Context, args ...any) (position Position, err error) {
	err = r.locked(func() error {
		values, err := toPython(args, 0)
		if err != nil {
			return err
		}
		arguments, err := r.session.Entry(throughStart).Assemble(values.Items())
		if err != nil {
			return err
		}
		p, err := r.session.PositionOf(ctx, [][]eval.Value{arguments}, throughStart)
		if err == nil {
			position = r.position(p.State)
		}
		return err
	})
	return position, err
}

// Parse reads the arguments of moves, or a sum of them, as a person types them.
func (r *Rules) Parse(ctx context.Context, text string) (position Position, err error) {
	err = r.locked(func() error {
		p, err := r.session.Position(ctx, input.Fields(text), atMoves)
		if err == nil {
			position = r.position(p.State)
		}
		return err
	})
	return position, err
}

// After gives the position that some moves lead to, which are written as for the flag --after: "4453", or "a1, b2".
func (r *Rules) After(ctx context.Context, from Position, moves string) (position Position, err error) {
	err = r.locked(func() error {
		if from.owner != r {
			return errForeignPosition
		}
		const anySeed = 1 // the machine makes no move
		played := match.New(r.session, session.Position{State: from.state}, anySeed)
		record, err := played.SplitRecord(ctx, moves)
		if err != nil {
			return err
		}
		if _, err := played.PlayRecord(ctx, record); err != nil {
			return err
		}
		position = r.position(played.Now.State)
		return nil
	})
	return position, err
}

var errForeignPosition = diag.Inputf("the position is not one of these rules").Fixf("make it with their Start or Parse")

// Solve gives the value of a position and of each of its moves. One that is plainly beyond search is answered by a
// proof, if one is found in the rules. It then has no remoteness, and its moves may be too many to give them all.
func (r *Rules) Solve(ctx context.Context, position Position) (answer Answer[Position], err error) {
	err = r.locked(func() error {
		if position.owner != r {
			return errForeignPosition
		}
		query := session.Query{Best: 1, All: !r.session.HasUnlistedMoves(ctx, position.state)}
		a, err := r.session.Solve(ctx, session.Position{State: position.state}, query)
		if err != nil {
			return err
		}
		answer = Answer[Position]{Value: publicValue(a.Value), Positions: a.Positions, Partial: a.Partial}
		for _, c := range a.Choices {
			to := r.position(a.To(c))
			choice := Choice[Position]{To: to, Label: c.Label, Again: c.Again, Worth: publicValue(c.Worth)}
			answer.Choices = append(answer.Choices, choice)
		}
		answer.Best = answer.Choices[:a.Best:a.Best]
		return nil
	})
	return answer, err
}

// Close releases the memory of what has been solved. The rules cannot be used afterwards.
func (r *Rules) Close() {
	r.locked(func() error {
		r.session.Close()
		r.session = nil
		return nil
	})
}
