package edges

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func TestEveryWayOfWritingAGraph(t *testing.T) {
	for text, want := range map[string]string{
		"a b\nb c\n":                                      "[a b c] [1 2]",
		"\ufeffFrom,To\r\na,b\r\n\r\nb,c\r\n":             "[a b c] [1 2]",
		"# made today\nsource;target\na ; b;\nb;c;\n;;\n": "[a b c] [1 2]",
		"```\na b\nb c\n```\n":                            "[a b c] [1 2]",
		"to,from\nb,a\nc,b\n":                             "[a b c] [1 2]",
		"a\tb\nb\tc":                                      "[a b c] [1 2]",
		"a -> b\nb->c\n":                                  "[a b c] [1 2]",
		"My game\nfrom,to,label\na,b,x\nb,c,y\n":          "[a b c] [1 2]",
		"\"New York\",\"a,b\"\n\"a,b\",Rome\n":            "[New York a,b Rome] [1 2]",
		"New York,Rome\nRome,New York\nParis\n":           "[New York Rome Paris] [1 0]",
		"A graph of mine\nleft right\n5 6\n6 7\n":         "[5 6 7] [1 2]",
		"start end\nend start\n":                          "[start end] [1 0]",
		"3 2\n1 2\n2 3\n":                                 "--header",
		"a b\nb c d e\n":                                  "f.txt:2: this is not an edge",
		"":                                                "no edge",
	} {
		g, err := Read(context.Background(), "f.txt", strings.NewReader(text), nil, 1<<30)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && fmt.Sprint(g.names, g.successors) != want {
			t.Errorf("%q: got %+v, %v; want %s", text, g, err, want)
		}
	}
}
