package partizan

import "github.com/grundy-dev/grundy/internal/diag"

// Value is a game in canonical form. It belongs to the Store that made it.
type Value struct {
	// The fields that most comparisons need come first, so that they share a line of the processor's cache.
	leftStop, rightStop Number
	id                  uint32 // from 1; a draft has 0

	// A simple value is a number, which is both its stops, plus so many ups (or downs, if negative), plus a nimber.
	isSimple   bool
	isAllSmall bool
	// A comparison with the draft of Store.Make is remembered here, for as long as draftSeen is that draft's count.
	draftVerdicts verdicts
	draftSeen     uint64
	ups, star     int64

	// left and right are the options, in the order of their ids. Those of a simple value come from Store.options.
	left, right []*Value
	negative    *Value // nil until it is known

	depth int32 // how deeply the form nests, down to simple values
	// starBound is at least every nimber that play can lead to.
	starBound int64
}

// The limits on forms. They keep every recursion within the stack.
const (
	// MostDepth is how deeply a form may nest. It is also the most ups whose options are listed.
	MostDepth = 50_000
	// MostStarOptions is the largest nimber whose options are listed. Sums of simple values need none.
	MostStarOptions = 2048
	// mostUps keeps the sum of two counts from overflowing.
	mostUps = 1 << 61
)

// IsNumber reports whether the value is a number.
func (v *Value) IsNumber() bool { return v.isSimple && v.ups == 0 && v.star == 0 }

// Number gives the value of a number.
func (s *Store) Number(x Number) *Value { return s.simple(x, 0, 0) }

// Star gives the nimber *n, the value of a Nim heap. n must not be negative.
func (s *Store) Star(n int64) *Value { return s.simple(Number{}, 0, n) }

// simpleKey identifies a simple value.
type simpleKey struct {
	fixed, ups, star int64
	long             string // the bytes of a long numerator; fixed then holds its exponent and its sign
}

// simple gives x plus some ups plus a nimber.
func (s *Store) simple(x Number, ups, star int64) *Value {
	key := simpleKey{fixed: x.fixed, ups: ups, star: star}
	if x.long != nil {
		key.long = string(x.long.numerator.Bytes())
		key.fixed = int64((x.long.exponent + 1) * x.long.numerator.Sign())
	}
	if v := s.simples[key]; v != nil {
		return v
	}
	if max(ups, -ups) > mostUps {
		s.fail(diag.Limitf("a value can have at most 2^61 ups or downs").Fixf("take fewer"))
	}
	v := &Value{leftStop: x, rightStop: x, ups: ups, star: star, isSimple: true, isAllSmall: x.isZero()}
	v.starBound = star | 1 // a move in an up changes the nimber's last bit
	s.register(v)
	s.simples[key] = v
	return v
}

// options gives those of a value that is not a number. A number gives none: nobody need move in one while there is a
// game beside it that is not a number, so no sum and no comparison looks at its options.
func (s *Store) options(v *Value) (left, right []*Value) {
	if v.left == nil && v.isSimple && !v.IsNumber() {
		v.left, v.right = s.simpleOptions(v.leftStop, v.ups, v.star)
	}
	return v.left, v.right
}

// Options gives those of the canonical form, a number's too. The slices must not be changed.
func (s *Store) Options(v *Value) (left, right []*Value) {
	if !v.IsNumber() {
		return s.options(v)
	}
	x, zero := v.leftStop, Number{}
	if !x.IsInteger() || zero.less(x) {
		left = []*Value{s.Number(x.Sub(x.step()))}
	}
	if !x.IsInteger() || x.less(zero) {
		right = []*Value{s.Number(x.Add(x.step()))}
	}
	return left, right
}

// simpleOptions lists those of a simple value that is not a number. With x = 0 they are:
//
//	*n = {0, *, ..., *(n-1) | the same}      ^* = {0, * | 0}      otherwise k ups + *n = {0 | (k-1) ups + *(n xor 1)}
func (s *Store) simpleOptions(x Number, ups, star int64) (left, right []*Value) {
	if ups == 0 {
		nimbers := s.nimbersBelow(x, star)
		return nimbers, nimbers
	}
	if max(ups, -ups) > MostDepth {
		s.fail(diag.Limitf("this needs the options of more than %s ups or downs", diag.Grouped(MostDepth)).
			Fixf("take fewer; any count can be added to numbers, ups and nimbers"))
	}
	towardsZero := ups - 1
	if ups < 0 {
		towardsZero = ups + 1
	}
	ahead, behind := []*Value{s.Number(x)}, []*Value{s.simple(x, towardsZero, star^1)}
	if towardsZero == 0 && star == 1 {
		ahead = s.nimbersBelow(x, 2)
	}
	if ups < 0 {
		return behind, ahead
	}
	return ahead, behind
}

// nimbersBelow gives x, x + *, and so on up to x + *(count-1).
func (s *Store) nimbersBelow(x Number, count int64) []*Value {
	if count > MostStarOptions {
		s.fail(diag.Limitf("this needs the options of *%d, and they are listed only up to *%d", count, MostStarOptions).
			Fixf("take a smaller nimber; any can be added to numbers, ups and nimbers"))
	}
	nimbers := make([]*Value, count)
	for n := range count {
		nimbers[n] = s.simple(x, 0, n)
	}
	sortByID(nimbers)
	return nimbers
}

// asSimple gives the simple value that has some canonical options, or nil. It undoes simpleOptions.
func (s *Store) asSimple(left, right []*Value) *Value {
	x := left[0].leftStop
	if areNimbersAt(x, left) && areNimbersAt(x, right) && len(left) == len(right) {
		return s.simple(x, 0, int64(len(left)))
	}
	if v := s.asUps(x, left, right, 1); v != nil {
		return v
	}
	return s.asUps(x, right, left, -1)
}

// asUps is asSimple for ups if sign is 1, and for downs if it is -1.
// ahead has the options of the player whom those favour.
func (s *Store) asUps(x Number, ahead, behind []*Value, sign int64) *Value {
	reply := behind[0]
	if len(behind) != 1 || !reply.isSimple || !reply.leftStop.equals(x) || !areNimbersAt(x, ahead) {
		return nil
	}
	isUpStar := len(ahead) == 2 && reply.IsNumber()
	if isUpStar || len(ahead) == 1 && reply.ups*sign >= 0 {
		return s.simple(x, reply.ups+sign, reply.star^1)
	}
	return nil
}

// areNimbersAt reports whether some distinct values are x, x + *, x + *2 and so on, with no gap.
func areNimbersAt(x Number, values []*Value) bool {
	for _, v := range values {
		if !v.isSimple || v.ups != 0 || v.star >= int64(len(values)) || !v.leftStop.equals(x) {
			return false
		}
	}
	return true
}
