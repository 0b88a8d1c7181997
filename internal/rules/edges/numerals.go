package edges

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// asInt reads a name that is an int, written in the one usual way.
func asInt(name string) (int64, bool) {
	if !startsAsNumber(name) {
		return 0, false
	}
	n, err := strconv.ParseInt(name, 10, 64)
	return n, err == nil && (name == "0" || strings.TrimPrefix(name, "-")[0] != '0')
}

func isInt(name string) bool {
	_, ok := asInt(name)
	return ok
}

// startsAsNumber spares most names the cost of a failed parse.
func startsAsNumber(text string) bool {
	return text != "" && (text[0] == '-' || '0' <= text[0] && text[0] <= '9')
}

// asNumber reads a number, with a decimal point or a decimal comma.
func asNumber(text string) (float64, bool) {
	if !startsAsNumber(text) {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return x, err == nil
}

func isNumber(text string) bool {
	_, ok := asNumber(text)
	return ok
}

// wholeName gives "2" for "2.0", "2,0" and "2.0e+00", and any other name as it is.
func wholeName(name string) string {
	const mostExact = 1 << 53
	point := strings.IndexAny(name, ".,")
	if point < 0 || !isInt(name[:point]) {
		return name
	}
	fraction := name[point+1:]
	if name[point:] == ",000" {
		return name // thousands
	}
	if fraction != "" && strings.Trim(fraction, "0") == "" {
		return name[:point]
	}
	x, ok := asNumber(name)
	if ok && strings.ContainsAny(fraction, "eE") && x == math.Trunc(x) && math.Abs(x) < mostExact {
		return strconv.FormatInt(int64(x), 10)
	}
	return name
}

// mergeNumerals makes one node of 2 and 2.0, in a graph whose names are all numbers.
// pandas writes a column of ints as floats once it has a blank, and NumPy always does.
func (b *builder) mergeNumerals() error {
	isRespelt := func(name string) bool { return wholeName(name) != name }
	isWord := func(name string) bool { return !isNumber(name) }
	if slices.ContainsFunc(b.names, isWord) || !slices.ContainsFunc(b.names, isRespelt) {
		return nil
	}
	allWhole := !slices.ContainsFunc(b.names, func(name string) bool { return !isInt(wholeName(name)) })
	hasInts := slices.ContainsFunc(b.names, isInt)
	spellings, before := b.names, b.numbers
	b.names, b.numbers = nil, map[string]int32{}
	renumbered := make([]int32, len(spellings))
	for n, spelling := range spellings {
		name := wholeName(spelling)
		_, hasTwin := before[name]
		mayBeThousands := hasInts && strings.HasSuffix(spelling, ".000")
		if mayBeThousands && hasTwin {
			return b.refuse("%s could be the node %s, or a thousand times that", spelling, name).
				Fixf("write whole numbers with digits alone")
		}
		// Without a twin, 1,0 may be a pair of numbers, and 1.0 beside 1.5 is better left as it is.
		if !hasTwin && (!allWhole || mayBeThousands || strings.Contains(spelling, ",")) {
			name = spelling
		}
		renumbered[n] = b.node(name)
		b.numbers[spelling] = renumbered[n]
	}
	for i, e := range b.edges {
		b.edges[i] = edge{renumbered[e.from], renumbered[e.to]}
	}
	labels := make(map[edge]string, len(b.labels))
	for e, label := range b.labels {
		// Of two labels for what is now one edge the first in the alphabet stays, so that every run keeps the same.
		merged := edge{renumbered[e.from], renumbered[e.to]}
		if other, taken := labels[merged]; !taken || label < other {
			labels[merged] = label
		}
	}
	b.labels = labels
	return nil
}
