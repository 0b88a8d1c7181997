package rules

import (
	"context"
	"io"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// instance is one goroutine's copy of a rule file's globals.
type instance struct {
	file    *File
	module  *eval.Module
	output  *printOutput
	classes *shape.Classes // those that its positions may hold

	moves, result, canonical, start, show *function // all but moves may be nil
	insteadOfDraw                         *function // may be nil
	right                                 *function // nil unless the file is partizan; moves is then its left
	single                                bool      // a position is the one argument of moves, not a tuple of them

	form       *shape.Form  // in which the rules get their positions
	given      **shape.Form // unless it is nil, gathers the form in which they give them
	dropsNames bool         // the named tuples in a position become plain ones

	isHalfChanged bool // a call may have stopped before it undid a change to a global
}

// printOutput is where an instance's print goes, which can be changed as it runs.
type printOutput struct{ to io.Writer } // nil discards

func (p *printOutput) Write(text []byte) (int, error) {
	if p.to == nil {
		return len(text), nil
	}
	return p.to.Write(text)
}

// newInstance runs the top level, and any call of start that sets up the game. What those print
// goes to loadOutput, which may be nil, so that it is shown once and not once for each worker.
func (f *File) newInstance(ctx context.Context, loadOutput io.Writer) (*instance, error) {
	output := &printOutput{to: loadOutput}
	config := eval.Config{
		Libraries: grundymod.Libraries(),
		Print:     output,
		Overrides: f.options.Set,
		Adapt:     f.options.Adapt,
		Limits:    f.options.Limits,
	}
	if f.options.Direct != nil {
		config.Libraries = append(config.Libraries, f.options.Direct.Library())
	}
	module, err := f.program.Run(ctx, config)
	if err != nil {
		return nil, err
	}
	in := &instance{file: f, module: module, output: output}
	if err := in.findFunctions(); err != nil {
		return nil, err
	}
	if f.started != nil {
		if err := in.try(ctx, noPosition, func(t *eval.Thread) { in.callStart(t, f.started) }); err != nil {
			return nil, err
		}
	}
	output.to = f.options.Print
	return in, nil
}

// isOn reports whether a global, such as misere, is defined and true.
func (in *instance) isOn(name string) bool {
	v, _ := in.module.Global(name)
	return v.Truth()
}

// noPosition is for work that an error need not name a position for.
var noPosition eval.Value

// mistake is the panic by which a check within try fails: the rules ran, but gave what they must not.
type mistake struct{ *diag.Error }

// fail makes the mistake of the value that the rules gave last, at the yield or the return that gave it.
func (in *instance) fail(err *diag.Error) mistake { return mistake{err.At(in.module.Origin())} }

// try runs rule code on behalf of a position, the arguments of moves, which its error names.
func (in *instance) try(ctx context.Context, args eval.Value, work func(*eval.Thread)) error {
	in.module.SetContext(ctx)
	var found *diag.Error
	raised := in.module.Try(func(t *eval.Thread) {
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case mistake:
				found = fault.Error
				panic(eval.Refuse("")) // only an exception of its own makes the thread unwind its frames
			default:
				panic(fault)
			}
		}()
		work(t)
	})
	switch {
	case found != nil:
		return in.explain(found, args)
	case raised != nil:
		return in.explain(raised, args)
	}
	return nil
}
