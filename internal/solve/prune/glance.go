package prune

// A glance looks one move ahead. That often answers the question, and it gives the sizes by which options are ranked.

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
	// A few cheap expansions cost about what the wait for the memory does, and hide it.
	// Otherwise the memory is asked first, since it spares the rules some work.
	rulesAreCheap := s.sizes.isEmpty()
	if len(options) <= fewOptions && rulesAreCheap {
		return s.countReplies(options, threshold) || s.recallOptions(options, threshold)
	}
	if s.recallOptions(options, threshold) {
		return true
	}
	return len(options) <= mostGlanced && s.countReplies(options, threshold)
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
		if s.readReplies(s.glanced[at:], threshold) {
			return true
		}
	}
	return false
}

// readReplies is countReplies for the options whose positions have just been expanded.
// It reads every node even after one that ends the game well, so that all the work is counted.
func (s *Searcher) readReplies(options []*option, threshold int64) (endsWell bool) {
	var start int64
	for i, node := range s.out.Nodes {
		o := options[i]
		words := node.End - start
		start = node.End
		s.tally.add(o.hash, workOf(words))
		o.size = int(words / max(node.Width, 1)) // where moves vary in length, their words will do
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
	return endsWell
}
