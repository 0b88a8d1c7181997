package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// In a production, N stands for a number, K a constant, R a relation, L a list, C a condition, T a string and B a block.
// The list log, and the functions that are given it, show whether all that has an effect is run, and in order.
var productions = map[rune][]string{
	'N': {"a", "b", "v", "K", "K", "K", "(N + N)", "(N - N)", "(N * N)", "(N // N)", "(N % N)", "(N & N)", "(N & K)", "(N % K)", "(N // K)", "(N * K)", "(~N)", "(N ^ N)", "(N | N)", "(N >> N % 70)", "(N << N % 40)", "(-N)", "abs(N)", "min(N, N)", "max(N, K)", "(N).bit_count()",
		"max(L, default=N)", "len(L)", "sum(L)", "L[N % 3]", "L.count(N)", "(N if C else N)", "(N or N)", "gcd(N, N)", "int(C)", "len(s)", "len(set(L))", "abs(N).bit_length()", "helper(N, N)", "N ** 2",
		"note(log, N)", "log.pop()", "len(log)", "sum(below(N % 4))", "len(list(zip((note(log, v) for v in L), L)))"},
	'T': {"s", "'x'", "f'{a}'", "f'{N} {N:3}'", "f'{L!r}'", "'%d' % N", "'{}'.format(N)", "(T + T)", "str(N)", "name(log, N)", "(T if C else T)",
		"''.join(str(N) for v in L)", "chr(97 + N % 200 - 100)", "f'{log.append(N)}'", "s[N % 3]"},
	'L': {"xs", "xs", "(a, b, v)", "tuple(sorted(L))", "(L + L)", "L[N % 4:]", "L[:N % 5 - 2]", "L[::-1]", "tuple(N for v in L)", "tuple(v for v in L if C)", "tuple(range(N % 5, N % 7))", "(N, *L)", "tuple(evens(L))"},
	'C': {"a < b", "v > 0", "(N R N)", "(N R K)", "(K R N)", "(N & N R 0)", "(N % K R K)", "bool(N)", "(N <= N < N)", "(N in L)", "(C and C)", "(C or C)", "(not C)", "any(C for v in L)", "(L < L)", "('a' in s)", "(L == L)"},
	'K': {"0", "1", "2", "0", "3", "-1", "4", "7", "10", "64", "4096", "-8", "(2 ** 31)", "(2 ** 32 - 1)", "(2 ** 62)"},
	'R': {"<", ">", "==", "<=", ">=", "!="},
	'B': {"yield N", "yield N", "v = N", "a, b = N, N", "b += N", "xs = L", "B\nB", "B\nB", "if C:\n\tB", "if C:\n\tB\nelse:\n\tB", "for v in L:\n\tB", "if C:\n\treturn",
		"for i in range(N % 4):\n\tif C: break\n\tB", "ys = list(L)\nys.append(N)\nys[N % 2] = N\nxs = tuple(ys)", "for i, v in enumerate(L):\n\tif C: continue\n\tyield i + N",
		"mv(0, label=T)", "mv(N, T)\nyield len(log)", "assert N or C, T", "log[note(log, N) % 2] += N", "yield sum(log)",
		"try:\n\tmv(0, T)\nexcept (ZeroDivisionError, IndexError):\n\tyield -7"},
}

func produce(chance *rand.Rand, symbol rune, depth int, indent string) (text string) {
	options := productions[symbol]
	if depth <= 0 && symbol != 'K' && symbol != 'R' {
		options = options[:3-map[rune]int{'C': 1}[symbol]]
	}
	inner := indent
	for _, r := range options[chance.IntN(len(options))] {
		switch {
		case productions[r] != nil:
			text += produce(chance, r, depth-1-chance.IntN(2), inner)
		case r == '\n':
			text, inner = text+"\n"+indent, indent
		case r == '\t':
			text, inner = text+"    ", indent+"    "
		default:
			text += string(r)
		}
	}
	return text
}

const oracle = `
import json, sys
for source, calls in json.load(sys.stdin):
    names = {}
    exec(source, names)
    for call in calls:
        try: print([int(v) for v in eval(call, names)])
        except Exception: print("error")
`

