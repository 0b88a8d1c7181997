package rules

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// ErrExcluded matches the error for a position that an assert in start refuses.
var ErrExcluded = errors.New("the rules refuse this")

// Setup is a call of start that left something behind for the other functions, such as a graph in a global.
// It is part of the game: a position means something else after another such call.
type Setup struct {
	args []eval.Value
	left effects.Fingerprint // of all that moves, result and canonical can reach afterwards
}

// Same reports whether positions are certain to have the same values after either setup. Either may be nil.
func (s *Setup) Same(other *Setup) bool {
	return s == other || s != nil && other != nil && s.left.Same(other.left)
}

// Setup gives that of the file's positions, or nil.
func (f *File) Setup() *Setup { return f.setup }

// WithSetup gives the file in which positions of some setup are played.
func (f *File) WithSetup(ctx context.Context, setup *Setup) (*File, error) {
	other := *f
	other.setup, other.started = setup, nil
	if setup != nil {
		other.started = setup.args
	}
	main, err := other.newInstance(ctx, nil)
	if err != nil {
		return nil, err
	}
	other.main = main
	if err := other.findMeaning(); err != nil {
		return nil, err
	}
	other.findChanges()
	return &other, nil
}

// Start gives the first position, from the arguments of start or, without one, of moves. It also gives the file
// in which that is played. If start may change globals, that is a new one, on which no earlier start has left a mark.
func (f *File) Start(ctx context.Context, args []eval.Value) (*File, State, error) {
	if f.main.start == nil {
		state, err := f.At(ctx, args)
		return f, state, err
	}
	if !f.StartChangesGlobals {
		state, err := f.main.firstState(ctx, args, func() {})
		return f, state, err
	}
	fresh, err := f.WithSetup(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	before := fresh.main.fingerprint()
	state, err := fresh.main.firstState(ctx, args, func() {
		fresh.started = append([]eval.Value{}, args...) // not nil, even if there are none
		if err := fresh.findMeaning(); err != nil {
			panic(mistake{diag.From(err)})
		}
		fresh.findChanges()
		if after := fresh.main.fingerprint(); !after.Same(before) {
			fresh.setup = &Setup{args: fresh.started, left: after}
		}
	})
	return fresh, state, err
}

// At gives the position with these arguments of moves. One argument that is a Sum is a sum.
func (f *File) At(ctx context.Context, args []eval.Value) (state State, err error) {
	in := f.main
	args = in.withDefaults(args)
	isSum := len(args) > 0 && grundymod.SumClass.Of(args[0]) != nil
	err = in.try(ctx, noPosition, func(t *eval.Thread) {
		args = in.asAnnotated(t, in.moves, in.classes.Thaw(t, eval.Tuple(args...)).Items())
		position := eval.Tuple(args...)
		if in.single || isSum {
			position = args[0]
		}
		// What was typed is at fault here, not the rules, so this has a message of its own.
		if _, bad := in.classes.Freeze(t, position); !bad.IsAbsent() && !isSum {
			panic(mistake{diag.Inputf("a position cannot hold the %s %s", bad.TypeName(), eval.Describe(bad)).
				Fixf("give whole numbers; for text, annotate the parameter of moves with : str")})
		}
		state = in.firstParts(ctx, t, position)
	})
	if err != nil {
		return nil, err
	}
	f.choice.noteRoot(state, nil, typedToMoves)
	return state, in.representFirst(ctx, state)
}

// representFirst finds the representative of each part of a first state.
func (in *instance) representFirst(ctx context.Context, state State) error {
	if in.canonical == nil {
		return nil
	}
	for i, part := range state {
		err := in.playAt(ctx, part.Args, noPosition, func(t *eval.Thread) { in.findRepresentatives(t, state[i:i+1]) })
		if err != nil {
			return err
		}
	}
	return nil
}

// withDefaults adds the defaults of the parameters of moves that some arguments leave out, as far as
// those are plain parts of a position. Any other default, such as a dict of results, is not one.
func (in *instance) withDefaults(args []eval.Value) []eval.Value {
	parameters := in.moves.parameters
	for _, p := range parameters[min(len(args), len(parameters)):] {
		kind := p.Default.Kind()
		isPlain := p.Default.IsInteger() || kind == eval.KindNone || kind == eval.KindStr || kind == eval.KindTuple
		isPlain = isPlain || shape.ObjectOf(p.Default) != nil
		if !isPlain && !in.single {
			break
		}
		args = append(slices.Clip(args), p.Default)
	}
	return args
}

func (in *instance) fingerprint() effects.Fingerprint {
	functions := in.file.Functions()
	insteadOfDraw := in.insteadOfDraw.valueOrAbsent()
	right := in.right.valueOrAbsent()
	return effects.TakeFingerprint(in.module,
		functions.Moves, right, functions.Result, functions.Canonical, insteadOfDraw)
}

// callStart hands start a copy of its arguments, which it may change or keep.
func (in *instance) callStart(t *eval.Thread, args []eval.Value) eval.Value {
	copies := in.classes.Thaw(t, t.DeepCopy(eval.Tuple(args...))).Items()
	var position eval.Value
	t.SetUp(func() { position = t.Call(in.start.value, in.asAnnotated(t, in.start, copies)...) })
	if in.file.StartChangesGlobals { // moves itself may be one of those
		if err := in.findFunctions(); err != nil {
			panic(mistake{diag.From(err)})
		}
	}
	return position
}

// firstState calls start, then started, and then canonical.
func (in *instance) firstState(ctx context.Context, args []eval.Value, started func()) (state State, err error) {
	inStart := true
	var form *shape.Form
	err = in.try(ctx, noPosition, func(t *eval.Thread) {
		position := in.callStart(t, args)
		inStart = false
		started()
		in.given = &form
		state = in.firstParts(ctx, t, position)
	})
	in.given = nil
	if err == nil {
		in.file.choice.noteRoot(state, form, originOf(in.start, args))
		err = in.representFirst(ctx, state)
	}
	if err == nil {
		return state, nil
	}
	fault := diag.From(err)
	in.suggestAnnotation(fault, args)
	if reason, failed := failedAssert(err); failed && inStart {
		fault.Message = strings.TrimSuffix("this is not a position of the game: "+reason, ": ")
		fault.Cause = ErrExcluded
	}
	if holdsHugeNumber(eval.Tuple(args...)) {
		return nil, fault
	}
	given := strings.TrimSuffix(strings.TrimPrefix(shape.Text(eval.List(args...)), "["), "]")
	return nil, fault.Notef("in start(%s)", diag.Clip(given, longestPosition))
}

// MixedSetups is the error for a sum whose positions belong to different games.
func (f *File) MixedSetups() error {
	return diag.Inputf("these positions cannot be added, since start sets up the globals differently for each").
		At(f.main.start.place).
		Fixf("return what start sets as part of the position, and take it as a parameter of moves")
}
