package layers

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

var errUnsteady = diag.Inputf("a position had other moves when it was met again").
	Fixf("make the rules depend on their arguments alone")

// workspace does steps, for one goroutine. Its arrays grow to what those need, which the plan keeps within bounds.
type workspace struct {
	pieces
	budget    *offheap.Budget
	codec     *table.Codec
	combiner  table.Combiner
	sorter    keySorter
	expanding func(game.Position) // may be nil; is shown a position now and then

	*player  // of the step in hand
	plan     *plan
	expander game.Expander // of the player's game; nil until it is needed
	out      game.Expansion

	keys, values array[uint64] // of the part in hand
	chunk        array[uint64] // the keys of a run, or their values
	indices      array[uint32] // for each move of a run, the index in the chunk of the key that it leads to
	shapes       array[uint8]

	parents, successors rows
	recent              recentKeys
	tile                tile
	grades              []int64
	scratch             []uint64
	block               []byte
}

func newWorkspace(store Store, budget *offheap.Budget, codec *table.Codec) *workspace {
	return &workspace{
		pieces:   pieces{store: store},
		budget:   budget,
		codec:    codec,
		combiner: table.NewCombiner(codec),
		sorter:   keySorter{budget: budget},
	}
}

// release frees the arrays and the expander. It must be called before a step of another player.
func (w *workspace) release() {
	if w.expander != nil {
		w.expander.Close()
	}
	w.expander = nil
	w.out = game.Expansion{} // it may point into the expander's memory
	w.sorter.free()
	w.keys.free(w.budget)
	w.values.free(w.budget)
	w.chunk.free(w.budget)
	w.indices.free(w.budget)
	w.shapes.free(w.budget)
}

// lessonError stops a step that has found the scheme wrong.
type lessonError struct{ lesson }

func (*lessonError) Error() string { return "the scheme does not suit the game" }

// do runs a step. It only reads the plan.
func (w *workspace) do(ctx context.Context, player *player, p *plan, s step) (result, error) {
	w.player, w.plan = player, p
	r, err := w.act(ctx, s)
	if damage, is := errors.AsType[*damagedError](err); is {
		return result{Damaged: damage.name}, nil
	}
	if wrong, is := errors.AsType[*lessonError](err); is {
		return result{Lesson: &wrong.lesson}, nil
	}
	if reason, is := errors.AsType[Refusal](err); is {
		return result{Refusal: string(reason)}, nil
	}
	return r, err
}

func (w *workspace) act(ctx context.Context, s step) (r result, err error) {
	l := w.plan.Layers[s.Layer]
	part := l.Parts[s.Part]
	if s.Merge {
		err = w.merge(ctx, s, &r)
	} else if s.Expand || s.Answer {
		err = w.loadKeys(part)
	}
	if err != nil {
		return r, err
	}

	if s.Expand {
		r.Moves, err = w.expand(ctx, s)
		return r, err
	}
	if s.Value {
		r.Values, err = w.value(ctx, s)
	} else if s.Answer {
		err = w.loadValues(part)
	}
	if err == nil && s.Answer {
		r.Answers, err = w.answer(ctx, s)
	}
	return r, err
}

func (w *workspace) loadKeys(p *part) error {
	w.keys.empty()
	return w.eachKeys(p.Keys, p.Keys.allBlocks(), keyRange{}, func(keys []uint64) error {
		return w.keys.add(w.budget, keys)
	})
}

func (w *workspace) loadValues(p *part) error {
	w.values.empty()
	return w.eachValues(p.Values, p.Values.allBlocks(), func(values []uint64) error {
		return w.values.add(w.budget, values)
	})
}
