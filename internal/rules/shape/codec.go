package shape

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Codec writes and reads the positions of one shape. It is safe for concurrent use.
type Codec struct {
	Shape *Shape

	// True and 1 are one position, so they have the same words, yet rules can
	// tell them apart. A position that would not read back as it was written is kept here.
	exact    sync.Map
	anyExact atomic.Bool
}

// A value of shape Any starts with a word whose low bits are one of these tags.
// The rest of the word is the int, or the count of what follows.
const (
	tagInt = iota
	tagNone
	tagStr
	tagTuple
	tagSet
	tagBig // twice the count of 32-bit digits, plus 1 if it is negative

	tagBits = 3
)

type writer struct {
	words   []int64
	inexact bool
}

var anyShape = &Shape{Kind: Any}

// Append adds the words of a frozen position.
func (c *Codec) Append(words []int64, position eval.Value) []int64 {
	w := writer{words: words}
	if !w.write(c.Shape, position, true) {
		w = writer{words: append(w.words[:len(words)], Escape)}
		w.writeAny(position)
	}
	if w.inexact {
		c.exact.LoadOrStore(strings.Clone(key(w.words[len(words):])), position)
		c.anyExact.Store(true)
	}
	return w.words
}

// IsIrregular reports whether a position has a bool where its shape has an int, or the reverse.
func (c *Codec) IsIrregular(words []int64) bool {
	if !c.anyExact.Load() {
		return false
	}
	_, found := c.exact.Load(key(words))
	return found
}

// Fits reports whether a frozen position is written with no Escape.
func (c *Codec) Fits(position eval.Value) bool { return new(writer).write(c.Shape, position, true) }

// Key is equal for exactly those frozen values that are equal in Python.
func Key(v eval.Value) string {
	w := writer{words: make([]int64, 0, 8)}
	w.writeAny(v)
	return key(w.words)
}

func key(words []int64) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// write is told whether the value is the last thing in the position.
func (w *writer) write(s *Shape, v eval.Value, last bool) bool {
	counted := !last || !s.IsOpenEnded()
	switch kind := v.Kind(); s.Kind {
	case Any:
		w.writeAny(v)
		return true
	case Int, Bool:
		if kind != eval.KindInt && kind != eval.KindBool {
			return false
		}
		w.words, w.inexact = append(w.words, v.Int()), w.inexact || (kind == eval.KindBool) != (s.Kind == Bool)
		return v.Int() != Escape && (s.Kind == Int || uint64(v.Int()) < 2)
	case None:
		return v.IsNone()
	case Optional:
		if !v.IsNone() {
			w.words = append(w.words, 1)
			return w.write(s.Items[0], v, false)
		}
		w.words = append(w.words, make([]int64, 1+max(s.Items[0].Width(), 0))...)
		return true
	case Str:
		if kind == eval.KindStr {
			w.count(counted, utf8.RuneCountInString(v.Str()))
			w.writeText(v.Str())
		}
		return kind == eval.KindStr
	case Set:
		if kind == eval.KindFrozenSet {
			w.count(counted, v.Set().Len())
		}
		return kind == eval.KindFrozenSet && w.writeSet(s.Items[0], v)
	case Tuple, Seq:
		if kind != eval.KindTuple || s.Kind == Tuple && len(v.Items()) != len(s.Items) {
			return false
		}
		w.count(counted && s.Kind == Seq, len(v.Items()))
		for i, item := range v.Items() {
			if inner := s.Items[min(i, len(s.Items)-1)]; inner.Kind == Int && item.IsInt() && item.Int() != Escape {
				w.words = append(w.words, item.Int())
			} else if !w.write(inner, item, last && s.Kind == Tuple && i == len(s.Items)-1) {
				return false
			}
		}
		return true
	}
	return false
}

func (w *writer) count(needed bool, n int) {
	if needed {
		w.words = append(w.words, int64(n))
	}
}

func (w *writer) writeText(text string) {
	for _, r := range text {
		w.words = append(w.words, int64(r))
	}
}

func (w *writer) writeSet(s *Shape, set eval.Value) bool {
	inner, members := writer{}, make([][]int64, 0, set.Set().Len())
	for member := range set.Set().All() {
		start := len(inner.words)
		if !inner.write(s, member, false) {
			return false
		}
		members = append(members, inner.words[start:])
	}
	slices.SortFunc(members, slices.Compare)
	w.inexact = w.inexact || inner.inexact
	for _, member := range members {
		w.words = append(w.words, member...)
	}
	return true
}

