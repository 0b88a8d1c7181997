package board

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// heapsAmong picks the ints that are heaps: those that only fall, and any other that a move can take from by itself.
// The latter only if the position has no other region, in which case they would more likely be its limits or counts.
func heapsAmong(rest []*series, hasOthers bool) (found []*series) {
	isCount := func(v eval.Value) bool { return isNumber(v) && v.BigInt().Sign() >= 0 }
	counts := slices.DeleteFunc(slices.Clone(rest), func(s *series) bool { return !s.all(isCount) })
	falling := slices.DeleteFunc(slices.Clone(counts), func(s *series) bool { return s.ever(rises) })
	for _, s := range counts {
		fallsAlone := false
		for k, c := range s.changes {
			othersFall := slices.ContainsFunc(falling, func(other *series) bool {
				return other != s && falls(other.changes[k][0], other.changes[k][1])
			})
			fallsAlone = fallsAlone || falls(c[0], c[1]) && !othersFall
		}
		if !s.ever(rises) || fallsAlone && !hasOthers {
			found = append(found, s)
		}
	}
	return found
}

func (p *plan) heapsMaker(drawn []*series, s *survey) maker {
	var names []string
	for _, one := range drawn {
		names = append(names, p.titleOf(one))
	}
	item := ""
	if len(p.names) == 1 && slices.ContainsFunc(s.steps, takesFromMiddle) {
		item = "stone"
	}
	if len(drawn) == 1 && len(p.makers) == 0 {
		names = nil
	}
	return maker{rank: heapsRank, make: func(fields []field) region {
		h := &heaps{names: names, item: item}
		for _, one := range drawn {
			h.sizes = append(h.sizes, textOf(fields[one.index].value))
		}
		return h
	}}
}

// takesFromMiddle reports whether a move splits a heap into two that hold fewer stones, as in Kayles.
func takesFromMiddle(s step) bool {
	if len(s.after) != 2 {
		return false
	}
	size := func(args eval.Value) int {
		n, _ := strconv.Atoi(strings.Trim(shape.Text(args), "(,)")) // 0 for what is no heap
		return n
	}
	return size(s.after[0].Args)+size(s.after[1].Args) < size(s.before.Args)
}

// numbersMaker shows each field that is left on a card.
func (p *plan) numbersMaker(drawn []*series) maker {
	return maker{rank: numbersRank, make: func(fields []field) region {
		r := &row{isIdle: true}
		for _, one := range drawn {
			r.items, r.names = append(r.items, textOf(fields[one.index].value)), append(r.names, p.titleOf(one))
		}
		return r
	}}
}
