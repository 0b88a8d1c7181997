package contest

import (
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// Format is how a judge writes positions and their answers.
type Format struct {
	Template string // "" for the one that UsualTemplate gives
	Counted  bool   // one input holds many positions, after their count
	Words    Words
	Of       game.Measure // of the answer; "" for the outcome
	Answer   *Answer      // nil unless it stands in the place of Words and Of
}

// Test is a position as a judge has it.
type Test struct {
	session.Row
	Input, Answer string
}

// IsNumeric reports whether an answer is a number, and not a word for an outcome.
func (f Format) IsNumeric() bool { return f.Of != "" && f.Of != game.OutcomeMeasure }

// Input joins the inputs of some tests.
func (f Format) Input(tests []Test) string {
	var text strings.Builder
	if f.Counted {
		fmt.Fprintln(&text, len(tests))
	}
	for _, test := range tests {
		text.WriteString(test.Input)
	}
	return text.String()
}
