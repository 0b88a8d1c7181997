package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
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
	args := slices.Concat(part.Args.Items(), values)
	err = in.try(ctx, part.Args, func(t *eval.Thread) {
		thawed := in.classes.Thaw(t, eval.Tuple(args...)).Items()
		if v := t.CallNamed(in.show.value, thawed, keywords); !v.IsNone() {
			picture = t.Str(v)
		}
	})
	return picture, err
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
