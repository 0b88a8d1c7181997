package packing

import (
	"slices"
)

// pack puts the value at the front of some words in a field's words, which must be zeros. It gives the words after the
// value, and reports whether the field allows it.
func (f *Field) pack(words []int64, into *fieldWords) (rest []int64, fits bool) {
	switch f.Form {
	case Fixed:
		// No value's words begin with all those of another, so it is enough to compare that many.
		width := min(len(f.Only), len(words))
		return words[width:], slices.Equal(words[:width], f.Only)
	case Number:
		into[0], fits = f.Numbers.Code(words[0])
		return words[1:], fits
	case Tuple:
		return packEach(f.Items, f.Places, words, into)
	case Optional:
		if words[0] == 0 {
			return words[noneWidth(f.Shape):], true
		}
		into.put(f.Places[0], 1)
		return packEach(f.Items, f.Places[1:], words[1:], into)
	}
	length := f.Length.High
	if f.hasLengthWord() {
		length = words[0]
		words = words[1:]
	}
	if length < f.Length.Low || length > f.Length.High {
		return nil, false
	}
	switch f.Form {
	case Run:
		return f.packRun(int(length), words, into)
	case Sorted:
		return words[length:], f.packSorted(words[:length], into)
	}
	return f.packMembers(int(length), words, into)
}

// packEach packs a value of each of some fields, whose words go to some places.
func packEach(fields []*Field, places []Place, words []int64, into *fieldWords) (rest []int64, fits bool) {
	for _, field := range fields {
		var packed fieldWords
		words, fits = field.pack(words, &packed)
		if !fits {
			return nil, false
		}
		for i := range field.Words {
			into.put(places[i], packed[i])
		}
		places = places[len(field.Words):]
	}
	return words, true
}

func (f *Field) packRun(length int, words []int64, into *fieldWords) (rest []int64, fits bool) {
	item := f.Item()
	itemBits := item.Bits()
	perPiece := f.PerPiece()
	into.put(f.Places[0], int64(length)-f.Length.Low)
	var packed fieldWords
	for _, place := range f.Places[1:] {
		count := min(length, perPiece)
		for i := range count {
			packed[0] = 0
			words, fits = item.pack(words, &packed)
			if !fits {
				return nil, false
			}
			into.put(place, packed[0]<<(i*itemBits))
		}
		length -= count
	}
	return words, true
}

func (f *Field) packSorted(numbers []int64, into *fieldWords) (fits bool) {
	allowed := &f.Item().Numbers
	previous := int64(0)
	for i, number := range numbers {
		code, found := allowed.Code(number)
		if f.Falls {
			code = int64(allowed.LastCode()) - code
		}
		if !found || code < previous {
			return false
		}
		into[0] |= 1 << (int64(i) + code)
		previous = code
	}
	return true
}

func (f *Field) packMembers(length int, words []int64, into *fieldWords) (rest []int64, fits bool) {
	for range length {
		index, found := f.universe.Index(words)
		if !found {
			return nil, false
		}
		into.put(f.Places[index/WordBits], 1<<(index%WordBits))
		words = words[len(f.universe):]
	}
	return words, true
}
