package formula

import "fmt"

// Zone is one end of some intervals that grow by a ratio. That of the k-th is (Scale * ratio**k + Shift) / over.
type Zone struct{ Scale, Shift int64 }

// InZones tests whether an Int lies between the k-th low end and the k-th high end, for some k from 0.
func InZones(t *Term, low, high Zone, ratio, over int64) *Term {
	const baseCost = 6
	arguments := []int64{low.Scale, low.Shift, high.Scale, high.Shift, ratio, over}
	op := Op{
		Cost: baseCost + numberCost(ratio) + numberCost(low.Scale),
		// Each step of k at least doubles the ends. The 8 steps more make up for over and the shifts.
		python:    "7 any(" + zoneTest(low, high, ratio, over) + " for $k in range($a7.bit_length() + 8))",
		c:         "7 inZones($a, " + commaSeparated(arguments) + ")",
		nonlinear: true,
	}
	inZones := property(op, factorable, func(n int64) bool {
		for power := int64(1); low.Scale*power+low.Shift <= over*n; power *= ratio {
			if over*n <= high.Scale*power+high.Shift {
				return true
			}
		}
		return false
	})
	return inZones.Of(t)
}

// zoneTest is the Python template that tests the k-th interval. It multiplies by over, and so needs no division.
func zoneTest(low, high Zone, ratio, over int64) string {
	number := "$a5"
	if over != 1 {
		number = fmt.Sprint(over, " * $a7")
	}
	switch {
	case low == high:
		return number + " == " + low.python(ratio)
	case low.Shift == over: // x + 1 <= n is written x < n
		return Zone{Scale: low.Scale}.python(ratio) + " < " + number + " <= " + high.python(ratio)
	}
	return low.python(ratio) + " <= " + number + " <= " + high.python(ratio)
}

// python is the template of Scale * ratio**k + Shift.
func (z Zone) python(ratio int64) string {
	text := fmt.Sprint(ratio, " ** $k")
	if z.Scale != 1 {
		text = fmt.Sprint(z.Scale, " * ", text)
	}
	switch {
	case z.Shift > 0:
		text += fmt.Sprint(" + ", z.Shift)
	case z.Shift < 0:
		text += fmt.Sprint(" - ", -z.Shift)
	}
	return text
}
