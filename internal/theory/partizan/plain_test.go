package partizan

import (
	"context"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// tree is a game as it is written, with nothing simplified. The tests hold values against plain play of trees.
type tree struct{ left, right []*tree }

func (g *tree) options(side game.Side) []*tree {
	if side == game.Left {
		return g.left
	}
	return g.right
}

// difference is g - h, with a player to move. Left moves in -h as Right does in h.
type difference struct {
	g, h  *tree
	mover game.Side
}

// plainPlay remembers whether the player to move wins each difference.
type plainPlay map[difference]bool

func (p plainPlay) wins(d difference) bool {
	wins, known := p[d]
	if known {
		return wins
	}
	for _, option := range d.g.options(d.mover) {
		wins = wins || !p.wins(difference{option, d.h, d.mover.Other()})
	}
	for _, option := range d.h.options(d.mover.Other()) {
		wins = wins || !p.wins(difference{d.g, option, d.mover.Other()})
	}
	p[d] = wins
	return wins
}

func (p plainPlay) compare(g, h *tree) Relation {
	relations := map[[2]bool]Relation{
		{false, false}: Equal, {true, false}: Greater, {false, true}: Less, {true, true}: Confused,
	}
	return relations[[2]bool{p.wins(difference{g, h, game.Left}), p.wins(difference{g, h, game.Right})}]
}

// plainSums remembers the tree of each sum.
type plainSums map[[2]*tree]*tree

func (p plainSums) add(g, h *tree) *tree {
	if sum := p[[2]*tree{g, h}]; sum != nil {
		return sum
	}
	options := func(side game.Side) (options []*tree) {
		for _, option := range g.options(side) {
			options = append(options, p.add(option, h))
		}
		for _, option := range h.options(side) {
			options = append(options, p.add(g, option))
		}
		return options
	}
	p[[2]*tree{g, h}] = &tree{options(game.Left), options(game.Right)}
	return p[[2]*tree{g, h}]
}

// trial is some random games, and a store for their values.
type trial struct {
	*Store
	*rand.Rand
	values map[*tree]*Value
	trees  map[*Value]*tree
	pool   []*tree
}

// eachTrial runs seeded trials. GRUNDY_PROGRAMS sets how many.
func eachTrial(t *testing.T, check func(*trial)) {
	count, err := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS"))
	if err != nil {
		count = 150
	}
	for seed := range uint64(count) {
		tr := &trial{
			Store:  NewStore(1 << 30),
			Rand:   rand.New(rand.NewPCG(seed, 0)),
			values: map[*tree]*Value{},
			trees:  map[*Value]*tree{},
		}
		tr.fillPool(seed%3 == 0)
		if err := tr.Try(context.Background(), func() { check(tr) }); err != nil || t.Failed() {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

// fillPool makes games whose options are earlier ones.
func (tr *trial) fillPool(allSmall bool) {
	const games, mostOptions = 16, 3
	tr.pool = []*tree{{}}
	options := func() (options []*tree) {
		count := tr.IntN(mostOptions + 1)
		if allSmall {
			count = max(count, 1)
		}
		for range count {
			options = append(options, tr.tree())
		}
		return options
	}
	for range games {
		tr.pool = append(tr.pool, &tree{options(), options()})
	}
}

func (tr *trial) tree() *tree { return tr.pool[tr.IntN(len(tr.pool))] }

func (tr *trial) value() *Value { return tr.valueOf(tr.tree()) }

func (tr *trial) valueOf(g *tree) *Value {
	if tr.values[g] == nil {
		tr.values[g] = tr.Make(mapped(g.left, tr.valueOf), mapped(g.right, tr.valueOf))
	}
	return tr.values[g]
}

func (tr *trial) treeOf(v *Value) *tree {
	if tr.trees[v] == nil {
		left, right := tr.Options(v)
		tr.trees[v] = &tree{mapped(left, tr.treeOf), mapped(right, tr.treeOf)}
	}
	return tr.trees[v]
}

func (tr *trial) text(v *Value) string { return tr.Text(v, LongestText) }

func mapped[From, To any](items []From, change func(From) To) (changed []To) {
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}
