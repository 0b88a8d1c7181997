package study

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// randomGame has one or two heaps, and moves that lower their sum.
func randomGame(chance *rand.Rand) (source string, heaps int) {
	pick := func(options ...string) string {
		text := options[chance.IntN(len(options))]
		for strings.Contains(text, "#") {
			text = strings.Replace(text, "#", fmt.Sprint(1+chance.IntN(4)), 1)
		}
		return text
	}
	heaps, source = 1+chance.IntN(2), "from grundy import *\n"+pick("", "", "misere = True\n")
	names, second := []string{"x", "x, y"}[heaps-1], []string{"x", "y"}[heaps-1]
	if chance.IntN(2) == 0 {
		source += fmt.Sprintf("def result(%s):\n    if %s: return %s\n", names, pick("x == #", "x + "+second+" == # + 2", "x % 5 == # and "+second+" > #"), pick("DRAW", "DRAW", "WIN", "LOSS"))
	}
	source += "def moves(" + names + "):\n"
	for range 2 + chance.IntN(2) {
		if heaps == 1 {
			source += pick("    if x > 4: yield x - #\n", "    if x > 0: yield x - 1\n", "    if x > #: yield x // 2\n", "    if x % 3 == 1: yield x - 1\n", "    yield from range(max(x - #, 0), x)\n")
		} else {
			source += pick("    if x > 4: yield x - #, y\n", "    if y: yield x, y - 1\n", "    if x > 1: yield x - 2, y + 1\n", "    yield from ((k, y) for k in range(x % 2, x, #))\n",
				"    if min(x, y) > 3: yield x - #, y - #\n", "    if x > y: yield y, y\n", "    yield from ((x, k) for k in range(max(y - #, 0), y))\n")
		}
	}
	return source, heaps
}

func TestProvedFormulasAgreeWithSearch(t *testing.T) {
	chance, proved, drawn := rand.New(rand.NewPCG(5, 5)), 0, 0
	for range 40 {
		source, heaps := randomGame(chance)
		st := open(t, source, ranges([]string{"0..60", "0..14 0..14"}[heaps-1]))
		st.Budget = 500 * time.Millisecond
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
				drawn++
			}
			far := open(t, source, ranges([]string{"0..20000", "0..110 0..110"}[heaps-1]))
			if err := far.Session.Table(t.Context(), far.Domain, func(row *session.Row) error {
				frame := &formula.Frame{Rows: 1}
				for _, v := range row.Point {
					frame.Columns = append(frame.Columns, formula.Column{Items: []int64{v.Int()}})
				}
				if want, _, _ := cell(f.Subject.of(row.Value)); !slices.Equal(frame.Ints(f.Body), want) {
					return fmt.Errorf("%v is wrong at %v", f.Body, frame.Columns)
				}
				return nil
			}); err != nil {
				t.Errorf("%s%v", source, err)
			} else if _, err := certificate.Verify(t.Context(), far.Session.Rules, reread(t, f.Proof.Certificate)); err != nil {
				t.Errorf("%s%v", source, err)
			}
		}
	}
	if proved < 15 || drawn == 0 {
		t.Errorf("only %d formulas were proved, %d of them for draws", proved, drawn)
	}
}

func reread(t *testing.T, proof *certificate.Proof) (copied *certificate.Proof) {
	text, _ := json.Marshal(proof)
	if err := json.NewDecoder(bytes.NewReader(text)).Decode(&copied); err != nil {
		t.Fatal(err)
	}
	return copied
}

