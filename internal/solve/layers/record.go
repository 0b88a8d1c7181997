package layers

import "slices"

// record takes in what the steps of a round have made. It reports false if the rules gave moves that they had not
// before.
func (p *plan) record(steps []step, results []result) (isSteady bool) {
	p.Rounds++
	p.Garbage = nil
	layers := slices.Clone(p.Layers) // as the steps number them
	isSteady = true
	for i, s := range steps {
		l, r := layers[s.Layer], results[i]
		part := l.Parts[s.Part]
		if r.Keys != nil {
			isSteady = isSteady && (!part.Listed || part.Count == r.Count)
			part.Keys, part.Count, part.Marks, part.Listed = r.Keys, r.Count, r.Marks, true
			p.Compared += r.Compared
		}
		if r.Moves != nil {
			isSteady = p.recordMoves(l, part, r.Moves) && isSteady
		}
		if r.Values != nil {
			part.Values = r.Values
		}
		if r.Answers != nil {
			layers[s.Asker].Answers[s.Place] = r.Answers
		}
	}
	return isSteady
}

func (p *plan) recordMoves(l *layer, part *part, made *moves) (isSteady bool) {
	isSteady = true
	for _, r := range made.Runs {
		for _, s := range r.Spans {
			if at, found := slices.BinarySearch(l.Targets, s.Grade); !found {
				l.Targets = slices.Insert(l.Targets, at, s.Grade)
				isSteady = isSteady && !part.Expanded
			}
			if at, found := p.indexOf(s.Grade); !found {
				p.Layers = slices.Insert(p.Layers, at, &layer{Grade: s.Grade})
			}
		}
	}
	part.Moves, part.Expanded = made, true
	p.dropAnswers(l) // the new runs need not be cut where the old ones were
	return isSteady
}

func (p *plan) dropAnswers(l *layer) {
	for _, piece := range l.Answers {
		if piece != nil {
			p.Garbage = append(p.Garbage, piece.Name)
		}
	}
	l.Answers = nil
}

// tidy moves to Garbage the pieces that no later round needs, and drops the samples that none does.
func (p *plan) tidy() {
	for _, l := range p.Layers {
		hasValues := l.hasValues()
		if hasValues {
			p.dropAnswers(l)
		}
		awaited := slices.ContainsFunc(l.Targets, func(grade int64) bool { return !p.layerOf(grade).hasKeys() })
		for _, part := range l.Parts {
			if part.Moves != nil && !awaited && (hasValues || !part.Moves.HasLinks) {
				p.Garbage = append(p.Garbage, part.Moves.Piece.Name)
				part.Moves = nil
			}
			if part.Moves != nil {
				p.dropSamples(part.Moves)
			}
		}
	}
}

func (p *plan) dropSamples(m *moves) {
	for _, r := range m.Runs {
		for i, s := range r.Spans {
			if s.Samples != nil && p.layerOf(s.Grade).Parts != nil {
				r.Spans[i].Samples = nil
			}
		}
	}
}
