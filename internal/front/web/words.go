package web

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

// controlNames has the options that the page has a control for, each by its label in page/index.html.
var controlNames = map[diag.Option]string{
	"set":      "“Settings”",
	"misere":   "“Misère”",
	"turn":     "“To move”",
	"at":       "“Mid-game”",
	"len":      "“Lengths”",
	"alphabet": "“Letters”",
	"where":    "“Only where”",
	"count":    "“Count only”",
	"of":       "“Value”",
	"losing":   "“Test a guess”",
	"input":    "“Input”",
	"counted":  "“Count comes first”",
	"words":    "“Words”",
	"answer":   "“Answer”",
	"compare":  "“Compare with”",
	"max":      "“Largest heap”",
}

func pageSpelling(option diag.Option) string { return controlNames[option] }

// pageAdvice turns advice that speaks of a command into advice that speaks of the page.
var pageAdvice = []struct {
	command *regexp.Regexp
	page    string
}{
	{regexp.MustCompile(`, after the game,|^after the game, `), ""},
	{regexp.MustCompile(`(type it as in:) grundy solve \S+`), "$1"},
	{regexp.MustCompile(`use grundy table`), "use the “Table” tab"},
	{regexp.MustCompile(`grundy table \S+ lists`), "the “Table” tab lists"},
	{regexp.MustCompile(`grundy solve (says|gives)`), "the “Solve” tab $1"},
	{regexp.MustCompile(`grundy quotient \S+ shows`), "the “Quotient” tab shows"},
	{regexp.MustCompile(`ask grundy value for it`), "ask the “Calculator” tab for it, as game(…)"},
	{regexp.MustCompile(`grundy games lists`), "“Games” shows"},
	{regexp.MustCompile(`, or look further with grundy period .*`), ""},
	{regexp.MustCompile(`put (“Mid-game”) before`), "tick $1 and give"},
}

// inPagesWords gives an error that speaks of the page's controls and tabs, and of no flag.
func inPagesWords(err error) *diag.Error {
	// Advice to use an option that the page lacks is dropped, but such an option may still be the cause.
	inPlainWords := func(option diag.Option) string {
		return cmp.Or(controlNames[option], "the server's “"+strings.ReplaceAll(string(option), "-", " ")+"”")
	}
	fault := api.Respell(err, pageSpelling).Spelled(inPlainWords)
	fault.Fix = withPageAdvice(fault.Fix)
	return fault
}

func withPageAdvice(text string) string {
	for _, advice := range pageAdvice {
		text = advice.command.ReplaceAllString(text, advice.page)
	}
	return text
}
