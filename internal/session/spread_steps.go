package session

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// TaskJob is what the driver of a solve tells its tasks.
type TaskJob struct {
	Layers *LayersJob `json:"layers,omitzero"`
}

// LayersJob is all that another process needs to open the same game. It holds the rules, which a node may not see.
type LayersJob struct {
	Name     string      `json:"name"`
	Rules    string      `json:"rules"`
	Set      []string    `json:"set"`
	Misere   bool        `json:"misere"`
	Turn     game.Side   `json:"turn"`
	Position []string    `json:"position"`
	At       bool        `json:"at"`
	Evaluate bool        `json:"evaluate"`
	Limits   game.Limits `json:"limits"`

	// These say how the driver writes positions.
	Start        string `json:"start"` // as Session.startOf gives it
	KeepsClasses bool   `json:"keeps_classes"`
}

// layerStepper runs the steps of a solve, for one thread. It has a session to itself.
type layerStepper struct {
	*Session
	job    *LayersJob
	store  pieceStore
	root   rules.State
	worker *layers.Worker

	threadMemory int64
}

// NewStepper opens the game for one thread. That has a share of the memory of its process.
func (j *LayersJob) NewStepper(
	ctx context.Context, folder *work.Run, threadMemory, memory int64, print io.Writer,
) (cluster.Stepper, error) {
	options := Options{Set: j.Set, Misere: j.Misere, Turn: j.Turn, Limits: j.Limits, Print: print, Evaluate: j.Evaluate}
	options.Limits.Threads = 1
	options.Limits.Memory = memory
	s, err := OpenSource(ctx, j.Name, []byte(j.Rules), options)
	if err != nil {
		return nil, err
	}
	position, err := s.Position(ctx, j.Position, j.At)
	if err != nil {
		s.Close()
		return nil, err
	}
	l := &layerStepper{Session: s, job: j, store: pieceStore{folder}, root: position.State, threadMemory: threadMemory}
	return l, nil
}

// The data of a round starts with a byte that says what its steps do.
const (
	layersRoundMark = 'l' // what a layers.Worker does
	tableRoundMark  = 't' // pack a run of the table
)

// The result of a step of layers starts with a byte that says what the rest is.
const (
	resultMark      = 'r' // what layers.Worker gave
	tiersDifferMark = 'd' // the message of rules.ErrTiersDiffer, at which the driver must start again in the evaluator
)

func (l *layerStepper) Do(ctx context.Context, marked []byte, step int) ([]byte, error) {
	round := marked[1:]
	if marked[0] == tableRoundMark {
		return l.packRun(ctx, round, step)
	}
	result, err := l.try(ctx, round, step)
	// What was found in the earlier form stands, so this concerns no other process.
	for errors.Is(err, rules.ErrFormChanged) {
		l.closeWorker()
		l.forget()
		result, err = l.try(ctx, round, step)
	}
	if errors.Is(err, rules.ErrTiersDiffer) {
		return append([]byte{tiersDifferMark}, diag.From(err).Message...), nil
	}
	return slices.Insert(result, 0, resultMark), err
}

// unmarked reads what Do gave.
func unmarked(marked []byte) ([]byte, error) {
	if marked[0] == resultMark {
		return marked[1:], nil
	}
	fault := diag.Inputf("%s", marked[1:])
	fault.Cause = rules.ErrTiersDiffer
	return nil, fault
}

func (l *layerStepper) try(ctx context.Context, round []byte, step int) ([]byte, error) {
	if l.worker == nil {
		if err := l.prepareGame(ctx); err != nil {
			return nil, err
		}
		// The steps are cut to suit one thread's share. But a worker's limit counts the Go heap of the whole process.
		l.worker = layers.NewWorker(l.game, l.store, l.options.Limits.Memory)
	}
	return l.worker.Do(ctx, round, step)
}

// prepareGame makes sure of a game that writes positions as the driver's does.
func (l *layerStepper) prepareGame(ctx context.Context) error {
	if _, err := l.prepare(ctx, []rules.State{l.root}); err != nil {
		return err
	}
	if l.startOf(l.game.Encode(l.root)) != l.job.Start {
		return l.otherShape()
	}
	return nil
}

// otherShape gives the error of a game whose positions are not written as the driver writes them.
func (l *layerStepper) otherShape() error {
	if l.Rules.KeepsClasses() && !l.job.KeepsClasses {
		const message = "the rules first read a field of a named tuple late in play, which tasks cannot follow"
		return diag.Inputf(message).At(diag.Place{File: l.Name}).
			Fixf("define that as a class, with typing.NamedTuple; or drop %v", workOption)
	}
	return diag.Inputf("a task and its driver differ in how they write the positions of %s", l.Name).
		Fixf("run the same version of Grundy on every machine; or drop %v", workOption)
}

func (l *layerStepper) closeWorker() {
	if l.worker != nil {
		l.worker.Close()
		l.worker = nil
	}
}

func (l *layerStepper) Close() {
	l.closeWorker()
	l.Session.Close()
}
