package layers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// PlanVersion changes whenever the form of a plan or of a piece does.
const PlanVersion = 1

// plan is all that a job knows between two rounds. It says which pieces there are, and holds no positions but a few
// samples. Work folders and resume files hold it as JSON.
type plan struct {
	Version int
	Root    game.Position
	Scheme  scheme
	Learned lesson // from earlier schemes
	Attempt int    // counts those
	Rounds  int    // that have been run, so that no two are alike

	Layers   []*layer // by rising grade
	Compared int64    // keys that were read to show that layers are apart
	Garbage  []string // the pieces that the last round left of no use
}

// layer is the positions of one grade or, if the scheme goes by depth, of one depth.
type layer struct {
	Grade   int64
	Parts   []*part // in the order of their keys; nil until every move into the layer is known
	Targets []int64 // the grades of the layers that its moves lead to, in order
	// Answers has a place for each part of each target, in order. Each piece holds
	// the values of the keys in this layer's runs which fall in that part.
	Answers []*ref `json:",omitempty"`
}

// part is a range of a layer's keys, which one step can hold in memory. A ref is nil while there is no such piece.
type part struct {
	Low      []uint64 `json:",omitempty"` // where its range starts, or nil for the first
	Count    int64    // of its positions; until it is listed, of the keys that lead to them
	Listed   bool     // its Count and Marks are known
	Expanded bool     // and so are its layer's Targets
	Marks    marks

	Keys, Values *ref   `json:",omitempty"`
	Moves        *moves `json:",omitempty"`
}

// marks bound the positions of a part, so that most parts are known not to have some position without being read.
type marks struct {
	First, Last         []uint64 // keys
	LowGrade, HighGrade int64
}

func (m marks) overlap(other marks) bool {
	return m.LowGrade <= other.HighGrade && other.LowGrade <= m.HighGrade &&
		slices.Compare(m.First, other.Last) <= 0 && slices.Compare(other.First, m.Last) <= 0
}

// moves is the piece that says where the moves of a part's positions lead.
type moves struct {
	Piece *ref
	Runs  []run
	// HasLinks is set if the piece also says which position has which move, as is needed to value them.
	HasLinks bool
}

// run is the keys that some neighbouring positions have moves to, in order and each once.
type run struct {
	Count int
	Spans []span
	Links blockRange
}

// span is the keys of a run that are in one layer.
type span struct {
	Grade   int64
	Count   int
	Blocks  blockRange
	Samples []uint64 `json:",omitempty"` // evenly spaced keys, which are kept until that layer is cut into parts
}

// The kinds of piece.
const (
	keysPiece    = "keys"
	valuesPiece  = "values"
	movesPiece   = "moves"
	answersPiece = "answers"
)

// pieceName names a piece of a layer. The index is that of a part, or of a place in the layer's Answers.
func (p *plan) pieceName(l *layer, index int, kind string) string {
	return fmt.Sprintf("try%d.layer%d.%d.%s", p.Attempt, l.Grade, index, kind)
}

// indexOf gives the index of the layer of a grade, or else that at which it belongs.
func (p *plan) indexOf(grade int64) (index int, found bool) {
	compare := func(l *layer, grade int64) int { return cmp.Compare(l.Grade, grade) }
	return slices.BinarySearchFunc(p.Layers, grade, compare)
}

func (p *plan) layerOf(grade int64) *layer {
	index, _ := p.indexOf(grade)
	return p.Layers[index]
}

// sourcesOf gives the layers that have moves into one.
func (p *plan) sourcesOf(target *layer) (sources []*layer) {
	for _, l := range p.Layers {
		if _, found := slices.BinarySearch(l.Targets, target.Grade); found {
			sources = append(sources, l)
		}
	}
	return sources
}

// rangeOf gives the range of one of the layer's parts.
func (l *layer) rangeOf(index int) keyRange {
	within := keyRange{Low: l.Parts[index].Low}
	if index+1 < len(l.Parts) {
		within.High = l.Parts[index+1].Low
	}
	return within
}

// eachSpan visits the spans of the layer's runs that are in a target, until a visit fails.
// The ordinal of a run counts those before it in the whole layer. Every part must have its moves.
func (l *layer) eachSpan(target *layer, visit func(piece *ref, ordinal int, s *span) error) error {
	ordinal := 0
	for _, part := range l.Parts {
		for _, r := range part.Moves.Runs {
			at := slices.IndexFunc(r.Spans, func(s span) bool { return s.Grade == target.Grade })
			if at >= 0 {
				if err := visit(part.Moves.Piece, ordinal, &r.Spans[at]); err != nil {
					return err
				}
			}
			ordinal++
		}
	}
	return nil
}

func lacksKeys(p *part) bool { return p.Keys == nil }

func lacksValues(p *part) bool { return p.Values == nil }

func lacksMoves(p *part) bool { return p.Moves == nil }

func lacksLinks(p *part) bool { return p.Moves == nil || !p.Moves.HasLinks }

func (l *layer) hasKeys() bool { return l.Parts != nil && !slices.ContainsFunc(l.Parts, lacksKeys) }

func (l *layer) hasValues() bool { return l.Parts != nil && !slices.ContainsFunc(l.Parts, lacksValues) }

func (l *layer) isExpanded() bool {
	return l.Parts != nil && !slices.ContainsFunc(l.Parts, func(p *part) bool { return !p.Expanded })
}

// positions counts those that have been listed.
func (l *layer) positions() (count int64) {
	for _, part := range l.Parts {
		if part.Listed {
			count += part.Count
		}
	}
	return count
}

func (p *plan) positions() (count int64) {
	for _, l := range p.Layers {
		count += l.positions()
	}
	return count
}

// eachPiece visits every piece that the plan knows of. Where a visit reports true, the plan forgets that piece.
func (p *plan) eachPiece(forget func(piece *ref, kind string) bool) {
	visit := func(place **ref, kind string) {
		if *place != nil && forget(*place, kind) {
			*place = nil
		}
	}
	for _, l := range p.Layers {
		for i := range l.Answers {
			visit(&l.Answers[i], answersPiece)
		}
		for _, part := range l.Parts {
			visit(&part.Keys, keysPiece)
			visit(&part.Values, valuesPiece)
			if part.Moves != nil && forget(part.Moves.Piece, movesPiece) {
				part.Moves = nil
			}
		}
	}
}

// bytesOf adds up the sizes of the pieces of some kinds.
func (p *plan) bytesOf(kinds ...string) (total int64) {
	p.eachPiece(func(piece *ref, kind string) bool {
		if slices.Contains(kinds, kind) {
			total += piece.Size
		}
		return false
	})
	return total
}

func (p *plan) pieceNames() (names []string) {
	p.eachPiece(func(piece *ref, _ string) bool {
		names = append(names, piece.Name)
		return false
	})
	return names
}

func (p *plan) countLayers(is func(*layer) bool) (count int) {
	for _, l := range p.Layers {
		if is(l) {
			count++
		}
	}
	return count
}

// hasComparedTooMuch reports whether to show that the layers are apart is taking most of the time.
func (p *plan) hasComparedTooMuch() bool {
	const (
		perPosition = 32
		free        = 1 << 24
	)
	return p.Compared > perPosition*p.positions()+free
}
