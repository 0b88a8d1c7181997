package prune

// A glance looks one move ahead. That often answers the question, and it gives the sizes by which options are ranked.

// mostGlanced is the most options whose replies are counted.
const mostGlanced = 64

// fewOptions is the most options that are expanded before the memory is asked about them.
const fewOptions = 8

// glance reports whether an option is remembered to reach a threshold, or ends the game well.
// It settles those that are known not to.
func (w *worker) glance(options []option, threshold int64) bool {
	w.facts.prefetch(options)
	for i := range options {
		if options[i].parts != 1 {
			panic(failure{ErrNeedsAll})
		}
	}
	// A few cheap expansions cost about what the wait for the memory does, and hide it.
	// Otherwise the memory is asked first, since it spares the rules some work.
	rulesAreCheap := w.sizes.isEmpty()
	if len(options) <= fewOptions && rulesAreCheap {
		return w.countReplies(options, threshold) || w.recallOptions(options, threshold)
	}
	if w.recallOptions(options, threshold) {
		return true
	}
	return len(options) <= mostGlanced && w.countReplies(options, threshold)
}

// recallOptions settles the options that are remembered not to reach a threshold, and reports whether one does.
func (w *worker) recallOptions(options []option, threshold int64) bool {
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		low, high := o.worth(w.facts.get(w.position(o), o.hash).bounds())
		if low >= threshold {
			return true
		}
		o.settled = high < threshold
	}
	return false
}

// countReplies gives each unsettled option its size, and reports whether one ends the game well.
func (w *worker) countReplies(options []option, threshold int64) bool {
	w.batch, w.glanced = w.batch[:0], w.glanced[:0]
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		o.size = w.sizes.get(o.hash)
		if o.size == 0 {
			w.batch = append(w.batch, w.position(o))
			w.glanced = append(w.glanced, o)
		}
	}
	for at := 0; at < len(w.batch); at += len(w.out.Nodes) {
		w.expand(w.batch[at:], w.firstRun)
		if w.readReplies(w.glanced[at:], threshold) {
			return true
		}
	}
	return false
}

// readReplies is countReplies for the options whose positions have just been expanded.
// It reads every node even after one that ends the game well, so that all the work is counted.
func (w *worker) readReplies(options []*option, threshold int64) (endsWell bool) {
	var start int64
	for i, node := range w.out.Nodes {
		o := options[i]
		words := node.End - start
		start = node.End
		w.tally.add(o.hash, w.scaledWork(words))
		o.size = int(words / max(node.Width, 1)) // where moves vary in length, their words will do
		if w.scaledWork(words) >= leastCachedWork {
			w.sizes.put(o.hash, o.size)
		}
		if o.size == 0 && !endsWell {
			value := w.ending(node)
			worth, _ := o.worth(value, value)
			endsWell = worth >= threshold
			o.settled = true
		}
	}
	return endsWell
}
