package cluster

import (
	"context"

	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
)

// Round is the part that some steps have in common.
type Round = work.Round

// round is one that a driver is running.
type round struct {
	*Driver
	Round
	number int

	results   map[int][]byte // of the finished steps that have not been delivered
	delivered int            // the steps before this one have been
	offered   int            // the steps before this one have been, or were finished already
	steps     int
	inHand    map[int]*stepInHand
}

// stepInHand is one that has been offered, and is not finished.
type stepInHand struct {
	unseen     int // for how many looks in a row it has not been in the queue
	unreadable int // how often what a task wrote of it could not be read
}

const (
	// leastInHand is how many steps may be in the queue, or stepsAhead for each thread if that is more.
	// Tasks list the queue again and again, so it is kept short.
	leastInHand = 64
	stepsAhead  = 2
	// unseenOfLostStep is after how many looks a step that is not in the queue is offered again. One look may miss it.
	unseenOfLostStep = 4
	// mostUnreadable bounds how often a step is run because its result was damaged.
	mostUnreadable = 3
)

// Run has the tasks run the steps of a round. It passes on each result as soon as it can do so in the steps' order.
//
// The results stay in the folder until the next round. If a driver's first round is the one that an earlier driver had
// in hand, its finished steps are not run again.
func (d *Driver) Run(ctx context.Context, common Round, steps int, deliver func(step int, result []byte) error) error {
	d.rounds++
	r := &round{Driver: d, Round: common, number: d.rounds, steps: steps}
	r.results = map[int][]byte{}
	r.inHand = map[int]*stepInHand{}
	defer d.status.Store(nil)
	return d.Explain(r.finish(ctx, deliver))
}

func (r *round) finish(ctx context.Context, deliver func(int, []byte) error) error {
	if err := r.begin(); err != nil {
		return err
	}
	poll := newPoller()
	for {
		if err := r.offerMore(); err != nil {
			return err
		}
		if err := r.deliverInOrder(deliver); err != nil || r.delivered == r.steps {
			return err
		}
		if err := r.roster.tend(ctx); err != nil {
			return err
		}
		finished := r.finished()
		r.status.Store(&Status{r.steps, finished, len(r.roster.slots), r.roster.atWork()})
		if err := poll.wait(ctx); err != nil {
			return err
		}
		if err := r.look(); err != nil {
			return err
		}
		if r.finished() > finished {
			r.roster.sawProgress()
			r.hurryIfNeeded(poll)
		}
	}
}

// hurryIfNeeded makes the next looks come soon, if tasks may soon be waiting for the driver: for more steps to be
// offered, or for the next round. In the midst of a round, quick looks would only take time from the tasks.
func (r *round) hurryIfNeeded(poll *poller) {
	if r.offered < r.steps || len(r.inHand) <= r.threads {
		poll.reset()
	}
}

func (r *round) finished() int { return r.delivered + len(r.results) }

// begin takes up the results that an earlier driver left, and leaves the round for the tasks.
func (r *round) begin() error {
	// A round that this driver asks for again must really run again: that is how a damaged piece is made anew.
	keptID := ""
	if r.number == 1 {
		keptID = r.ID
	}
	kept, err := r.run.KeepResults(keptID)
	if err != nil {
		return err
	}
	for _, step := range kept {
		result, found, err := r.run.Result(r.ID, step)
		if err != nil {
			return err
		}
		if found && step < r.steps {
			r.results[step] = result
		}
	}
	return r.run.SaveRound(r.number, r.Round)
}

func (r *round) offerMore() error {
	most := max(leastInHand, stepsAhead*r.threads)
	for ; r.offered < r.steps && len(r.inHand) < most; r.offered++ {
		if _, isFinished := r.results[r.offered]; isFinished {
			continue
		}
		r.inHand[r.offered] = &stepInHand{}
		if err := r.run.Offer(r.number, r.offered); err != nil {
			return err
		}
	}
	return nil
}

func (r *round) deliverInOrder(deliver func(int, []byte) error) error {
	for ; r.delivered < r.offered; r.delivered++ {
		result, isFinished := r.results[r.delivered]
		if !isFinished {
			break
		}
		delete(r.results, r.delivered)
		if err := deliver(r.delivered, result); err != nil {
			return err
		}
	}
	return nil
}

// look reads the queue once, and does what each entry calls for.
func (r *round) look() error {
	queue, err := r.run.Queue()
	if err != nil {
		return err
	}
	for _, step := range r.inHand {
		step.unseen++
	}
	for _, entry := range queue {
		if err := r.attendTo(entry); err != nil {
			return err
		}
	}
	for number, step := range r.inHand {
		if step.unseen < unseenOfLostStep {
			continue
		}
		// A task withdraws a step if it cannot read the round, so that is written again too.
		if err := r.run.SaveRound(r.number, r.Round); err != nil {
			return err
		}
		if err := r.countUnreadable(number); err != nil {
			return err
		}
	}
	return nil
}

func (r *round) attendTo(entry work.Entry) error {
	step := r.inHand[entry.Step]
	if step == nil || entry.Round != r.number { // it is a second run of a step that is finished
		r.run.Withdraw(entry)
		return nil
	}
	step.unseen = 0
	switch entry.State {
	case work.Taken:
		if r.roster.mayFinish(entry.Task) {
			return nil
		}
		r.run.Withdraw(entry)
		return r.run.Offer(r.number, entry.Step)
	case work.Done:
		r.run.Withdraw(entry)
		return r.collect(entry.Step)
	case work.Failed:
		if failure := r.run.Failure(entry); failure != nil {
			return failure
		}
		r.run.Withdraw(entry)
		return r.countUnreadable(entry.Step)
	case work.Full:
		return r.run.Full()
	}
	return nil
}

// collect reads the result of a step that a task has finished.
func (r *round) collect(step int) error {
	result, found, err := r.run.Result(r.ID, step)
	if err != nil {
		return err
	}
	if !found {
		return r.countUnreadable(step)
	}
	r.results[step] = result
	delete(r.inHand, step)
	return nil
}

// countUnreadable offers again a step whose files were damaged or lost, unless that keeps happening.
func (r *round) countUnreadable(number int) error {
	step := r.inHand[number]
	step.unseen = 0
	step.unreadable++
	if step.unreadable > mostUnreadable {
		return diag.Limitf("the work folder %s keeps losing or damaging what is written there", r.run.Name()).
			Fixf("check its disk, or move the folder to another; the same command then goes on")
	}
	return r.run.Offer(r.number, number)
}
