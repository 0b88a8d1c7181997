package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// The most characters of a canonical form that people are shown: by itself, and in a list.
const (
	LongestForm   = 1000
	LongestOption = 60
)

// Form is a canonical form, as people are shown it.
type Form struct {
	partizan.Facts
	Valued  *session.Valued // nil unless it is that of a position whose moves have been weighed
	Options []Option        // if they were asked for
}

// Option is a move, with the value of the whole position that it leads to.
type Option struct {
	session.ValuedMove
	Form string
}

var classVerdicts = map[partizan.Class]string{
	partizan.LeftWins:     "Left wins, whoever moves first",
	partizan.RightWins:    "Right wins, whoever moves first",
	partizan.NextWins:     "whoever moves first wins",
	partizan.PreviousWins: "whoever moves first loses",
}

// ClassVerdict says who wins in an outcome class.
func ClassVerdict(class partizan.Class) string { return classVerdicts[class] }

func (f *Form) withClass() string {
	return fmt.Sprintf("%s, so %s (class %s)", f.Text, ClassVerdict(f.Class), f.Class)
}

// playerToMove names them, as the subject of a sentence.
func playerToMove(state rules.State) string {
	if turn := state.Turn(); turn != game.Neither {
		return turn.Name() + ", to move,"
	}
	return "the player to move"
}

// Form writes the value of an expression.
func (t Text) Form(f *Form) {
	fmt.Fprintln(t.Out, f.Text)
	fmt.Fprintf(t.Out, "Class %s: %s.\n", f.Class, ClassVerdict(f.Class))
	t.formFacts(f)
}

var relationVerbs = map[partizan.Relation]string{
	partizan.Less:     "is less than the second, so it is better for Right",
	partizan.Equal:    "equals the second",
	partizan.Greater:  "is greater than the second, so it is better for Left",
	partizan.Confused: "is confused with the second: whoever moves first wins their difference",
}

// Comparison writes how one value stands to another.
func (t Text) Comparison(first, second *Form, relation partizan.Relation) {
	fmt.Fprintf(t.Out, "%s %s %s\nThe first %s.\n", first.Text, relation, second.Text, relationVerbs[relation])
}

// ValuedPosition writes the value of a partizan position, and each player's winning moves.
func (t Text) ValuedPosition(f *Form, detail Detail) {
	v := f.Valued
	fmt.Fprintf(t.Out, "%s has the value %s.\n", t.state(v.State), f.withClass())
	for _, side := range game.Sides {
		if !detail.Moves || detail.BestAsked {
			t.winningMoves(f, side, detail.Best)
		}
		if detail.Moves {
			t.options(f, side)
		}
	}
	t.formFacts(f)
	fmt.Fprintf(t.Out, "Found by %s, over %s.\n", v.Method, diag.Count(v.Positions, "position"))
}

// BriefForm writes the value of a partizan position on one line.
func (t Text) BriefForm(f *Form) {
	fmt.Fprintf(t.Out, "%s: value %s; %s\n", t.state(f.Valued.State), f.Text, ClassVerdict(f.Class))
}

// FormAside writes the value of a position that has also been answered for its player to move.
func (t Text) FormAside(f *Form) {
	fmt.Fprintf(t.Out, "With Left upright, its value is %s.\n", f.withClass())
	t.formFacts(f)
}

func (t Text) formFacts(f *Form) {
	fmt.Fprintf(t.Out, "Left stop %v, right stop %v. ", f.LeftStop, f.RightStop)
	fmt.Fprintf(t.Out, "Mean %v, temperature %v.", f.Mean, f.Temperature)
	if f.AtomicWeight != "" {
		fmt.Fprintf(t.Out, " Atomic weight %s.", f.AtomicWeight)
	}
	fmt.Fprintln(t.Out)
	if f.IsAbridged() {
		more := t.advice(" %v gives more of it.", diag.Option("json"))
		fmt.Fprintf(t.Out, "The form is too long to show: each %s is a part left out.%s\n", partizan.Omission, more)
	}
}

