package eval

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The ways between bytes and literals, ASCII strings and ints.

func makeBytes(content []byte) Value {
	items := make([]Value, len(content))
	for i, b := range content {
		items[i] = Int(int64(b))
	}
	return bytesClass.Make(List(items...))
}

// goBytes gives the items of an iterable of bytes.
func goBytes(t *Thread, iterable Value) (content []byte) {
	for _, item := range toBytes(t, iterable).Items() {
		content = append(content, byte(item.Int()))
	}
	return content
}

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }

// bytesLiteral reads one as the string that it is without its b. That fails for what only a string may hold.
func bytesLiteral(source string) (content []byte, ok bool) {
	quote := strings.IndexAny(source, `'"`)
	if quote < 0 || strings.ContainsFunc(source, isNotASCII) || strings.Contains(strings.ToLower(source), `\u`) {
		return nil, false
	}
	prefix := strings.ReplaceAll(strings.ToLower(source[:quote]), "b", "")
	_, lambda, err := syntax.ParseLambda("bytes", prefix+source[quote:], nil)
	if err != nil {
		return nil, false
	}
	text, isLiteral := Literal(lambda.Body)
	if !isLiteral {
		return nil, false
	}
	for _, code := range text.Str() {
		if code > math.MaxUint8 {
			return nil, false
		}
		content = append(content, byte(code))
	}
	return content, true
}

// checkPlainText refuses unless a text is ASCII, and the encoding is one that leaves that as it is.
func checkPlainText(text string, encoding Value) {
	name := strings.ToLower(ToStr(encoding.Or(Str("ascii"))))
	if strings.ContainsFunc(text, isNotASCII) || !slices.Contains([]string{"ascii", "utf-8", "utf8", "latin-1"}, name) {
		panic(Refuse("only ASCII can be encoded or decoded in rules").Fixf("use ord and chr"))
	}
}

func strEncode(t *Thread, args []Value) Value {
	checkPlainText(args[0].Str(), args[1])
	t.Reserve(len(args[0].Str()), valueBytes)
	return makeBytes([]byte(args[0].Str()))
}

func bytesDecode(t *Thread, args []Value) Value {
	text := string(goBytes(t, args[0]))
	checkPlainText(text, args[1])
	return Str(text)
}

// inByteOrder turns bytes from big-endian order to a given one, or back. It changes them in place.
func inByteOrder(content []byte, order Value) []byte {
	switch ToStr(order.Or(Str("big"))) {
	case "big":
	case "little":
		slices.Reverse(content)
	default:
		panic(Raise(ValueError, "byteorder must be either 'little' or 'big'"))
	}
	return content
}

func checkUnsigned(signed Value) {
	if signed.Given() && signed.Truth() {
		panic(Refuse("signed=True cannot be used in rules").Fixf("add an offset, so that the int is not negative"))
	}
}

func intToBytes(t *Thread, args []Value) Value {
	const bitsInByte = 8
	n, length, order := args[0].BigInt(), ToInt(args[1].Or(Int(1))), args[2]
	checkUnsigned(args[3])
	inByteOrder(nil, order) // a bad order is the first fault
	if length < 0 {
		panic(Raise(ValueError, "length argument must be non-negative"))
	}
	t.Reserve(length, valueBytes)
	if n.Sign() < 0 || n.BitLen() > length*bitsInByte {
		panic(Raise(OverflowError, "the int does not fit in %d unsigned bytes", length))
	}
	return makeBytes(inByteOrder(n.FillBytes(make([]byte, length)), order))
}

func intFromBytes(t *Thread, args []Value) Value {
	checkUnsigned(args[2])
	return BigInt(new(big.Int).SetBytes(inByteOrder(goBytes(t, args[0]), args[1])))
}

func boolFromBytes(t *Thread, args []Value) Value { return Bool(intFromBytes(t, args).Truth()) }

// checkNotBytes refuses bytes where CPython would read them as text.
func checkNotBytes(v Value) {
	if _, isBytes := v.ByteList(); isBytes {
		panic(refuseTextOfBytes())
	}
}
