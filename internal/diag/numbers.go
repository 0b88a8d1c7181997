package diag

import "strconv"

// Count writes n with its noun, as in "1 move" and "12,000 moves".
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Grouped(n) + " " + noun + "s"
}

// Grouped writes n with commas between its thousands.
func Grouped(n int64) string {
	const groupDigits = 3
	text := strconv.FormatInt(n, 10)
	firstDigit := 0
	if n < 0 {
		firstDigit = len("-")
	}
	for at := len(text) - groupDigits; at > firstDigit; at -= groupDigits {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Bytes writes a size to the nearest MiB or, from 10 GiB, to the nearest GiB.
func Bytes(n int64) string {
	const mibBits, gibBits = 20, 30
	if n >= 10<<gibBits {
		return Grouped(inUnits(n, gibBits)) + " GiB"
	}
	return Grouped(inUnits(n, mibBits)) + " MiB"
}

// inUnits divides n by a power of 2, to the nearest.
func inUnits(n int64, unitBits int) int64 {
	half := int64(1) << (unitBits - 1)
	return (n + half) >> unitBits
}
