package explain

import (
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// mostBits is the most columns that are worth drawing.
const mostBits = 70

// writeInBinary writes heaps over their nim-sum, each after its caption:
//
//	        3  011
//	        4  100
//	           ---
//	nim-sum 7  111
func (e *explainer) writeInBinary(captions []string, heaps []*big.Int) {
	const totalCaption = "nim-sum "
	total := numbers.NimSum(heaps...)
	bits := 1
	for _, heap := range heaps {
		bits = max(bits, heap.BitLen())
	}
	if bits > mostBits {
		e.say("The nim-sum is %s.", diag.Clip(total.String(), longestNumbers))
		return
	}

	shown := heaps[:min(len(heaps), mostRows)]
	margin := len(totalCaption + total.String())
	for i, heap := range shown {
		margin = max(margin, diag.Width(captions[i]+heap.String()))
	}
	writeRow := func(caption string, n *big.Int) {
		decimal := caption + n.String()
		e.say("  %s%s  %0*b", padding(decimal, margin), decimal, bits, n)
	}
	for i, heap := range shown {
		writeRow(captions[i], heap)
	}
	if more := len(heaps) - len(shown); more > 0 {
		e.say("  and %s more", diag.Grouped(int64(more)))
	}
	e.say("  %s  %s", padding("", margin), strings.Repeat("-", bits))
	writeRow(totalCaption, total)
}
