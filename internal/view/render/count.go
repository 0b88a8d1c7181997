package render

import (
	"fmt"
	"math/big"
)

// Counts writes how many positions have each outcome. The numbers have no commas, so that they can be pasted.
func (t Text) Counts(win, loss, draw *big.Int, method string) {
	width := max(len(win.String()), len(loss.String()), len(draw.String()))
	fmt.Fprintln(t.Out, "Positions in which the player to move")
	fmt.Fprintf(t.Out, "  wins:   %*v\n", width, win)
	fmt.Fprintf(t.Out, "  loses:  %*v\n", width, loss)
	fmt.Fprintf(t.Out, "  draws:  %*v\n", width, draw)
	fmt.Fprintf(t.Out, "Found by %s.\n", method)
}
