package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecode(t *testing.T) {
	const want = "a é\nb\n"
	for name, saved := range map[string]string{
		"plain":           want,
		"marked, Windows": "\ufeffa é\r\nb\r\n\x1a",
		"old Mac":         "a é\rb\r",
		"Windows-1252":    "a \xe9\nb\n",
		"UTF-16LE":        "\xff\xfea\x00 \x00\xe9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE":        "\xfe\xff\x00a\x00 \x00\xe9\x00\n\x00b\x00\n",
		"UTF-32LE": "\xff\xfe\x00\x00a\x00\x00\x00 \x00\x00\x00\xe9\x00\x00\x00\n\x00\x00\x00" +
			"b\x00\x00\x00\n\x00\x00\x00",
	} {
		dripped, _ := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved))))
		if got := Decode([]byte(saved)); got != want || string(dripped) != want {
			t.Errorf("%s: got %q and %q", name, got, dripped)
		}
	}
	if got := Decode([]byte("a\x00 \x00\xe9\x00\n\x00b\x00\n\x00")); got != want {
		t.Errorf("UTF-16 with no mark: got %q", got)
	}
}
