package sweep

import (
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
)

const (
	// mostHelpers is about as many as one goroutine can keep busy.
	mostHelpers = 7
	// A batch has from leastBatch to mostBatch cells. Its moves should still be in the cache when they are used.
	leastBatch = 16
	firstBatch = 256
	mostBatch  = 8192
	// A run may have millions of cells, so a batch is broken off for team.attend after work on mostEffort of them.
	mostEffort = 1 << 24
)

// batch is some cells, and their moves once those are listed.
type batch struct {
	cells []int64
	floor int64 // in the first loop, the lowest cell that the batch answers for

	lister  game.Lister // nil until it is needed
	listing game.Listing
	listed  chan struct{} // is sent to when a goroutine has taken the batch from the queue, and listed it
}

// team lists batches ahead of their use, on several goroutines.
type team struct {
	game    game.Boxed
	helpers int
	batches []*batch
	spare   batch        // for the caller's own use
	size    int          // of the next batch
	attend  func() error // is called after each batch
}

func newTeam(boxed game.Boxed, workers int, attend func() error) *team {
	t := &team{game: boxed, helpers: min(workers-1, mostHelpers), size: firstBatch, attend: attend}
	// Each helper has one batch in hand and one waiting, and there is one to spare beside the one in use.
	count := 1
	if t.helpers > 0 {
		count = 2*t.helpers + 2
	}
	for range count {
		t.batches = append(t.batches, &batch{listed: make(chan struct{}, 1)})
	}
	return t
}

func (t *team) close() {
	for _, b := range append(t.batches, &t.spare) {
		if b.lister != nil {
			b.lister.Close()
		}
	}
}

// list lists the first few cells of a batch. If it can list none, the listing has no nodes.
func (t *team) list(b *batch) {
	if b.lister == nil {
		b.lister = t.game.NewLister()
	}
	if len(b.cells) == 0 || b.lister == nil || !b.lister.List(b.cells, &b.listing) {
		b.listing = game.Listing{}
	}
}

// run calls fill for each batch until that reports false, and calls use for each in the same order, once it is listed.
// Both run on the caller's goroutine, which also lists batches whenever it would otherwise wait.
func (t *team) run(fill func(*batch) bool, use func(*batch) error) error {
	queue := make(chan *batch, len(t.batches))
	var helpers sync.WaitGroup
	for range t.helpers {
		helpers.Go(func() {
			for b := range queue {
				t.listQueued(b)
			}
		})
	}
	defer helpers.Wait()
	defer close(queue)

	filled := 0
	for used := 0; ; used++ {
		for filled < used+len(t.batches) && fill(t.batches[filled%len(t.batches)]) {
			queue <- t.batches[filled%len(t.batches)]
			filled++
		}
		if used == filled {
			return nil
		}
		b := t.batches[used%len(t.batches)]
		t.await(b, queue)
		t.resize(b)
		if err := use(b); err != nil {
			return err
		}
		if err := t.attend(); err != nil {
			return err
		}
	}
}

func (t *team) listQueued(b *batch) {
	t.list(b)
	b.listed <- struct{}{}
}

// await lists batches from the queue until a certain one has been listed.
func (t *team) await(b *batch, queue chan *batch) {
	for len(b.listed) == 0 {
		select {
		case <-b.listed:
			return
		case other := <-queue:
			t.listQueued(other)
		}
	}
	<-b.listed
}

// resize keeps the batches a little smaller than what one call of a lister takes.
func (t *team) resize(b *batch) {
	if listed := len(b.listing.Nodes); listed < len(b.cells) {
		t.size = max(listed*3/4, leastBatch)
		return
	}
	t.size = min(t.size+t.size/16, mostBatch)
}
