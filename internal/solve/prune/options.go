package prune

import "github.com/grundy-dev/grundy/internal/game"

// option is a move that may be tried.
type option struct {
	// from and to bound what it leads to, on the searcher's stack of words.
	// That is one position or, with other than one part, each part behind its length.
	from, to int32
	parts    int32
	again    bool
	settled  bool  // it is known not to help
	wasted   uint8 // once it has failed, the logarithm of the positions that were searched to find that
	points   int64
	hash     uint64 // of those words
	size     int    // of what it leaves: the count of replies, or a guess from the largest part's bits
	features [featureKinds]uint32
	rank     int64
}

// checkPoints gives up at points that might take a score past what a fact can hold.
func checkPoints(points int64, areBig bool) {
	if areBig || points <= -mostScore/2 || points >= mostScore/2 {
		panic(failure{ErrNeedsAll})
	}
}

// position gives the one part that an option leads to. It stays as it is while the option is on the stack.
func (w *worker) position(o *option) game.Position { return w.words[o.from:o.to:o.to] }

// state gives the parts of an option that has other than one.
func (w *worker) state(o *option) (state game.State) {
	for rest := w.words[o.from:o.to]; len(rest) > 0; {
		var part game.Position
		part, rest = game.CutPart(rest, game.General)
		state = append(state, part)
	}
	return state
}

// expand runs the rules on the first few positions. It may stop them once a position has enough moves.
func (w *worker) expand(positions []game.Position, enough int) {
	w.out.Enough = enough
	w.out.Cut = false
	if err := w.expander.Expand(w.ctx, positions, &w.out); err != nil {
		panic(failure{err})
	}
	// An expander that is stopped may cut its checks of the rules short, and a helper's facts outlast its stopping.
	if err := w.ctx.Err(); err != nil {
		panic(failure{err})
	}
}

// list pushes a position's options, and gives its node. It reports whether they were cut off, after enough.
func (w *worker) list(p game.Position, hash uint64, enough int) (_ game.Node, cut bool) {
	w.batch = append(w.batch[:0], p)
	w.expand(w.batch, enough)
	node := w.out.Nodes[0]
	w.tally.add(hash, w.scaledWork(node.End))

	firstWord, firstOption := len(w.words), len(w.options)
	if needed := firstWord + int(node.End); needed > cap(w.words) {
		w.checkRoom(needed)
	}
	w.words = append(w.words, w.out.Words[:node.End]...)
	if node.Width > 0 {
		w.pushEvenOptions(firstWord, int(node.Width))
	} else {
		w.pushOptions(firstWord, int(node.Width))
	}

	w.listed += int64(1 + len(w.options) - firstOption)
	if w.listed > w.deadline {
		panic(outOfTime{})
	}
	return node, w.out.Cut
}

// checkRoom gives up unless the stack of words may grow to a length.
func (w *worker) checkRoom(words int) {
	const (
		bytesPerWord = 64      // each may be an option of its own
		mostWords    = 1 << 30 // so that an int32 can index them
	)
	if w.budget.Check(int64(words)*bytesPerWord) != nil || words > mostWords {
		panic(failure{ErrNeedsAll})
	}
}

// pushOptions makes an option of each move of a node, whose words are on the stack from an index on.
func (w *worker) pushOptions(firstWord, width int) {
	top := len(w.words)
	for rest := w.words[firstWord:]; len(rest) > 0; {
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
		o := w.pushOption(top-len(rest), leadsTo)
		o.parts = int32(header.Parts())
		w.hasMetSum = w.hasMetSum || o.parts > 1
		o.again = header.Again()
		o.points = header.Points
	}
}

// pushEvenOptions is pushOptions for plain moves of one width, which need no decoding.
// To go by their offsets saves about 4% of all the instructions of a search of Cram.
func (w *worker) pushEvenOptions(firstWord, width int) {
	words := w.words
	for end := firstWord + width; end <= len(words); end += width {
		w.pushOption(end, words[end-width:end])
	}
}

// pushOption adds a plain option that leads to some words, which end at an index of the stack.
func (w *worker) pushOption(end int, words []int64) *option {
	w.options = append(w.options, option{from: int32(end - len(words)), to: int32(end), parts: 1, hash: hashOf(words)})
	return &w.options[len(w.options)-1]
}
