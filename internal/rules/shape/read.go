package shape

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// reader takes values from the front of some words, which must be those that a writer gave for the same shape.
type reader struct {
	thread  *eval.Thread // for making values
	classes *Classes     // for the objects among values of the kind Any
	words   []int64
}

func (r *reader) take() int64 {
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

// read takes a value of a shape. last says that nothing follows the value in its position.
func (r *reader) read(s *Shape, last bool) eval.Value {
	switch s.Kind {
	case Any:
		return r.readAny()
	case Int:
		return eval.Int(r.take())
	case Long:
		return r.readLong()
	case Bool:
		return eval.Bool(r.take() != 0)
	case Str:
		return r.readText(r.readLength(s, last))
	case Tuple:
		return r.readItems(s.Items, int64(len(s.Items)), last)
	case Seq:
		return r.readItems(s.Items, r.readLength(s, last), false)
	case Set:
		return r.readMembers(s.Items, r.readLength(s, last))
	case Optional:
		if r.take() != 0 {
			return r.read(s.Items[0], false)
		}
		r.words = r.words[s.NoneWidth()-1:] // the first has been taken
	case Record, Enum, Dict:
		plain := s.outerPlain()
		return Object{s.Class, r.read(&plain, last)}.Value()
	}
	return eval.None
}

// readLength gives that of a Str, a Seq or a Set. One that is open-ended and last takes all the words that are left.
func (r *reader) readLength(s *Shape, last bool) int64 {
	switch {
	case !last || !s.IsOpenEnded():
		return r.take()
	case s.Kind == Str:
		return int64(len(r.words))
	}
	return int64(len(r.words) / s.Items[0].Width())
}

func (r *reader) readText(length int64) eval.Value {
	isASCII := !slices.ContainsFunc(r.words[:length], func(code int64) bool { return code >= utf8.RuneSelf })
	if isASCII {
		text := r.thread.NewText(int(length))
		for i := range text {
			text[i] = byte(r.take())
		}
		return eval.ASCIIText(text)
	}
	var b strings.Builder
	b.Grow(int(length))
	for range length {
		b.WriteRune(rune(r.take()))
	}
	return eval.Str(b.String())
}

// readItems takes a tuple. There is a shape for each item, or one for all.
func (r *reader) readItems(shapes []*Shape, count int64, last bool) eval.Value {
	items := r.thread.NewItems(int(count))
	for i := range items {
		s := shapes[min(i, len(shapes)-1)]
		items[i] = r.read(s, last && i == len(items)-1)
	}
	return eval.Tuple(items...)
}

// readMembers takes a frozenset.
func (r *reader) readMembers(shapes []*Shape, count int64) eval.Value {
	return r.thread.NewSet(r.readItems(shapes, count, false)).Frozen()
}

// readAny takes a value of the kind Any.
func (r *reader) readAny() eval.Value {
	word := r.take()
	n := word >> tagBits
	switch word & tagMask {
	case tagInt:
		return eval.Int(n)
	case tagStr:
		return r.readText(n)
	case tagTuple:
		return r.readItems([]*Shape{anyShape}, n, false)
	case tagSet:
		return r.readMembers([]*Shape{anyShape}, n)
	case tagBig:
		return r.readBig(n/2, n%2 != 0)
	case tagObject:
		class := r.classes.withID(n)
		if class == nil {
			panic(eval.Refuse("a position holds a value of a class that the rules do not define").
				Fixf("define each class of a position once, at the top level"))
		}
		return Object{class, r.readAny()}.Value()
	}
	return eval.None
}

func (r *reader) readBig(digits int64, negative bool) eval.Value {
	var magnitude []byte
	for range digits {
		magnitude = binary.BigEndian.AppendUint32(magnitude, uint32(r.take()))
	}
	n := new(big.Int).SetBytes(magnitude)
	if negative {
		n.Neg(n)
	}
	return eval.BigInt(n)
}
