package session

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// listGame is an entry of testdata/sums.txt.
type listGame struct {
	name, source string
	positions    []string
}

func listGames(t *testing.T) (games []listGame) {
	text, err := os.ReadFile("testdata/sums.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range strings.Split(string(text), "\n## ")[1:] {
		head, source, _ := strings.Cut(entry, "\n")
		name, positions, _ := strings.Cut(head, ": ")
		games = append(games, listGame{name, source, strings.Split(positions, " | ")})
	}
	return games
}

// randomRounds gives how many random games a test tries. GRUNDY_PROGRAMS asks for another count.
func randomRounds(usual int) int {
	asked, _ := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS"))
	return cmp.Or(asked, usual)
}

// withProofs opens some rules so that every position is answered by a proof, if it can be.
func withProofs(t *testing.T, source string) *Session {
	s := openRules(t, source, Options{Evaluate: true})
	s.Proofs = ProofsAlways
	return s
}

// playKey is State.RepKey. But in a list that is a sum it ignores the order, and the items that have no move.
func playKey(s *Session, state rules.State) string {
	if s.items == nil || s.items.session == nil {
		return state.RepKey()
	}
	items, _ := byParts{s}.itemsOf(state)
	return slices.DeleteFunc(items, func(item rules.Part) bool {
		count, _ := s.items.session.Rules.CountMoves(ctx, rules.State{item}, 1)
		return count == 0
	}).RepKey()
}

// requireSameAnswer holds an answer against that of a search: its value, and that each of its best moves is one.
func requireSameAnswer(t *testing.T, s *Session, got, searched *Answer) {
	t.Helper()
	text := s.Rules.Text(got.State)
	if got.Outcome != searched.Outcome || got.Grundy != searched.Grundy {
		t.Fatalf("%s: %s gives %+v, and a search %+v, in\n%s", text, got.Method, got.Value, searched.Value, s.Source)
	}
	if (got.Best == 0) != (searched.Best == 0) {
		t.Fatalf("%s: %d best moves, and a search has %d, in\n%s", text, got.Best, searched.Best, s.Source)
	}
	for _, choice := range got.Choices[:got.Best] {
		leadsThere := func(c Choice) bool {
			return c.Worth.Outcome == got.Outcome && playKey(s, searched.To(c)) == playKey(s, got.To(choice))
		}
		if !slices.ContainsFunc(searched.Choices, leadsThere) {
			t.Fatalf("%s: %s is no best move, in\n%s", text, s.Rules.Text(got.To(choice)), s.Source)
		}
	}
}

func TestSumsAgreeWithSearch(t *testing.T) {
	for _, g := range listGames(t) {
		t.Run(g.name, func(t *testing.T) {
			proving, searching := withProofs(t, g.source), openRules(t, g.source, Options{Search: true, Evaluate: true})
			for _, text := range g.positions {
				got := solved(t, proving, position(t, proving, text))
				if got.Method != partsMethod {
					t.Fatalf("%s is answered by %s", text, got.Method)
				}
				requireSameAnswer(t, proving, got, solved(t, searching, position(t, searching, text)))
			}
		})
	}
}

// A slip of one word most often ties the items together, or changes the game. It must never change only the answer.
func TestMutantsOfSums(t *testing.T) {
	games := listGames(t)
	random := rand.New(rand.NewPCG(1, 2))
	asSums := 0
	for range randomRounds(600) {
		g := games[random.IntN(len(games))]
		if answersAsSum(t, mutant(random, g.source), g.positions[random.IntN(len(g.positions))]) {
			asSums++
		}
	}
	if asSums == 0 {
		t.Error("no mutant was a sum")
	}
}

// mutant replaces one name or number of some rules by another of theirs, or by a question about the whole list.
func mutant(random *rand.Rand, source string) string {
	words := regexp.MustCompile(`\b([a-z_]+|\d)\b`).FindAllStringIndex(source, -1)
	at, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
	word := source[other[0]:other[1]]
	forms := []string{"@", "@", "@", "len(@)", "max(@)", "@[0]", "sorted(@)", "@[::-1]", "(@ + 1)", "1", "0"}
	return source[:at[0]] + strings.Replace(forms[random.IntN(len(forms))], "@", word, 1) + source[at[1]:]
}

// answersAsSum reports whether some rules, which may be faulty or endless, answer for a position by its items.
// If so, and a search ends too, it holds the two against each other.
func answersAsSum(t *testing.T, source, text string) bool {
	solve := func(use ProofUse) *Answer {
		brief, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
		defer cancel()
		s, err := OpenSource(brief, "game.py", []byte(source), Options{Evaluate: true})
		if err != nil {
			return nil
		}
		defer s.Close()
		s.Proofs = use
		p, err := s.Position(brief, input.Fields(text), false)
		if err != nil || len(p.State) == 0 || s.itemGame(p.State[0]).sum == nil {
			return nil
		}
		a, err := s.Solve(brief, p, Query{Best: 1})
		if err != nil {
			return nil
		}
		return a
	}
	got := solve(ProofsAlways)
	if got == nil || got.Method != partsMethod {
		return false
	}
	if searched := solve(NoProofs); searched != nil && searched.Grundy != game.None && searched.Grundy != got.Grundy {
		t.Fatalf("%s: the sum gives %d, and a search %d, in\n%s", text, got.Grundy, searched.Grundy, source)
	}
	return true
}

// Rules may drop an item that still has a move. Only running them can show that.
func TestDroppedItemsMustBeSpent(t *testing.T) {
	const source = `def moves(*a):
    for i, h in enumerate(a):
        for left in range(h):
            yield tuple(x for x in a[:i] + (left,) + a[i + 1:] if x != 3)
`
	s := withProofs(t, source)
	if a := solved(t, s, position(t, s, "3 3 1")); a.Method == partsMethod {
		t.Errorf("it is answered as a sum, with the value %d", a.Grundy)
	}
}

func TestOnlyLargeListsAreSums(t *testing.T) {
	for _, c := range []struct {
		game, position string
		isSum          bool
	}{
		{"towers", "1000 999 998", false},
		{"towers", "5040 2520 1680 1260 840 720 360", true},
		{"dawson rows", "24", false},
		{"dawson rows", "200", true},
		{"dawson rows", "10**30", true},
		{"list", "[10**18,7]", true},
		{"pop and insert", "[10**18,10**9]", true},
		{"param", "7 10**18 5", true},
	} {
		games := listGames(t)
		g := games[slices.IndexFunc(games, func(g listGame) bool { return g.name == c.game })]
		s := openRules(t, g.source, Options{})
		s.Proofs = ProofsBeyondSearch
		limited, cancel := context.WithTimeout(ctx, time.Minute) // a search of the huge ones would never end
		findings, err := s.Values(limited, []rules.State{position(t, s, c.position).State})
		cancel()
		if err != nil || (findings[0].Method == partsMethod) != c.isSum {
			t.Errorf("%s at %s: %+v, %v", c.game, c.position, findings, err)
		}
	}
}
