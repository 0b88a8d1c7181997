package prune

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// option is a move that may be tried. What it leads to is on the searcher's stack of words.
type option struct {
	from, to int32 // its words; with other than one part, each part is behind its length
	parts    int32
	again    bool
	settled  bool // it is known not to help
	points   int64
	hash     uint64 // of its one part
	size     int    // of what it leaves: the replies, or the largest part's bits
	features [4]uint32
	rank     int64
}

func optionOf(m game.Move) *option {
	if m.BigPoints != nil || max(m.Points, -m.Points) >= mostScore/2 {
		panic(failure{ErrNeedsAll})
	}
	return &option{again: m.Again, points: m.Points}
}

func (s *Searcher) expand(positions []game.Position, enough int) {
	s.out.Enough, s.out.Cut = enough, false
	if err := s.expander.Expand(s.ctx, positions, &s.out); err != nil {
		panic(failure{err})
	}
}

// list pushes a position's options, and gives its node. They may be cut after so many.
func (s *Searcher) list(p game.Position, hash uint64, enough int) (_ game.Node, cut bool) {
	s.batch = append(s.batch[:0], p)
	s.expand(s.batch, enough)
	node, at := s.out.Nodes[0], int32(len(s.words))
	s.tally.add(hash, workOf(node.End))
	if len(s.words)+int(node.End) > cap(s.words) {
		if err := s.budget.Check(int64(len(s.words)+int(node.End)) * 64); err != nil || len(s.words)+int(node.End) > 1<<30 {
			panic(failure{ErrNeedsAll})
		}
	}
	for s.words = append(s.words, s.out.Words[:node.End]...); int(at) < len(s.words); {
		o := option{parts: 1, from: at, to: at + int32(node.Width)}
		if node.Width == 0 {
			header := s.words[at]
			o.parts, o.again, at = int32(header>>game.PartsShift), header&game.FlagAgain != 0, at+1
			if header&game.FlagPoints != 0 {
				o.points, at = s.words[at], at+1
			}
			if header&game.FlagBig != 0 || max(o.points, -o.points) >= mostScore/2 {
				panic(failure{ErrNeedsAll})
			}
		}
		if node.Width <= 0 {
			o.from, o.to = at, at
			for range o.parts {
				o.to += 1 + int32(s.words[o.to])
			}
			if o.parts == 1 {
				o.from++
			}
		}
		o.hash = hashOf(s.words[o.from:o.to])
		s.options, at = append(s.options, o), o.to
		s.listed++
	}
	s.listed++
	if s.listed > s.deadline {
		panic(outOfTime{})
	}
	return node, s.out.Cut
}

// position gives the one part that an option leads to. It stays as it is while the option is on the stack.
func (s *Searcher) position(o *option) game.Position { return s.words[o.from:o.to:o.to] }

const weightBits = 18

// signature is the same for moves that make the same change, such as setting one bit, even if the players' words change places.
func signature(from, to game.Position) (change uint64) {
	if len(from) != len(to) {
		return uint64(len(to) - len(from))
	}
	for i, word := range to {
		if len(to) <= 4 {
			change ^= uint64(word ^ from[i])
		} else if word != from[i] {
			change += bits.RotateLeft64(uint64(word-from[i]), 7*i) * 0x9e3779b97f4a7c15
		}
	}
	return change
}

// rank gives each option a score, which is the sum of a learned weight for each of its features.
func (s *Searcher) rank(p game.Position, options []option) {
	least, depth := 1<<30, uint64(len(s.line))
	for i := range options {
		if !options[i].settled {
			least = min(least, options[i].size)
		}
	}
	index := func(kind, a, b uint64) uint32 {
		return uint32((a*0x9e3779b97f4a7c15 ^ b*0xc2b2ae3d27d4eb4f + kind<<60) * 0xff51afd7ed558ccd >> (64 - weightBits))
	}
	for i := range options {
		if o := &options[i]; !o.settled {
			own := signature(p, s.position(o))
			o.features = [...]uint32{index(0, own, depth&1), index(1, own, depth), index(2, own, s.line[depth-1].move), index(3, uint64(min(o.size-least, 12)), uint64(o.parts))}
			o.rank = 8*o.points - 2*int64(o.size-least)
			for _, f := range o.features {
				o.rank += int64(s.weights[f])
			}
		}
	}
}

// try goes through the options from some index, the likeliest first, until one works. The order then learns from any that came before it.
func (s *Searcher) try(p game.Position, base int, works func(o *option, move uint64) bool) bool {
	end := len(s.options)
	s.rank(p, s.options[base:])
	for next := base; next < end; next++ {
		options, best := s.options[:end], -1
		for i := next; i < end && (i < next+256 || best < 0); i++ {
			if !options[i].settled && (best < 0 || options[i].rank > options[best].rank) {
				best = i
			}
		}
		if best < 0 {
			break
		}
		options[next], options[best] = options[best], options[next]
		if o := &options[next]; works(o, uint64(o.features[0])) {
			for _, earlier := range s.options[base:next] {
				for k, f := range earlier.features {
					s.weights[f]--
					s.weights[o.features[k]]++
				}
			}
			return true
		}
	}
	return false
}
