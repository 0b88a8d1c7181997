package prune

// When an option works, its features gain, and those of the options that were tried before it lose, the more so the
// more work they wasted.
//
// The aim is a short proof, and not just any. So an option that works with less work than is usual at its depth also
// gains from those that were never tried, until it is well ahead of them. That needs moves that can be known again by
// the changes that they make. Where canonical turns the board about, nearly every change is new. To reward those would
// only shuffle the moves, whereas lines of play meet most often if the order is steady.

const (
	// wellAhead is the lead in rank beyond which an option gains nothing from one that was not tried.
	wellAhead = 100
	// mostOutranked is how many untried options it gains from at a time.
	mostOutranked = 8
)

// learn moves weight to the option at an index, which worked after a search of so many positions.
// Those before it have failed, and those after it were not tried.
func (w *worker) learn(options []option, at int, searched int64) {
	worked := &options[at]
	for i := range options[:at] {
		w.prefer(worked, &options[i], int32(options[i].wasted))
	}
	w.recent.note(worked.key())
	if !w.recent.mostlyRecur() || !w.usual.isAbove(len(w.line), searched) {
		return
	}
	outranked := 0
	for i := at + 1; i < len(options) && outranked < mostOutranked; i++ {
		if o := &options[i]; !o.settled && worked.rank-o.rank < wellAhead {
			w.prefer(worked, o, 1)
			outranked++
		}
	}
}

// prefer moves some weight from the features of one option to those of a better one.
func (w *worker) prefer(better, worse *option, weight int32) {
	if weight == 0 {
		return
	}
	for kind, f := range worse.features {
		w.weights[f] -= weight
		w.weights[better.features[kind]] += weight
	}
}

// usualWork has for each depth a running mean of how many positions are searched to answer a question there.
// The last is also for all greater depths.
type usualWork [1 << 8]float32

func (u *usualWork) at(depth int) *float32 { return &u[min(depth, len(u)-1)] }

func (u *usualWork) note(depth int, searched int64) {
	const share = 1.0 / 64 // of the latest search in the mean
	mean := u.at(depth)
	*mean += (float32(searched) - *mean) * share
}

func (u *usualWork) isAbove(depth int, searched int64) bool { return *u.at(depth) > float32(searched) }

// recentMoves tells whether the moves that work are mostly ones that have worked not long before.
type recentMoves struct {
	moves     [1 << 8]moveKey // by their low bits
	recurring float32         // a running mean of the share that were found there
}

func (r *recentMoves) note(move moveKey) {
	const share = 1.0 / 1024 // of the latest move in the mean
	r.recurring -= r.recurring * share
	slot := &r.moves[move%moveKey(len(r.moves))]
	if *slot == move {
		r.recurring += share
	}
	*slot = move
}

func (r *recentMoves) mostlyRecur() bool {
	const leastShare = 0.6
	return r.recurring > leastShare
}
