package search

import (
	"cmp"
	"context"
	"slices"
)

// Some features decide the value if rows that agree in all of them have one value. That can be tested without knowing
// how the value follows from them. This file finds small sets of features that decide it, and that merge many rows.

// deciders is a set of features of a pool, by their indices.
type deciders struct {
	members []int
	gain    float64 // the bits of the values that follow from earlier rows with the same features
	score   float64 // the gain, less the bits that it takes to name the features
}

// grouping has the rows that agree in some features, group by group. It leaves out a row that is alone.
type grouping struct {
	rows []int32
	ends []int32
}

func (g grouping) groups(yield func([]int32) bool) {
	start := int32(0)
	for _, end := range g.ends {
		if !yield(g.rows[start:end]) {
			return
		}
		start = end
	}
}

// selector is one search for deciders.
type selector struct {
	*pool
	ctx     context.Context
	values  []int64
	reward  []float64  // for each row, if it has the value of the one before it in its group
	forfeit []float64  // if it has not. The two cancel for features that say nothing of the value.
	bytes   [][]uint64 // for each row, the low byte of each feature's code, eight to a word
	found   []deciders
	lenient bool // the rows are few, and the sets are only nominated, so their names cost less

	// These have an entry for each code. It is valid while its stamp is that of the present group.
	stamps []int32
	slots  []int32
	stamp  int32

	ruledOut, agreements []uint64 // a byte for each feature
}

const bytesPerWord = 8

func newSelector(ctx context.Context, p *pool) *selector {
	words := (len(p.features) + bytesPerWord - 1) / bytesPerWord
	s := &selector{
		pool:       p,
		ctx:        ctx,
		stamps:     make([]int32, len(p.rows)),
		slots:      make([]int32, len(p.rows)),
		ruledOut:   make([]uint64, words),
		agreements: make([]uint64, words),
	}
	bits, chances := surprises(p.rows)
	s.reward = bits
	for row := range p.rows {
		s.values = append(s.values, p.rows[row].Value)
		s.forfeit = append(s.forfeit, bits[row]*chances[row]/(1-chances[row]))
		s.bytes = append(s.bytes, make([]uint64, words))
	}
	for i, feature := range p.features {
		for row, code := range feature.codes {
			s.bytes[row][i/bytesPerWord] |= uint64(uint8(code)) << (i % bytesPerWord * 8)
		}
	}
	return s
}

// groupBy groups the rows by some features.
func (s *selector) groupBy(members []int) grouping {
	g := grouping{ends: []int32{int32(len(s.rows))}}
	for row := range s.rows {
		g.rows = append(g.rows, int32(row))
	}
	for _, feature := range members {
		g = s.refine(g, feature)
	}
	return g
}

// refine splits each group by one more feature.
func (s *selector) refine(g grouping, feature int) grouping {
	const placed = 1 << 20 // added to a code's slot, once that is a place in the result and no longer a count
	codes := s.features[feature].codes
	out := grouping{rows: make([]int32, len(g.rows))}
	filled := int32(0)
	for group := range g.groups {
		s.stamp++
		for _, row := range group {
			code := codes[row]
			if s.stamps[code] != s.stamp {
				s.stamps[code], s.slots[code] = s.stamp, 0
			}
			s.slots[code]++
		}
		for _, row := range group {
			slot := &s.slots[codes[row]]
			if *slot == 1 {
				continue
			}
			if *slot < placed {
				count := *slot
				*slot = placed + filled
				filled += count
				out.ends = append(out.ends, filled)
			}
			out.rows[*slot-placed] = row
			*slot++
		}
	}
	out.rows = out.rows[:filled]
	return out
}

// gainWith gives the gain of a grouping that is refined by one more feature, and reports whether that decides the
// value. If strict is set, it stops as soon as it is known not to.
func (s *selector) gainWith(g grouping, feature int, strict bool) (gain float64, decides bool) {
	codes := s.features[feature].codes
	decides = true
	for group := range g.groups {
		s.stamp++
		for _, row := range group {
			code := codes[row]
			switch {
			case s.stamps[code] != s.stamp:
				s.stamps[code] = s.stamp
			case s.values[s.slots[code]] == s.values[row]:
				gain += s.reward[row]
			case strict:
				return 0, false
			default:
				gain -= s.forfeit[row]
				decides = false
			}
			s.slots[code] = row
		}
	}
	return gain, decides
}

