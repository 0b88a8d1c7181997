package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Show gives the rules' picture of a part, or "" if they have none. inputs are those of start, or nil.
func (f *File) Show(ctx context.Context, part Part, inputs []eval.Value) (picture string, err error) {
	in := f.main
	if in.show == nil {
		return "", nil
	}
	if f.changes.byShow != nil { // it must not disturb the moves, so it gets globals of its own
		in, err = f.newInstance(ctx, nil)
		if err != nil {
			return "", err
		}
	}
	values, keywords := in.inputsForShow(inputs)
	drawIn := func(form *shape.Form) (picture string, mismatch bool, err error) {
		in.form = form
		mismatch, err = in.watch(ctx, part.Args, func(t *eval.Thread) {
			args := slices.Concat(form.Apply(t, part.Args).Items(), values)
			thawed := in.classes.Thaw(t, eval.Tuple(args...)).Items()
			if v := t.CallNamed(in.show.value, thawed, keywords); !v.IsNone() {
				picture = t.Str(v)
			}
		})
		return picture, mismatch, err
	}
	picture, mismatch, err := drawIn(f.Form())
	if !mismatch {
		return picture, err
	}
	// What show needs must not change the moves, so it may have a form of its own.
	for _, form := range f.formsForShow(ctx, part.Args) {
		if other, mismatch, err := drawIn(form); !mismatch && err == nil {
			return other, nil
		}
	}
	return picture, err
}

// formsForShow gives those in which the rules may have given a position, and last of all tuples.
func (f *File) formsForShow(ctx context.Context, position eval.Value) (forms []*shape.Form) {
	f.choice.mu.Lock()
	defer f.choice.mu.Unlock()
	tr := f.newTrial()
	tr.roots = append(tr.roots, position)
	seeds, _ := tr.seeds(ctx)
	for _, seed := range seeds {
		forms = append(forms, tr.learn(ctx, seed).form)
	}
	return append(forms, nil)
}

// inputsForShow gives each keyword-only parameter of show the input of start that has its name.
func (in *instance) inputsForShow(inputs []eval.Value) (values []eval.Value, keywords []string) {
	if in.start == nil {
		return nil, nil
	}
	for _, wanted := range in.show.definition.Parameters() {
		i := slices.IndexFunc(in.start.parameters, func(p eval.Parameter) bool { return p.Name == wanted.Name })
		if wanted.Kind == eval.KeywordOnly && 0 <= i && i < len(inputs) {
			values = append(values, inputs[i])
			keywords = append(keywords, wanted.Name)
		}
	}
	return values, keywords
}
