package game

import "math/big"

// Measure names one of the things that a Value holds.
type Measure string

// The measures.
const (
	OutcomeMeasure    Measure = "outcome"
	GrundyMeasure     Measure = "grundy"
	RemotenessMeasure Measure = "remoteness"
	ScoreMeasure      Measure = "score"
)

// Noun names the measure in a sentence.
func (m Measure) Noun() string {
	if m == GrundyMeasure {
		return "Grundy value"
	}
	return string(m)
}

// Measures lists those that the positions of such a game can have.
func (t Traits) Measures() []Measure {
	switch {
	case t.Scoring:
		return []Measure{OutcomeMeasure, ScoreMeasure}
	case t.Misere || t.Judged:
		return []Measure{OutcomeMeasure, RemotenessMeasure}
	}
	return []Measure{OutcomeMeasure, GrundyMeasure, RemotenessMeasure}
}

// Finest gives the measure that says most about who wins.
func (v Value) Finest() Measure {
	switch {
	case v.Score != nil:
		return ScoreMeasure
	case v.Grundy != None:
		return GrundyMeasure
	}
	return OutcomeMeasure
}

// Number gives a measure, or nil if the value has none. A loss is 0, a win 1 and a draw 2.
func (v Value) Number(of Measure) *big.Int {
	n := v.Grundy
	switch of {
	case GrundyMeasure:
		if v.HugeGrundy != nil {
			return v.HugeGrundy
		}
	case ScoreMeasure:
		return v.Score
	case OutcomeMeasure:
		n = v.Outcome.number()
	case RemotenessMeasure:
		n = v.Remoteness
	}
	if n == None {
		return nil
	}
	return big.NewInt(n)
}

func (o Outcome) number() int64 {
	switch o {
	case Loss:
		return 0
	case Win:
		return 1
	}
	return 2
}
