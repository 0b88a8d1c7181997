// Package textfile reads text as editors and spreadsheets save it: UTF-8,
// UTF-16 or UTF-32 with or without a byte order mark, or Windows-1252, and with
// any line ending. What comes out is UTF-8 whose lines end in \n.
package textfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Decode reads a whole text.
func Decode(data []byte) string {
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // the decoders replace what they cannot read
	return string(text)
}

// NewReader decodes a stream. It waits for no more input than it needs, so a
// line typed at a terminal is passed on at once.
func NewReader(r io.Reader) io.Reader { return &reader{source: bufio.NewReader(r)} }

type reader struct {
	source  *bufio.Reader
	decoded io.Reader
}

func (r *reader) Read(to []byte) (int, error) {
	if r.decoded == nil {
		var stream io.Reader = r.source
		if wide := wideEncoding(r.head()); wide != nil {
			stream = wide.NewDecoder().Reader(stream)
		}
		r.decoded = transform.NewReader(stream, &cleaner{})
	}
	return r.decoded.Read(to)
}

// head returns the first bytes, as many as have arrived.
func (r *reader) head() []byte {
	if first, _ := r.source.Peek(1); len(first) == 1 && (first[0] == 0 || first[0] >= 0xfe) {
		r.source.Peek(4)
	}
	head, _ := r.source.Peek(min(r.source.Buffered(), 256))
	return head
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or by the zero bytes
// that they put beside ASCII.
func wideEncoding(head []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe, 0, 0}):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte{0, 0, 0xfe, 0xff}):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), zeros[1] > len(head)/8 && zeros[0] <= zeros[1]/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros[0] > len(head)/8 && zeros[1] <= zeros[0]/8:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// cleaner unifies line endings, drops a byte order mark at the start of a line
// (where joining files leaves them) and DOS's end-of-file mark, and reads bytes
// that are not UTF-8 as Windows-1252.
type cleaner struct{ afterReturn, withinLine bool }

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(to, from []byte, atEOF bool) (written, read int, err error) {
	for read < len(from) {
		if written+utf8.UTFMax > len(to) {
			return written, read, transform.ErrShortDst
		}
		r, size := rune(from[read]), 1
		if r >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(from[read:]) {
				return written, read, transform.ErrShortSrc
			}
			if r, size = utf8.DecodeRune(from[read:]); size == 1 {
				r = charmap.Windows1252.DecodeByte(from[read])
			}
		}
		read += size
		skip := r == '\n' && c.afterReturn || (r == '\ufeff' || r == '\x1a') && !c.withinLine
		if c.afterReturn = r == '\r'; c.afterReturn {
			r = '\n'
		}
		if !skip {
			c.withinLine = r != '\n'
			written += utf8.EncodeRune(to[written:], r)
		}
	}
	return written, read, nil
}