func (t Text) winningMoves(f *Form, side game.Side, most int) {
	winning := f.Valued.WinningMovesOf(side)
	switch {
	case len(f.Valued.MovesOf(side)) == 0:
		fmt.Fprintf(t.Out, "%s has no move.\n", side.Name())
	case len(winning) == 0:
		fmt.Fprintf(t.Out, "%s has no winning move.\n", side.Name())
	case most == 0:
		fmt.Fprintf(t.Out, "%s has %s.\n", side.Name(), counted(len(winning), "winning move"))
	default:
		fmt.Fprintf(t.Out, "%s wins by moving:\n", side.Name())
		for _, move := range firstOf(winning, most) {
			fmt.Fprintf(t.Out, "  %s\n", t.Move(move.Within(f.Valued.State).To, move.Move))
		}
		if more := len(winning) - most; more > 0 {
			fmt.Fprintf(t.Out, "  and %s more\n", grouped(more))
		}
	}
}

// options writes each of a player's moves, with the value that it leaves.
func (t Text) options(f *Form, side game.Side) {
	var moves, results []string
	width := 0
	for _, option := range f.Options {
		if option.Side != side {
			continue
		}
		move := t.Move(option.Within(f.Valued.State).To, option.Move)
		width = max(width, min(diag.Width(move), widestColumn))
		outcome := game.Loss
		if option.Wins {
			outcome = game.Win
		}
		moves = append(moves, move)
		results = append(results, t.paint(outcome, outcomeVerbs[outcome])+", and leaves "+option.Form)
	}
	if len(moves) == 0 {
		fmt.Fprintf(t.Out, "%s has no move.\n", side.Name())
		return
	}
	fmt.Fprintf(t.Out, "Every move of %s:\n", side.Name())
	for i, move := range moves {
		fmt.Fprintf(t.Out, "  %s  %s\n", padRight(move, width), results[i])
	}
}

// FormCell writes one measure of a form, for a table. It gives "" if the form has none.
func FormCell(f *Form, of game.Measure, name func(rules.State) string) string {
	moves := func(side game.Side) string {
		var texts []string
		for _, move := range f.Valued.WinningMovesOf(side) {
			texts = append(texts, cmp.Or(move.Label, name(move.Within(f.Valued.State).To)))
		}
		return strings.Join(texts, "; ")
	}
	wall := func(corners []partizan.Corner) string {
		return listOf(corners, 0, func(c partizan.Corner) string { return fmt.Sprint(c.Value, " at ", c.Temperature) })
	}
	switch of {
	case game.ClassMeasure:
		return string(f.Class)
	case game.LeftBestMeasure:
		return moves(game.Left)
	case game.RightBestMeasure:
		return moves(game.Right)
	case game.StopsMeasure:
		return fmt.Sprint(f.LeftStop, ",", f.RightStop)
	case game.MeanMeasure:
		return f.Mean.String()
	case game.TemperatureMeasure:
		return f.Temperature.String()
	case game.ThermographMeasure:
		return "left " + wall(f.Left()) + "; right " + wall(f.Right())
	case game.AtomicWeightMeasure:
		return f.AtomicWeight
	}
	return f.Text
}

var formLegends = map[game.Measure]string{
	game.FormMeasure:         "value: the canonical form. Left wins if it is above 0, and Right if it is below.",
	game.ClassMeasure:        "L: Left wins.  R: Right wins.  N: the next player wins.  P: the next player loses.",
	game.LeftBestMeasure:     "left_best: the moves by which Left wins.",
	game.RightBestMeasure:    "right_best: the moves by which Right wins.",
	game.StopsMeasure:        "stops: the number that play reaches if Left starts, and if Right does.",
	game.MeanMeasure:         "mean: what one of many copies is worth to Left.",
	game.TemperatureMeasure:  "temperature: how much is at stake in moving first. A number's is below 0.",
	game.ThermographMeasure:  "thermograph: the corners of each wall, as a value at a temperature.",
	game.AtomicWeightMeasure: "atomic_weight: about how many ups an all-small game is worth.",
}
