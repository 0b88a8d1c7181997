package packing

import (
	"slices"
)

// pack gives a field's words for the value at the front of some words, and the words after that value. It reports
// whether the field allows the value.
func (f *Field) pack(words []int64) (packed fieldWords, rest []int64, fits bool) {
	switch f.Form {
	case Fixed:
		// No value's words begin with all those of another, so it is enough to compare that many.
		width := min(len(f.Only), len(words))
		return packed, words[width:], slices.Equal(words[:width], f.Only)
	case Number:
		packed[0], fits = f.Numbers.Code(words[0])
		return packed, words[1:], fits
	case Tuple:
		return packEach(f.Items, f.Places, words)
	case Optional:
		if words[0] == 0 {
			return packed, words[f.Shape.NoneWidth():], true
		}
		packed, rest, fits = packEach(f.Items, f.Places[1:], words[1:])
		packed.put(f.Places[0], 1)
		return packed, rest, fits
	}
	length := f.Length.High
	if f.hasLengthWord() {
		length = words[0]
		words = words[1:]
	}
	if length < f.Length.Low || length > f.Length.High {
		return packed, nil, false
	}
	switch f.Form {
	case Run:
		return f.packRun(int(length), words)
	case Sorted:
		packed[0], fits = f.packSorted(words[:length])
		return packed, words[length:], fits
	}
	return f.packMembers(int(length), words)
}

// packEach packs a value of each of some fields, whose words go to some places.
func packEach(fields []*Field, places []Place, words []int64) (packed fieldWords, rest []int64, fits bool) {
	for _, field := range fields {
		var item fieldWords
		item, words, fits = field.pack(words)
		if !fits {
			return packed, nil, false
		}
		for i := range field.Words {
			packed.put(places[i], item[i])
		}
		places = places[len(field.Words):]
	}
	return packed, words, true
}

func (f *Field) packRun(length int, words []int64) (packed fieldWords, rest []int64, fits bool) {
	item := f.Item()
	itemBits := item.Bits()
	packed.put(f.Places[0], int64(length)-f.Length.Low)
	for _, place := range f.Places[1:] {
		count := min(length, f.perPiece)
		piece := int64(0)
		for i := range count {
			var code int64
			code, words, fits = item.packWord(words)
			if !fits {
				return packed, nil, false
			}
			piece |= code << (i * itemBits)
		}
		packed.put(place, piece)
		length -= count
	}
	return packed, words, true
}

// packWord is pack for a field of at most one word. It is quicker for a number, which most items are.
func (f *Field) packWord(words []int64) (word int64, rest []int64, fits bool) {
	if f.Form == Number {
		word, fits = f.Numbers.Code(words[0])
		return word, words[1:], fits
	}
	packed, rest, fits := f.pack(words)
	return packed[0], rest, fits
}

func (f *Field) packSorted(numbers []int64) (piece int64, fits bool) {
	allowed := &f.Item().Numbers
	previous := int64(0)
	for i, number := range numbers {
		code, found := allowed.Code(number)
		if f.Falls {
			code = int64(allowed.LastCode()) - code
		}
		if !found || code < previous {
			return 0, false
		}
		piece |= 1 << (int64(i) + code)
		previous = code
	}
	return piece, true
}

func (f *Field) packMembers(length int, words []int64) (packed fieldWords, rest []int64, fits bool) {
	for range length {
		index, found := f.universe.Index(words)
		if !found {
			return packed, nil, false
		}
		packed.put(f.Places[index/WordBits], 1<<(index%WordBits))
		words = words[len(f.universe):]
	}
	return packed, words, true
}
