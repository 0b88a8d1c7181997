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

// The measures of a partizan position that has no player to move. A Value holds none of them.
const (
	FormMeasure         Measure = "value"
	ClassMeasure        Measure = "class"
	LeftBestMeasure     Measure = "left_best"
	RightBestMeasure    Measure = "right_best"
	StopsMeasure        Measure = "stops"
	MeanMeasure         Measure = "mean"
	TemperatureMeasure  Measure = "temperature"
	ThermographMeasure  Measure = "thermograph"
	AtomicWeightMeasure Measure = "atomic_weight"
)

// FormMeasures lists those.
var FormMeasures = []Measure{
	FormMeasure, ClassMeasure, LeftBestMeasure, RightBestMeasure,
	StopsMeasure, MeanMeasure, TemperatureMeasure, ThermographMeasure, AtomicWeightMeasure,
}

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
	case t.Misere || t.Judged || t.Partizan:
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