// TestRandomPrograms holds the evaluator against CPython, and the native tier against the evaluator. GRUNDY_PROGRAMS says how many to try.
func TestRandomPrograms(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "100"))
	for first := 0; first < count && !t.Failed(); first += 100 {
		var jobs [][]any
		var wants, about []string
		ranNatively := 0
		for seed := first; seed < first+100; seed++ {
			chance := rand.New(rand.NewPCG(uint64(seed), 7))
			body := "    v, log = 1, [5, 6]\n    " + produce(chance, 'B', 5, "    ") + "\n    yield " + produce(chance, 'N', 4, "") + "\n    yield from log"
			f, err := Load(ctx, "f.py", []byte(snippetPrelude+body), Options{Limits: game.Limits{CallTimeout: 1e9, Memory: 256 << 20}})
			if err != nil {
				t.Fatalf("%s\n%v", body, err)
			}
			fault := compareTiers(f, chance, seed%2 == 0)
			if strings.Contains(fault, "\nwant") {
				t.Errorf("seed %d:\n%s\n%s", seed, body, fault)
			} else if fault == "" {
				ranNatively++
			}
			var calls []string
			for range 6 {
				call := "snippet" + eval.Describe(eval.Tuple(randomArguments(chance, true)[:4]...))
				list, _ := f.Module().Lambda("call", "repr([int(v) for v in "+call+"])", nil, nil)
				if got, err := f.Module().Call(list); err == nil {
					calls, wants, about = append(calls, call), append(wants, got.Str()), append(about, fmt.Sprint("seed ", seed, ": ", call, "\n", body))
				} else if !strings.Contains(err.Error(), "limit") && !strings.Contains(err.Error(), "more than") {
					calls, wants, about = append(calls, call), append(wants, "error"), append(about, fmt.Sprint("seed ", seed, ": ", call, "\n", body, "\n", err))
				}
			}
			jobs = append(jobs, []any{snippetPrelude + body, append([]string{}, calls...)})
		}
		if ranNatively < 60 || len(wants) < 500 {
			t.Errorf("of 100 programs only %d ran natively, and only %d of 600 calls ended", ranNatively, len(wants))
		}
		text, _ := json.Marshal(jobs)
		cmd := exec.Command("python3", "-B", "-X", "int_max_str_digits=0", "-c", oracle)
		cmd.Stdin, cmd.Dir = strings.NewReader(string(text)), "../../python"
		output, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(output), "\n")[:len(wants)] {
			if line != wants[i] {
				t.Errorf("%s\nCPython gives %.200s, and the evaluator %.200s", about[i], line, wants[i])
			}
		}
	}
}

// TestRandomSnippets holds the tiers against each other on the snippets, with some of their numbers and operators changed.
func TestRandomSnippets(t *testing.T) {
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "200"))
	bodies, agreed := snippets(), 0
	tokens := regexp.MustCompile(`"[^"]*"|[\w.]+| [-+*/%&|^<>=!]+ `)
	kin := [][]string{{" < ", " > ", " == ", " <= ", " >= ", " != "}, {" + ", " - ", " * ", " // ", " % ", " & ", " | ", " ^ ", " >> "}, {"min", "max"}, {"any", "all"}, {"and", "or"}}
	for seed := range count {
		chance := rand.New(rand.NewPCG(uint64(seed), 9))
		body := "    v, log = 1, [5, 6]\n" + tokens.ReplaceAllStringFunc(bodies[seed%len(bodies)], func(token string) string {
			if chance.IntN(5) > 0 {
				return token
			}
			if _, err := strconv.Atoi(token); err == nil || token == "a" || token == "b" {
				return produce(chance, 'N', chance.IntN(2), "")
			}
			if token == "xs" {
				return produce(chance, 'L', 1, "")
			}
			for _, group := range kin {
				if slices.Contains(group, token) {
					return group[chance.IntN(len(group))]
				}
			}
			return token
		})
		f, err := Load(ctx, "f.py", []byte(snippetPrelude+body), Options{Limits: game.Limits{CallTimeout: 5e6, Memory: 16 << 20}})
		if err != nil {
			continue // the target of an assignment was changed
		}
		// The limits are tight, since some loops no longer end. The evaluator may meet one that machine code does not.
		if fault := compareTiers(f, chance, chance.IntN(2) == 0); strings.Contains(fault, "\nwant") && !strings.Contains(fault, "more than") {
			t.Errorf("seed %d:\n%s\n%.600s", seed, body, fault)
		} else if fault == "" {
			agreed++
		}
	}
	if agreed < count/2 {
		t.Errorf("only %d of %d ran natively", agreed, count)
	}
}
