package api

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/study"
)

const takeRules = "most = 2\ndef moves(n): return [n - k for k in range(1, most + 1) if k <= n]\n"

func open(t *testing.T, request OpenRequest) *Game {
	t.Helper()
	g, err := Open(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

// wantJSON gives a function that takes what an operation returns, and looks for some text in its JSON.
func wantJSON(t *testing.T, want string) func(response any, err error) {
	return func(response any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if got := encoded(t, response); !strings.Contains(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOneGameAnswersManyRequests(t *testing.T) {
	ctx := t.Context()
	g := open(t, OpenRequest{Rules: takeRules})
	four := []string{"4"}

	wantJSON(t, `{"position": [4], "outcome": "win", "grundy": 1, "remoteness": 3, "best": [{"to": [3]}], `)(
		g.Solve(ctx, SolveRequest{Position: four}))
	wantJSON(t, `"line": [{"to": [3], "player": 1}, {"to": [2], "player": 2}, {"to": [0], "player": 1}]}`)(
		g.Solve(ctx, SolveRequest{Position: four, Line: true}))
	wantJSON(t, `"choices": [{"text": "3", "verdict": "wins in 3 moves"}], "partial": true}`)(
		g.Solve(ctx, SolveRequest{Position: four, Moves: true, MostMoves: 1, Describe: true}))
	wantJSON(t, `{"rows": [{"position": [3], "outcome": "loss", "grundy": 0, `)(
		g.Table(ctx, TableRequest{Ranges: Ranges{Words: []string{"1..5"}}, Only: "losing"}))
	wantJSON(t, `"cut": true, "moves": []}]}`)(
		g.Graph(ctx, GraphRequest{Position: four, Depth: 1}))
	wantJSON(t, `"status": "observed", "preperiod": 0, "period": 3, "saltus": 0, `)(
		g.Period(ctx, PeriodRequest{Max: 50}))
	wantJSON(t, `"turns": [{"player": 0, "text": "to 3"}]`)(
		g.Play(ctx, PlayRequest{MatchRequest: MatchRequest{Position: four}, Reply: true}))
}

func TestARequestDoesNotChangeTheNext(t *testing.T) {
	g := open(t, OpenRequest{Game: "nim"})
	_, err := g.Table(t.Context(), TableRequest{Ranges: Ranges{Words: []string{"1..3"}, Of: game.RemotenessMeasure}})
	if err != nil {
		t.Fatal(err)
	}
	// Only a search gives remotenesses, and no search could solve this.
	wantJSON(t, `"outcome": "loss"`)(g.Solve(t.Context(), SolveRequest{Position: []string{"10**30", "10**30"}}))
}

func TestACertificateKeepsItsSettings(t *testing.T) {
	g := open(t, OpenRequest{Rules: takeRules, Set: []string{"most=3"}, Misere: new(true)})
	checked, err := g.Check(t.Context(), CheckRequest{
		Ranges:  Ranges{Words: []string{"0..20"}},
		Guesses: map[study.Subject][]string{study.Losing: {"n % 4 == 1"}},
	})
	if err != nil || checked.Certificate == nil {
		t.Fatalf("got %+v and %v", checked, err)
	}
	request := VerifyRequest{Certificate: checked.Certificate}

	same := open(t, OpenRequest{Rules: takeRules, Defaults: request.Defaults()})
	wantJSON(t, `{"ok": true, "status": "proved", "set": ["most=3"], "misere": true, `)(same.Verify(t.Context(), request))
	overruled := open(t, OpenRequest{Rules: takeRules, Defaults: request.Defaults(), Misere: new(false)})
	wantJSON(t, `{"ok": false, "status": "refuted", `)(overruled.Verify(t.Context(), request))
}

func TestDoubtsGoToTheFrontOrIntoTheResponse(t *testing.T) {
	request := SolveRequest{Position: []string{"3+4"}}
	wantJSON(t, `"doubts": ["`)(open(t, OpenRequest{Rules: takeRules}).Solve(t.Context(), request))

	heard := 0
	g := open(t, OpenRequest{Rules: takeRules, Front: Front{Doubt: func(string) { heard++ }}})
	response, err := g.Solve(t.Context(), request)
	if err != nil || heard != 1 || response.Doubts != nil {
		t.Errorf("the front heard %d doubts, and got %+v and %v", heard, response, err)
	}
}

func TestAnErrorNamesItsOption(t *testing.T) {
	_, err := Open(t.Context(), OpenRequest{Rules: takeRules, Set: []string{"most=1", "most=2"}})
	wantJSON(t, `--set most=1..9", "option": "set"}`)(ErrorOf(err), nil)
}

func TestRespellDropsAdviceThatAFrontCannotFollow(t *testing.T) {
	const has, lacks = diag.Option("len"), diag.Option("budget")
	spelling := func(option diag.Option) string {
		if option == has {
			return "Lengths"
		}
		return ""
	}
	for want, err := range map[string]error{
		"slow; lower Lengths":       diag.Limitf("slow").Fixf("lower %v, or allow more with %v", has, lacks),
		"slow; wait":                diag.Limitf("slow").Fixf("raise %v, or wait", lacks),
		"slow":                      diag.Limitf("slow").Fixf("allow more with %v", lacks),
		"time ran out":              diag.Limitf("time ran out, and %v allows more", lacks),
		"--budget is 0, and idle":   diag.Inputf("%v is 0, and idle", lacks),
		"no; or else, and; why not": diag.Inputf("no; or else, and").Fixf("why not"),
	} {
		if got := Respell(err, spelling).Error(); got != want {
			t.Errorf("%q gives %q, want %q", err, got, want)
		}
	}
}
