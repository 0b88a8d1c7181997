package study

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Guess is a Python expression or function that claims to give a subject.
type Guess struct {
	Subject    Subject
	Expression string // "" for a function from a file

	module   *eval.Module
	classes  *shape.Classes // of module
	function eval.Value
	rules    *rules.File // those whose globals the expression sees
}

func (g *Guess) isFromFile() bool { return g.Expression == "" }

// nameAmong gives the guess's expression if another guess has its subject, and otherwise "".
func (g *Guess) nameAmong(guesses []*Guess) string {
	if slices.ContainsFunc(guesses, func(other *Guess) bool { return other != g && other.Subject == g.Subject }) {
		return g.Expression
	}
	return ""
}

// LoadGuesses reads the functions losing, drawn, grundy and score from a file, whose print writes to printed.
func (st *Study) LoadGuesses(ctx context.Context, path string, printed io.Writer) ([]*Guess, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, diag.Inputf("%s cannot be read: %v", path, errors.Unwrap(err)).
			Fixf("give %v with the path of a Python file", diag.Option("with"))
	}
	return st.ReadGuesses(ctx, path, source, printed)
}

// ReadGuesses is LoadGuesses for a file that has been read.
func (st *Study) ReadGuesses(
	ctx context.Context, path string, source []byte, printed io.Writer,
) (guesses []*Guess, err error) {
	program, err := eval.Compile(path, source)
	if err != nil {
		return nil, err
	}
	config := eval.Config{Libraries: grundymod.Libraries(), Print: printed, Limits: st.Session.Limits()}
	module, err := program.Run(ctx, config)
	if err != nil {
		return nil, err
	}
	for _, subject := range []Subject{Losing, Drawn, Grundy, Score} {
		if function, _ := module.Global(string(subject)); module.Unwrap(function) != nil {
			guess := &Guess{Subject: subject, module: module, classes: shape.FindClasses(module), function: function}
			guesses = append(guesses, guess)
		}
	}
	if guesses == nil {
		return nil, diag.Inputf("this file defines no function named losing, drawn, grundy or score").
			At(diag.Place{File: path}).
			Fixf("define one, over the parameters that a position fills")
	}
	return guesses, nil
}

// readSource reads no more of a file than the parser needs to refuse it as too large.
func readSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, syntax.MaxSize+1))
}

// ask gives what a guess says of a position.
func (st *Study) ask(ctx context.Context, g *Guess, row *session.Row) (got eval.Value, err error) {
	if err := st.compileGuess(g); err != nil {
		return got, err
	}
	g.module.SetContext(ctx)
	err = g.module.Try(func(t *eval.Thread) {
		args := t.DeepCopy(eval.Tuple(st.guessArguments(g, row)...)) // the guess may change a list that it is given
		got = t.Call(g.function, g.classes.Thaw(t, args).Items()...)
	})
	if err == nil && !got.IsNumber() {
		err = wrongType(g.Subject, got)
	}
	if err != nil {
		return got, diag.From(err).Notef("at the position %s", shape.Text(eval.Tuple(row.Point...)))
	}
	return got, nil
}

// compileGuess compiles an expression against the present rules, which each value of a swept setting loads anew.
func (st *Study) compileGuess(g *Guess) (err error) {
	if g.isFromFile() || g.rules == st.Session.Rules {
		return nil
	}
	g.rules = st.Session.Rules
	g.module = st.Session.Rules.Module()
	g.classes = st.Session.Rules.Classes()
	g.function, err = st.Session.Expression(diag.Option(g.Subject).String(), g.Expression, st.names())
	return err
}

// guessArguments gives an expression a value for each name. A function is called as the rules' own is, with the
// items of a starred parameter spread out, and then the swept settings.
func (st *Study) guessArguments(g *Guess, row *session.Row) []eval.Value {
	if !g.isFromFile() {
		return st.values(row)
	}
	args := st.Domain.Entry().Completed(slices.Clip(row.Arguments))
	return append(args, row.Point[:st.Domain.Sweeps]...)
}

func wrongType(subject Subject, got eval.Value) error {
	wanted := "an int"
	if subject.IsCondition() {
		wanted = "True or False"
	}
	return diag.Inputf("the guess for %s gives %s", subject, eval.Describe(got)).Fixf("make it give %s", wanted)
}
