package board

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// plan makes the scenes of a game whose rules draw none. It is a guess from a survey, but a wrong guess
// only makes a clumsy board: whatever no region shows is in a note, and every move keeps its name.
type plan struct {
	artist     *Artist
	parameters []eval.Parameter
	spread     map[string]bool

	readsShow     bool
	hidesPosition bool

	names  []string // of the fields that the makers expect
	makers []maker
	noted  []int // the fields that no maker draws

	// Rules may keep the mover's things in the same place whoever moves. These are exchanged when player 1 is to move.
	swaps [][2]int // fields
	flip  []string // two marks, or none

	pieces [2][]string // that only one of the players puts down or moves
}

// maker makes one region of some fields.
type maker struct {
	title string
	rank  int // the region of the lowest rank is asked for clicks first
	make  func(fields []field) region
}

// The ranks of regions.
const (
	boardRank = iota
	rowRank
	heapsRank
	numbersRank
)

func newPlan(ctx context.Context, a *Artist, s *survey) *plan {
	p := &plan{artist: a, spread: map[string]bool{}}
	_, p.parameters = a.match.Rules.Entry(true)
	if len(s.start) == 0 {
		return p
	}
	p.findSpread(s)
	p.findSwaps(s)
	all := p.seriesOf(s)
	if a.match.IsGraphFile() {
		p.noted = span(0, len(all))
		return p
	}
	p.chooseMakers(all, s)
	p.readsShow = p.showDrawsGrid(ctx, s)
	hasBoard := len(p.makers) > 0 && p.makers[0].rank == boardRank
	p.hidesPosition = p.hidesPosition || p.readsShow || hasBoard
	p.findFlip(ctx, s)
	p.findPieces(ctx, s)
	return p
}

// fields gives those of a part, with each player's things in their own place.
func (p *plan) fields(part rules.Part, player int) []field {
	fields := fieldsOf(p.parameters, part.Args, p.spread)
	for _, pair := range p.swaps {
		if i, j := pair[0], pair[1]; player == 1 && j < len(fields) {
			fields[i].value, fields[j].value = fields[j].value, fields[i].value
		}
	}
	return fields
}

func (p *plan) expects(fields []field) bool {
	return slices.EqualFunc(fields, p.names, func(f field, name string) bool { return f.name == name })
}

// seriesOf gathers what a survey has seen of each field of the first position.
func (p *plan) seriesOf(s *survey) (all []*series) {
	p.names = nil
	for i, f := range p.fields(s.start[0], 0) {
		p.names = append(p.names, f.name)
		all = append(all, &series{index: i, name: f.name, annotation: f.annotation})
	}
	for _, part := range s.start {
		if fields := p.fields(part, 0); p.expects(fields) {
			for i, f := range fields {
				all[i].values = append(all[i].values, f.value)
			}
		}
	}
	for _, step := range s.steps {
		before := p.fields(step.before, step.mover)
		for _, part := range step.after {
			after := p.fields(part, step.next)
			if !p.expects(before) || !p.expects(after) {
				continue
			}
			for i, one := range all {
				one.values = append(one.values, after[i].value)
				one.changes = append(one.changes, [2]eval.Value{before[i].value, after[i].value})
			}
		}
	}
	return all
}

// findSpread finds the short tuples whose items are different things: (n, turn), or two rows of cards.
func (p *plan) findSpread(s *survey) {
	for _, one := range p.seriesOf(s) {
		count := len(itemsIn(one.values[0]))
		if !one.all(func(v eval.Value) bool { return isTuple(v) && len(v.Items()) == count }) || count > mostSpread {
			continue
		}
		for i := range count {
			item := one.itemAt(i)
			const mostBesideFlag = 4
			isFlag := count <= mostBesideFlag && item.all(isNumber) && item.isFlag()
			isPile := !item.all(isScalar) && !item.keepsLength() || item.all(isText) && !item.keepsLength()
			if isFlag || isPile || item.all(isSet) {
				p.spread[one.name] = true
			}
		}
	}
}

// itemAt gives the series of one item of a tuple.
func (s *series) itemAt(index int) *series {
	item := &series{}
	for _, v := range s.values {
		item.values = append(item.values, v.Items()[index])
	}
	for _, c := range s.changes {
		if isTuple(c[0]) && index < len(c[0].Items()) {
			item.changes = append(item.changes, [2]eval.Value{c[0].Items()[index], c[1].Items()[index]})
		}
	}
	return item
}

// scene gives that of a part. player is the one to move.
func (p *plan) scene(ctx context.Context, part rules.Part, player int) *scene {
	var s *scene
	if p.readsShow {
		s = p.shownScene(ctx, part)
	}
	if s == nil {
		s = p.sceneOfFields(p.fields(part, player))
	}
	if player == 1 && p.flip != nil {
		exchange(s.marks(), p.flip)
	}
	return s
}

func (p *plan) sceneOfFields(fields []field) *scene {
	const longestNote = 200
	s := &scene{}
	noted := span(0, len(fields))
	if p.expects(fields) {
		noted = p.noted
		for _, m := range p.makers {
			s.regions = append(s.regions, m.make(fields))
			s.titles = append(s.titles, m.title)
		}
	}
	if !slices.ContainsFunc(s.titles, func(title string) bool { return title != "" }) {
		s.titles = nil
	}
	for _, f := range pick(fields, noted) {
		s.notes = append(s.notes, f.name+" = "+diag.Clip(shape.Text(f.value), longestNote))
	}
	return s
}

// marks gives those of the first region, if it has any.
func (s *scene) marks() []string {
	if len(s.regions) == 0 {
		return nil
	}
	if r, hasMarks := s.regions[0].(marked); hasMarks {
		return r.allMarks()
	}
	return nil
}
