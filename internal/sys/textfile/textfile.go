// Package textfile reads text as editors and spreadsheets save it: UTF-8,
// UTF-16 or UTF-32 with or without a byte order mark, or Windows-1252, and with
// any line ending. What comes out is UTF-8 whose lines end in \n.
//
// There are two stages. A reader looks at the first bytes, and turns UTF-16 or
// UTF-32 into UTF-8. A cleaner then does the rest, character by character.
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

// reader puts off the choice of a decoder until the first Read, so that NewReader does not wait for input.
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

// The byte order marks.
const (
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
	markUTF32LE = "\xff\xfe\x00\x00"
	markUTF32BE = "\x00\x00\xfe\xff"
)

// mostHead bounds the bytes from which an encoding is recognised.
const mostHead = 256

// head returns the first bytes, as many as have arrived. It waits for a whole mark only if the first may begin one.
func (r *reader) head() []byte {
	first, _ := r.source.Peek(1)
	mayBeMark := len(first) == 1 && (first[0] == 0x00 || first[0] == 0xfe || first[0] == 0xff)
	if mayBeMark {
		r.source.Peek(len(markUTF32LE))
	}
	head, _ := r.source.Peek(min(r.source.Buffered(), mostHead))
	return head
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or UTF-16 by the zero bytes that it puts beside ASCII.
// It gives nil for any other text. The mark is decoded like any character, and the cleaner drops it.
func wideEncoding(head []byte) encoding.Encoding {
	hasMark := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	const even, odd = 0, 1
	switch {
	case hasMark(markUTF32LE): // before UTF-16's, with which it begins
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case hasMark(markUTF32BE):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case hasMark(markUTF16LE), hasZerosAt(odd, head):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case hasMark(markUTF16BE), hasZerosAt(even, head):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// hasZerosAt reports whether many bytes are zeros at offsets of one parity, and few at the others.
func hasZerosAt(parity int, head []byte) bool {
	const few = 8 // at most one in so many
	here, elsewhere := 0, 0
	for i, b := range head {
		switch {
		case b == 0 && i%2 == parity:
			here++
		case b == 0:
			elsewhere++
		}
	}
	return here > len(head)/few && elsewhere <= here/few
}

// cleaner unifies line endings, and reads bytes that are not UTF-8 as Windows-1252. At the start of a line, where
// joining files leaves them, it drops a byte order mark and DOS's end-of-file mark. It is a transform.Transformer.
type cleaner struct {
	afterReturn bool // the last character was \r
	withinLine  bool // the line has had a character
}

const (
	byteOrderMark = '\ufeff'
	dosEndOfFile  = '\x1a'
)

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
			r, size = decodeBeyondASCII(from[read:])
		}
		read += size

		endsCRLF := r == '\n' && c.afterReturn // the \r has ended the line already
		c.afterReturn = r == '\r'
		if endsCRLF || !c.withinLine && (r == byteOrderMark || r == dosEndOfFile) {
			continue
		}
		if r == '\r' {
			r = '\n'
		}
		c.withinLine = r != '\n'
		written += utf8.EncodeRune(to[written:], r)
	}
	return written, read, nil
}

// decodeBeyondASCII reads the first character of some bytes as UTF-8 or, failing that, as Windows-1252.
func decodeBeyondASCII(text []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(text)
	if size == 1 { // beyond ASCII, UTF-8 takes at least two bytes
		return charmap.Windows1252.DecodeByte(text[0]), 1
	}
	return r, size
}
