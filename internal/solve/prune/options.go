package prune

import "github.com/grundy-dev/grundy/internal/game"

// option is a move that may be tried.
type option struct {
	// from and to bound what it leads to, on the searcher's stack of words.
	// That is one position or, with other than one part, each part behind its length.
	from, to int32
	parts    int32
	again    bool
	settled  bool // it is known not to help
	points   int64
	hash     uint64 // of those words
	size     int    // of what it leaves: the count of replies, or a guess from the largest part's bits
	features [featureKinds]uint32
	rank     int64
}

// checkPoints gives up at points that might take a score past what a fact can hold.
func checkPoints(points int64, areBig bool) {
	if areBig || max(points, -points) >= mostScore/2 {
		panic(failure{ErrNeedsAll})
	}
}

// optionOf gives enough of an option to find the worth of a move. It has no words on the stack.
func optionOf(m game.Move) *option {
	checkPoints(m.Points, m.BigPoints != nil)
	return &option{again: m.Again, points: m.Points}
}

// position gives the one part that an option leads to. It stays as it is while the option is on the stack.
func (s *Searcher) position(o *option) game.Position { return s.words[o.from:o.to:o.to] }

// state gives the parts of an option that has other than one.
func (s *Searcher) state(o *option) (state game.State) {
	for rest := s.words[o.from:o.to]; len(rest) > 0; {
		var part game.Position
		part, rest = game.CutPart(rest, game.General)
		state = append(state, part)
	}
	return state
}

// expand runs the rules on the first few positions. It may stop them once a position has enough moves.
func (s *Searcher) expand(positions []game.Position, enough int) {
	s.out.Enough = enough
	s.out.Cut = false
	if err := s.expander.Expand(s.ctx, positions, &s.out); err != nil {
		panic(failure{err})
	}
}

// list pushes a position's options, and gives its node. It reports whether they were cut off, after enough.
func (s *Searcher) list(p game.Position, hash uint64, enough int) (_ game.Node, cut bool) {
	s.batch = append(s.batch[:0], p)
	s.expand(s.batch, enough)
	node := s.out.Nodes[0]
	s.tally.add(hash, workOf(node.End))

	firstWord, firstOption := len(s.words), len(s.options)
	if needed := firstWord + int(node.End); needed > cap(s.words) {
		s.checkRoom(needed)
	}
	s.words = append(s.words, s.out.Words[:node.End]...)
	if node.Width > 0 {
		s.pushEvenOptions(firstWord, int(node.Width))
	} else {
		s.pushOptions(firstWord, int(node.Width))
	}

	s.listed += int64(1 + len(s.options) - firstOption)
	if s.listed > s.deadline {
		panic(outOfTime{})
	}
	return node, s.out.Cut
}

// checkRoom gives up unless the stack of words may grow to a length.
func (s *Searcher) checkRoom(words int) {
	const (
		bytesPerWord = 64      // each may be an option of its own
		mostWords    = 1 << 30 // so that an int32 can index them
	)
	if s.budget.Check(int64(words)*bytesPerWord) != nil || words > mostWords {
		panic(failure{ErrNeedsAll})
	}
}

// pushOptions makes an option of each move of a node, whose words are on the stack from an index on.
func (s *Searcher) pushOptions(firstWord, width int) {
	top := len(s.words)
	for rest := s.words[firstWord:]; len(rest) > 0; {
		var header game.Header
		header, rest = game.CutHeader(rest, width)
		checkPoints(header.Points, header.HasBigPoints())
		leadsTo := rest
		if header.Parts() == 1 {
			leadsTo, rest = game.CutPart(rest, width)
		} else {
			for range header.Parts() {
				_, rest = game.CutPart(rest, width)
			}
			leadsTo = leadsTo[:len(leadsTo)-len(rest)]
		}
		o := s.pushOption(top-len(rest), leadsTo)
		o.parts = int32(header.Parts())
		o.again = header.Again()
		o.points = header.Points
	}
}

// pushEvenOptions is pushOptions for plain moves of one width, which need no decoding.
// To go by their offsets saves about 4% of all the instructions of a search of Cram.
func (s *Searcher) pushEvenOptions(firstWord, width int) {
	words := s.words
	for end := firstWord + width; end <= len(words); end += width {
		s.pushOption(end, words[end-width:end])
	}
}

// pushOption adds a plain option that leads to some words, which end at an index of the stack.
func (s *Searcher) pushOption(end int, words []int64) *option {
	s.options = append(s.options, option{from: int32(end - len(words)), to: int32(end), parts: 1, hash: hashOf(words)})
	return &s.options[len(s.options)-1]
}
