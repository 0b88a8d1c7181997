package cli

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// writeForm writes the value of a partizan position that has no player to move.
func (s *solveFlags) writeForm(text render.Text, response *api.SolveResponse, detail render.Detail) {
	if s.isBrief() {
		text.BriefForm(response.Shown)
		return
	}
	text.Picture(*response.Picture)
	text.ValuedPosition(response.Shown, detail)
	if s.request.Explain {
		fmt.Fprintln(text.Out)
		text.Paragraphs(response.Explanation)
	}
}

// drawThermograph obeys --plot.
func (s *solveFlags) drawThermograph(text render.Text, response *api.SolveResponse) error {
	switch {
	case s.plot == "":
		return nil
	case s.isBatch():
		return diag.Inputf("--plot draws one position, and a batch has many").Fixf("drop it, or use grundy table")
	case response.Partizan == nil:
		return diag.Inputf("--plot draws the thermograph of a value, and this answer has none").
			Fixf("drop it, or solve rules that have left and right, with no --turn")
	}
	return s.plot.save(render.FormPlot(text.State(response.Shown.Valued.State), response.Shown))
}
