package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// longestName is how many characters of a label or a position a name has.
const longestName = 120

// nameOf words a move as someone who sees the board would. With inFull, a label is followed by what the move does.
func (a *Artist) nameOf(f *frame, t attempt, inFull bool) string {
	label := strings.ReplaceAll(diag.Clip(t.move.Label, longestName), "\n", " ")
	if t.mirror != nil {
		label = ""
	}
	words, where := diag.Clip(t.words, longestName), t.where
	if t.figure != nil && len(t.figure.regions) > 0 {
		if title := t.figure.titleAt(t.region); title != "" && title != a.Names[f.player] && words != "" {
			words = title + ": " + words
		}
		for i := range t.figure.regions {
			if other := t.others[i]; len(other.clicks) > 0 {
				words += "; " + joinWith(": ", t.figure.titleAt(i), other.words)
			}
		}
		if g, isGrid := t.figure.regions[t.region].(*grid); isGrid && !namesAny(label, g, t.cells) {
			where = words
		}
	}
	if inFull {
		where = words
	}
	name := label
	switch {
	case label == "" && words == "":
		name = "to " + diag.Clip(a.match.Rules.Text(t.move.To), longestName)
	case label == "":
		name = words
	case where != "" && !strings.Contains(label, where):
		name += " (" + where + ")"
	}
	if t.figure != nil && f.titleOf(t.figure) != "" {
		name += " in " + f.titleOf(t.figure)
	}
	if t.move.Points != nil {
		name += fmt.Sprintf(", scoring %v", t.move.Points)
	}
	if t.move.Again {
		name += ", and move again"
	}
	return diag.Printable(name)
}

// namesAny reports whether a label has the name of one of some cells.
func namesAny(label string, g *grid, cells []int) bool {
	spaced := func(text string) string { return " " + strings.Join(wordsIn(text), " ") + " " }
	words := spaced(label)
	return slices.ContainsFunc(cells, func(cell int) bool { return strings.Contains(words, spaced(g.name(cell))) })
}

// namesOf names some attempts, so that those of different moves differ.
func (a *Artist) namesOf(f *frame, attempts []attempt) []string {
	names := make([]string, len(attempts))
	// renameShared gives another name to each attempt that has that of another move.
	renameShared := func(rename func(i int) string) {
		firstMove, isShared := map[string]int{}, map[string]bool{}
		for i, name := range names {
			if attempts[i].mirror != nil { // it is never in a list of the moves
				continue
			}
			if move, isKnown := firstMove[name]; isKnown && move != attempts[i].index {
				isShared[name] = true
			}
			firstMove[name] = attempts[i].index
		}
		for i, name := range names {
			if isShared[name] {
				names[i] = rename(i)
			}
		}
	}
	for i, t := range attempts {
		names[i] = a.nameOf(f, t, false)
	}
	renameShared(func(i int) string { return a.nameOf(f, attempts[i], true) })
	renameShared(func(i int) string {
		if a.HidesPosition() {
			return fmt.Sprintf("%s (move %d)", names[i], attempts[i].index+1)
		}
		return names[i] + ", to " + diag.Printable(diag.Clip(a.match.Rules.Text(attempts[i].move.To), longestName))
	})
	return names
}