func check(t *testing.T, source, words string, subject Subject, guess string, lengths ...string) *Verdict {
	t.Helper()
	v, err := open(t, source, ranges(words, lengths...)).Check(t.Context(), []*Guess{{Subject: subject, Expression: guess}})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

const (
	twoHeaps = "def moves(x, y): return [(k, y) for k in range(x)] + [(x, k) for k in range(y)]\n"
	marbles  = "def moves(n): return [n - k for k in (2, 3, 5) if k <= n]\n"
	stones   = "def moves(*a): return [a[:i] + (h - k,) + a[i + 1:] for i, h in enumerate(a) for k in (1, 2, 3) if k <= h]\n"
)

func TestOneFarChangeIsRefuted(t *testing.T) {
	chance := rand.New(rand.NewPCG(6, 6))
	for range 12 {
		far, other := 100+chance.Int64N(1<<(7+chance.IntN(42))), chance.Int64N(1<<40)
		for _, c := range []struct {
			source, words string
			subject       Subject
			right, wrong  string
		}{
			{marbles, "0..30", Losing, "n % 7 < 2", fmt.Sprintf("(n %% 7 < 2) != (n == %d)", far)},
			{marbles, "0..30", Grundy, "n % 7 // 2", fmt.Sprintf("n %% 7 // 2 + (n == %d)", far)},
			{twoHeaps, "1..9 1..9", Losing, "x == y", fmt.Sprintf("(x == y) != (x == %d and y == %d)", far, other+1)},
		} {
			if v := check(t, c.source, c.words, c.subject, c.right); v.Status != session.Proved {
				t.Fatalf("%s is %s: %v", c.right, v.Status, v.Obstacle)
			} else if v = check(t, c.source, c.words, c.subject, c.wrong); v.Status != session.Checked || v.Beyond == nil || v.Beyond.Point[0].Int() != far {
				t.Fatalf("%s gives %+v", c.wrong, v)
			}
		}
	}
}

func TestListsOfAnyLength(t *testing.T) {
	for source, want := range map[string]string{
		stones: session.Proved,
		"from grundy import Sum\ndef start(*a): return Sum(*a)\ndef moves(h): return range(max(h - 3, 0), h)":                            session.Proved,
		"def moves(a):\n for i in range(len(a)):\n  for k in (1, 2, 3):\n   b = list(a)\n   b[i] -= k\n   if b[i] >= 0: yield sorted(b)": session.Proved,
		strings.Replace(stones, "if k <= h", "if k <= h and len(a) < 9", 1):                                                              session.Checked,
		strings.Replace(stones, "if k <= h", "if k <= h and i < 9", 1):                                                                   session.Checked,
		strings.Replace(stones, "if k <= h", "if k <= h and max(a) < 99", 1):                                                             session.Checked,
		strings.Replace(stones, "a[i + 1:]", "a[i + 1:][:9]", 1):                                                                         session.Checked,
		strings.Replace(stones, "if k <= h", "if k <= h < 1000", 1):                                                                      session.Checked,
	} {
		if v := check(t, source, "1..5", Losing, "xor(h % 4 for h in a) == 0", "1..3"); v.Status != want {
			t.Errorf("%s\nis %s: %v", source, v.Status, v.Obstacle)
		}
	}
}

func TestPlayThatNeedNotEndIsNotProved(t *testing.T) {
	for _, extra := range []string{"[n + 7] * (n % 7 > 1 and n > 100)", "[n] * (n == 1004)", "[n + 1] * (n == 1004) + [n - 1] * (n == 1005)"} {
		source := strings.TrimSuffix(marbles, "\n") + " + " + extra
		if v := check(t, source, "0..50", Losing, "n % 7 < 2"); v.Status != session.Checked || v.Obstacle == nil {
			t.Errorf("%s is %s", source, v.Status)
		}
	}
	if v := check(t, "def moves(n): return [n - 1] if n != 0 and n < 99 or n < 0 else [-1] * (n > 0)", "0..50", Losing, "n % 2 == 0"); v.Status != session.Checked {
		t.Errorf("play that falls for ever is %s", v.Status)
	}
}

func TestTamperedCertificateIsRefused(t *testing.T) {
	good := check(t, twoHeaps, "0..5 0..5", Losing, "x == y").Proofs[0].Certificate
	verify := func(source string, p *certificate.Proof) error {
		file, err := rules.Load(t.Context(), "test.py", []byte(source), rules.Options{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = certificate.Verify(t.Context(), file, p)
		return err
	}
	if err := verify(twoHeaps, reread(t, good)); err != nil {
		t.Fatal(err)
	}
	changes := []func(p *certificate.Proof){
		func(p *certificate.Proof) { p.Claims[0].Formula = "x == y or x == 10**9" },
		func(p *certificate.Proof) { p.Claims[0].Subject = "grundy" },
		func(p *certificate.Proof) { p.Claims = nil },
		func(p *certificate.Proof) { p.Rank = nil },
		func(p *certificate.Proof) { p.Rank[0][1] = -1 },
		func(p *certificate.Proof) { p.Rank[0] = p.Rank[0][:1] },
		func(p *certificate.Proof) { p.Cells[0].Low = 1 },
		func(p *certificate.Proof) { p.Cells = p.Cells[:1] },
		func(p *certificate.Proof) { p.Scope.Inputs[0].Ints[0].Low = -1 },
		func(p *certificate.Proof) { p.Scope.Inputs[0].Ints = nil },
		func(p *certificate.Proof) { p.Region.Accept[0] = false },
		func(p *certificate.Proof) { p.Region = p.Losing },
		func(p *certificate.Proof) { p.Losing = nil },
		func(p *certificate.Proof) { p.Drawn = p.Region },
		func(p *certificate.Proof) { p.System.Radix = 0 },
	}
	for i := range good.Losing.Next {
		changes = append(changes, func(p *certificate.Proof) { p.Losing.Next[i] ^= 1 }, func(p *certificate.Proof) { p.Losing.Accept[i%2] = !p.Losing.Accept[i%2] })
	}
	for i, change := range changes {
		p := reread(t, good)
		change(p)
		if verify(twoHeaps, p) == nil {
			t.Errorf("change %d passes", i)
		}
	}
	if verify(strings.Replace(twoHeaps, "range(y)", "range(y) if k != 10**6", 1), reread(t, good)) == nil {
		t.Error("it passes for other rules")
	}
}
