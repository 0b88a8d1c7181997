package contest

import (
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Pool gathers the candidates for a sample, in which each outcome is to be as common as the others.
// Most positions of most games are won, so a plain random sample would pass a program that always says so.
type Pool struct {
	count     int // of the sample
	chance    *rand.Rand
	seen      map[string]bool
	byOutcome map[game.Outcome][]session.Row
}

// NewPool makes an empty pool for a sample of so many positions.
func NewPool(count int, chance *rand.Rand) *Pool {
	return &Pool{count: count, chance: chance, seen: map[string]bool{}, byOutcome: map[game.Outcome][]session.Row{}}
}

// Add takes those of some positions that are new, in a random order, until it has enough of their outcome.
func (p *Pool) Add(rows []session.Row) {
	for _, i := range p.chance.Perm(len(rows)) {
		row := rows[i]
		key := shape.Key(eval.Tuple(row.Point...))
		if !p.seen[key] && len(p.byOutcome[row.Outcome]) < p.count {
			p.seen[key] = true
			p.byOutcome[row.Outcome] = append(p.byOutcome[row.Outcome], row)
		}
	}
}

// IsBalanced reports whether half of the sample can be won positions, and half lost ones.
func (p *Pool) IsBalanced() bool {
	half := (p.count + 1) / 2
	return len(p.byOutcome[game.Win]) >= half && len(p.byOutcome[game.Loss]) >= half
}

// IsFull reports whether there are enough positions for the sample, of whatever outcomes.
func (p *Pool) IsFull() bool { return len(p.seen) >= p.count }

// Sample takes a position of each outcome in turn, and shuffles them. It gives fewer than were asked for only if
// the pool has no more.
func (p *Pool) Sample() (rows []session.Row) {
	for i := range p.count {
		for _, outcome := range []game.Outcome{game.Loss, game.Draw, game.Win} {
			if candidates := p.byOutcome[outcome]; i < len(candidates) && len(rows) < p.count {
				rows = append(rows, candidates[i])
			}
		}
	}
	p.chance.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}
