package board

import (
	"cmp"
	"context"
	"reflect"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// frame is a position of the match. It has no figures if it cannot be drawn.
type frame struct {
	state   rules.State
	player  int
	figures []*figure
	isDrawn bool
}

// figure is some neighbouring parts of a sum that are drawn as one. Most are one part.
type figure struct {
	*scene
	first, count int
	isSplitOff   bool
}

// frameAt draws the turns that it has not seen yet, since a frame holds what only those before it can tell.
func (a *Artist) frameAt(ctx context.Context, turns int) (*frame, error) {
	// Those after a move that was taken back no longer hold. A state is told by its memory, which no two turns share.
	kept := min(len(a.frames), len(a.match.Turns)+1)
	for kept > 1 {
		p, _ := a.match.At(kept - 1)
		if state := a.frames[kept-1].state; len(state) > 0 && len(p.State) > 0 && &state[0] == &p.State[0] {
			break
		}
		kept--
	}
	a.frames = a.frames[:kept]
	for len(a.frames) <= turns {
		next, err := a.nextFrame(ctx)
		if err != nil {
			return nil, err
		}
		next.finish()
		a.frames = append(a.frames, next)
	}
	return a.frames[turns], nil
}

func (a *Artist) nextFrame(ctx context.Context) (*frame, error) {
	turns := len(a.frames)
	p, player := a.match.At(turns)
	next := &frame{state: p.State, player: player}
	if turns == 0 {
		return next, a.drawAfresh(ctx, next, len(p.Inputs) == 1)
	}
	before, turn := a.frames[turns-1], a.match.Turns[turns-1]
	if !before.isDrawn || !match.HasParts(before.state, turn.Move) {
		return next, a.drawAfresh(ctx, next, false)
	}
	for _, old := range before.figures {
		left, isDrawn, err := a.leftOf(ctx, old, turn.Move, player)
		if !isDrawn {
			return &frame{state: p.State, player: player}, err
		}
		for i, r := range old.regions {
			if regions, isAlike := regionsAt(r, i, scenesOf(left)); isAlike {
				r.trace(regions, turn.Player)
			}
		}
		next.figures = append(next.figures, left...)
	}
	next.isDrawn = true
	return next, nil
}

// drawAfresh gives a frame its figures. isOne says that its parts come of one typed position.
func (a *Artist) drawAfresh(ctx context.Context, f *frame, isOne bool) error {
	figures, isDrawn, err := a.figuresOf(ctx, f.state, 0, len(f.state), f.player)
	if isOne && len(figures) > 1 {
		figures = cmp.Or(onOneGround(figures), figures[0]).followedBy(figures, 0, len(f.state))
	}
	f.figures, f.isDrawn = figures, isDrawn
	return err
}

// leftOf gives what a move leaves of a figure. player is the one to move then.
func (a *Artist) leftOf(
	ctx context.Context, old *figure, move rules.Move, player int,
) (left []*figure, isDrawn bool, err error) {
	first, count := old.first, old.count
	if move.From < first {
		first += move.Count - 1
	}
	if old.holds(move.From) {
		count += move.Count - 1
	}
	left, isDrawn, err = a.figuresOf(ctx, move.To, first, count, player)
	if !isDrawn {
		return nil, false, err
	}
	left = old.followedBy(left, first, count)
	for _, f := range left {
		f.isSplitOff = old.isSplitOff || len(left) > 1
	}
	return left, true, nil
}

// figuresOf gives one for each of some parts.
func (a *Artist) figuresOf(
	ctx context.Context, state rules.State, first, count, player int,
) (figures []*figure, isDrawn bool, err error) {
	if count > mostFigures {
		return nil, false, nil
	}
	for part := first; part < first+count; part++ {
		s, err := a.sceneOf(ctx, state[part], player)
		if err != nil || s == nil || s.isTooLarge() {
			return nil, false, err
		}
		figures = append(figures, &figure{scene: s, first: part, count: 1})
	}
	return figures, true, nil
}

func (a *Artist) sceneOf(ctx context.Context, part rules.Part, player int) (*scene, error) {
	if a.drawer == nil {
		return a.plan.scene(ctx, part, player), ctx.Err()
	}
	drawing, err := a.drawer.Draw(ctx, part, a.inputs, player)
	if drawing == nil || err != nil {
		return nil, err
	}
	return declaredScene(drawing, player), nil
}

func (s *scene) isTooLarge() bool {
	cells := 0
	for _, r := range s.regions {
		if h, isHeaps := r.(*heaps); isHeaps && len(h.sizes) > mostFigures {
			return true
		}
		cells += r.size()
	}
	return cells > mostCells
}

func (f *figure) holds(part int) bool { return f.first <= part && part < f.first+f.count }

// followedBy gives what is left of a figure as one in its own layout, if each of its regions allows that.
func (f *figure) followedBy(left []*figure, first, count int) []*figure {
	joined := scene{drawing: f.drawing, titles: f.titles}
	if len(left) > 0 {
		joined = *left[0].scene
		joined.drawing = withAllClicks(left)
	}
	if len(left) > 0 && len(joined.regions) != len(f.regions) || len(f.regions) == 0 {
		return left
	}
	joined.regions = nil
	for i, r := range f.regions {
		regions, isAlike := regionsAt(r, i, scenesOf(left))
		if !isAlike {
			return left
		}
		next := r.follow(regions)
		if next == nil {
			return left
		}
		joined.regions = append(joined.regions, next)
	}
	return []*figure{{scene: &joined, first: first, count: count}}
}

func scenesOf(figures []*figure) []*scene {
	scenes := make([]*scene, len(figures))
	for i, f := range figures {
		scenes[i] = f.scene
	}
	return scenes
}

// regionsAt gives the region at some index of each scene, if they are all of the same type as a model.
func regionsAt(model region, index int, scenes []*scene) (regions []region, isAlike bool) {
	for _, s := range scenes {
		if index >= len(s.regions) || reflect.TypeOf(s.regions[index]) != reflect.TypeOf(model) {
			return nil, false
		}
		regions = append(regions, s.regions[index])
	}
	return regions, true
}
