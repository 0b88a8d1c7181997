package diag

import (
	"regexp"
	"slices"
)

// Option names something that a request can set, such as "memory" or "max-depth". An error that speaks of one
// takes it as an argument of Inputf, Limitf, Notef or Fixf, and so holds it as data for each front to spell:
//
//	diag.Limitf("the line of play is too long").Fixf("allow more with %v", diag.Option("max-depth"))
type Option string

// String gives the usual spelling, which is that of the command line and the manual.
func (o Option) String() string { return "--" + string(o) }

// noteOptions records those among the arguments of a text.
func (e *Error) noteOptions(args []any) *Error {
	for _, arg := range args {
		if option, isOption := arg.(Option); isOption && !slices.Contains(e.Options, option) {
			e.Options = append(slices.Clip(e.Options), option)
		}
	}
	return e
}

// Option gives the one at fault: the first that the error speaks of, or "" if there is none.
func (e *Error) Option() Option {
	if len(e.Options) == 0 {
		return ""
	}
	return e.Options[0]
}

var usualSpelling = regexp.MustCompile(`--([a-z]+(?:-[a-z]+)*)`)

// Spelled gives a copy of the error that names its options as a front does. Where spell gives "", the usual
// spelling stays. So does any text that only looks like an option, such as a word that the user typed.
func (e *Error) Spelled(spell func(Option) string) *Error {
	respell := func(text string) string {
		return usualSpelling.ReplaceAllStringFunc(text, func(usual string) string {
			option := Option(usualSpelling.FindStringSubmatch(usual)[1])
			if slices.Contains(e.Options, option) && spell(option) != "" {
				return spell(option)
			}
			return usual
		})
	}
	spelled := From(e)
	spelled.Message = respell(e.Message)
	spelled.Fix = respell(e.Fix)
	for i, note := range spelled.Notes {
		spelled.Notes[i] = respell(note)
	}
	return spelled
}
