package api

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// ErrorResponse is an error, in the place of an answer.
type ErrorResponse struct {
	Error  string      `json:"error"` // the whole of it, on one line
	Kind   string      `json:"kind"`
	Place  *Place      `json:"place,omitzero"`
	Fix    string      `json:"fix,omitzero"`
	Option diag.Option `json:"option,omitzero"` // the one at fault, such as "max-depth"
}

// Place is where an error lies in a source text.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

var kindNames = map[diag.Kind]string{diag.Input: "input", diag.Limit: "limit", diag.Interrupted: "interrupted"}

// ErrorOf gives an error as a response.
func ErrorOf(err error) ErrorResponse {
	fault := diag.From(err)
	response := ErrorResponse{Error: fault.Error(), Kind: kindNames[fault.Kind], Fix: fault.Fix, Option: fault.Option()}
	if place := fault.Place; place.Line > 0 {
		response.Place = &Place{File: place.File, Line: place.Line, Column: place.Column}
	}
	return response
}

// Respell gives an error in a front's own words. Advice to use an option that the front lacks is left out.
func Respell(err error, spelling render.Spelling) *diag.Error {
	fault := diag.From(err)
	if spelling == nil {
		return fault
	}
	isUseless := func(clause string) bool {
		return slices.ContainsFunc(fault.Options, func(option diag.Option) bool {
			return spelling(option) == "" && strings.Contains(clause, option.String())
		})
	}
	fault.Fix = withoutClauses(fault.Fix, isUseless)
	// A message may end in advice too. Its first clause is the cause, which stays whatever it speaks of.
	cause := clauseBreak.Split(fault.Message, 2)[0]
	if !isUseless(cause) {
		fault.Message = withoutClauses(fault.Message, isUseless)
	}
	return fault.Spelled(spelling)
}

// clauseBreak parts the pieces of advice in a sentence.
var clauseBreak = regexp.MustCompile(`[,;] (or|and) |; `)

func withoutClauses(text string, isUseless func(clause string) bool) string {
	breaks := clauseBreak.FindAllString(text, -1)
	kept := ""
	for i, clause := range clauseBreak.Split(text, -1) {
		if isUseless(clause) {
			continue
		}
		if kept != "" {
			kept += breaks[i-1]
		}
		kept += clause
	}
	return kept
}
