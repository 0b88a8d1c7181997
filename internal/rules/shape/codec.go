package shape

import (
	"cmp"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Codec writes and reads the positions of one shape. It is safe for concurrent use.
type Codec struct {
	Shape *Shape
	// Classes are those of any copy of the rules. Only Read needs them, and only if the rules define some.
	Classes *Classes

	// True and 1 are one position, so they have the same words, yet rules can tell them apart. A position is irregular
	// if for that reason its words would not read back as it was. The first such position is kept under their key.
	irregular    sync.Map
	anyIrregular atomic.Bool // saves the look-up in nearly all games
}

// Append adds the words of a frozen position.
func (c *Codec) Append(words []int64, position eval.Value) []int64 {
	start := len(words)
	w := writer{words: words}
	if !w.write(c.Shape, position, true) {
		w = writer{words: append(w.words[:start], Escape)}
		w.writeAny(position)
	}
	if w.irregular {
		c.irregular.LoadOrStore(strings.Clone(sharedKey(w.words[start:])), position)
		c.anyIrregular.Store(true)
	}
	return w.words
}

// Read is the inverse of Append.
func (c *Codec) Read(t *eval.Thread, words []int64) eval.Value {
	if c.anyIrregular.Load() {
		if position, found := c.irregular.Load(sharedKey(words)); found {
			return position.(eval.Value)
		}
	}
	r := reader{thread: t, classes: cmp.Or(c.Classes, NoClasses), words: words}
	if len(words) > 0 && words[0] == Escape {
		r.take()
		return r.readAny()
	}
	return r.read(c.Shape, true)
}

// HasIrregular reports whether any position so far is irregular.
func (c *Codec) HasIrregular() bool { return c.anyIrregular.Load() }

// IsIrregular reports whether a position has a bool where its shape has an int, or the reverse.
func (c *Codec) IsIrregular(words []int64) bool {
	if !c.anyIrregular.Load() {
		return false
	}
	_, found := c.irregular.Load(sharedKey(words))
	return found
}

// Fits reports whether a frozen position is written with no Escape.
func (c *Codec) Fits(position eval.Value) bool {
	var w writer
	return w.write(c.Shape, position, true)
}

// Key is equal for exactly those frozen values that are equal in Python, and whose objects are of the same classes.
func Key(v eval.Value) string {
	const usualWords = 8
	w := writer{words: make([]int64, 0, usualWords)}
	w.writeAny(v)
	return sharedKey(w.words) // nothing else holds these words
}

// sharedKey gives the bytes of some words as a string, without copying them. A string must not change, so the caller
// must clone it, or be done with it, before the words can.
func sharedKey(words []int64) string {
	const wordBytes = 8
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(words))), wordBytes*len(words))
}
