package formula

import (
	"math/bits"
	"strconv"
)

// leafKind says what a term without operands is.
type leafKind uint8

const (
	notLeaf leafKind = iota
	variableLeaf
	constantLeaf
	elementLeaf
	indexLeaf
	fieldLeaf
)

// named makes a leaf that is written as a name.
func named(op Op, name string) *Term {
	op.python = "7 " + name
	op.c = "7 " + safeName(name)
	return op.Of()
}

// Variable makes the leaf that reads a column of a Frame. natural says that it holds no negative number.
func Variable(name string, sort Sort, column int, natural bool) *Term {
	op := Op{Sort: sort, Cost: 1, leaf: variableLeaf, number: int64(column)}
	if natural {
		op.sign = neverNegative
	}
	return named(op, name)
}

// Element makes the leaf that stands for each item in the body of a comprehension.
func Element(name string) *Term { return named(Op{leaf: elementLeaf}, name) }

// Index makes the leaf that stands for an item's place, from 0, in the body of a comprehension.
func Index(name string) *Term { return named(Op{Cost: 1, leaf: indexLeaf, sign: neverNegative}, name) }

// Field makes the leaf that stands for the item at some place of each row, in the body of MapRows or of Fold.
func Field(name string, place int) *Term {
	return named(Op{leaf: fieldLeaf, number: int64(place)}, name)
}

// The constants of sort Bool.
var (
	True  = (&Op{Sort: Bool, python: "7 True", c: "7 true", leaf: constantLeaf, number: 1}).Of()
	False = (&Op{Sort: Bool, python: "7 False", c: "7 false", leaf: constantLeaf, number: 0}).Of()
)

// Number makes a constant of sort Int.
func Number(n int64) *Term {
	op := &Op{Cost: numberCost(n), leaf: constantLeaf, number: n}
	digits := strconv.FormatInt(n, 10)
	if n < 0 {
		op.python = "5 " + digits // with its sign, it binds like a difference
	} else {
		op.python = "7 " + digits
		op.sign = neverNegative
	}
	return op.Of()
}

// numberCost grows with a number's length: 0 is free, up to 4 costs 1, up to 16 costs 2, and none costs more than 7.
func numberCost(n int64) int {
	const mostCost = 7
	if n == 0 {
		return 0
	}
	length := bits.Len64(uint64(abs(n) - 1))
	return min(max(length*2/3, 1), mostCost)
}

// Constant gives the value of a term that is a constant.
func (t *Term) Constant() (value int64, isConstant bool) { return t.Op.number, t.isConstant() }

func (t *Term) isConstant() bool { return t.Op.leaf == constantLeaf }
