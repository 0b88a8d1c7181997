package render

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

func TestVerdict(t *testing.T) {
	for want, value := range map[string]game.Value{
		"wins in 1 move":    {Outcome: game.Win, Remoteness: 1},
		"loses":             {Outcome: game.Loss, Remoteness: 0},
		"draws":             {Outcome: game.Draw, Score: big.NewInt(0)},
		"loses by 1 point":  {Outcome: game.Loss, Score: big.NewInt(-1)},
		"wins by 12 points": {Outcome: game.Win, Score: big.NewInt(12)},
	} {
		if got := Verdict(value); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParagraphsAreFoldedUnlessIndented(t *testing.T) {
	var out strings.Builder
	Text{Out: &out, Columns: 10}.Paragraphs([]string{"one two three four", "  five six seven", "\x1b"})
	if want := "one two\nthree\nfour\n  five six seven\n\\x1b\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestAdviceNeedsTheOption(t *testing.T) {
	lacksAll := func(diag.Option) string { return "" }
	if got := (Text{}).advice("try %v", "of"); got != "try --of" {
		t.Errorf("the command line gets %q", got)
	}
	if got := (Text{Spelling: lacksAll}).advice("try %v", "of"); got != "" {
		t.Errorf("a front without the option gets %q", got)
	}
}

// wythoffTable writes some ranges of Wythoff's game in a form of table, and gives what was written.
func wythoffTable(t *testing.T, ranges input.Ranges, form func(Text, TableOptions) (Table, error)) string {
	t.Helper()
	s, err := session.OpenBuiltIn(t.Context(), "wythoff", session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	domain, err := s.Domain(t.Context(), ranges, false)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	table, err := form(Text{Out: &out}, TableOptions{Domain: domain, Of: game.OutcomeMeasure, Memory: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Table(t.Context(), domain, table.Row); err != nil {
		t.Fatal(err)
	}
	if err := table.End(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheFormsOfATable(t *testing.T) {
	asCSV := func(text Text, options TableOptions) (Table, error) { return CSVTable(text.Out, options), nil }
	asBFile := func(text Text, options TableOptions) (Table, error) { return BFile(text.Out, options) }
	for _, c := range []struct {
		ranges, where string
		form          func(Text, TableOptions) (Table, error)
		start         string
	}{
		{"1 1..3", "", Text.Table, "y        1 2 3\noutcome  . L .\n"},
		{"0..1 0..2", "x != y", Text.Table, "x \\ y  0 1 2\n    0    . .\n    1  .   L\n"},
		{"1 2", "", Text.Table, "(x, y)  outcome\n(1, 2)     loss\n"},
		{"1 1..2", "", asCSV, "x,y,outcome\n1,1,win\n1,2,loss\n"},
		{"1 1..2", "", asBFile, "1 1\n2 0\n"},
	} {
		got := wythoffTable(t, input.Ranges{Words: strings.Fields(c.ranges), Where: c.where}, c.form)
		if !strings.HasPrefix(got, c.start) {
			t.Errorf("%s gives\n%s\nwhich should start\n%s", c.ranges, got, c.start)
		}
	}
}

func TestANodeLiesBelowAllItsParents(t *testing.T) {
	nodes := []*session.Node{
		{Edges: []session.Edge{{To: 1}, {To: 2}}},
		{Depth: 1, Edges: []session.Edge{{To: 2}}},
		{Depth: 1},
	}
	if got := GraphRows(nodes); !slices.EqualFunc(got, [][]int{{0}, {1}, {2}}, slices.Equal) {
		t.Errorf("got the rows %v", got)
	}
	nodes[2].Edges = []session.Edge{{To: 1}}
	if got := GraphRows(nodes); !slices.EqualFunc(got, [][]int{{0}, {1, 2}}, slices.Equal) {
		t.Errorf("with a cycle, got the rows %v", got)
	}
}
