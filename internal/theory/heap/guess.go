package heap

import (
	"math/bits"
	"slices"
)

// guessBlock adds values to the end of a block. It stops early, and says so, at a heap that has every common value as an option.
func (p *sparse) guessBlock(values []uint16, count int) (_ []uint16, outgrown bool) {
	known, start := len(values), len(values)&^7
	for i := range p.exact {
		p.rows[i] = row{7: 0xff << 56}
		orRuns(p.bitmaps, (start-p.origin)/8, p.exact[i].runs, &p.rows[i])
	}
	p.scatter(values, start)
	end := min(start+blockHeaps, count)
	var near options
	lines := p.lines[:0] // of the block's new heaps, less their places
	for n := known; n < end; n++ {
		i := n - start
		if n == known || i%64 == 0 {
			for group := range p.reversed {
				for r := range 64 {
					p.reversed[group][r] = p.rows[64*group+r][i/64]
				}
				transpose(&p.reversed[group])
			}
		}
		settled := 0
		if p.near != nil {
			if i%len(near) == 0 {
				near = options{}
				orOptions(p.near, i, lines, &near)
			} else if n > known {
				orOptions(p.near, i&^(len(near)-1), lines[len(lines)-1:], &near)
			}
			word := near[i%len(near)]
			for _, take := range p.Leaves[1] {
				word |= 1 << p.slot[values[n-take]]
			}
			p.reversed[0][i%64] |= uint64(word)
			settled = min(nearValues, len(p.exact))
		}
		var v uint16
		if least := bits.TrailingZeros64(^p.reversed[0][i%64]); least < settled {
			v = p.common[least]
		} else if v, outgrown = p.leastCommon(values, n, known, i%64); outgrown {
			break
		}
		if p.near != nil {
			lines = append(lines, p.nearOffset(v)-int32(i))
		}
		values = append(values, v)
		p.noteStray(n, v)
	}
	p.mark(values)
	return values, outgrown
}

// A value's line of the near table gives the options that come from a larger part with that
// value, by the distance of the heap from that part. It starts with distances below 0, which give none.
const (
	nearValues = 32
	nearLine   = len(options{}) + 512
)

// nearOffset gives where distance 0 is in a value's line, which it fills if need be.
func (p *sparse) nearOffset(v uint16) int32 {
	zero := int(v)*nearLine + len(options{})
	if !p.hasLine[v] {
		p.hasLine[v] = true
		for _, take := range p.Leaves[2] {
			for a := 1; a+take < blockHeaps; a++ {
				p.near[zero+a+take] |= 1 << p.slot[v^p.Values[a]]
			}
		}
	}
	return int32(zero)
}

// scatter adds to the rows the splits that no probe covers: those with a stray part, or a distant one.
func (p *sparse) scatter(values []uint16, start int) {
	rows, slot := p.rows, p.slot
	hit := func(n int, v uint16) { rows[slot[v]][uint(n-start)/64%8] |= 1 << (uint(n-start) % 64) }
	reach := p.reach()
	if len(p.rare) > 0 {
		reach += p.rare[len(p.rare)-1]
	}
	first, _ := slices.BinarySearch(p.strays, start-reach)
	for _, take := range p.Leaves[2] {
		from := len(p.rare)
		for _, b := range p.strays[first:] {
			for from > 0 && p.rare[from-1]+b+take >= start {
				from--
			}
			for _, a := range p.rare[from:] {
				if a+b+take >= start+blockHeaps {
					break
				}
				hit(a+b+take, values[a]^values[b])
			}
		}
		for _, a := range p.distant {
			for n := max(start, a+take+1); n < start+blockHeaps; n++ {
				hit(n, values[a]^values[n-take-a])
			}
		}
	}
	// Those that a new rare heap could still reach are kept.
	if old, _ := slices.BinarySearch(p.strays, start-history-4*mostEpoch*blockHeaps); old > len(p.strays)/2 {
		p.strays = slices.Delete(p.strays, 0, old)
	}
}

func (p *sparse) leastCommon(values []uint16, n, known, column int) (_ uint16, outgrown bool) {
	for group := range p.reversed {
		for free := ^p.reversed[group][column]; free != 0; free &= free - 1 {
			i := 64*group + bits.TrailingZeros64(free)
			if i >= len(p.exact) {
				break
			}
			if v := p.common[i]; !p.leavesNear(values, n, known, v) {
				return v, false
			}
		}
	}
	for _, v := range p.common[len(p.exact):] {
		if !p.leavesOne(values, n, v) && !p.leavesPart(values, n, v, p.rare) && !p.leavesPart(values, n, v, p.distant) {
			return v, false
		}
	}
	return 0, true
}

// leavesPart reports whether a heap has a split of a value with one of some parts.
func (p *sparse) leavesPart(values []uint16, n int, v uint16, parts []int) bool {
	for _, take := range p.Leaves[2] {
		for _, a := range parts {
			if n-take > a && values[a]^values[n-take-a] == v {
				return true
			}
		}
	}
	return false
}
