package board

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Sides gives that of each player.
func (a *Artist) Sides() [2]Side { return a.sides }

// findSides decides once, from the first position, which player has which side.
func (a *Artist) findSides(first *frame) {
	a.owners = map[string]int{}
	players, moverSide := []grundymod.Player{{}, {}}, 0
	shape := Square
	if turn := first.state.Turn(); turn != game.Neither {
		players = []grundymod.Player{{Name: game.Left.Name()}, {Name: game.Right.Name()}}
		moverSide = slices.Index(game.Sides[:], turn)
	}
	if len(first.figures) > 0 && first.figures[0].drawing != nil {
		drawing := first.figures[0].drawing
		if drawing.Turn >= 0 {
			moverSide = drawing.Turn
		}
		if drawing.Players != nil {
			players = drawing.Players
		}
		if drawing.Layout != grundymod.Squares && drawing.Layout != grundymod.Row || drawing.Drop {
			shape = Circle
		}
	}
	for player := range a.sides {
		index := (player + moverSide) % 2
		declared := players[index]
		if a.plan != nil {
			declared.Pieces = a.plan.pieces[player]
		}
		side := Side{Number: index + 1, Name: declared.Name, Goal: a.goalOf(declared.Goal)}
		for _, piece := range declared.Pieces {
			if isPiece(piece) {
				a.owners[piece] = side.Number
			}
		}
		const longestPiece = 2 // characters; a longer text is only the player's name
		if len(declared.Pieces) > 0 && isPiece(declared.Pieces[0]) && len([]rune(declared.Pieces[0])) <= longestPiece {
			side.Piece = declared.Pieces[0]
			side.Look = lookOf(side.Piece, side.Number, shape)
			side.Name = cmp.Or(side.Name, side.Piece)
		}
		a.sides[player] = side
	}
}

// goalOf gives how a player wins, or "" if only the rules in words can tell.
func (a *Artist) goalOf(declared string) string {
	file := a.match.Rules
	ownMisere, _ := file.Module().Global("misere")
	isTurnedRound := file.Traits.Misere && !(ownMisere.Given() && ownMisere.Truth())
	switch {
	case declared != "" && isTurnedRound:
		return "lose the usual game, whose aim is to " + declared
	case declared != "":
		return declared
	case file.Traits.Scoring:
		return "score more points"
	case file.Traits.Judged && isTurnedRound:
		return "lose the usual game"
	case file.Traits.Judged:
		return ""
	case file.Traits.Misere:
		return "be the first who cannot move"
	}
	return "make the last move"
}

// declaredPlayers gives those of the first position, or none.
func (a *Artist) declaredPlayers() []grundymod.Player {
	if figures := a.frames[0].figures; len(figures) > 0 && figures[0].drawing != nil {
		return figures[0].drawing.Players
	}
	return nil
}

// addBorders colours the edges of a grid that each player is to join.
func (a *Artist) addBorders(b *Board, r region) {
	g, isGrid := r.(*grid)
	if !isGrid || g.size() == 0 {
		return
	}
	for index, player := range a.declaredPlayers() {
		near, far := g.borders(player.Joins)
		for end, cells := range [][]int{near, far} {
			if len(cells) > 0 {
				path := outerPath(pick(b.Cells, cells), player.Joins, end)
				b.Strokes = append(b.Strokes, Stroke{Path: path, Owner: index + 1})
			}
		}
	}
}

// borders gives the cells along two opposite edges of a grid: the top or the left first.
func (g *grid) borders(joins string) (near, far []int) {
	width := len(g.columns)
	switch joins {
	case grundymod.TopBottom:
		return span(0, width), span(g.size()-width, g.size())
	case grundymod.LeftRight:
		for row := range g.rows {
			near, far = append(near, row*width), append(far, row*width+width-1)
		}
	}
	return near, far
}

// outerPath runs along the outside of the cells of the near edge, whose end is 0, or of the far one.
func outerPath(cells []Cell, joins string, end int) (path []Point) {
	// The corners of a cell on each of the two edges, as indices into its outline, which goes clockwise from the top.
	corners := map[Shape]map[string][2][]int{
		Hexagon: {grundymod.TopBottom: {{5, 0, 1}, {4, 3, 2}}, grundymod.LeftRight: {{5, 4, 3}, {0, 1, 2}}},
		Square:  {grundymod.TopBottom: {{0, 1}, {3, 2}}, grundymod.LeftRight: {{0, 3}, {1, 2}}},
	}
	for _, cell := range cells {
		if len(cell.Path) > 0 {
			path = append(path, pick(cell.Path, corners[Hexagon][joins][end])...)
		} else {
			outline := rectangle(cell.X, cell.Y, cell.Width, cell.Height)
			path = append(path, pick(outline, corners[Square][joins][end])...)
		}
	}
	return path
}

// rectangle gives the corners of one with some middle, clockwise from the top left.
func rectangle(x, y, width, height float64) []Point {
	left, top, right, bottom := x-width/2, y-height/2, x+width/2, y+height/2
	return []Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}
