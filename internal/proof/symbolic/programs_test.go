package symbolic

import (
	"cmp"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// In a production, # stands for a number, ? a condition, ~ a string, @ a move and $ a block.
// The first three of each hold no other, and note() and mark() have effects.
var productions = map[rune][]string{
	'#': {
		"x", "y", "2",
		"(# + 1)", "(# // 2)", "(# % 3)", "(# if ? else #)", "min(#, #)", "len(log)", "h[# % 2]", "h[#]", "note(#)",
		"mark(#)", "(4 // (# % 3))", "sum(log)", "(# or #)", "max(note(k) for k in (x, 1))",
	},
	'?': {
		"x > 2", "y < 5", "x == y",
		"# > #", "(? and ?)", "(? or ?)", "not ?", "bool(@)", "any(note(k) > 3 for k in h)",
	},
	'~': {
		"'a'", "f'{x}'", "str(y)",
		"f'{#} {#:3}'", "f'{#:s}'", "'%d' % #", "'{} {}'.format(#)", "~ + ~", "str(#)", "name(#)", "(~ if ? else ~)",
		"f'{log.append(#)}'", "''.join([~, ~])", "~ + #",
	},
	'@': {
		"(x, 0)", "(0, y)", "Move((0, 0))",
		"(#, #)", "Move((#, #), ~)", "Move(label=~, to=(#, #))", "Move(h, label=~)", "(@ if ? else @)", "(@ or @)",
		"(@ and @)",
	},
	'$': {
		"yield @", "yield @", "print(~)",
		"h[# % 2] += #", "h[# % 2] = #", "log.append(#)", "y = #", "assert ?, ~", "assert # + 1",
		"m = @ if ? else None\nif m: yield m", "if ?:\n\t$", "if ?:\n\t$\nelse:\n\t$", "$\n$", "$\n$",
		"for k in (1, 2):\n\t$", "for k in range(y):\n\tyield Move((k, 0), ~)", "text = ~", "log += [#]",
	},
}

// effectfulHelpers begins each program. What they leave in log and h shows in its last move.
const effectfulHelpers = `log, h = [], [x, 1]
def note(v):
 log.append(v)
 return len(log)
def mark(v):
 h[1] += 1
 return v
def name(v): return f"{note(v)}"
`

// produce writes a random expansion of a symbol. In a production, a tab indents the rest of its line by one level.
func produce(chance *rand.Rand, symbol rune, depth int, indent string) string {
	const plainOptions = 3
	options := productions[symbol]
	if depth <= 0 {
		options = options[:plainOptions]
	}
	var text strings.Builder
	inner := indent
	for _, r := range options[chance.IntN(len(options))] {
		switch {
		case productions[r] != nil:
			text.WriteString(produce(chance, r, depth-1-chance.IntN(2), inner))
		case r == '\n':
			text.WriteString("\n" + indent)
			inner = indent
		case r == '\t':
			text.WriteString(" ")
			inner = indent + " "
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// randomProgram gives the body of moves for a seed.
func randomProgram(seed int) string {
	const stream, firstDepth, secondDepth = 3, 4, 3
	chance := rand.New(rand.NewPCG(uint64(seed), stream))
	first := produce(chance, '$', firstDepth, "")
	second := produce(chance, '$', secondDepth, "")
	return effectfulHelpers + first + "\n" + second + "\nyield len(log), h[1]"
}

// Whatever the machine does not refuse must mean what it does to the evaluator. GRUNDY_PROGRAMS says how many to try.
func TestRandomProgramsWithEffects(t *testing.T) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("GRUNDY_PROGRAMS"), "200"))
	if err != nil {
		t.Fatal(err)
	}
	notRefused := 0
	for seed := range count {
		body := randomProgram(seed)
		file := loadBody(t, body)
		read, err := readRules(t, file, automaton.Binary)
		if err != nil {
			continue
		}
		notRefused++
		if err := read.check(t, file); err != nil {
			t.Errorf("seed %d:\n%s\n%v", seed, body, err)
		}
	}
	if notRefused < count/2 {
		t.Errorf("only %d of %d programs were followed", notRefused, count)
	}
}
