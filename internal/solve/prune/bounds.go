package prune

import "github.com/grundy-dev/grundy/internal/game"

// Here a value is a score, or 1, 0 or -1 for a win, a draw or a loss.

// worth turns bounds on a position's value into bounds on that of a move to it.
func (o *option) worth(low, high int64) (int64, int64) {
	if !o.again {
		low, high = -high, -low
	}
	return low + o.points, high + o.points
}

// score narrows a position's score down, by steps that double and then halve.
func (s *Searcher) score(p game.Position) int64 {
	low, high := int64(-mostScore/2), int64(mostScore/2)
	for guess, stride := int64(1), int64(1); low < high; stride *= 2 {
		if s.reaches(p, hashOf(p), 0, guess) {
			low, guess = guess, guess+stride
		} else {
			high, guess = guess-1, guess-stride
		}
		if guess <= low || guess > high {
			guess, stride = low+(high-low+1)/2, mostScore
		}
	}
	if max(low, -low) == mostScore/2 {
		panic(failure{ErrNeedsAll})
	}
	return low
}

// brings reports whether a move is worth a threshold to its maker.
func (s *Searcher) brings(o *option, to game.Position, threshold int64) bool {
	if o.again {
		return s.reaches(to, hashOf(to), uint64(o.features[0]), threshold-o.points)
	}
	return !s.reaches(to, hashOf(to), uint64(o.features[0]), o.points-threshold+1)
}

func (s *Searcher) ending(node game.Node) int64 {
	if node.Final == game.FinalBigPoints || max(node.Points, -node.Points) >= mostScore/2 {
		panic(failure{ErrNeedsAll})
	}
	if s.traits.Scoring {
		return node.Points
	}
	value := [...]int64{game.NotFinal: -1, game.FinalWin: 1, game.FinalLoss: -1, game.FinalDraw: 0}[node.Final]
	if s.traits.Misere {
		return -value
	}
	return value
}

// leastRemembered is the work from which a position that one glance settled is worth a slot.
const leastRemembered = 256

// reaches reports whether a position's value is at least a threshold.
func (s *Searcher) reaches(p game.Position, hash, move uint64, threshold int64) (does bool) {
	known := s.memory.get(p, hash)
	low, high := known.bounds()
	if max(threshold, -threshold) >= mostScore {
		panic(failure{ErrNeedsAll})
	}
	if low >= threshold || high < threshold {
		return low >= threshold
	}
	s.enter(hash+uint64(threshold), move)
	began, workBefore := s.entered, s.tally.work
	does = s.anyMove(p, hash, func(node game.Node, base int) bool {
		if len(s.options) == base {
			return s.ending(node) >= threshold
		}
		return s.glance(s.options[base:], threshold) || s.try(p, base, func(o *option, _ uint64) bool { return s.brings(o, s.position(o), threshold) })
	})
	if does {
		low = threshold
	} else {
		high = threshold - 1
	}
	if s.entered > began || s.tally.work-workBefore >= leastRemembered {
		s.memory.put(p, hash, boundsFact(low, high)|known>>workAt<<workAt, s.entered-began)
	}
	s.line = s.line[:len(s.line)-1]
	return does
}

// mostGlanced is the most options whose replies are counted.
const mostGlanced = 64

// fewOptions is the most options that are expanded before the memory is asked about them.
const fewOptions = 8

// glance reports whether an option is remembered to reach a threshold, or ends the game well.
// It settles those that are known not to.
func (s *Searcher) glance(options []option, threshold int64) bool {
	s.memory.prefetch(options)
	for i := range options {
		if options[i].parts != 1 {
			panic(failure{ErrNeedsAll})
		}
	}
	// A few cheap expansions cost about what the wait for the memory does, and hide it. Otherwise it spares the rules.
	if len(options) <= fewOptions && s.sizes.isEmpty() {
		return s.countReplies(options, threshold) || s.recallOptions(options, threshold)
	}
	return s.recallOptions(options, threshold) || len(options) <= mostGlanced && s.countReplies(options, threshold)
}

// recallOptions settles the options that are remembered not to reach a threshold, and reports whether one does.
func (s *Searcher) recallOptions(options []option, threshold int64) bool {
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		low, high := o.worth(s.memory.get(s.position(o), o.hash).bounds())
		if low >= threshold {
			return true
		}
		o.settled = high < threshold
	}
	return false
}

// countReplies gives each unsettled option its size, and reports whether one ends the game well.
func (s *Searcher) countReplies(options []option, threshold int64) bool {
	s.batch, s.glanced = s.batch[:0], s.glanced[:0]
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		o.size = s.sizes.get(o.hash)
		if o.size == 0 {
			s.batch = append(s.batch, s.position(o))
			s.glanced = append(s.glanced, o)
		}
	}
	for at := 0; at < len(s.batch); at += len(s.out.Nodes) {
		s.expand(s.batch[at:], s.firstRun)
		endsWell, start := false, int64(0)
		for i, node := range s.out.Nodes {
			o, words := s.glanced[at+i], node.End-start
			start = node.End
			s.tally.add(o.hash, workOf(words))
			o.size = int(words / max(node.Width, 1))
			if workOf(words) >= leastCachedWork {
				s.sizes.put(o.hash, o.size)
			}
			if o.size == 0 && !endsWell {
				value := s.ending(node)
				worth, _ := o.worth(value, value)
				endsWell = worth >= threshold
				o.settled = true
			}
		}
		if endsWell {
			return true
		}
	}
	return false
}
