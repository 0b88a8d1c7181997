package heap

import (
	"bytes"
	"math/big"
	"slices"
	"unsafe"
)

// Number is the type of a sequence's values.
type Number interface{ ~uint16 | ~uint32 }

// Period says that from Preperiod on, the value Length further on is greater by Saltus.
type Period struct{ Preperiod, Length, Saltus int }

// Reduce gives the index in the first period that has the same value as n. n must be at least the preperiod.
func (p Period) Reduce(n *big.Int) int {
	beyond := new(big.Int).Sub(n, big.NewInt(int64(p.Preperiod)))
	beyond.Mod(beyond, big.NewInt(int64(p.Length)))
	return p.Preperiod + int(beyond.Int64())
}

// Recurrence finds the least shift by which the last window of some values has occurred before, and how far back the
// values repeat with that shift. Where a window decides all that follows it, that proves a period.
//
// The values come in groups of stride. The shift is whole groups, and the period is counted in groups.
func Recurrence[N Number](values []N, window, stride int) (Period, bool) {
	at := lastOccurrence(values, window, stride)
	if at < 0 {
		return Period{}, false
	}
	shift := len(values) - window - at
	for at > 0 && values[at-1] == values[at-1+shift] {
		at--
	}
	return Period{Preperiod: (at + stride - 1) / stride, Length: shift / stride}, true
}

// lastOccurrence gives the last index, some strides back, at which the last window of values also stands, or -1.
// It compares directly while that goes quickly, as it nearly always does, and then leaves the rest to searchBytes.
func lastOccurrence[N Number](values []N, window, stride int) int {
	const comparisonsPerValue = 16
	at := len(values) - window - stride
	if at < 0 || window < 1 {
		return -1
	}
	sought := values[len(values)-window:]
	first, last := sought[0], sought[window-1]
	for budget := comparisonsPerValue * len(values); at >= 0 && budget > 0; at -= stride {
		if values[at] != first || values[at+window-1] != last {
			continue
		}
		same := matchingLength(values[at:], sought)
		if same == window {
			return at
		}
		budget -= same
	}
	if at < 0 {
		return -1
	}
	return searchBytes(values[:at+window], sought, stride)
}

// matchingLength tells roughly how far some values begin as sought does. It is len(sought) just if all of that matches.
// It compares pieces that double in length, so that an early difference costs little, and a long match is quick.
func matchingLength[N Number](values, sought []N) int {
	const firstPiece = 4
	same := 0
	for piece := firstPiece; same < len(sought); piece *= 2 {
		end := min(same+piece, len(sought))
		if !bytes.Equal(asBytes(values[same:end]), asBytes(sought[same:end])) {
			break
		}
		same = end
	}
	return same
}

// searchBytes gives the last index at which sought stands in some values and ends whole strides before they do, or -1.
// It searches by a rolling hash, so near misses do not slow it.
func searchBytes[N Number](values, sought []N, stride int) int {
	size := int(unsafe.Sizeof(N(0)))
	all, pattern := asBytes(values), asBytes(sought)
	for rest := all; ; {
		at := bytes.LastIndex(rest, pattern)
		if at < 0 {
			return -1
		}
		end := at + len(pattern)
		if (len(all)-end)%(stride*size) == 0 {
			return at / size
		}
		rest = all[:end-1] // that match began within a group, or even within a value
	}
}

// asBytes gives the memory of some values. They are plain integers, so equal values are equal bytes.
func asBytes[N Number](values []N) []byte {
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(first, len(values)*int(unsafe.Sizeof(N(0))))
}

// Observe finds a period, with or without a saltus, that covers the last half of some values and repeats at least
// three times. That proves nothing.
func Observe[N Number](values []N) (Period, bool) {
	const leastRepeats = 3
	if len(values) < 2*leastRepeats {
		return Period{}, false
	}
	// Values have a period with a saltus just if the steps between them have a plain one.
	steps := slices.Clone(values[1:])
	for i := range steps {
		steps[i] -= values[i]
	}
	period, found := Recurrence(steps, len(values)/leastRepeats-1, 1)
	coversHalf := 2*period.Preperiod <= len(values)
	repeatsEnough := len(values)-period.Preperiod >= leastRepeats*period.Length
	if !found || !coversHalf || !repeatsEnough {
		return Period{}, false
	}
	period.Saltus = int(values[period.Preperiod+period.Length]) - int(values[period.Preperiod])
	return period, true
}
