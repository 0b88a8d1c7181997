package prune

import "sync/atomic"

// Workers at one position divide its options by claims, much as in Weill's ABDADA. The first option that is tried
// mostly works, and then no other is needed, so all join in on that one. Once it has failed, the rest are likely to
// fail too, and each must be searched. A worker then takes one that no other has claimed, if there is any.
//
// A claim is only advice. If one is lost or mistaken, some work is done twice.

// sharedDepth is the depth from which workers no longer heed each other. A game has branched enough by then.
const sharedDepth = 96

// claim is an option's hash, whose two low bits are replaced by a kind.
type claim uint64

const (
	noClaim   claim = 0
	joinIn    claim = 1 // the option is the first that takes much work
	keepAway  claim = 2
	claimKind claim = 3 // the mask
)

const claimIndexBits = 14

// claims has the latest claim for each index, which is the high bits of a hash.
type claims [1 << claimIndexBits]atomic.Uint64

func (c *claims) slot(hash uint64) *atomic.Uint64 { return &c[hash>>(64-claimIndexBits)] }

// kindFor gives the kind of the claim on an option, or noClaim.
func (c *claims) kindFor(o *option) claim {
	found := claim(c.slot(o.hash).Load())
	if found&^claimKind != claim(o.hash)&^claimKind {
		return noClaim
	}
	return found & claimKind
}

// isSharing reports whether the next option of the last position on the line is worth a claim.
func (w *worker) isSharing() bool {
	depth := len(w.line)
	if !w.hasCompany || depth > sharedDepth {
		return false
	}
	return w.usual.isAbove(depth, w.leastShared) || w.hasWorkedLong()
}

// hasWorkedLong reports whether the options of the last position on the line have taken much work so far.
func (w *worker) hasWorkedLong() bool { return w.entered-w.lastStep().enteredAt > w.leastShared }

// claim is likeliest for a worker that has company. It claims the option that it picks.
func (w *worker) claim(options []option) int {
	best := likeliest(options)
	if best < 0 {
		return best
	}
	kind := joinIn
	if w.hasWorkedLong() {
		kind = keepAway
	}
	unclaimed := -1
	for i := range options[:min(len(options), window)] {
		o := &options[i]
		if o.settled {
			continue
		}
		switch w.team.claims.kindFor(o) {
		case joinIn:
			w.stake(o, joinIn)
			return i
		case keepAway:
			kind = keepAway
		default:
			if unclaimed < 0 || o.rank > options[unclaimed].rank {
				unclaimed = i
			}
		}
	}
	if unclaimed >= 0 {
		best = unclaimed
	}
	w.stake(&options[best], kind)
	return best
}

// stake makes a claim on an option of the last position on the line.
func (w *worker) stake(o *option, kind claim) {
	made := claim(o.hash)&^claimKind | kind
	w.lastStep().claimed = made
	w.team.claims.slot(o.hash).Store(uint64(made))
}

// release withdraws a step's claim, if it has one.
func (w *worker) release(from *step) {
	if from.claimed != noClaim {
		w.team.claims.slot(uint64(from.claimed)).CompareAndSwap(uint64(from.claimed), uint64(noClaim))
		from.claimed = noClaim
	}
}
