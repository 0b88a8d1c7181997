package rules

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Rules may give a list for a tuple in a position, and a set for a frozenset. Some then count on getting a tuple back,
// and others a list. Every file starts with tuples. It goes on with them for as long as no call shows a mismatch: a
// TypeError or an AttributeError, even one that is caught, or a list that is compared with a tuple. Until then a list
// would have done the same, so all the answers so far stand. At a mismatch, a trial (list_trial.go) looks for a
// shape.Form that suits the file better. If there is one, the whole file takes it, and the work in hand starts again.

// ErrFormChanged matches the error of a Game whose rules have turned out to need lists in place of tuples, or the
// reverse. The work must be done again, in a new Game.
var ErrFormChanged = errors.New("the form of the positions has changed")

const (
	// mostTrials bounds those of one file, and so also how often work starts again.
	mostTrials = 16
	// mostFruitless is how many trials may change nothing, before only an error leads to another.
	mostFruitless = 3
)

// formChoice is the form in which a file's rules get their positions, and the evidence for it.
// All the copies of one loaded File share it, and any goroutine may use it.
type formChoice struct {
	form      atomic.Pointer[shape.Form] // of the arguments of moves; nil for tuples and frozensets throughout
	fruitless atomic.Int32               // the trials that changed nothing
	// asksForList says that the code tests for the type list or set, which is a mismatch that no call shows.
	asksForList bool
	// dropsNames says that named tuples become plain ones, and mayNeedNames that the code could tell (named_tuples.go).
	dropsNames   atomic.Bool
	mayNeedNames bool

	mu         sync.Mutex
	nameTrials int // those that are left
	trials     int
	started    *shape.Form  // of all that start has given
	root       eval.Value   // the latest position that came from start, or was typed
	origin     origin       // of that
	troubled   []eval.Value // the positions at which there was a mismatch
}

// origin is where a first position came from.
type origin int

const (
	madeByStart  origin = iota
	typedToStart        // start was given a tuple, which it may have passed on
	typedToMoves
)

// Form gives that in which the rules get the arguments of moves. It is nil if they get no list and no set.
func (f *File) Form() *shape.Form { return f.choice.form.Load() }

// StartedForm gives that of all the first positions so far, as start gave them. It is nil if there were none.
func (f *File) StartedForm() *shape.Form {
	f.choice.mu.Lock()
	defer f.choice.mu.Unlock()
	return f.choice.started
}

// NoteStartedForm is for a file whose positions come from the start of another, and so are given to its moves.
// It takes their form there, which may be nil, so that at a mismatch it chooses as the other file would.
func (f *File) NoteStartedForm(form *shape.Form) { f.choice.noteRoot(nil, form, typedToMoves) }

// noteRoot keeps a first position, and the form in which start gave it.
func (c *formChoice) noteRoot(state State, given *shape.Form, from origin) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.started = c.started.Join(given)
	c.origin = from
	if len(state) > 0 {
		c.root = state[0].Args
	}
}

// originOf gives that of what start makes of some arguments.
func originOf(start *function, args []eval.Value) origin {
	isFrozen := func(v eval.Value) bool { return v.Kind() == eval.KindTuple || v.Kind() == eval.KindFrozenSet }
	if start == nil || start.variadic() || slices.ContainsFunc(args, isFrozen) {
		return typedToStart
	}
	return madeByStart
}

// formOfArguments gives the form of the arguments of moves for a position as the rules gave it.
func (in *instance) formOfArguments(position eval.Value) *shape.Form {
	isSequence := position.Kind() == eval.KindList || position.Kind() == eval.KindTuple
	if !in.single && isSequence && in.moves.takes(len(position.Items())) {
		return shape.FormOfItems(position.Items())
	}
	return shape.TupleForm(shape.FormOf(position))
}

// watch is try, and also reports whether there was a mismatch.
func (in *instance) watch(ctx context.Context, args eval.Value, work func(*eval.Thread)) (mismatch bool, err error) {
	before := in.module.Mismatches()
	err = in.try(ctx, args, work)
	failsTypeTest := in.file.choice.asksForList && in.form == nil
	return in.module.Mismatches() != before || failsTypeTest, err
}

// play is try for the File's own instance, and for work that hands a position to the rules. If that leads to another
// form, it does the work again. So the work must begin by forgetting what it did before.
func (in *instance) play(ctx context.Context, position eval.Value, work func(*eval.Thread)) error {
	return in.playAt(ctx, position, position, work)
}

// playAt is play, but an error names the position named, which may be absent.
func (in *instance) playAt(ctx context.Context, position, named eval.Value, work func(*eval.Thread)) error {
	for {
		if in.isHalfChanged {
			fresh, err := in.file.newInstance(ctx, nil)
			if err != nil {
				return err
			}
			*in = *fresh
		}
		in.form = in.file.Form()
		in.dropsNames = in.file.choice.dropsNames.Load()
		mismatch, err := in.watch(ctx, named, work)
		if !mismatch || !in.reconsiderForm(ctx, position, err) {
			return err
		}
		in.isHalfChanged = in.file.changes.byPlay != nil
	}
}

// reconsiderForm follows a mismatch at a position, and the error that came of it, if any.
// It reports whether the file now has another form than this instance.
func (in *instance) reconsiderForm(ctx context.Context, position eval.Value, fault error) bool {
	c := in.file.choice
	if in.dropsNames && c.mayNeedNames && fault != nil { // too late for the first position, which may not matter
		c.dropsNames.Store(false)
		return true
	}
	if fault == nil && c.fruitless.Load() >= mostFruitless {
		return c.form.Load() != in.form
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.form.Load() != in.form || c.trials == mostTrials || ctx.Err() != nil {
		return c.form.Load() != in.form
	}
	c.trials++
	c.troubled = append(c.troubled, position)
	best := in.file.newTrial().bestForm(ctx)
	if best.Equal(in.form) || ctx.Err() != nil {
		c.fruitless.Add(1)
		return false
	}
	c.form.Store(best)
	return true
}

// formChanged is the error that ErrFormChanged matches.
func (in *instance) formChanged() error {
	fault := diag.Inputf("the rules turn out to need their positions in the types that they gave")
	fault.Cause = ErrFormChanged
	return fault.At(in.moves.place).Fixf("try again; or give tuples and frozensets, and change only copies of them")
}

// asksForList reports whether a file tests whether something is a list or a set, as isinstance(x, list) and
// type(x) is set do, and never whether something is a tuple or a frozenset.
func asksForList(file *syntax.File) bool {
	asked := typesAskedFor(file)
	return asked["list"] && !asked["tuple"] || asked["set"] && !asked["frozenset"]
}

// typesAskedFor gives the names of the types that a file tests for.
func typesAskedFor(file *syntax.File) map[string]bool {
	asked := map[string]bool{}
	noteNames := func(node syntax.Node) bool {
		if name, isName := node.(*syntax.Name); isName {
			asked[name.ID] = true
		}
		return true
	}
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Call:
			if isCallOf(n, "isinstance") && len(n.Args) == 2 {
				syntax.Inspect(n.Args[1], noteNames)
			}
		case *syntax.Compare:
			if isCallOf(n.Left, "type") {
				syntax.Inspect(n.Comparators[0], noteNames)
			}
		case *syntax.MatchClass:
			syntax.Inspect(n.Cls, noteNames)
		}
		return true
	})
	return asked
}

func isCallOf(node syntax.Expr, function string) bool {
	call, isCall := node.(*syntax.Call)
	if !isCall {
		return false
	}
	name, isName := call.Func.(*syntax.Name)
	return isName && name.ID == function
}
