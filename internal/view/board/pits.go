package board

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// pits is a region of two rows that face each other, whoever is to move. Its cells are the pits of player 0, those of
// player 1, and then any stores.
type pits struct {
	seeds     [2][]string // for each player
	mover     int
	noun      string
	names     []string
	hasStores bool

	last []int
}

func (p *pits) all() []string               { return slices.Concat(p.seeds[0], p.seeds[1]) }
func (p *pits) size() int                   { return len(p.all()) }
func (p *pits) follow(left []region) region { return only(left) }

// seat gives the player whose pit a cell is, and its index among theirs.
func (p *pits) seat(cell int) (player, pit int) {
	if cell < len(p.seeds[0]) {
		return 0, cell
	}
	return 1, cell - len(p.seeds[0])
}

func (p *pits) name(pit int) string {
	if pit < len(p.names) {
		return p.names[pit]
	}
	return cmp.Or(p.noun, "pit") + " " + strconv.Itoa(pit+1)
}

func (p *pits) lay(s *style) *Board {
	const (
		pitSize = 1.5
		step    = 1.65
		top     = 2 * labelRoom // below a name and the pits' numbers
	)
	count := max(len(p.seeds[0]), len(p.seeds[1]))
	left := 0.0
	if p.hasStores {
		left = step
	}
	b := &Board{Width: 2*left + float64(count)*step, Height: 2*top + 2*step}
	// outwards gives the height of something that lies so far from the middle line, on a player's side.
	outwards := func(player int, far float64) float64 {
		if player == s.Viewer {
			return b.Height/2 + far
		}
		return b.Height/2 - far
	}
	for i, seeds := range p.all() {
		player, pit := p.seat(i)
		place := pit
		if player != s.Viewer && p.hasStores { // seeds go round the board
			place = count - 1 - pit
		}
		cell := Cell{Shape: Pit, X: left + (float64(place)+0.5)*step, Y: outwards(player, step/2), Width: pitSize}
		cell.Height, cell.Last = pitSize, slices.Contains(p.last, i)
		cell.Name = s.Names[player] + ": " + p.name(pit)
		if player == p.mover {
			cell.key = p.name(pit)
		}
		b.Cells = append(b.Cells, filled(cell, seeds, s.sides[player]))
		caption := strconv.Itoa(pit + 1)
		if pit < len(p.names) {
			caption = p.names[pit]
		}
		b.Labels = append(b.Labels, Label{X: cell.X, Y: outwards(player, step+labelRoom/2), Text: caption})
	}
	for player, name := range s.Names {
		b.Labels = append(b.Labels, Label{X: b.Width / 2, Y: outwards(player, step+labelRoom*3/2), Text: name})
		if !p.hasStores {
			continue
		}
		store := Cell{Shape: Pit, X: step / 2, Y: b.Height / 2, Width: pitSize, Height: step + pitSize}
		store.Name = name + ": store"
		if player == s.Viewer {
			store.X = b.Width - step/2
		}
		b.Cells = append(b.Cells, filled(store, s.points[player], s.sides[player]))
	}
	return b
}

// filled puts seeds in a pit. A few are drawn, in rows above their number.
func filled(pit Cell, seeds string, owner int) Cell {
	const (
		mostDrawn, perRow = 12, 4
		spacing, lift     = 0.21, 0.24
	)
	pit.Piece, pit.Look, pit.Owner = seeds, Writing, owner
	count := stonesIn(seeds)
	if count > mostDrawn {
		return pit
	}
	rows := math.Ceil(float64(count) / perRow)
	for i := range count {
		inRow := min(perRow, count-i/perRow*perRow)
		x := pit.X + (float64(i%perRow)-float64(inRow-1)/2)*spacing
		pit.Seeds = append(pit.Seeds, Point{x, pit.Y - lift - (float64(i/perRow)-(rows-1)/2)*spacing})
	}
	return pit
}

// changed gives the pits in which a move leaves another number of seeds.
func (p *pits) changed(left []region) (cells []int, after *pits) {
	if len(left) != 1 || left[0].size() != p.size() {
		return nil, nil
	}
	after = left[0].(*pits)
	return differing(p.all(), after.all()), after
}

func (p *pits) changes(left []region) []change {
	cells, after := p.changed(left)
	if len(cells) == 0 {
		return nil
	}
	// The pit to click is the only one that changes, or else the mover's own that loses most, where seeds are sown.
	clicked := -1
	for _, cell := range cells {
		player, _ := p.seat(cell)
		loss := lost(p.all()[cell], after.all()[cell])
		losesMost := clicked < 0 || loss.Cmp(lost(p.all()[clicked], after.all()[clicked])) > 0
		if len(cells) == 1 || p.hasStores && player == p.mover && loss.Sign() > 0 && losesMost {
			clicked = cell
		}
	}
	if clicked < 0 {
		return []change{{touched: cells}}
	}
	_, pit := p.seat(clicked)
	asks := []string{"Click a highlighted " + cmp.Or(p.noun, "pit") + "."}
	return []change{{clicks: each(clicked), asks: asks, touched: cells, words: p.name(pit)}}
}

func (p *pits) trace(left []region, _ int) {
	if cells, after := p.changed(left); after != nil {
		after.last = cells
	}
}
