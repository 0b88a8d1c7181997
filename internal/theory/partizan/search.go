package partizan

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrNoValue matches the error for a game that has no canonical form, though it can be solved for a player to move.
var ErrNoValue = errors.New("the game has no value")

// NoValue gives such an error. The reason completes "this game has no value, since".
func NoValue(reason string) *diag.Error {
	turn := diag.Option("turn")
	fault := diag.Inputf("this game has no value, since %s", reason).
		Fixf("say who moves first, with %v left or %v right, to learn who wins", turn, turn)
	fault.Cause = ErrNoValue
	return fault
}

// Search finds the values of a game's positions, depth first, and keeps them. The game gives both players' moves
// from each position, with game.FlagRight on those of Right. It is for one goroutine at a time.
type Search struct {
	store    *Store
	game     game.Game
	maxDepth int64
	table    *table
	solved   atomic.Int64

	packed   game.Packed // nil unless the table holds keys
	packings int         // so far
	expander game.Expander

	// path has three words for each position that has been entered: see frameWords.
	path []uint64
	// moves has the moves of each of those. A move is a word that counts its parts, and then the entry of each.
	moves []uint64

	// The memory of these is used again.
	position    [1]game.Position
	expansion   game.Expansion
	left, right []*Value
}

// The words of a frame of the path.
const (
	frameEntry = iota
	frameStart // of its moves, which go on to the end
	frameNext  // the first of those words that may still be unsolved
	frameWords
)

// The bits of the first word of a move, above its count of parts. No entry has either.
const (
	moveBit  = 1 << 63
	rightBit = 1 << 62
)

// NewSearch starts one that keeps its values in a store, and shares that store's memory.
func NewSearch(store *Store, g game.Game, limits game.Limits) *Search {
	return &Search{store: store, game: g, maxDepth: limits.MaxDepth, table: newTable(store.budget)}
}

// Positions counts those that have been solved. Any goroutine may call it.
func (s *Search) Positions() int64 { return s.solved.Load() }

// Memory gives the bytes in use. Any goroutine may call it.
func (s *Search) Memory() int64 { return s.store.budget.Used() }

// Close releases the positions. Their values stay in the store.
func (s *Search) Close() {
	s.use(nil, nil)
	offheap.Free(s.store.budget, s.path)
	offheap.Free(s.store.budget, s.moves)
	s.path, s.moves = nil, nil
}

// Value gives that of a position.
func (s *Search) Value(ctx context.Context, p game.Position) (v *Value, err error) {
	for {
		err = s.store.Try(ctx, func() { v = s.solve(p) })
		s.leavePath()
		misfit, wantsPacking := errors.AsType[*game.Misfit](err)
		if !wantsPacking {
			return v, err
		}
		if err := s.repack(ctx, append(misfit.Positions, p)); err != nil {
			return nil, err
		}
	}
}

// leavePath drops the positions that a search was within when it failed.
func (s *Search) leavePath() {
	for frame := 0; frame < len(s.path); frame += frameWords {
		s.table.setMark(entry(s.path[frame+frameEntry]), unsolved)
	}
	s.path, s.moves = s.path[:0], s.moves[:0]
}

// solve runs within Store.Try. It keeps a stack of its own, since a line of play may have millions of moves.
func (s *Search) solve(p game.Position) *Value {
	root := s.find(s.keyOf(p))
	if s.table.mark(root) == unsolved {
		s.enter(root)
	}
	for len(s.path) > 0 {
		frame := s.path[len(s.path)-frameWords:]
		if next, found := s.nextUnsolved(frame); found {
			s.enter(next)
			continue
		}
		v := s.valueOfMoves(s.moves[frame[frameStart]:])
		s.table.setMark(entry(frame[frameEntry]), v.id)
		s.solved.Add(1)
		s.moves = s.moves[:frame[frameStart]]
		s.path = s.path[:len(s.path)-frameWords]
	}
	return s.store.byID[s.table.mark(root)]
}

func (s *Search) find(key game.Position) entry {
	e, err := s.table.find(key)
	s.store.check(err)
	return e
}

// nextUnsolved gives a position that the last frame's moves lead to, and that has no value yet.
func (s *Search) nextUnsolved(frame []uint64) (_ entry, found bool) {
	for ; frame[frameNext] < uint64(len(s.moves)); frame[frameNext]++ {
		word := s.moves[frame[frameNext]]
		if word&moveBit != 0 {
			continue
		}
		switch s.table.mark(entry(word)) {
		case unsolved:
			return entry(word), true
		case onPath:
			s.store.fail(NoValue("play can return to " + s.describe(entry(word))))
		}
	}
	return 0, false
}

// enter puts a position on the path, with its moves.
func (s *Search) enter(e entry) {
	s.store.step()
	if s.isTimeToPack() {
		s.store.fail(&game.Misfit{})
	}
	if int64(len(s.path)/frameWords) > s.maxDepth {
		s.store.fail(diag.Limitf("a line of play passed %s, at %s", diag.Count(s.maxDepth, "move"), s.describe(e)).
			Fixf("make sure that play must end, whoever moves, or allow more with %v", diag.Option("max-depth")))
	}
	start := uint64(len(s.moves))
	s.listMoves(e)
	path, err := offheap.Append(s.store.budget, s.path, uint64(e), start, start)
	s.store.check(err)
	s.path = path
	s.table.setMark(e, onPath)
}

// listMoves adds those of a position to s.moves.
func (s *Search) listMoves(e entry) {
	s.expand(e)
	words, width := s.expansion.NodeWords(0), int(s.expansion.Nodes[0].Width)
	// A plain move of one word becomes two, and no move grows more than that.
	moves, err := offheap.Grow(s.store.budget, s.moves, 2*len(words))
	s.store.check(err)
	s.moves = moves
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, width)
		if header.Again() {
			s.store.fail(NoValue("a move from " + s.describe(e) + " gives another turn"))
		}
		first := moveBit | uint64(header.Parts())
		if header.Side() == game.Right {
			first |= rightBit
		}
		s.moves = append(s.moves, first)
		for range header.Parts() {
			var part game.Position
			part, words = game.CutPart(words, width)
			s.moves = append(s.moves, uint64(s.find(part)))
		}
	}
}

// expand fills in s.expansion.
func (s *Search) expand(e entry) {
	ctx := s.store.ctx
	if s.expander == nil {
		expander, err := s.played().NewExpander(ctx)
		s.store.check(err)
		s.expander = expander
	}
	s.position[0] = s.table.position(s.position[0], e)
	s.store.check(ctx.Err()) // slow rules make few steps of the store
	s.store.check(s.expander.Expand(ctx, s.position[:], &s.expansion))
}

// valueOfMoves gives the value of a position whose moves all lead to solved ones.
func (s *Search) valueOfMoves(moves []uint64) *Value {
	s.left, s.right = s.left[:0], s.right[:0]
	for len(moves) > 0 {
		first := moves[0]
		end := 1 + first&^(moveBit|rightBit)
		option := s.store.zero
		for _, part := range moves[1:end] {
			option = s.store.Add(option, s.store.byID[s.table.mark(entry(part))])
		}
		if first&rightBit == 0 {
			s.left = append(s.left, option)
		} else {
			s.right = append(s.right, option)
		}
		moves = moves[end:]
	}
	return s.store.simplify(s.left, s.right)
}

func (s *Search) describe(e entry) string {
	const longestPosition = 200
	p := s.table.position(nil, e)
	if len(p) > game.MostWordsShown {
		return "a huge position"
	}
	return diag.Clip(s.played().Describe(p), longestPosition)
}
