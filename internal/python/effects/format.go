package effects

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Samples has a value of each type, to stand in for one that is not known.
type Samples struct{ Int, Float, Text, Tuple eval.Value }

// Whether a format takes a value turns on its type alone, but for these cases: "c" takes only a code point or one
// letter, "f" and its kin only an int that fits a float, "d" only a finite float, an index only a long enough
// sequence, and % only a tuple of one length. A width or a format that is itself a value takes only some, too.
// One of these rows fails in each case.
var hardestSamples = []Samples{
	{Int: eval.Int(-1), Float: eval.Float(math.NaN()), Text: eval.Str(""), Tuple: eval.Tuple()},
	{Int: tooLargeForFloat, Float: eval.Float(math.Inf(1)), Text: eval.Str("no format"), Tuple: eval.Tuple(eval.None)},
}

// tooLargeForFloat is 2**1024, the first power of two that no float holds.
var tooLargeForFloat = eval.BigInt(new(big.Int).Lsh(big.NewInt(1), 1024))

// CannotFail reports whether making a string raises no error, whatever values its unknown operands have.
// format makes the string of samples.
func CannotFail(module *eval.Module, format func(t *eval.Thread, samples Samples)) bool {
	for _, samples := range hardestSamples {
		if module.Try(func(t *eval.Thread) { format(t, samples) }) != nil {
			return false
		}
	}
	return true
}

// ConstantSpec gives the format after the colon of an f-string's field, unless it has a field of its own.
func ConstantSpec(spec *syntax.JoinedStr) (text string, isConstant bool) {
	for _, part := range spec.Values {
		constant, isConstant := part.(*syntax.Constant)
		if !isConstant {
			return "", false
		}
		text += constant.Value.(string)
	}
	return text, true
}
