// Package diag holds the one error type that users see. An error is data (a
// place, a cause and a fix), so that the terminal, JSON and the Go library all
// tell the same story.
//
// Inputf and Limitf make an Error, and At, Notef and Fixf add to it:
//
//	return diag.Inputf("there is no setting %s", name).At(place).Fixf("did you mean %s?", nearest)
//
// diag.go has Error, and From, which makes one of any other error. option.go
// lets an error name an option that each front spells in its own way. report.go
// writes an error for a terminal. The rest helps to word messages: text.go makes
// text safe to show and measures it, numbers.go writes counts and sizes, and
// nearest.go finds the name that a user probably meant.
package diag

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Kind says whose fault an error is. It decides the exit code.
type Kind uint8

const (
	// Input is a mistake in a rule file, a position, a flag or a data file.
	Input Kind = iota
	// Limit is a bound on time, memory or depth that was reached.
	Limit
	// Interrupted is work that the caller cancelled.
	Interrupted
)

// Place is a span within one line of a source text. The zero Place is nowhere.
type Place struct {
	File   string
	Line   int    // from 1
	Column int    // from 1, in characters
	Length int    // in characters; 0 marks one
	Source string // the whole line, without its ending
}

// String gives FILE:LINE:COLUMN, or as much of it as is known.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is a fault that a user can act on.
type Error struct {
	Kind    Kind
	Place   Place
	Message string   // the cause: lower case, no full stop
	Notes   []string // the circumstances: the position being expanded, the calls that led here
	Fix     string   // what to do about it
	Options []Option // those that the texts above speak of
	Cause   error    // for errors.Is and errors.As
}

// Inputf reports bad input.
func Inputf(format string, args ...any) *Error {
	e := &Error{Kind: Input, Message: fmt.Sprintf(format, args...)}
	return e.noteOptions(args)
}

// Limitf reports a limit that was reached.
func Limitf(format string, args ...any) *Error {
	e := &Error{Kind: Limit, Message: fmt.Sprintf(format, args...)}
	return e.noteOptions(args)
}

// At sets the place, and returns e.
func (e *Error) At(place Place) *Error {
	e.Place = place
	return e
}

// Notef adds a note, and returns e.
func (e *Error) Notef(format string, args ...any) *Error {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
	return e.noteOptions(args)
}

// Fixf sets the fix, and returns e.
func (e *Error) Fixf(format string, args ...any) *Error {
	e.Fix = fmt.Sprintf(format, args...)
	return e.noteOptions(args)
}

// Error gives the whole diagnostic on one line. Report adds the source line.
func (e *Error) Error() string {
	parts := append([]string{e.headline()}, e.Notes...)
	if e.Fix != "" {
		parts = append(parts, e.Fix)
	}
	return strings.Join(parts, "; ")
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) headline() string {
	if place := e.Place.String(); place != "" {
		return place + ": " + e.Message
	}
	return e.Message
}

// From returns err as a diagnostic that the caller may add to. A context's
// errors become a time limit or an interruption; any other is bad input.
func From(err error) *Error {
	var known *Error
	switch {
	case errors.As(err, &known):
		clone := *known
		clone.Notes = append([]string(nil), known.Notes...)
		return &clone
	case errors.Is(err, context.DeadlineExceeded):
		late := &Error{Kind: Limit, Message: "the time limit was reached", Cause: err}
		return late.Fixf("allow more with %v", Option("timeout"))
	case errors.Is(err, context.Canceled):
		return &Error{Kind: Interrupted, Message: "interrupted", Cause: err}
	}
	return &Error{Kind: Input, Message: err.Error(), Cause: err}
}
