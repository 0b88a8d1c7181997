package study

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session"
)

// gameFamily is the makings of random games with some number of heaps. Each # in a text stands for a number from 1 to 4.
type gameFamily struct {
	parameters, lastParameter string
	moves                     []string // each lowers the sum of the heaps
	nearRanges, farRanges     string
}

var gameFamilies = []gameFamily{
	{
		parameters:    "x",
		lastParameter: "x",
		moves: []string{
			"if x > 4: yield x - #",
			"if x > 0: yield x - 1",
			"if x > #: yield x // 2",
			"if x % 3 == 1: yield x - 1",
			"yield from range(max(x - #, 0), x)",
		},
		nearRanges: "0..60",
		farRanges:  "0..20000",
	},
	{
		parameters:    "x, y",
		lastParameter: "y",
		moves: []string{
			"if x > 4: yield x - #, y",
			"if y: yield x, y - 1",
			"if x > 1: yield x - 2, y + 1",
			"yield from ((k, y) for k in range(x % 2, x, #))",
			"if min(x, y) > 3: yield x - #, y - #",
			"if x > y: yield y, y",
			"yield from ((x, k) for k in range(max(y - #, 0), y))",
		},
		nearRanges: "0..14 0..14",
		farRanges:  "0..110 0..110",
	},
}

// randomRules gives those of a game that may be misère, and may have positions with a fixed result.
func (family gameFamily) randomRules(chance *rand.Rand) string {
	pick := func(texts ...string) string {
		text := texts[chance.IntN(len(texts))]
		for strings.Contains(text, "#") {
			text = strings.Replace(text, "#", fmt.Sprint(1+chance.IntN(4)), 1)
		}
		return text
	}
	source := "from grundy import *\n" + pick("", "", "misere = True\n")
	if chance.IntN(2) == 0 {
		last := family.lastParameter
		condition := pick("x == #", "x + "+last+" == # + 2", "x % 5 == # and "+last+" > #")
		result := pick("DRAW", "DRAW", "WIN", "LOSS")
		source += fmt.Sprintf("def result(%s):\n    if %s: return %s\n", family.parameters, condition, result)
	}
	source += "def moves(" + family.parameters + "):\n"
	for range 2 + chance.IntN(2) {
		source += "    " + pick(family.moves...) + "\n"
	}
	return source
}

func TestProvedFormulasAgreeWithSearch(t *testing.T) {
	chance := rand.New(rand.NewPCG(5, 5))
	proved, provedDrawn := 0, 0
	for range 40 {
		family := gameFamilies[chance.IntN(len(gameFamilies))]
		source := family.randomRules(chance)
		st := open(t, source, ranges(family.nearRanges))
		st.Budget, st.Patience = 500*time.Millisecond, 500*time.Millisecond
		report, err := st.Pattern(t.Context(), "")
		if err != nil {
			t.Fatalf("%s%v", source, err)
		}
		for _, f := range report.Formulas {
			if f.Status != session.Proved {
				continue
			}
			proved++
			if f.Subject == Drawn {
				provedDrawn++
			}
			if err := testProvedFormula(t, open(t, source, ranges(family.farRanges)), f); err != nil {
				t.Errorf("%s%v", source, err)
			}
		}
	}
	if proved < 15 || provedDrawn == 0 {
		t.Errorf("only %d formulas were proved, %d of them for draws", proved, provedDrawn)
	}
}

// testProvedFormula compares a formula with a search of some ranges, and then verifies its certificate.
func testProvedFormula(t *testing.T, st *Study, f *Formula) error {
	err := st.Session.Table(t.Context(), st.Domain, func(row *session.Row) error {
		frame := &formula.Frame{Rows: 1}
		for _, v := range row.Point {
			frame.Columns = append(frame.Columns, formula.Column{Items: []int64{v.Int()}})
		}
		if want, _, _ := cellOf(f.Subject.of(row.Value)); !slices.Equal(frame.Ints(f.Body), want) {
			return fmt.Errorf("%v is wrong at %v", f.Body, frame.Columns)
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, err = certificate.Verify(t.Context(), st.Session.Rules, reread(t, f.Proof.Certificate))
	return err
}