// pairsOf gives some pairs of rows within groups: those whose values clash, and those whose values agree.
func (s *selector) pairsOf(g grouping) (clashing, agreeing [][2]int32) {
	const (
		mostClashing = 40
		mostAgreeing = 24
		stride       = 7919 // a prime, by which the pairs are spread over all groups
	)
	for i := range len(g.rows) {
		at := int32(i * stride % len(g.rows))
		if _, startsGroup := slices.BinarySearch(g.ends, at); startsGroup || at == 0 {
			continue
		}
		pair := [2]int32{g.rows[at-1], g.rows[at]}
		clashes := s.values[pair[0]] != s.values[pair[1]]
		switch {
		case clashes && len(clashing) < mostClashing:
			clashing = append(clashing, pair)
		case !clashes && len(agreeing) < mostAgreeing:
			agreeing = append(agreeing, pair)
		case len(clashing) == mostClashing && len(agreeing) == mostAgreeing:
			return clashing, agreeing
		}
	}
	return clashing, agreeing
}

// addEqualBytes adds 1 to each byte of counts at whose place the bytes of a and b are equal.
func addEqualBytes(counts, a, b []uint64) {
	const low7, top = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	a, b = a[:len(counts)], b[:len(counts)]
	for w := range counts {
		differ := a[w] ^ b[w]
		// Adding low7 carries into the top bit of a byte unless its other bits are all 0.
		counts[w] += (^(differ&low7 + low7 | differ) & top) >> 7
	}
}

// complete records each feature that makes a set decide the value.
//
// Such a feature differs within every clashing pair. To merge rows, it must also be equal within some agreeing pairs.
// Those two tests take eight features at a time, and leave few to be tried on all rows.
func (s *selector) complete(members []int, g grouping) {
	const (
		fewestMerged     = 12
		fewestAgreements = 2
	)
	if len(g.rows) < fewestMerged || s.ctx.Err() != nil {
		return
	}
	clashing, agreeing := s.pairsOf(g)
	if clashing == nil {
		return // the set decides by itself, and was recorded when its last member was tried
	}
	clear(s.ruledOut)
	clear(s.agreements)
	for _, pair := range clashing {
		addEqualBytes(s.ruledOut, s.bytes[pair[0]], s.bytes[pair[1]])
	}
	for _, pair := range agreeing {
		addEqualBytes(s.agreements, s.bytes[pair[0]], s.bytes[pair[1]])
	}
	for feature := range s.features {
		word, shift := feature/bytesPerWord, feature%bytesPerWord*8
		if uint8(s.ruledOut[word]>>shift) != 0 || uint8(s.agreements[word]>>shift) < fewestAgreements {
			continue
		}
		if gain, decides := s.gainWith(g, feature, true); decides {
			s.record(append(slices.Clone(members), feature), gain)
		}
	}
}

// record keeps a set that decides the value, if it is among the best.
func (s *selector) record(members []int, gain float64) {
	const (
		keptSets     = 48
		bitsPerName  = 4
		bitsPerOuter = 12 // more for one that is not a core feature, since there are many more of those
	)
	score := gain
	for _, feature := range members {
		nameBits := bitsPerCost * float64(s.features[feature].term.Cost)
		if s.lenient {
			score -= nameBits
			continue
		}
		score -= bitsPerName + 2*nameBits
		if feature >= s.core {
			score -= bitsPerOuter
		}
	}
	if score <= spareBits {
		return
	}
	slices.Sort(members)
	s.found = append(s.found, deciders{members: members, gain: gain, score: score})
	if len(s.found) > 8*keptSets {
		s.found = firstOf(bestFirst(s.found), keptSets)
	}
}

// bestFirst sorts sets by their score. Of those with one gain, which merge the same rows, it keeps the first.
func bestFirst(sets []deciders) []deciders {
	slices.SortStableFunc(sets, func(a, b deciders) int { return cmp.Compare(b.score, a.score) })
	seen := map[float32]bool{} // the order of a sum changes its last digits
	return slices.DeleteFunc(sets, func(d deciders) bool {
		isRepeat := seen[float32(d.gain)]
		seen[float32(d.gain)] = true
		return isRepeat
	})
}
