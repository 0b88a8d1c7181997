package shape

import (
	"slices"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// DirectWriter writes a position as the rules gave it, lists and all, with the words that Freeze and then Codec.Append
// would give. It makes no frozen copy. It declines whatever is unusual: a value that does not fit the shape exactly, a
// dict, a huge int, or a very long position. It is for one goroutine.
type DirectWriter struct {
	shape   *Shape
	classes *Classes

	words []int64
	limit int // on the length of words
	// Room to sort the members of a set in.
	spans  []span
	sorted []int64
}

// span is where one member of a set lies among the words.
type span struct{ start, end int }

// mostDirectWords bounds a position, and so the work that is done with no look at the limits.
const mostDirectWords = 1 << 14

// NewDirectWriter makes one for the shape of the arguments of moves, and the classes of one copy of the rules.
func NewDirectWriter(shape *Shape, classes *Classes) *DirectWriter {
	return &DirectWriter{shape: shape, classes: classes}
}

// Append adds the words of the arguments of moves. If it reports false, the result is of no use.
func (w *DirectWriter) Append(t *eval.Thread, words []int64, args eval.Value) ([]int64, bool) {
	if w.shape.Kind != Tuple && w.shape.Kind != Seq {
		return nil, false
	}
	return w.append(t, words, w.shape, args)
}

// AppendOnly is Append for a position that is the only argument.
func (w *DirectWriter) AppendOnly(t *eval.Thread, words []int64, position eval.Value) ([]int64, bool) {
	if w.shape.Kind != Tuple || len(w.shape.Items) != 1 {
		return nil, false
	}
	return w.append(t, words, w.shape.Items[0], position)
}

func (w *DirectWriter) append(t *eval.Thread, words []int64, s *Shape, v eval.Value) ([]int64, bool) {
	const wordsPerStep = 8
	w.words, w.limit = words, len(words)+mostDirectWords
	written := w.write(s, v, true)
	t.Work((len(w.words) - len(words)) / wordsPerStep)
	return w.words, written
}

// write is writer.write, for a value that is not frozen.
func (w *DirectWriter) write(s *Shape, v eval.Value, last bool) bool {
	switch s.Kind {
	case Int:
		w.words = append(w.words, v.Int())
		return v.IsInt() && v.Int() != Escape
	case Bool:
		w.words = append(w.words, v.Int())
		return v.Kind() == eval.KindBool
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
		return v.Kind() == eval.KindStr && w.writeText(v.Str(), last)
	case Tuple:
		return isPlainSequence(v) && len(v.Items()) == len(s.Items) && w.writeItems(s.Items, v.Items(), last)
	case Seq:
		return isPlainSequence(v) && w.writeLength(s, last, len(v.Items())) && w.writeItems(s.Items, v.Items(), false)
	case Set:
		isSet := v.Kind() == eval.KindSet || v.Kind() == eval.KindFrozenSet
		return isSet && w.writeLength(s, last, v.Set().Len()) && w.writeMembers(s.Items[0], v.Set())
	case Record:
		return w.classes.Of(v.Type()).Same(s.Class) && w.writeRecord(s, v, last)
	case Enum:
		index, isMember := v.EnumIndex()
		w.words = append(w.words, int64(index))
		return isMember && w.classes.Of(v.Type()).Same(s.Class)
	}
	return false
}

func isPlainSequence(v eval.Value) bool { return v.IsPlainTuple() || v.Kind() == eval.KindList }

// writeLength adds that of a Seq or a Set, unless the position's own length tells it. It declines one that is too long.
func (w *DirectWriter) writeLength(s *Shape, last bool, length int) bool {
	if !last || !s.IsOpenEnded() {
		w.words = append(w.words, int64(length))
	}
	return len(w.words)+length <= w.limit
}

func (w *DirectWriter) writeText(text string, last bool) bool {
	if len(w.words)+len(text) > w.limit {
		return false
	}
	words := w.words
	if !last {
		words = append(words, int64(len(text)))
	}
	start := len(words)
	words = slices.Grow(words, len(text))[:start+len(text)]
	var allBits byte
	for i, code := range []byte(text) {
		words[start+i] = int64(code)
		allBits |= code
	}
	w.words = words
	return allBits < utf8.RuneSelf
}

// writeItems adds those of a tuple. There is a shape for each, or one for all.
func (w *DirectWriter) writeItems(shapes []*Shape, items []eval.Value, last bool) bool {
	words := w.words
	for i, item := range items {
		s := shapes[min(i, len(shapes)-1)]
		if s.Kind == Int && item.IsInt() && item.Int() != Escape { // most items are these, so they are spared a call
			words = append(words, item.Int())
			continue
		}
		w.words = words
		if !w.write(s, item, last && i == len(items)-1) {
			return false
		}
		words = w.words
	}
	w.words = words
	return true
}

func (w *DirectWriter) writeRecord(s *Shape, v eval.Value, last bool) bool {
	const usualFields = 8
	fields := v.AppendFields(make([]eval.Value, 0, usualFields))
	return v.HasOnlyFields() && len(fields) == len(s.Items) && w.writeItems(s.Items, fields, last)
}

// writeMembers adds those of a set in the order of their words.
func (w *DirectWriter) writeMembers(s *Shape, set *eval.Set) bool {
	start := len(w.words)
	if s.Kind == Int {
		for member := range set.All() {
			if !member.IsInt() || member.Int() == Escape {
				return false
			}
			w.words = append(w.words, member.Int())
		}
		slices.Sort(w.words[start:])
		return true
	}
	outerSpans := len(w.spans) // those of a set that this one is within
	defer func() { w.spans = w.spans[:outerSpans] }()
	for member := range set.All() {
		memberStart := len(w.words)
		if !w.write(s, member, false) {
			return false
		}
		w.spans = append(w.spans, span{memberStart, len(w.words)})
	}
	spans, words := w.spans[outerSpans:], w.words
	slices.SortFunc(spans, func(a, b span) int { return slices.Compare(words[a.start:a.end], words[b.start:b.end]) })
	w.sorted = w.sorted[:0]
	for _, member := range spans {
		w.sorted = append(w.sorted, words[member.start:member.end]...)
	}
	copy(words[start:], w.sorted)
	return true
}
