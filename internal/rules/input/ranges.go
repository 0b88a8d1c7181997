package input

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Ranges is what was typed to describe many positions.
type Ranges struct {
	Words    []string
	Lengths  []string // each LOW..HIGH or NAME=LOW..HIGH
	Alphabet string
	Where    string
	Over     string
	// Alphabets gives each string its own letters, by the name of its parameter. It stands in place of Alphabet.
	Alphabets map[string]string
}

// The options that shape a list or a string.
const (
	lenOption      = diag.Option("len")
	alphabetOption = diag.Option("alphabet")
)

// Range reads LOW..HIGH. It gives nil for a word of any other form.
func (r *Reader) Range(word string) (*Range, error) {
	lowText, highText, hasDots := strings.Cut(word, "..")
	// A board such as X..O has dots too.
	if !hasDots || !strings.ContainsAny(word, "0123456789") || strings.ContainsAny(word, `"'`) {
		return nil, nil
	}
	low, err := r.rangeEnd(word, lowText)
	if err != nil {
		return nil, err
	}
	high, err := r.rangeEnd(word, highText)
	if err != nil {
		return nil, err
	}
	span := new(big.Int).Sub(high, low)
	if span.Sign() < 0 {
		return nil, diag.Inputf("the range %s is empty", word).Fixf("put the lower end first: %s..%s", highText, lowText)
	}
	if span.BitLen() > safeBits {
		return nil, diag.Limitf("the range %s has too many values to go through", word).Fixf("take a narrower one")
	}
	return &Range{Low: low, Count: span.Int64() + 1}, nil
}

func (r *Reader) rangeEnd(word, end string) (*big.Int, error) {
	v, err := r.Word(end)
	if err != nil {
		return nil, err
	}
	if !v.IsInteger() {
		return nil, diag.Inputf("%s is not a range", word).
			Fixf("write LOW..HIGH, with two dots between two whole numbers, as in 0..30")
	}
	return v.BigInt(), nil
}

// lengths holds those of each list or string, by the name of its parameter. Those typed with no name are under unnamed.
type lengths map[string]*Range

const unnamed = ""

// mostLength is the longest list or string in a range.
const mostLength = 1 << 20

// lengths reads those of Ranges.
func (r *Reader) lengths(e Entry, typed []string) (lengths, error) {
	all := lengths{}
	for _, text := range typed {
		name, word, isNamed := strings.Cut(text, "=")
		if !isNamed {
			name, word = unnamed, text
		} else if !slices.ContainsFunc(e.Parameters, func(p eval.Parameter) bool { return p.Name == name }) {
			return nil, diag.Inputf("%v names %s, which is not a parameter of %s", lenOption, name, e.Name).
				Fixf("choose from %s", strings.Join(e.Names(), ", "))
		}
		if !strings.Contains(word, "..") {
			word += ".." + word
		}
		span, err := r.Range(word)
		if err != nil {
			return nil, err
		}
		if span == nil || span.Low.Sign() < 0 || !span.Low.IsInt64() || span.Count > mostLength-span.Low.Int64() {
			return nil, diag.Inputf("%v %s is not a range of lengths", lenOption, text).
				Fixf("write it as in: %v 1..4", lenOption)
		}
		if earlier := all[name]; earlier != nil && !earlier.equal(*span) {
			return nil, diag.Inputf("%v %s gives other lengths to a list that has some already", lenOption, text).
				Fixf("give each list one range, as in: %[1]v a=1..4 %[1]v b=2", lenOption)
		}
		all[name] = span
	}
	return all, nil
}