func (w *writer) writeAny(v eval.Value) {
	switch kind := v.Kind(); {
	case kind == eval.KindNone:
		w.words = append(w.words, tagNone)
	case kind == eval.KindStr:
		w.words = append(w.words, int64(utf8.RuneCountInString(v.Str()))<<tagBits|tagStr)
		w.writeText(v.Str())
	case kind == eval.KindTuple:
		w.words = append(w.words, int64(len(v.Items()))<<tagBits|tagTuple)
		for _, item := range v.Items() {
			w.writeAny(item)
		}
	case kind == eval.KindFrozenSet:
		w.words = append(w.words, int64(v.Set().Len())<<tagBits|tagSet)
		w.writeSet(anyShape, v)
	case kind != eval.KindBig && v.Int()<<tagBits>>tagBits == v.Int() && v.Int()<<tagBits != Escape:
		w.words, w.inexact = append(w.words, v.Int()<<tagBits+tagInt), w.inexact || kind == eval.KindBool
	default:
		digits := v.BigInt().FillBytes(make([]byte, (v.BigInt().BitLen()+31)/32*4))
		w.words = append(w.words, int64(len(digits)/2+(1-eval.Sign(v))/2)<<tagBits|tagBig)
		for digit := range slices.Chunk(digits, 4) {
			w.words = append(w.words, int64(binary.BigEndian.Uint32(digit)))
		}
	}
}

// Read is the inverse of Append.
func (c *Codec) Read(t *eval.Thread, words []int64) eval.Value {
	if c.anyExact.Load() {
		if position, found := c.exact.Load(key(words)); found {
			return position.(eval.Value)
		}
	}
	r := reader{t, words}
	if len(words) > 0 && words[0] == Escape {
		r.take()
		return r.readAny()
	}
	return r.read(c.Shape, true)
}

type reader struct {
	t     *eval.Thread
	words []int64
}

func (r *reader) take() (word int64) {
	word, r.words = r.words[0], r.words[1:]
	return word
}

func (r *reader) items(shapes []*Shape, count int64, last bool) eval.Value {
	items := make([]eval.Value, count)
	for i := range items {
		items[i] = r.read(shapes[min(i, len(shapes)-1)], last && i == len(items)-1)
	}
	return eval.Tuple(items...)
}

func (r *reader) text(length int64) eval.Value {
	var b strings.Builder
	b.Grow(int(length))
	for range length {
		b.WriteRune(rune(r.take()))
	}
	return eval.Str(b.String())
}

func (r *reader) count(s *Shape, last bool) int64 {
	switch {
	case !last || !s.IsOpenEnded():
		return r.take()
	case s.Kind == Str:
		return int64(len(r.words))
	}
	return int64(len(r.words) / s.Items[0].Width())
}

func (r *reader) read(s *Shape, last bool) eval.Value {
	switch s.Kind {
	case Int:
		return eval.Int(r.take())
	case Bool:
		return eval.Bool(r.take() != 0)
	case Str:
		return r.text(r.count(s, last))
	case Tuple:
		return r.items(s.Items, int64(len(s.Items)), last)
	case Seq:
		return r.items(s.Items, r.count(s, last), false)
	case Set:
		return r.t.NewSet(r.items(s.Items, r.count(s, last), false)).Frozen()
	case Optional:
		if r.take() != 0 {
			return r.read(s.Items[0], false)
		}
		r.words = r.words[max(s.Items[0].Width(), 0):]
	case Any:
		return r.readAny()
	}
	return eval.None
}

func (r *reader) readAny() eval.Value {
	head := r.take()
	switch n := head >> tagBits; head & (1<<tagBits - 1) {
	case tagInt:
		return eval.Int(n)
	case tagStr:
		return r.text(n)
	case tagTuple:
		return r.items([]*Shape{anyShape}, n, false)
	case tagSet:
		return r.t.NewSet(r.items([]*Shape{anyShape}, n, false)).Frozen()
	case tagBig:
		var digits []byte
		for range n / 2 {
			digits = binary.BigEndian.AppendUint32(digits, uint32(r.take()))
		}
		number := new(big.Int).SetBytes(digits)
		if n%2 != 0 {
			number.Neg(number)
		}
		return eval.BigInt(number)
	}
	return eval.None
}
