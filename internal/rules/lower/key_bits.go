package lower

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// A keyed program reads and writes the keys of a packing.Plan, in place of positions. This file has what reading
// (read_key.go) and writing (write_key.go) share: the bit fields, and the codes of numbers.

// mostKeyItemsUnrolled is the most numbers of a run that are packed or unpacked with no loop.
const mostKeyItemsUnrolled = 32

// shiftedLeft, shiftedRight and united fold constants, so that what is fixed in a key costs no code.
func (l *lowering) shiftedLeft(word, count ir.Operand) ir.Operand {
	switch {
	case word == zero || count == zero:
		return word
	case word.IsConstant() && count.IsConstant():
		return ir.Constant(word.Const << count.Const)
	}
	return l.op(ir.Shl, word, count)
}

func (l *lowering) shiftedRight(word, count ir.Operand) ir.Operand {
	if word == zero || count == zero {
		return word
	}
	return l.op(ir.ShrUnsigned, word, count)
}

func (l *lowering) united(a, b ir.Operand) ir.Operand {
	switch {
	case a == zero:
		return b
	case b == zero:
		return a
	case a.IsConstant() && b.IsConstant():
		return ir.Constant(a.Const | b.Const)
	}
	return l.op(ir.Or, a, b)
}

// bitsAt gives some bits of a word, from a constant place.
func (l *lowering) bitsAt(word ir.Operand, shift, count int) ir.Operand {
	if count == 0 {
		return zero
	}
	mask := packing.Place{Bits: count}.Mask()
	return l.op(ir.And, l.shiftedRight(word, ir.Constant(int64(shift))), ir.Constant(mask))
}

// takePieces splits the words of a field into its pieces.
func (l *lowering) takePieces(f *packing.Field, words []ir.Operand) []ir.Operand {
	pieces := make([]ir.Operand, len(f.Places))
	for i, place := range f.Places {
		switch {
		case place.Bits == 0:
			pieces[i] = zero
		case place.Bits == f.Words[place.Word]:
			pieces[i] = words[place.Word]
		default:
			pieces[i] = l.bitsAt(words[place.Word], place.Shift, place.Bits)
		}
	}
	return pieces
}

// joinPieces is the inverse of takePieces.
func (l *lowering) joinPieces(f *packing.Field, pieces []ir.Operand) []ir.Operand {
	words := make([]ir.Operand, len(f.Words))
	for i, place := range f.Places {
		if place.Bits > 0 {
			shifted := l.shiftedLeft(pieces[i], ir.Constant(int64(place.Shift)))
			words[place.Word] = l.united(words[place.Word], shifted)
		}
	}
	return words
}

// decode gives the number that has a code.
func (l *lowering) decode(code ir.Operand, numbers packing.Numbers) *value {
	b := bounds{numbers.Low, numbers.High}
	switch {
	case code.IsConstant():
		return integer(numbers.Number(code.Const))
	case numbers.Letters() != nil:
		return number(l.load(l.toBytes(code), l.dataTable(numbers.Letters())), b)
	case numbers.Low == 0:
		return number(code, b)
	}
	return number(l.op(ir.Add, code, ir.Constant(numbers.Low)), b)
}

// encode gives the code of an int, and gives up if it has none.
func (l *lowering) encode(v *value, numbers packing.Numbers) ir.Operand {
	if n, known := v.known(); known {
		code, found := numbers.Code(n)
		l.giveUpIf(testIs(alwaysHolds, !found))
		return ir.Constant(code)
	}
	if numbers.Letters() != nil {
		return l.encodeLetter(v, numbers)
	}
	return l.offsetWithin(v, bounds{numbers.Low, numbers.High}, l.giveUpIf)
}

// offsetWithin gives how far an int is above the low end of some bounds. It first gives to outside the condition that
// the int is not within them.
func (l *lowering) offsetWithin(v *value, b bounds, outside func(ir.Test)) ir.Operand {
	if n, known := v.known(); known {
		outside(testIs(alwaysHolds, !v.within(b)))
		return ir.Constant(n - b.low)
	}
	offset := v.word
	if b.low != 0 {
		offset = l.op(ir.Sub, v.word, ir.Constant(b.low))
	}
	if !v.within(b) { // as unsigned, the offset of an int below the bounds is very large
		outside(ir.Compare(ir.Below, ir.Constant(b.high-b.low), offset))
	}
	return offset
}

// encodeLetter looks a code up in a table or, for letters that are far apart, tries each in turn.
func (l *lowering) encodeLetter(v *value, numbers packing.Numbers) ir.Operand {
	const mostTable, noCode = 256, -1
	code := ir.Constant(noCode)
	if numbers.High-numbers.Low < mostTable {
		var table []int64
		for letter := numbers.Low; letter <= numbers.High; letter++ {
			entry, found := numbers.Code(letter)
			if !found {
				entry = noCode
			}
			table = append(table, entry)
		}
		index := l.offsetWithin(v, bounds{numbers.Low, numbers.High}, l.giveUpIf)
		code = l.load(l.toBytes(index), l.dataTable(table))
	} else {
		for i, letter := range numbers.Letters() {
			code = l.pick(ir.Compare(ir.Equal, v.word, ir.Constant(letter)), ir.Constant(int64(i)), code)
		}
	}
	l.giveUpIf(isNegative(code))
	return code
}

// dataTable gives the address of some words in the program's data. It puts them there unless it already has.
func (l *lowering) dataTable(words []int64) (address int64) {
	key := fmt.Sprint(words)
	if address, found := l.keys.tables[key]; found {
		return address
	}
	address = ir.DataAt + bytesOf(len(l.program.Data))
	l.program.Data = append(l.program.Data, words...)
	l.keys.tables[key] = address
	return address
}
