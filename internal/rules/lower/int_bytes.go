package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// No value stands for a bytes object. So to_bytes is lowered only where its result goes straight into int.from_bytes,
// as it does to flip a bitboard. A tuple of ints stands for the bytes in between.

const (
	bitsInByte     = 8
	largestByte    = 1<<bitsInByte - 1
	mostBytesInInt = 16
)

// regroupedBytes lowers int.from_bytes(x.to_bytes(...), ...). It gives nil for any other call of a method.
func (s *scope) regroupedBytes(receiver *value, method string, call *syntax.Call) *value {
	if receiver.constant != eval.IntType.Value() || method != "from_bytes" || len(call.Args) == 0 {
		return nil
	}
	inner, isCall := call.Args[0].(*syntax.Call)
	if !isCall {
		return nil
	}
	toBytes, isMethod := inner.Func.(*syntax.Attribute)
	if !isMethod || toBytes.Attr != "to_bytes" {
		return nil
	}
	bytes := s.bytesOfInt(s.asInteger(s.expr(toBytes.Value)), s.arguments(inner, false))

	rest := *call
	rest.Args = call.Args[1:]
	order := s.arrange(method, builtin{signature: "byteorder="}, s.arguments(&rest, false))[0]
	if s.isBigEndian(order) {
		slices.Reverse(bytes)
	}
	total := integer(0)
	for i, part := range bytes {
		total = s.binary(eval.Or, total, s.binary(eval.LShift, part, integer(int64(i*bitsInByte))))
	}
	return total
}

// bytesOfInt gives the items of n.to_bytes(...). It gives up where n is negative or too large.
func (s *scope) bytesOfInt(n *value, args arguments) []*value {
	given := s.arrange("to_bytes", builtin{signature: "length=, byteorder="}, args)
	length, known := s.intOr(given[0], 1).known()
	if given[0] != nil && given[0].kind != intKind || !known || length < 0 || length > mostBytesInInt {
		s.refuse("the length for to_bytes is not a constant up to %d", mostBytesInInt)
	}
	from := func(index int64) *value { return s.binary(eval.RShift, n, integer(index*bitsInByte)) }
	s.giveUpIf(s.truthOf(from(length)))
	var bytes []*value
	for i := range length {
		bytes = append(bytes, s.binary(eval.And, from(i), integer(largestByte)))
	}
	if s.isBigEndian(given[1]) {
		slices.Reverse(bytes)
	}
	return bytes
}

// isBigEndian reads the argument byteorder, which is nil if it is left out.
func (s *scope) isBigEndian(order *value) bool {
	if order == nil {
		return true
	}
	name, known := order.asConstant()
	if !known || name.Kind() != eval.KindStr || name.Str() != "big" && name.Str() != "little" {
		s.refuse(`the order of bytes is not the constant "big" or "little"`)
	}
	return name.Str() == "big"
}
