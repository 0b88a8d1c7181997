package rules

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

const (
	// trialLength is the most moves in a line of play. The lines and their breadth are those of a sample.
	trialLength = 60
	// rootBreadth is how many moves are listed at a root. It is large, since any of them may have been the mismatch.
	rootBreadth = 10_000
	// trialTime ends the run of a form in which the rules are very slow, or loop without end. What that leaves unseen
	// shows as a mismatch later, and leads to another trial.
	trialTime = 2 * time.Second
	// mostLearning is how often a form is replaced by the one in which the rules then give their positions.
	mostLearning = 3
	// mostGuessedDepth is how deeply the lists in a position that was typed are guessed to nest.
	mostGuessedDepth = 3
)

// trial runs the rules with their positions in one form after another, on a copy of the globals that prints nothing.
type trial struct {
	file *File
	// The evidence, as formChoice has it.
	roots   []eval.Value
	started *shape.Form
	origin  origin

	in   *instance // nil until it is needed
	runs []*formRun
}

// formRun is how the rules fared with one form.
type formRun struct {
	form       *shape.Form
	given      *shape.Form // of the positions that the rules gave; nil if there were none
	mismatched bool
	failed     bool // a mismatch ended in an error
	passed     int  // the positions at which none did
}

// newTrial must be called with the file's formChoice locked.
func (f *File) newTrial() *trial {
	c := f.choice
	tr := &trial{file: f, roots: slices.Clone(c.troubled), started: c.started, origin: c.origin}
	if !c.root.IsAbsent() {
		tr.roots = append(tr.roots, c.root)
	}
	return tr
}

// bestForm gives the form that suits the rules best. Where several do equally well, that is tuples.
func (tr *trial) bestForm(ctx context.Context) *shape.Form {
	best := tr.run(ctx, nil)
	if !best.mismatched {
		return nil
	}
	seeds, lastResorts := tr.seeds(ctx)
	for _, seed := range seeds {
		best = better(best, tr.learn(ctx, seed))
		if !best.mismatched {
			return tr.forSpeed(ctx, best.form)
		}
	}
	// These may have a list where the rules gave none. That is no reason to change an answer, but it may mend an error.
	for _, seed := range slices.Concat(seeds, lastResorts) {
		if best.failed {
			best = better(best, tr.learn(ctx, seed))
		}
		if best.failed {
			best = better(best, tr.run(ctx, seed.Join(tr.run(ctx, seed).given)))
		}
	}
	// If the rules fail at once in every form, the error to show is the one that Python would raise.
	if best.failed && best.passed == 0 && tr.started.HasMutable() {
		return tr.started
	}
	return best.form
}

// forSpeed leaves a list such as [board, "X"] a tuple, if the rules cannot tell. Machine code keeps a tuple's items in
// registers, whatever their types, where a list's must be alike to be quick.
func (tr *trial) forSpeed(ctx context.Context, form *shape.Form) *shape.Form {
	asked := typesAskedFor(tr.file.Syntax())
	if asked["list"] || asked["tuple"] {
		return form
	}
	if run := tr.run(ctx, form.WithoutMixedLists()); !run.mismatched {
		return run.form
	}
	return form
}

// better gives the earlier of two runs, unless the later did better.
func better(earlier, later *formRun) *formRun {
	switch {
	case earlier.mismatched && !later.mismatched,
		earlier.failed && !later.failed,
		earlier.failed && later.passed > earlier.passed:
		return later
	}
	return earlier
}

// seeds gives the forms to learn from. Nothing tells that of a position which was typed, so there it is guessed.
func (tr *trial) seeds(ctx context.Context) (seeds, lastResorts []*shape.Form) {
	if tr.started == nil {
		tr.started = tr.formOfStart(ctx)
	}
	seeds = []*shape.Form{tr.started, tr.started.Join(tr.file.Form())}
	switch {
	case tr.origin == typedToMoves && tr.started == nil:
		return append(seeds, tr.guesses()...), nil
	case tr.origin == madeByStart:
		return seeds, nil
	}
	return seeds, tr.guesses()
}

