package api

import (
	"encoding/csv"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

var awkwardStrings = []string{
	"", "a", "word", "t", "false", "True", "null", "none", "NONE", "None", "16", "007", "-3", "1e5", "3+3", "3 + 3", "+",
	"1..4", "2001-11-04", "2^10", "[16]", `["a"]`, `{"set": [1]}`, "{1}", "(", "a b", " a", "a,b", "3,", "# a", "Sum()",
	"set", "it's", `"`, `'007"`, `a\`, `\'{`, "\n", "\t", "\x1b[0m",
	"é", "\u00a0", "\u2028", "😀", "=1+1", "--json", "```",
}

// maker draws the values that positions hold.
type maker struct {
	*rand.Rand
	thread *eval.Thread
}

func (m maker) number() eval.Value {
	n := big.NewInt(m.Int64N(40) - 10)
	if m.IntN(4) == 0 {
		n.Lsh(n, m.UintN(200))
	}
	return eval.BigInt(n)
}

func (m maker) text() eval.Value { return eval.Str(awkwardStrings[m.IntN(len(awkwardStrings))]) }

func (m maker) tuple(item func() eval.Value) eval.Value {
	items := make([]eval.Value, m.IntN(4))
	for i := range items {
		items[i] = item()
	}
	return eval.Tuple(items...)
}

func (m maker) set() eval.Value { return m.thread.NewSet(m.tuple(m.anything)).Frozen() }

func (m maker) anything() eval.Value {
	switch m.IntN(8) {
	case 0:
		return m.tuple(m.anything)
	case 1:
		return m.set()
	case 2:
		return eval.None
	case 3:
		return eval.Bool(m.IntN(2) == 0)
	case 4, 5:
		return m.text()
	}
	return m.number()
}

func one(v eval.Value) []eval.Value { return []eval.Value{v} }

// Where moves has one parameter and no annotation, only its body tells [16] from 16, so these bodies use the position.
var signatures = []struct {
	source string
	draw   func(maker) []eval.Value
}{
	{"def moves(n): return [n - 1]", func(m maker) []eval.Value { return one(m.number()) }},
	{"def moves(n, *, k=1): return [(n - k,)]", func(m maker) []eval.Value { return one(m.number()) }},
	{"def moves(n: int): return [n - 1]", func(m maker) []eval.Value { return one(m.number()) }},
	{"def moves(s): return [s.upper()]", func(m maker) []eval.Value { return one(m.text()) }},
	{"def moves(s: str): return []", func(m maker) []eval.Value { return one(m.text()) }},
	{"def moves(s): return [s | {0}]", func(m maker) []eval.Value { return one(m.set()) }},
	{"def moves(a): return [(sum(a),)]", func(m maker) []eval.Value { return one(m.tuple(m.number)) }},
	{"def moves(a: tuple): return [(sum(a),)]", func(m maker) []eval.Value { return one(m.tuple(m.number)) }},
	{"def moves(a, b): return []", func(m maker) []eval.Value { return []eval.Value{m.anything(), m.anything()} }},
	{"def moves(a, b=0): return []", func(m maker) []eval.Value { return []eval.Value{m.anything(), m.anything()} }},
	{"def moves(s: str, b): return []", func(m maker) []eval.Value { return []eval.Value{m.text(), m.anything()} }},
	{"def moves(a: list, b=0): return []", func(m maker) []eval.Value {
		return []eval.Value{m.tuple(m.anything), m.number()}
	}},
	{"def moves(*a): return [(sum(a),)]", func(m maker) []eval.Value { return m.tuple(m.number).Items() }},
	{"def moves(*a: str): return []", func(m maker) []eval.Value { return m.tuple(m.text).Items() }},
	{"def moves(k, *a): return [(sum(a),)]", func(m maker) []eval.Value {
		return append(one(m.number()), m.tuple(m.number).Items()...)
	}},
}

// csvWords gives the cells that a table's row has for a position.
func csvWords(t *testing.T, s *session.Session, part rules.Part) []string {
	var text strings.Builder
	table := render.CSVTable(&text, render.TableOptions{Domain: &session.Domain{}, Of: game.OutcomeMeasure})
	point := s.Entry(true).Grouped(part.Args.Items())
	if err := table.Row(&session.Row{Point: point}); err != nil {
		t.Fatal(err)
	}
	if err := table.End(); err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(text.String()))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1][:len(point)]
}

