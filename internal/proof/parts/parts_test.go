package parts

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Package session holds the sums that are accepted against a search. These are the ones that must be refused.
func TestListsThatAreNoSums(t *testing.T) {
	text, err := os.ReadFile("testdata/no_sums.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range strings.Split(string(text), "\n## ")[1:] {
		name, source, _ := strings.Cut(entry, "\n")
		t.Run(name, func(t *testing.T) {
			file, err := rules.Load(context.Background(), "game.py", []byte(source), rules.Options{})
			if err != nil {
				t.Fatal(err)
			}
			_, parameters := file.Entry(true)
			position := make([]eval.Value, len(parameters))
			for i := range position {
				position[i] = eval.Tuple(eval.Tuple(), eval.Tuple())
			}
			if sum, err := Find(file, eval.Tuple(position...)); err == nil {
				t.Errorf("it is taken for a sum: %+v", sum.Claim)
			}
		})
	}
}

func TestRefusalPointsAtItsCause(t *testing.T) {
	const source = `def moves(*a):
    for i, h in enumerate(a):
        if len(a) != 40:
            yield a[:i] + (h // 2,) + a[i + 1:]
`
	file, err := rules.Load(context.Background(), "game.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = Find(file, eval.Tuple())
	if err == nil || !strings.Contains(err.Error(), "game.py:3:") {
		t.Errorf("got %v, and wanted an error at line 3", err)
	}
}

func TestMalformedClaims(t *testing.T) {
	const source = "def moves(k, a):\n    return [(k, a[:i] + a[i + 1:]) for i in range(len(a))]\n"
	file, err := rules.Load(context.Background(), "game.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Check(file, Claim{Fields: 2, Lists: []int{1}}); err != nil {
		t.Fatal(err)
	}
	for _, claim := range []Claim{
		{},
		{Fields: 2, Lists: []int{0}},
		{Fields: 2, Lists: []int{0, 1}},
		{Fields: 2, Lists: []int{1, 1}},
		{Fields: 2, Lists: []int{-1}},
		{Fields: 2, Lists: []int{2}},
		{Fields: 1, Lists: []int{0}},
		{Fields: 2, Lists: []int{1}, Packed: true},
	} {
		if _, err := Check(file, claim); err == nil {
			t.Errorf("%+v is accepted", claim)
		}
	}
}
