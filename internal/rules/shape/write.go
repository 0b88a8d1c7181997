package shape

import (
	"encoding/binary"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// writer gathers the words of a frozen value.
type writer struct {
	words     []int64
	irregular bool // they will read back with a bool for an int, or the reverse
}

// write adds a value, and reports whether it fits a shape. If it does not, the words are of no use.
// last says that nothing follows the value in its position.
func (w *writer) write(s *Shape, v eval.Value, last bool) bool {
	kind := v.Kind()
	switch s.Kind {
	case Any:
		w.writeAny(v)
		return true

	case Int, Bool:
		if kind != eval.KindInt && kind != eval.KindBool {
			return false
		}
		if (kind == eval.KindBool) != (s.Kind == Bool) {
			w.irregular = true
		}
		n := v.Int()
		w.words = append(w.words, n)
		if s.Kind == Bool {
			return n == 0 || n == 1
		}
		return n != Escape

	case Long:
		return w.writeLong(v)

	case None:
		return v.IsNone()

	case Optional:
		if v.IsNone() {
			w.words = append(w.words, make([]int64, s.NoneWidth())...)
			return true
		}
		w.words = append(w.words, 1)
		return w.write(s.Items[0], v, false)

	case Str:
		if kind != eval.KindStr {
			return false
		}
		w.writeLength(s, last, utf8.RuneCountInString(v.Str()))
		w.writeText(v.Str())
		return true

	case Set:
		if kind != eval.KindFrozenSet {
			return false
		}
		w.writeLength(s, last, v.Set().Len())
		return w.writeMembers(s.Items[0], v)

	case Tuple:
		return kind == eval.KindTuple && len(v.Items()) == len(s.Items) && w.writeItems(s.Items, v.Items(), last)

	case Seq:
		if kind != eval.KindTuple {
			return false
		}
		w.writeLength(s, last, len(v.Items()))
		return w.writeItems(s.Items, v.Items(), false)

	case Record, Enum, Dict:
		object := ObjectOf(v)
		plain := s.outerPlain()
		return object != nil && object.Class.Same(s.Class) && w.write(&plain, object.Plain, last)
	}
	return false
}

// writeLength adds that of a Str, a Seq or a Set, unless the position's own length tells it.
func (w *writer) writeLength(s *Shape, last bool, length int) {
	if !last || !s.IsOpenEnded() {
		w.words = append(w.words, int64(length))
	}
}

func (w *writer) writeText(text string) {
	for _, r := range text {
		w.words = append(w.words, int64(r))
	}
}

// writeItems adds those of a tuple. There is a shape for each, or one for all.
func (w *writer) writeItems(shapes []*Shape, items []eval.Value, last bool) bool {
	for i, item := range items {
		s := shapes[min(i, len(shapes)-1)]
		if s.Kind == Int && item.IsInt() && item.Int() != Escape { // most items are these, so they are spared a call
			w.words = append(w.words, item.Int())
			continue
		}
		if !w.write(s, item, last && i == len(items)-1) {
			return false
		}
	}
	return true
}

// writeMembers adds those of a set in the order of their words, so that equal sets are written alike.
func (w *writer) writeMembers(s *Shape, set eval.Value) bool {
	var unsorted writer
	members := make([][]int64, 0, set.Set().Len())
	for member := range set.Set().All() {
		start := len(unsorted.words)
		if !unsorted.write(s, member, false) {
			return false
		}
		members = append(members, unsorted.words[start:])
	}
	slices.SortFunc(members, slices.Compare)
	for _, member := range members {
		w.words = append(w.words, member...)
	}
	w.irregular = w.irregular || unsorted.irregular
	return true
}

// writeAny adds a value with the kind Any, which every frozen value fits.
func (w *writer) writeAny(v eval.Value) {
	switch kind := v.Kind(); {
	case kind == eval.KindNone:
		w.writeTagged(tagNone, 0)
	case kind == eval.KindStr:
		w.writeTagged(tagStr, int64(utf8.RuneCountInString(v.Str())))
		w.writeText(v.Str())
	case kind == eval.KindTuple:
		w.writeTagged(tagTuple, int64(len(v.Items())))
		for _, item := range v.Items() {
			w.writeAny(item)
		}
	case kind == eval.KindFrozenSet:
		w.writeTagged(tagSet, int64(v.Set().Len()))
		w.writeMembers(anyShape, v)
	case ObjectOf(v) != nil:
		object := ObjectOf(v)
		w.writeTagged(tagObject, object.Class.id())
		w.writeAny(object.Plain)
	case kind != eval.KindBig && fitsBesideTag(v.Int()):
		w.writeTagged(tagInt, v.Int())
		w.irregular = w.irregular || kind == eval.KindBool
	default:
		w.writeBig(v.BigInt())
	}
}

func (w *writer) writeTagged(tag, n int64) { w.words = append(w.words, n<<tagBits|tag) }

// fitsBesideTag reports whether an int loses no bits to a tag, and does not then look like Escape.
func fitsBesideTag(n int64) bool {
	shifted := n << tagBits
	return shifted>>tagBits == n && shifted != Escape
}

func (w *writer) writeBig(n *big.Int) {
	const digitBits = 8 * bigDigitBytes
	digits := (n.BitLen() + digitBits - 1) / digitBits
	countAndSign := 2 * int64(digits)
	if n.Sign() < 0 {
		countAndSign++
	}
	w.writeTagged(tagBig, countAndSign)
	magnitude := n.FillBytes(make([]byte, digits*bigDigitBytes))
	for digit := range slices.Chunk(magnitude, bigDigitBytes) {
		w.words = append(w.words, int64(binary.BigEndian.Uint32(digit)))
	}
}
