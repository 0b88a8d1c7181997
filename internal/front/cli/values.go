package cli

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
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
	if !ok || n < int64(c.least) || int64(N(n)) != n {
		return diag.Inputf("give a whole number, %d or more", c.least)
	}
	*c.to = N(n)
	return nil
}

func parseCount(text string) (int64, bool) {
	text = strings.NewReplacer("_", "", "**", "^").Replace(text)
	if base, power, ok := strings.Cut(text, "^"); ok {
		b, badBase := strconv.ParseUint(base, 10, 63)
		p, badPower := strconv.ParseUint(power, 10, 6)
		n := new(big.Int).Exp(new(big.Int).SetUint64(b), new(big.Int).SetUint64(p), nil)
		return n.Int64(), badBase == nil && badPower == nil && n.IsInt64()
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(text, 64)
	return int64(f), err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<63
}

// size is a number of bytes, with a unit.
type size struct{ to *int64 }

func (s size) Type() string   { return "SIZE" }
func (s size) String() string { return "" }

func (s size) Set(text string) error {
	lower := strings.ToLower(text)
	digits := strings.TrimRight(lower, "kmgtib ")
	n, err := strconv.ParseFloat(digits, 64)
	unit := strings.TrimSpace(lower[len(digits):])
	for i, prefix := range []string{"", "k", "m", "g", "t"} {
		scale := math.Pow(1024, float64(i))
		if unit == prefix+"b" {
			scale = math.Pow(1000, float64(i))
		} else if unit != prefix && unit != prefix+"ib" {
			continue
		}
		if bytes := n * scale; err == nil && bytes >= 1e6 && bytes < 1<<62 {
			*s.to = int64(bytes)
			return nil
		}
	}
	return diag.Inputf("give a size of a megabyte or more, with its unit, such as 512MiB or 4GiB")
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
