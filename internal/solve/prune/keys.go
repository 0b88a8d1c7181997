package prune

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// A game that is game.Packable is played on keys, once the search is no longer small. The rules then run faster, and
// a position is mostly one word to hash and to remember. A *game.Misfit ends the search, which begins again with keys
// that fit, and with all that it remembers. The first keys come about in the same way.

// keys says how positions are packed.
type keys struct {
	packed       game.Packed // nil if they are not
	packings     int         // how many have been asked for
	wordsPerWord int64       // about how many words of a position one word of a key stands for
}

const (
	// mostPackings bounds the time that is spent on a game whose positions keep outgrowing their keys.
	mostPackings = 30
	// packingSample is about the most positions that Pack is shown from the memory, and from the stack.
	packingSample = 4096
)

// played gives the game that the workers play.
func (s *Searcher) played() game.Game {
	if s.keys.packed != nil {
		return s.keys.packed
	}
	return s.game
}

// wantsKeys reports whether it is time for the first keys.
// A game of sums gets none, since the largest part cannot be told from a key.
func (w *worker) wantsKeys() bool {
	_, isPackable := w.game.(game.Packable)
	return isPackable && w.keys.packings == 0 && w.entered >= w.smallSearch && !w.hasMetSum && len(w.root) == 1
}

// sampleStack gives some of the positions that the options on the stack lead to.
func (w *worker) sampleStack() (positions []game.Position) {
	stride := len(w.options)/packingSample + 1
	for i := 0; i < len(w.options); i += stride {
		if o := &w.options[i]; o.parts == 1 {
			positions = append(positions, slices.Clone(w.position(o)))
		}
	}
	return positions
}

// keysOf gives what the workers take for some states. It gives up if a part has no key.
func (s *Searcher) keysOf(states []game.State) []game.State {
	if s.keys.packed == nil {
		return states
	}
	var misfit game.Misfit
	keyed := make([]game.State, len(states))
	for i, state := range states {
		for _, part := range state {
			key, fits := s.keys.packed.Key(nil, part)
			if !fits {
				misfit.Positions = append(misfit.Positions, part)
			}
			keyed[i] = append(keyed[i], key)
		}
	}
	if misfit.Positions != nil {
		panic(failure{&misfit})
	}
	return keyed
}

// run has the leader do a search, again and again until its keys fit.
func (s *Searcher) run(ctx context.Context, search func()) error {
	for {
		if s.memory == nil {
			s.memory = newMemory(s.budget, s.samplePosition(s.keys.packed))
		}
		if err := s.leader.prepare(ctx); err != nil {
			return err
		}
		err := s.leader.guard(ctx, search)
		misfit, isMisfit := errors.AsType[*game.Misfit](err)
		if !isMisfit {
			return err
		}
		s.pack(ctx, misfit.Positions)
	}
}

// samplePosition gives one that is as long as the workers' positions are likely to be, with some keys or none.
func (s *Searcher) samplePosition(packed game.Packed) game.Position {
	if packed != nil {
		return make(game.Position, len(packed.KeyBits()))
	}
	return slices.Concat(s.root...)
}

// pack changes to keys that also fit some more positions. If there are none, it gives keys up.
func (s *Searcher) pack(ctx context.Context, positions []game.Position) {
	earlier := s.keys.packed
	if earlier == nil {
		positions = slices.Concat(positions, s.root, s.memory.sample(packingSample))
	}
	var next game.Packed
	if s.keys.packings < mostPackings {
		s.keys.packings++
		next = s.game.(game.Packable).Pack(ctx, positions, earlier)
	}
	if next == nil && earlier == nil {
		return
	}
	rekeyed := s.memory.rekeyed(s.samplePosition(next), func(p game.Position) (game.Position, bool) {
		if earlier != nil {
			p = earlier.Position(nil, p)
		}
		if next == nil {
			return p, true
		}
		return next.Key(nil, p)
	})
	s.forget()
	s.memory = rekeyed
	s.useKeys(next)
}

// useKeys changes to a packed form of the game, or with nil to none. It closes all that belongs to the one before.
func (s *Searcher) useKeys(packed game.Packed) {
	for _, w := range append(slices.Clip(s.team.helpers), s.leader) {
		if w.expander != nil {
			w.expander.Close()
		}
		w.expander = nil
		w.out = game.Expansion{} // its slices were the expander's
		w.sizes = sizeCache{}
	}
	if s.keys.packed != nil {
		s.keys.packed.Close()
	}
	s.team.misfit.Store(nil)
	s.keys.packed = packed
	s.keys.wordsPerWord = 1
	if packed != nil {
		s.keys.wordsPerWord = int64(max(len(slices.Concat(s.root...))/max(len(packed.KeyBits()), 1), 1))
	}
}
