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
	values, keywords := in.inputsFor(in.show, inputs)
	err = in.depict(ctx, in.show, part, values, keywords, func(t *eval.Thread, v eval.Value) {
		picture = ""
		if !v.IsNone() {
			picture = t.Str(v)
		}
	})
	return picture, err
}

// depict calls a function that draws a part, with some keyword arguments, and hands what it gives to read.
// It may do so several times, and the last is the one that counts.
func (in *instance) depict(
	ctx context.Context, fn *function, part Part, values []eval.Value, keywords []string,
	read func(*eval.Thread, eval.Value),
) error {
	drawIn := func(form *shape.Form) (mismatch bool, err error) {
		in.form = form
		return in.watch(ctx, part.Args, func(t *eval.Thread) {
			args := slices.Concat(form.Apply(t, part.Args).Items(), values)
			thawed := in.classes.Thaw(t, eval.Tuple(args...)).Items()
			read(t, t.CallNamed(fn.value, thawed, keywords))
		})
	}
	mismatch, err := drawIn(in.file.Form())
	if !mismatch {
		return err
	}
	// What a picture needs must not change the moves, so it may have a form of its own.
	for _, form := range in.file.formsForShow(ctx, part.Args) {
		if mismatch, err := drawIn(form); !mismatch && err == nil {
			return nil
		}
	}
	_, err = drawIn(in.file.Form()) // none does better
	return err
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

// inputsFor gives each keyword-only parameter of a function the input of start that has its name.
func (in *instance) inputsFor(fn *function, inputs []eval.Value) (values []eval.Value, keywords []string) {
	if in.start == nil {
		return nil, nil
	}
	for _, wanted := range fn.definition.Parameters() {
		i := slices.IndexFunc(in.start.parameters, func(p eval.Parameter) bool { return p.Name == wanted.Name })
		if wanted.Kind == eval.KeywordOnly && 0 <= i && i < len(inputs) {
			values = append(values, inputs[i])
			keywords = append(keywords, wanted.Name)
		}
	}
	return values, keywords
}
