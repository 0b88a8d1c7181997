package layers

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// scheme says how a job writes positions as keys, and which layer each is in. It is a guess, from a sample of the game.
// A step that finds it wrong tells a lesson, and the job starts again with a scheme that has learned from that.
type scheme struct {
	// PackedFor is the positions that the game was packed for, or nil. If it was packed, then
	// whatever else the scheme calls a position is a key of game.Packed.
	PackedFor []game.Position
	PackedSum uint64 // a hash of their keys, which tells whether another process packs alike

	// With ByDepth, a layer is the positions so many moves from the root. No position may then be in two, which the
	// grading, if there is one, only makes quicker to see. Otherwise a layer is the positions of one grade.
	ByDepth bool
	Grading grading
	Columns columns
	Layers  int // about how many there will be
}

func (s scheme) equal(other scheme) bool { return reflect.DeepEqual(s, other) }

// The schemes of a job are few, since each new one costs all the work so far.
const (
	mostUnpacked = 8 // after so many that could not pack a position, the game is played unpacked
	mostFalls    = 8 // after so many whose grade did not rise, it is taken to have no grading
	mostAttempts = 32
)

// lesson is what steps have found wrong with schemes.
type lesson struct {
	Positions []game.Position // not packed; each had no key, or a move that did not rise
	Outgrown  int             // how often a position did not fit the columns
	Unpacked  int             // how often one could not be packed
	Falls     int             // how often a move did not raise the grade
	Repeats   bool            // the layers cannot go by depth
}

// add learns another lesson, which has few positions.
func (l *lesson) add(other *lesson) {
	l.Positions = append(l.Positions, other.Positions...)
	l.Outgrown += other.Outgrown
	l.Unpacked += other.Unpacked
	l.Falls += other.Falls
	l.Repeats = l.Repeats || other.Repeats
}

// player is a game as a scheme has it played. It is safe for concurrent use.
type player struct {
	scheme scheme
	game   game.Game   // the packed one, if there is one
	packed game.Packed // or nil
	layout *layout
}

var errOtherKeys = errors.New("the game is not packed as it was")

// newPlayer takes up a scheme that was chosen before. It fails with errOtherKeys if it cannot.
func newPlayer(ctx context.Context, g game.Game, s scheme) (*player, error) {
	p := &player{scheme: s, game: g, layout: newLayout(s.Columns)}
	if s.PackedFor == nil {
		return p, nil
	}
	if packable, can := g.(game.Packable); can {
		p.packed = packable.Pack(ctx, s.PackedFor, nil)
		p.game = p.packed
	}
	if p.packed != nil && packedSum(p.packed, s.PackedFor) == s.PackedSum {
		return p, nil
	}
	p.close()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, errOtherKeys
}

func packedSum(packed game.Packed, positions []game.Position) uint64 {
	var words []uint64
	for _, p := range positions {
		key, _ := packed.Key(nil, p)
		for _, word := range key {
			words = append(words, uint64(word))
		}
	}
	return hashOf(words)
}

// close may be called on nil. The expanders must be closed first.
func (p *player) close() {
	if p != nil && p.packed != nil {
		p.packed.Close()
	}
}

// spelledOut gives a new copy of a position as the game itself writes it.
func (p *player) spelledOut(position game.Position) game.Position {
	if p.packed != nil {
		return p.packed.Position(nil, position)
	}
	return slices.Clone(position)
}

// keyOf gives the key and the grade of a position as the game itself writes it. The key is nil if there is none.
func (p *player) keyOf(position game.Position) (key []uint64, grade int64) {
	if p.packed != nil {
		packed, fits := p.packed.Key(nil, position)
		if !fits {
			return nil, 0
		}
		position = packed
	}
	grade = p.scheme.Grading.of(position)
	var r rows
	if !p.scheme.ByDepth {
		r.grades = []int64{grade}
	}
	if !p.layout.addRow(&r, position) {
		return nil, 0
	}
	if _, fits := p.layout.keys(&key, &r); !fits {
		return nil, 0
	}
	return key, grade
}

// choosePlayer guesses a scheme for a game. It fails with ErrNotLayered if it finds none.
func choosePlayer(ctx context.Context, g game.Game, root game.Position, learned lesson) (*player, error) {
	s, err := survey(ctx, g, root, learned.Positions)
	if err != nil {
		return nil, err
	}
	p := &player{game: g}
	p.scheme.ByDepth = !s.repeats && !learned.Repeats
	positions := s.positions
	best := findGrading(positions, s.moves)

	if packable, can := g.(game.Packable); can && learned.Unpacked < mostUnpacked {
		if packed := pack(ctx, packable, s.positions); packed != nil {
			onKeys := findGrading(packed.keys, s.moves)
			if !isWorthPacking(p.scheme.ByDepth, s.longest, best, onKeys) {
				packed.game.Close()
			} else {
				p.game, p.packed = packed.game, packed.game
				p.scheme.PackedFor = packed.packedFor
				p.scheme.PackedSum = packedSum(packed.game, packed.packedFor)
				positions, best = packed.keys, onKeys
			}
		}
	}

	p.scheme.Grading = best.grading
	p.scheme.Layers = s.longest + 1
	if !p.scheme.ByDepth {
		if !best.isUsable() || learned.Falls >= mostFalls {
			p.close()
			return nil, errNoGrading
		}
		p.scheme.Layers = int(best.layers)
	}
	if err := p.layOut(new(bounds), positions, learned.Outgrown/2); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// layOut chooses the columns for some positions, beside any that the bounds have already.
func (p *player) layOut(b *bounds, positions []game.Position, slack int) error {
	for _, position := range positions {
		b.add(position)
		if !p.scheme.ByDepth {
			b.grade.add(p.scheme.Grading.of(position))
		}
	}
	columns, ok := b.columns(slack)
	if !ok {
		return errTooWide
	}
	p.scheme.Columns = columns
	p.layout = newLayout(columns)
	return nil
}

// isWorthPacking weighs the quicker moves of a packed game against a worse grading, since keys hide some.
func isWorthPacking(byDepth bool, longest int, onPositions, onKeys guess) bool {
	const (
		fewLayers = 48 // each can be compared with all the others in less time than packing saves
		mostFiner = 4
	)
	if byDepth {
		return longest <= fewLayers || onKeys.isEven || onPositions.grading == nil
	}
	return onKeys.isUsable() && (!onPositions.isUsable() || onKeys.layers <= mostFiner*onPositions.layers)
}

// packing is a packed game, and the keys of a sample.
type packing struct {
	game      game.Packed
	packedFor []game.Position
	keys      []game.Position
}

// pack gives a packing with a key for each of some positions, or nil.
// Every process must be sent what it was packed for, so that is only a few of them.
func pack(ctx context.Context, g game.Packable, positions []game.Position) *packing {
	const (
		mostTries  = 6
		mostAtATry = 300
	)
	var packedFor []game.Position
	misfits := positions
	for range mostTries {
		packedFor = append(packedFor, thinned(misfits, mostAtATry)...)
		p := &packing{game: g.Pack(ctx, packedFor, nil), packedFor: packedFor}
		if p.game == nil {
			return nil
		}
		misfits = nil
		for _, position := range positions {
			key, fits := p.game.Key(nil, position)
			p.keys = append(p.keys, key)
			if !fits {
				misfits = append(misfits, position)
			}
		}
		if len(misfits) == 0 {
			return p
		}
		p.game.Close()
	}
	return nil
}
