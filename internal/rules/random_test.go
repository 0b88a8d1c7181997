package rules

import (
	"strings"
	"testing"
)

func TestEachStartDrawsAsTheFirstCallWould(t *testing.T) {
	for _, draw := range []string{
		"import random\nrandom.seed(7)\ndef start(): return random.randint(1, 100)",
		"from random import *\nseed(7)\ndef start(): return randint(1, 100)",
		"import random\ng = random.Random(7)\ndef start(): return g.randint(1, 100)",
		"import random\nrandom.seed(7)\ndef deal(g): return g.randint(1, 100)\ndef start(): return deal(random)",
		"import random\nrandom.seed(7)\ndraws = [random.randint]\ndef start(): return draws[0](1, 100)",
	} {
		f, err := Load(ctx, "f.py", []byte(draw+"\ndef moves(n): return range(n)"), Options{})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			next, state, err := f.Start(ctx, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := next.Text(state); got != "42" || next.Setup() != nil { // 42 is what CPython draws
				t.Errorf("%s\nstarts at %s, with the setup %v", draw, got, next.Setup())
			}
			f = next
		}
	}
}

func TestRandomNumbersAreRefusedInPlay(t *testing.T) {
	const source = "import random\nrandom.seed(1)\ndef start(): return 5\ndef moves(n): yield random.randrange(n)"
	f, err := Load(ctx, "f.py", []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.Game(ctx, []State{start}, nil)
	if err == nil || !strings.Contains(err.Error(), "f.py:4:21: random numbers cannot be drawn during play") {
		t.Errorf("the error is %v", err)
	}
}
