package study

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// reread gives a copy of a proof, as it would come from a file.
func reread(t *testing.T, proof *certificate.Proof) (copied *certificate.Proof) {
	t.Helper()
	text, err := json.Marshal(proof)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &copied); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestOneFarChangeIsRefuted(t *testing.T) {
	chance := rand.New(rand.NewPCG(6, 6))
	for range 12 {
		bits := 7 + chance.IntN(42)
		far := 100 + chance.Int64N(1<<bits)
		other := 1 + chance.Int64N(1<<40)
		for _, c := range []struct {
			source, words string
			subject       Subject
			right, wrong  string
		}{
			{marbles, "0..30", Losing, "n % 7 < 2", fmt.Sprintf("(n %% 7 < 2) != (n == %d)", far)},
			{marbles, "0..30", Grundy, "n % 7 // 2", fmt.Sprintf("n %% 7 // 2 + (n == %d)", far)},
			{twoHeaps, "1..9 1..9", Losing, "x == y", fmt.Sprintf("(x == y) != (x == %d and y == %d)", far, other)},
		} {
			v := check(t, c.source, ranges(c.words), c.subject, c.right)
			if v.Status != session.Proved {
				t.Fatalf("%s is %s: %v", c.right, v.Status, v.Obstacle)
			}
			v = check(t, c.source, ranges(c.words), c.subject, c.wrong)
			if v.Status != session.Checked || v.Beyond == nil || v.Beyond.Point[0].Int() != far {
				t.Fatalf("%s gives %+v", c.wrong, v)
			}
		}
	}
}

func TestListsOfAnyLength(t *testing.T) {
	const asSum = `from grundy import Sum
def start(*a): return Sum(*a)
def moves(h): return range(max(h - 3, 0), h)`
	const withLoops = `
def moves(a):
    for i in range(len(a)):
        for k in (1, 2, 3):
            b = list(a)
            b[i] -= k
            if b[i] >= 0: yield sorted(b)`
	changed := func(from, to string) string { return strings.Replace(stones, from, to, 1) }
	for _, c := range []struct{ source, want string }{
		{stones, session.Proved},
		{asSum, session.Proved},
		{withLoops, session.Proved},
		// These are the same game within the ranges, and another beyond them.
		{changed("if k <= h", "if k <= h and len(a) < 9"), session.Checked},
		{changed("if k <= h", "if k <= h and i < 9"), session.Checked},
		{changed("if k <= h", "if k <= h and max(a) < 99"), session.Checked},
		{changed("a[i + 1:]", "a[i + 1:][:9]"), session.Checked},
		{changed("if k <= h", "if k <= h < 1000"), session.Checked},
	} {
		v := check(t, c.source, ranges("1..5", "1..3"), Losing, "xor(h % 4 for h in a) == 0")
		if v.Status != c.want {
			t.Errorf("%s\nis %s: %v", c.source, v.Status, v.Obstacle)
		}
	}
}

func TestPlayThatNeedNotEndIsNotProved(t *testing.T) {
	for _, extraMoves := range []string{
		"[n + 7] * (n % 7 > 1 and n > 100)",
		"[n] * (n == 1004)",
		"[n + 1] * (n == 1004) + [n - 1] * (n == 1005)",
	} {
		source := strings.TrimSuffix(marbles, "\n") + " + " + extraMoves
		v := check(t, source, ranges("0..50"), Losing, "n % 7 < 2")
		if v.Status != session.Checked || v.Obstacle == nil {
			t.Errorf("%s is %s", source, v.Status)
		}
	}
	const falling = "def moves(n): return [n - 1] if n != 0 and n < 99 or n < 0 else [-1] * (n > 0)"
	if v := check(t, falling, ranges("0..50"), Losing, "n % 2 == 0"); v.Status != session.Checked {
		t.Errorf("play that falls for ever is %s", v.Status)
	}
}

func TestTamperedCertificateIsRefused(t *testing.T) {
	good := check(t, twoHeaps, ranges("0..5 0..5"), Losing, "x == y").Proofs[0].Certificate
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
		redirect := func(p *certificate.Proof) { p.Losing.Next[i] ^= 1 }
		flipState := func(p *certificate.Proof) { p.Losing.Accept[i%2] = !p.Losing.Accept[i%2] }
		changes = append(changes, redirect, flipState)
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
