package packing

import (
	"math/bits"
)

// unpack is the inverse of pack. It adds the words of a value to some.
func (f *Field) unpack(words []int64, from fieldWords) []int64 {
	switch f.Form {
	case Fixed:
		return append(words, f.Only...)
	case Number:
		return append(words, f.Numbers.Number(from[0]))
	case Tuple:
		return unpackEach(f.Items, f.Places, words, from)
	case Optional:
		if from.take(f.Places[0]) == 0 {
			return append(words, make([]int64, f.Shape.NoneWidth())...)
		}
		return unpackEach(f.Items, f.Places[1:], append(words, 1), from)
	case Run:
		return f.unpackRun(words, from)
	case Sorted:
		return f.unpackSorted(words, uint64(from[0]))
	}
	return f.unpackMembers(words, from)
}

func unpackEach(fields []*Field, places []Place, words []int64, from fieldWords) []int64 {
	for _, field := range fields {
		var packed fieldWords
		for i := range field.Words {
			packed[i] = from.take(places[i])
		}
		words = field.unpack(words, packed)
		places = places[len(field.Words):]
	}
	return words
}

func (f *Field) unpackRun(words []int64, from fieldWords) []int64 {
	item := f.Item()
	itemBits := item.Bits()
	length := int(f.Length.Low + from.take(f.Places[0]))
	if f.hasLengthWord() {
		words = append(words, int64(length))
	}
	for _, place := range f.Places[1:] {
		piece := from.take(place)
		count := min(length, f.perPiece)
		for range count {
			words = item.unpackWord(words, piece&lowBits(itemBits))
			piece >>= itemBits
		}
		length -= count
	}
	return words
}

// unpackWord is the inverse of packWord.
func (f *Field) unpackWord(words []int64, word int64) []int64 {
	if f.Form == Number {
		return append(words, f.Numbers.Number(word))
	}
	return f.unpack(words, fieldWords{word})
}

func (f *Field) unpackSorted(words []int64, piece uint64) []int64 {
	allowed := &f.Item().Numbers
	words = append(words, int64(bits.OnesCount64(piece)))
	for i := 0; piece != 0; i++ {
		code := int64(bits.TrailingZeros64(piece) - i)
		if f.Falls {
			code = int64(allowed.LastCode()) - code
		}
		words = append(words, allowed.Number(code))
		piece &= piece - 1 // clears the lowest bit
	}
	return words
}

func (f *Field) unpackMembers(words []int64, from fieldWords) []int64 {
	lengthAt := len(words)
	words = append(words, 0)
	for i, place := range f.Places {
		for piece := uint64(from.take(place)); piece != 0; piece &= piece - 1 {
			words = f.universe.AppendMember(words, i*WordBits+bits.TrailingZeros64(piece))
			words[lengthAt]++
		}
	}
	return words
}
