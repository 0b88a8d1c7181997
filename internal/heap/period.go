package heap

import (
	"bytes"
	"unsafe"
)

// Number is the type of a sequence's values.
type Number interface{ ~uint8 | ~uint16 | ~uint32 }

// Period says that from Preperiod on, each value is that of Length before it, plus Saltus.
type Period struct{ Preperiod, Length, Saltus int }

// Recurrence finds the least shift, a multiple of stride, by which the last
// window of some values has occurred before, and how far back they then repeat.
// Where a window decides all that follows it, that proves a period.
func Recurrence[N Number](values []N, window, stride int) (Period, bool) {
	size := int(unsafe.Sizeof(N(0)))
	all := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*size)
	if window >= len(values) {
		return Period{}, false
	}
	sought := all[len(all)-window*size:]
	for end := len(all) - stride*size; end >= len(sought); {
		at := bytes.LastIndex(all[:end], sought)
		if at < 0 {
			break
		} else if end = at + len(sought) - 1; (len(all)-len(sought)-at)%(stride*size) != 0 {
			continue
		}
		period := Period{Preperiod: at / size, Length: len(values) - window - at/size}
		for period.Preperiod > 0 && values[period.Preperiod-1] == values[period.Preperiod-1+period.Length] {
			period.Preperiod--
		}
		return Period{Preperiod: (period.Preperiod + stride - 1) / stride, Length: period.Length / stride}, true
	}
	return Period{}, false
}
