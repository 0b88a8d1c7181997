package layers

import (
	"slices"
)

// Each round is worked out afresh from the pieces that there are. So to mend a damaged piece, or one that a checkpoint
// left out, the plan need only forget it: it is then made again, after whatever that needs.

// step is work on one part of a layer. Its actions are done in this order, and at least one is set.
type step struct {
	Layer, Part int // indices

	Merge  bool // make the part's keys, from the runs that lead into its layer
	Expand bool // make its moves
	Links  bool // and with them their links
	Value  bool // make its values, from its moves and its layer's answers
	Answer bool // make the answers to the runs of an earlier layer

	RunKeys int // for Expand, the most keys that are sorted at a time
	Asker   int // for Answer, the index of the earlier layer
	Place   int // and the index in its Answers
}

// result is what a step has made or, if any of the last three fields is set, why it made nothing.
type result struct {
	Keys, Values, Answers *ref   `json:",omitempty"`
	Moves                 *moves `json:",omitempty"`
	Count, Compared       int64  // with Keys
	Marks                 marks  // likewise

	Damaged string  `json:",omitempty"` // the name of a piece
	Lesson  *lesson `json:",omitempty"` // the scheme is wrong
	Refusal string  `json:",omitempty"` // why layers do not suit the game
}

// sizes say how the work is cut up.
type sizes struct {
	room  int // the keys that a worker can sort at a time
	tasks int // the steps that can run at once
	// eager makes the moves of a layer two rounds ahead. That takes more disk, and halves the count of rounds.
	eager bool
	keep  int64 // the most bytes of moves that are kept from when a layer is listed until it is valued
}

// nextRound gives the steps that can be done now, or none if the game is solved.
func (p *plan) nextRound(s sizes) []step {
	for index, l := range p.Layers {
		if !l.hasKeys() || !l.isExpanded() {
			return p.stepsToList(index, s)
		}
	}
	for index, l := range slices.Backward(p.Layers) {
		if !l.hasValues() {
			return p.stepsToValue(index, s)
		}
	}
	return nil
}

// stepsToList is nextRound where every earlier layer has its keys, and has been expanded.
func (p *plan) stepsToList(index int, s sizes) (steps []step) {
	l := p.Layers[index]
	if !l.hasKeys() {
		for _, source := range p.sourcesOf(l) {
			at, _ := p.indexOf(source.Grade)
			steps = append(steps, p.stepsToExpand(at, lacksMoves, false, s)...)
		}
		if steps != nil {
			return steps
		}
	}
	if l.Parts == nil {
		p.cut(l, s)
	}
	links := p.mayKeepLinks(l, s)
	for at, part := range l.Parts {
		if lacksKeys(part) || !part.Expanded {
			next := step{Layer: index, Part: at, Merge: lacksKeys(part), Expand: !part.Expanded, Links: links}
			next.RunKeys = s.runKeys(part)
			steps = append(steps, next)
		}
	}
	return steps
}

// mayKeepLinks reports whether there is room to keep a layer's moves, which saves finding and sorting them again.
func (p *plan) mayKeepLinks(l *layer, s sizes) bool {
	const usualBytes = 16 // for a position
	var keptBytes, keptPositions, positions int64
	for _, earlier := range p.Layers {
		for _, part := range earlier.Parts {
			if !lacksLinks(part) {
				keptBytes += part.Moves.Piece.Size
				keptPositions += part.Count
			}
		}
	}
	for _, part := range l.Parts {
		positions += part.Count
	}
	bytesEach := float64(keptBytes+usualBytes) / float64(keptPositions+1)
	return float64(keptBytes)+bytesEach*float64(positions) <= float64(s.keep)
}

// stepsToExpand makes the moves of those parts of a layer that want them.
func (p *plan) stepsToExpand(index int, wants func(*part) bool, links bool, s sizes) (steps []step) {
	for at, part := range p.Layers[index].Parts {
		if wants(part) {
			steps = append(steps, step{Layer: index, Part: at, Expand: true, Links: links, RunKeys: s.runKeys(part)})
		}
	}
	return steps
}

// stepsToLink gives the steps that a layer needs before its runs can be answered.
// It gives none if there is no such layer, or if it has its values.
func (p *plan) stepsToLink(index int, s sizes) []step {
	if index < 0 || p.Layers[index].hasValues() {
		return nil
	}
	return p.stepsToExpand(index, lacksLinks, true, s)
}

// stepsToValue is nextRound where every layer has its keys, and every later one has its values.
func (p *plan) stepsToValue(index int, s sizes) []step {
	if !p.isLinked(index) {
		return append(p.stepsToLink(index, s), p.stepsAhead(index-1, s)...)
	}
	if steps := p.stepsToAnswer(index); steps != nil {
		return append(steps, p.stepsAhead(index-1, s)...)
	}

	// A step that values a part also answers the layer before, if that is ready to ask.
	var steps []step
	ahead := index - 1
	if index > 0 && p.isLinked(index-1) && !p.Layers[index-1].hasValues() {
		steps = p.stepsToAnswer(index - 1)
		ahead--
	}
	for at, part := range p.Layers[index].Parts {
		if !lacksValues(part) {
			continue
		}
		same := slices.IndexFunc(steps, func(s step) bool { return s.Layer == index && s.Part == at })
		if same >= 0 {
			steps[same].Value = true
		} else {
			steps = append(steps, step{Layer: index, Part: at, Value: true})
		}
	}
	return append(steps, p.stepsAhead(ahead, s)...)
}

func (p *plan) isLinked(index int) bool {
	return !slices.ContainsFunc(p.Layers[index].Parts, lacksLinks)
}

// stepsAhead is stepsToLink for a layer whose turn has not come.
func (p *plan) stepsAhead(index int, s sizes) []step {
	if !s.eager {
		return nil
	}
	return p.stepsToLink(index, s)
}

// stepsToAnswer makes the answers that a layer lacks.
func (p *plan) stepsToAnswer(index int) (steps []step) {
	asker := p.Layers[index]
	place := 0
	for _, grade := range asker.Targets {
		target, _ := p.indexOf(grade)
		for at := range p.Layers[target].Parts {
			if place == len(asker.Answers) {
				asker.Answers = append(asker.Answers, nil)
			}
			if asker.Answers[place] == nil {
				steps = append(steps, step{Layer: target, Part: at, Answer: true, Asker: index, Place: place})
			}
			place++
		}
	}
	return steps
}

// positionsOf gives about how many positions a step handles.
func (p *plan) positionsOf(s step) int64 { return p.Layers[s.Layer].Parts[s.Part].Count }
