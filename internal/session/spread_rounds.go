package session

import (
	"context"
	"io"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// pieceStore is a work folder, as a layers.Store.
type pieceStore struct{ folder *work.Run }

func (p pieceStore) Write(name string, write func(io.Writer) error) error {
	return p.folder.WritePiece(name, write)
}

func (p pieceStore) Open(name string) (layers.Piece, error) {
	file, err := p.folder.OpenPiece(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (p pieceStore) Remove(name string) error { return p.folder.RemovePiece(name) }

// layerRounds is a driver, as a layers.Cluster.
type layerRounds struct {
	pieceStore
	driver *cluster.Driver
	plan   launch.Plan
	job    LayersJob

	hasUsedTasks bool
	stepper      cluster.Stepper // the driver's own; nil until it has run a step
	print        io.Writer
}

// fewPositions is the size of a round that the driver runs itself. That takes less time than to hand it over. And most
// mistakes in the rules, and most games with no layers, then show before any job has waited in a queue.
const fewPositions = 1000

func (r *layerRounds) Tasks() int { return r.plan.AllThreads() }

func (r *layerRounds) Memory() int64 { return r.plan.ThreadMemory }

func (r *layerRounds) Room() (free int64, known bool) { return layers.FreeDisk(r.folder.Pieces()) }

func (r *layerRounds) Run(ctx context.Context, round layers.Round) ([][]byte, error) {
	results := make([][]byte, round.Steps)
	deliver := func(step int, marked []byte) (err error) {
		results[step], err = unmarked(marked)
		return err
	}
	round.Data = append([]byte{layersRoundMark}, round.Data...)
	if round.Positions < fewPositions {
		return results, r.runHere(ctx, round, deliver)
	}
	r.hasUsedTasks = true
	return results, r.driver.Run(ctx, cluster.Round{ID: round.ID, Data: round.Data}, round.Steps, deliver)
}

func (r *layerRounds) runHere(ctx context.Context, round layers.Round, deliver func(int, []byte) error) error {
	if r.stepper == nil {
		stepper, err := r.job.NewStepper(ctx, r.folder, r.Memory(), r.job.Limits.Memory, r.print)
		if err != nil {
			return err
		}
		r.stepper = stepper
	}
	for step := range round.Steps {
		result, err := r.stepper.Do(ctx, round.Data, step)
		if err != nil {
			return err
		}
		if err := deliver(step, result); err != nil {
			return err
		}
	}
	return nil
}

func (r *layerRounds) closeStepper() {
	if r.stepper != nil {
		r.stepper.Close()
	}
}
