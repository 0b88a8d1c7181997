package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// Encoder writes each response as a line of JSON. It makes many small writes, so its writer should be buffered.
type Encoder struct {
	out     io.Writer
	json    *json.Encoder
	compact bytes.Buffer // what json writes to
	spaced  []byte       // kept to save allocations
}

// NewEncoder gives an encoder that writes to out.
func NewEncoder(out io.Writer) *Encoder {
	e := &Encoder{out: out}
	e.json = json.NewEncoder(&e.compact)
	e.json.SetEscapeHTML(false)
	return e
}

// Encode writes a response. If one of its streams fails, that list ends there and the line is still whole JSON.
func (e *Encoder) Encode(response any) error {
	var streams []detachedStream
	if long, hasStreams := response.(streamer); hasStreams {
		response, streams = long.detachStreams()
	}
	line, err := e.render(response)
	if err != nil {
		return err
	}
	if streams != nil {
		line = bytes.Clone(line) // rendering the items would write over it
	}
	var streamErr error
	for _, stream := range streams {
		// The line has an empty list where the items belong. Users' text cannot look like this, since every
		// quote within a string has a backslash before it.
		opening := `"` + stream.field + `": [`
		within := bytes.Index(line, []byte(opening)) + len(opening)
		if _, err := e.out.Write(line[:within]); err != nil {
			return err
		}
		line = line[within:]
		streamErr = cmp.Or(streamErr, e.writeItems(stream.items))
	}
	_, err = e.out.Write(line)
	return cmp.Or(err, streamErr)
}

func (e *Encoder) writeItems(items Stream[any]) error {
	separator := ""
	return items(func(item any) error {
		line, err := e.render(item)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(e.out, separator); err != nil {
			return err
		}
		separator = ", "
		_, err = e.out.Write(bytes.TrimSuffix(line, []byte("\n")))
		return err
	})
}

// render gives a value's line of JSON, which holds until the next call.
func (e *Encoder) render(value any) ([]byte, error) {
	e.compact.Reset()
	if err := e.json.Encode(value); err != nil {
		return nil, err
	}
	e.spaced = respace(e.spaced[:0], e.compact.Bytes())
	return e.spaced, nil
}

// marshal is json.Marshal, but leaves the characters of HTML as they are.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// respace appends compact JSON to out, with a space after each comma and colon. Scripts search Grundy's output for
// text such as `"outcome": "win", "grundy": 1`, so the bytes must stay as release 1 wrote them.
func respace(out, compact []byte) []byte {
	for i := 0; i < len(compact); i++ {
		out = append(out, compact[i])
		switch compact[i] {
		case ',', ':':
			out = append(out, ' ')
		case '"':
			var length int
			out, length = appendRestOfString(out, compact[i+1:])
			i += length
		}
	}
	return out
}

// appendRestOfString copies a JSON string from after its opening quote to its closing one, and says how many bytes
// it took. A character that a terminal would obey is written as \uXXXX, but for the newline's \n.
func appendRestOfString(out, text []byte) (_ []byte, length int) {
	const deleteCharacter = 0x7f // the printable characters of ASCII end here
	for text[length] != '"' {
		if next := text[length]; next != '\\' && next < deleteCharacter {
			out = append(out, next)
			length++
			continue
		}
		var size int
		out, size = appendCharacter(out, text[length:])
		length += size
	}
	return append(out, '"'), length + 1
}

// otherEscapes has those of package json's escapes that release 1 wrote in another way.
var otherEscapes = []struct{ from, to string }{
	{`\b`, `\u0008`},
	{`\t`, `\u0009`},
	{`\f`, `\u000c`},
	{`\r`, `\u000d`},
	{`\ufffd`, "\ufffd"}, // stands for bytes that are not UTF-8
}

// appendCharacter copies the escape or the character that some text starts with, and says how many bytes it took.
func appendCharacter(out, text []byte) (_ []byte, size int) {
	if text[0] == '\\' {
		for _, escape := range otherEscapes {
			if bytes.HasPrefix(text, []byte(escape.from)) {
				return append(out, escape.to...), len(escape.from)
			}
		}
		return append(out, '\\', text[1]), 2 // any digits that follow are plain characters
	}
	character, size := utf8.DecodeRune(text)
	changesDirection := '\u202a' <= character && character <= '\u202e'
	if unicode.IsControl(character) || changesDirection {
		return fmt.Appendf(out, `\u%04x`, character), size
	}
	return append(out, text[:size]...), size
}
