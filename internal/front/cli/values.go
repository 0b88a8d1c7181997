package cli

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// The kinds of value that flags take. The message of a Set error is shown as the fix.

// count is a whole number, which may be written 1e6, 10**6, 2^20 or 1_000_000.
type count[N int | int64] struct {
	to    *N
	least N
}

func (c count[N]) Type() string { return "N" }

func (c count[N]) String() string { return strconv.FormatInt(int64(*c.to), 10) }

func (c count[N]) Set(text string) error {
	n, ok := parseCount(text)
	fits := int64(N(n)) == n
	if !ok || !fits || n < int64(c.least) {
		return diag.Inputf("give a whole number, %d or more", c.least)
	}
	*c.to = N(n)
	return nil
}

func parseCount(text string) (n int64, ok bool) {
	text = strings.NewReplacer("_", "", "**", "^").Replace(text)
	if base, exponent, isPower := strings.Cut(text, "^"); isPower {
		return parsePower(base, exponent)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	number, err := strconv.ParseFloat(text, 64)
	isWhole := err == nil && number == math.Trunc(number)
	return int64(number), isWhole && math.Abs(number) < 1<<63
}

func parsePower(baseText, exponentText string) (n int64, ok bool) {
	const baseBits, exponentBits = 63, 6 // more could not give an int64, and might take long
	base, baseErr := strconv.ParseUint(baseText, 10, baseBits)
	exponent, exponentErr := strconv.ParseUint(exponentText, 10, exponentBits)
	if baseErr != nil || exponentErr != nil {
		return 0, false
	}
	power := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
	return power.Int64(), power.IsInt64()
}

// size is a number of bytes, with a unit.
type size struct{ to *int64 }

func (s size) Type() string   { return "SIZE" }
func (s size) String() string { return "" }

// unitBytes has the size of each unit, in lower case. A prefix alone is a power of two.
var unitBytes = map[string]float64{
	"": 1, "b": 1, "ib": 1,
	"k": 1 << 10, "kib": 1 << 10, "kb": 1e3,
	"m": 1 << 20, "mib": 1 << 20, "mb": 1e6,
	"g": 1 << 30, "gib": 1 << 30, "gb": 1e9,
	"t": 1 << 40, "tib": 1 << 40, "tb": 1e12,
}

func (s size) Set(text string) error {
	const leastBytes, tooManyBytes = 1e6, 1 << 62
	lower := strings.ToLower(text)
	digits := strings.TrimRight(lower, "kmgtib ")
	unit := strings.TrimSpace(lower[len(digits):])
	number, err := strconv.ParseFloat(digits, 64)
	bytes := number * unitBytes[unit] // 0 for a unit that is not known
	inRange := leastBytes <= bytes && bytes < tooManyBytes
	if err != nil || !inRange {
		return diag.Inputf("give a size of a megabyte or more, with its unit, such as 512MiB or 4GiB")
	}
	*s.to = int64(bytes)
	return nil
}

// duration is a length of time; a bare number is seconds.
type duration struct{ to *time.Duration }

func (d duration) Type() string { return "TIME" }

func (d duration) String() string {
	if *d.to == 0 {
		return ""
	}
	return d.to.String()
}

func (d duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	length, err := time.ParseDuration(text)
	if err != nil || length <= 0 {
		return diag.Inputf("give a length of time, such as 500ms, 30s or 2h")
	}
	*d.to = length
	return nil
}

// choice is one of a few words.
type choice[S ~string] struct {
	to      *S
	choices []S
}

func oneOf[S ~string](to *S, choices ...S) choice[S] { return choice[S]{to, choices} }

func (c choice[S]) String() string { return string(*c.to) }
func (c choice[S]) Type() string   { return strings.Join(c.words(), "|") }

func (c choice[S]) Set(text string) error {
	word := S(strings.ToLower(text))
	if !slices.Contains(c.choices, word) {
		return diag.Inputf("choose one of %s", strings.Join(c.words(), ", "))
	}
	*c.to = word
	return nil
}

func (c choice[S]) words() []string {
	words := make([]string, len(c.choices))
	for i, word := range c.choices {
		words[i] = string(word)
	}
	return words
}

// judgeWords is what a judge calls the outcomes.
type judgeWords struct{ to *contest.Words }

func (w judgeWords) Type() string   { return "WIN,LOSS[,DRAW]" }
func (w judgeWords) String() string { return strings.Join(*w.to, ",") }

func (w judgeWords) Set(text string) (err error) {
	*w.to, err = contest.ParseWords(text)
	return err
}