// typeBack prints a state in each form, and reads that as a line of a batch or as the words of a command.
func typeBack(t *testing.T, s *session.Session, state rules.State) {
	t.Helper()
	text := s.Rules.Text(state)
	forms := map[string][]string{
		"text":   input.Fields(text),
		"JSON":   input.Fields(encoded(t, State(state))),
		"a move": input.Fields(encoded(t, Step{Move: Move{To: State(state)}})),
	}
	if len(state) == 1 {
		forms["CSV"] = csvWords(t, s, state[0])
	}
	for form, words := range forms {
		p, err := s.Position(t.Context(), words, true)
		if err != nil {
			t.Errorf("%s, as %s %q: %v", text, form, words, err)
		} else if got := s.Rules.Text(p.State); got != text {
			t.Errorf("%s, as %s %q, is read as %s", text, form, words, got)
		}
	}
}

func TestPrintedPositionsCanBeTypedBack(t *testing.T) {
	const states, mostParts = 300, 3
	for _, signature := range signatures {
		t.Run(signature.source, func(t *testing.T) {
			s, err := session.OpenSource(t.Context(), "rules.py", []byte(signature.source), session.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			chance := rand.New(rand.NewPCG(1, 2))
			for i := 0; i < states && !t.Failed(); i++ {
				state := make(rules.State, 1)
				if i%4 == 0 {
					state = make(rules.State, chance.IntN(mostParts+1))
				}
				err := eval.NewModule(t.Context(), eval.Config{}).Try(func(thread *eval.Thread) {
					for k := range state {
						state[k].Args = eval.Tuple(signature.draw(maker{chance, thread})...)
					}
				})
				if err != nil {
					t.Fatal(err)
				}
				typeBack(t, s, state)
			}
		})
	}
}

func TestPositionsOfBuiltInGamesCanBeTypedBack(t *testing.T) {
	const longestLine, mostMoves = 12, 30
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			s, err := session.OpenBuiltIn(t.Context(), name, session.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			example, _, _ := strings.Cut(s.About().Example, " --")
			words := input.Fields(strings.ReplaceAll(strings.TrimSpace(example), "'", ""))
			p, err := s.Position(t.Context(), words[len(strings.Fields("grundy solve GAME")):], false)
			if err != nil {
				t.Fatal(err)
			}
			state, chance := p.State, rand.New(rand.NewPCG(3, 4))
			for range longestLine {
				typeBack(t, s, state)
				var moves []rules.Move
				err := s.Rules.FirstMoves(t.Context(), state, mostMoves, func(move rules.Move) bool {
					moves = append(moves, move.Within(state))
					return true
				})
				if err != nil {
					t.Fatal(err)
				}
				if len(moves) == 0 {
					break
				}
				state = moves[chance.IntN(len(moves))].To
			}
		})
	}
}

func TestHugeIntsCanBeTypedBack(t *testing.T) {
	s, err := session.OpenSource(t.Context(), "rules.py", []byte("def moves(a, b): return []"), session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	huge := eval.BigInt(new(big.Int).Lsh(big.NewInt(-3), 20_000))
	args := eval.Tuple(huge, eval.Tuple(huge))
	if digits := len(shape.Text(huge)); digits < 5000 {
		t.Fatalf("%d digits are within CPython's limit for a literal", digits)
	}
	typeBack(t, s, rules.State{{Args: args}})
}