// formOfStart gives that of what start returns for no arguments, or nil if it cannot be called so.
func (tr *trial) formOfStart(ctx context.Context) (form *shape.Form) {
	in := tr.instance(ctx)
	if in == nil || in.start == nil || !in.start.takes(0) || tr.file.StartChangesGlobals {
		return nil
	}
	in.given = &form
	in.try(ctx, noPosition, func(t *eval.Thread) { in.appendParts(t, nil, in.callStart(t, nil)) })
	return form
}

// guesses gives forms with lists and sets to some depth: first in every argument, and then in each alone.
func (tr *trial) guesses() (forms []*shape.Form) {
	const mostAlone = 8 // more arguments than this are taken to be alike, as those of *heaps are
	count := len(tr.roots[0].Items())
	for depth := 1; depth <= mostGuessedDepth; depth++ {
		forms = append(forms, shape.TupleForm(shape.MutableForm(depth)))
	}
	if count == 1 || count > mostAlone {
		return forms
	}
	for i := range count {
		for depth := 1; depth <= mostGuessedDepth; depth++ {
			arguments := make([]*shape.Form, count)
			arguments[i] = shape.MutableForm(depth)
			forms = append(forms, shape.TupleForm(arguments...))
		}
	}
	return forms
}

// learn starts with one form, and goes on with that in which the rules then give their positions.
func (tr *trial) learn(ctx context.Context, seed *shape.Form) *formRun {
	run := tr.run(ctx, seed)
	for range mostLearning {
		if run.given != nil {
			run = tr.run(ctx, run.given)
		}
	}
	return run
}

// instance gives nil if the file cannot be run again, as when the time is up.
func (tr *trial) instance(ctx context.Context) *instance {
	if tr.in != nil && tr.file.changes.byPlay == nil {
		return tr.in
	}
	tr.in, _ = tr.file.newInstance(ctx, nil)
	if tr.in != nil {
		tr.in.output.to = nil
		tr.in.dropsNames = tr.file.choice.dropsNames.Load()
	}
	return tr.in
}

// run plays from the roots with one form. It does so only once for each.
func (tr *trial) run(ctx context.Context, form *shape.Form) *formRun {
	if !form.HasMutable() {
		form = nil
	}
	if i := slices.IndexFunc(tr.runs, func(run *formRun) bool { return run.form.Equal(form) }); i >= 0 {
		return tr.runs[i]
	}
	run := &formRun{form: form}
	tr.runs = append(tr.runs, run)
	in := tr.instance(ctx)
	if in == nil {
		run.mismatched, run.failed = true, true
		return run
	}
	in.form = form
	in.given = &run.given
	bounded, cancel := context.WithTimeout(ctx, trialTime)
	defer cancel()

	var fromRoots []eval.Value
	for _, root := range tr.roots {
		fromRoots = append(fromRoots, run.successors(bounded, in, root, rootBreadth)...)
	}
	if bounded.Err() != nil && form.Equal(tr.file.Form()) {
		run.mismatched = true // as it has been, in a call that had more time
	}
	for line := range sampleLines {
		options := fromRoots
		for step := 0; step < trialLength && len(options) > 0 && bounded.Err() == nil; step++ {
			position := options[(len(options)-1)*line/(sampleLines-1)]
			options = run.successors(bounded, in, position, sampleBreadth)
		}
	}
	return run
}

// successors gives the positions that the first few moves from one lead to, and notes how that went.
func (run *formRun) successors(ctx context.Context, in *instance, position eval.Value, most int) (next []eval.Value) {
	mismatch, err := in.watch(ctx, noPosition, func(t *eval.Thread) {
		state := State{{Args: position, Rep: position}}
		in.findRepresentatives(t, state)
		count := 0
		in.eachLegalMove(t, state[0].Rep, func(move *Move) bool {
			for _, part := range move.To {
				next = append(next, part.Rep)
			}
			count++
			return count < most
		})
	})
	run.mismatched = run.mismatched || mismatch
	if mismatch && err != nil && diag.From(err).Kind == diag.Input {
		run.failed = true
	} else {
		run.passed++
	}
	return next
}
