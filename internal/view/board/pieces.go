package board

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// findPieces finds a mark for each player: the initial of their side, or else one that only they ever put down.
func (p *plan) findPieces(ctx context.Context, s *survey) {
	puts := p.marksPut(ctx, s)
	first := p.scene(ctx, s.start[0], 0)
	atStart := slices.Concat(first.marks(), first.edgeMarks())
	isSeen := func(mark string) bool { return slices.Contains(atStart, mark) || puts[0][mark] || puts[1][mark] }
	if turn := s.start.Turn(); turn != game.Neither && isSeen("L") && isSeen("R") {
		p.pieces = [2][]string{{"L"}, {"R"}}
		if turn == game.Right {
			slices.Reverse(p.pieces[:])
		}
		return
	}
	const mostMarks = 3 // with more, they are numbers or letters to play with
	var pieces [2][]string
	for player, own := range puts {
		for mark := range own {
			if !puts[1-player][mark] {
				pieces[player] = append(pieces[player], mark)
			}
		}
		if len(pieces[player]) != 1 || len(own) >= mostMarks {
			return
		}
	}
	p.pieces = pieces
}

// marksPut gives those that each player has put on a cell or on a new edge, in the first few moves of a survey.
func (p *plan) marksPut(ctx context.Context, s *survey) [2]map[string]bool {
	puts := [2]map[string]bool{{}, {}}
	for _, step := range p.markedSteps(ctx, s) {
		changed := pick(step.after, differing(step.before, step.after))
		for _, mark := range slices.Concat(changed, step.onNewEdges) {
			if isPiece(mark) {
				puts[step.mover][mark] = true
			}
		}
	}
	return puts
}

// edgeMarks gives the mark of each edge, if the first region is a graph.
func (s *scene) edgeMarks() (marks []string) {
	if len(s.regions) == 0 {
		return nil
	}
	if n, isGraph := s.regions[0].(*network); isGraph {
		for _, edge := range n.edges {
			marks = append(marks, edge.Piece)
		}
	}
	return marks
}
