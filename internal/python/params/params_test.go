package params

import (
	"fmt"
	"strings"
	"testing"
)

// bind makes a call such as "1 2 key=3", and describes what becomes of it.
func bind(signature, call string) string {
	var args, keywords []string
	for word := range strings.FieldsSeq(call) {
		if keyword, value, isKeyword := strings.Cut(word, "="); isKeyword {
			keywords = append(keywords, keyword)
			word = value
		}
		args = append(args, word)
	}
	s := Parse(signature)
	slots := make([]string, len(s.Parameters))
	surplus, mismatch := Bind(&s, slots, args, keywords)
	if mismatch != nil {
		faults := map[Fault]string{TooMany: "too many", GivenTwice: "twice", UnknownKeyword: "unknown", Missing: "missing"}
		return strings.TrimSpace(faults[mismatch.Fault] + " " + mismatch.Name)
	}
	return fmt.Sprint(strings.Join(slots, ","), " ", surplus.Positional, surplus.Keywords)
}

func TestBind(t *testing.T) {
	for _, c := range []struct{ signature, call, want string }{
		{"a, b=", "1", "1, [] []"},
		{"a, b=", "b=2 a=1", "1,2 [] []"},
		{"a, *rest, key=", "1 2 3 key=4", "1,,4 [2 3] []"},
		{"a, /, **options", "1 a=2 b=3", "1, [] [0 1]"},
		{"a, b=", "1 2 3", "too many"},
		{"a, b=", "1 a=2", "twice a"},
		{"a, /", "a=1", "unknown a"},
		{"a, *, key", "1", "missing key"},
	} {
		if got := bind(c.signature, c.call); got != c.want {
			t.Errorf("(%s) given %s: got %q, want %q", c.signature, c.call, got, c.want)
		}
	}
}
