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

// Reduce gives the least index that has the same value as another, which is at least the preperiod.
func (p Period) Reduce(n *big.Int) int {
	beyond := new(big.Int).Sub(n, big.NewInt(int64(p.Preperiod)))
	return p.Preperiod + int(beyond.Mod(beyond, big.NewInt(int64(p.Length))).Int64())
}

func asBytes[N Number](values []N) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(N(0))))
}

// Recurrence finds the least shift, a multiple of stride, by which the last
// window of some values has occurred before, and how far back they then repeat,
// in units of stride. Where a window decides all that follows it, that proves a period.
func Recurrence[N Number](values []N, window, stride int) (Period, bool) {
	start := len(values) - window
	at := lastOccurrence(values, window, stride)
	if at < 0 {
		return Period{}, false
	}
	length := start - at
	for at > 0 && values[at-1] == values[at-1+length] {
		at--
	}
	return Period{Preperiod: (at + stride - 1) / stride, Length: length / stride}, true
}

// lastOccurrence compares directly while that goes quickly, as it nearly always
// does, and then leaves the rest to a search that is linear at worst.
func lastOccurrence[N Number](values []N, window, stride int) int {
	at, work := len(values)-window-stride, 0
	if at < 0 || window < 1 {
		return -1
	}
	sought := values[len(values)-window:]
	for first, last := sought[0], sought[window-1]; at >= 0 && work < 16*len(values); at -= stride {
		if values[at] != first || values[at+window-1] != last {
			continue
		}
		same := 0
		for step := 4; same < window && bytes.Equal(asBytes(values[at+same:at+min(same+step, window)]), asBytes(sought[same:min(same+step, window)])); step *= 2 {
			same += step
		}
		work += same
		if same >= window {
			return at
		}
	}
	all, size := asBytes(values), int(unsafe.Sizeof(N(0)))
	for end := (at + window) * size; at >= 0; end = at + window*size - 1 {
		at = bytes.LastIndex(all[:end], asBytes(sought))
		if at >= 0 && (len(all)-window*size-at)%(stride*size) == 0 {
			return at / size
		}
	}
	return -1
}

// Observe finds a period, with or without a saltus, that covers the last half of
// some values and repeats at least three times. That proves nothing.
func Observe[N Number](values []N) (Period, bool) {
	if len(values) < 6 {
		return Period{}, false
	}
	steps := slices.Clone(values[1:])
	for i := range steps {
		steps[i] -= values[i]
	}
	period, found := Recurrence(steps, len(values)/3-1, 1)
	if !found || 2*period.Preperiod > len(values) || len(values)-period.Preperiod < 3*period.Length {
		return Period{}, false
	}
	period.Saltus = int(values[period.Preperiod+period.Length]) - int(values[period.Preperiod])
	return period, true
}
