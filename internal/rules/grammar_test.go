package rules

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file makes random Python for programs_test.go. A seed must go on making the same program, so that a failure
// can be found again by its seed: reordering the productions, or the draws, changes them all.

// A symbol is a capital letter that stands, in a production, for a random piece of Python of one type.
type symbol rune

const (
	numberSymbol    symbol = 'N' // an expression that gives an int
	textSymbol      symbol = 'T' // an expression that gives a string
	listSymbol      symbol = 'L' // an expression that gives a tuple of ints
	conditionSymbol symbol = 'C' // an expression that gives a bool
	constantSymbol  symbol = 'K' // an int that the compiler can see
	relationSymbol  symbol = 'R' // a comparison operator
	changeSymbol    symbol = 'M' // a statement that changes a dict, a Counter, a defaultdict or a deque
	readingSymbol   symbol = 'V' // an expression that gives an int from one of those
	blockSymbol     symbol = 'B' // one statement or more
	pointSymbol     symbol = 'P' // an expression that gives a frozen dataclass
)

// expansions says what a symbol may become. One that is listed twice is twice as likely.
type expansions struct {
	// simple ones cannot lead back to their symbol. They are the only choice once the depth is used up.
	simple []string
	nested []string
}

// grammar describes the body of snippet(a, b, xs, s), where a and b are ints, xs is a tuple of ints and s is a string.
// The body also has the locals of bodyLocals, and the functions of snippetPrelude.
//
// In a production, a newline starts a line at the block's own indent, and a tab indents that line by one level. Any
// other character that is not a symbol stands for itself, so a name such as None or True cannot be written here.
//
// Errors are meant: a program may divide by zero or index past an end, and all who run it must agree that it does.
var grammar = map[symbol]expansions{
	numberSymbol: {
		simple: []string{"a", "b", "v"},
		nested: []string{
			"K", "K", "K", "V", "V",
			// Operators. The compiler treats a constant operand apart. A shift is kept short enough to compute.
			"(N + N)", "(N - N)", "(N * N)", "(N // N)", "(N % N)", "(N & N)",
			"(N & K)", "(N % K)", "(N // K)", "(N * K)",
			"(~N)", "(N ^ N)", "(N | N)", "(N >> N % 70)", "(N << N % 40)", "(-N)",
			// Builtins, indexing, choices and calls.
			"abs(N)", "min(N, N)", "max(N, K)", "(N).bit_count()",
			"max(L, default=N)", "len(L)", "sum(L)", "L[N % 3]", "L.count(N)",
			"(N if C else N)", "(N or N)", "gcd(N, N)", "int(C)", "len(s)", "len(set(L))",
			"abs(N).bit_length()", "helper(N, N)", "N ** 2",
			// Recursion, a closure that changes v, and instances.
			"fib(N % 40)", "digit_sum(N)", "bump(N)", "P.x", "P.shifted(N).y", "side(N % 2 + 1).sign()", "box.add(N)",
			// Effects, a cached list, and a generator that zip may leave unfinished.
			"note(log, N)", "log.pop()", "len(log)", "sum(below(N % 4))",
			"len(list(zip((note(log, v) for v in L), L)))",
		},
	},
	// Strings are used only as labels and messages. A solver does not need those, but must keep their effects and errors.
	textSymbol: {
		simple: []string{"s", "'x'", "f'{a}'"},
		nested: []string{
			"f'{N} {N:3}'", "f'{L!r}'", "'%d' % N", "'{}'.format(N)", "(T + T)", "str(N)", "name(log, N)",
			"(T if C else T)", "''.join(str(N) for v in L)", "chr(97 + N % 200 - 100)", "f'{log.append(N)}'",
			"s[N % 3]",
		},
	},
	listSymbol: {
		simple: []string{"xs", "xs", "(a, b, v)"},
		nested: []string{
			"tuple(sorted(L))", "(L + L)", "L[N % 4:]", "L[:N % 5 - 2]", "L[::-1]",
			"tuple(N for v in L)", "tuple(v for v in L if C)", "tuple(range(N % 5, N % 7))",
			"(N, *L)", "tuple(evens(L))",
		},
	},
	conditionSymbol: {
		simple: []string{"a < b", "v > 0"},
		nested: []string{
			"(N R N)", "(N R K)", "(K R N)", "(N & N R 0)", "(N % K R K)", "bool(N)", "(N <= N < N)", "(N in L)",
			"(C and C)", "(C or C)", "(not C)", "any(C for v in L)", "(L < L)", "('a' in s)", "(L == L)",
			"(P R P)", "(P in {P, P})",
		},
	},
	changeSymbol: {
		simple: []string{"table[a] = b", "bag[v] += 1", "groups[b].append(v)", "line.append(a)"},
		nested: []string{
			"table[N] = N", "table[N % 2] += N", "table.update(zip(L, L))", "del table[N % 3]",
			"table = {v: N for v in L}", "table, other = dict(table), table\nother[N] = N",
			"for v in table:\n\tM", "for i in range(30):\n\ttable[i * N] = i",
			"bag[N] -= N % 3", "bag.update(L)", "bag -= tally(L)", "bag = bag + tally(L)", "del bag[N]",
			"groups[N % 3] += L", "groups[N % 3] = groups[N % 2]", "groups[N % 2] = log",
			"line.extend(L)", "line.appendleft(N)", "line.rotate(N)", "for v in line:\n\tM",
		},
	},
	readingSymbol: {
		simple: []string{"len(table)", "bag[a]", "len(groups[b])", "len(line)"},
		nested: []string{
			"table.get(N, N)", "table.pop(N, N)", "table.setdefault(N, N)", "int(N in table)", "table[N % 2]",
			"bag[N]", "bag.total()", "sum(sorted(bag.elements())[1:])", "sum(groups[N % 3])",
			"line.popleft()", "line[N % 2]", "line.count(N)",
		},
	},
	pointSymbol: {
		simple: []string{"point(a, b)", "point(v)", "box.at"},
		nested: []string{"point(N, N)", "replace(P, y=N)", "P.shifted(N)", "(P if C else P)", "max(P, P)", "(P + P)"},
	},
	constantSymbol: {
		simple: []string{
			"0", "1", "2", "0", "3", "-1", "4", "7", "10", "64", "4096", "-8",
			"(2 ** 31)", "(2 ** 32 - 1)", "(2 ** 62)", // near the ends of machine words
		},
	},
	relationSymbol: {
		simple: []string{"<", ">", "==", "<=", ">=", "!="},
	},
	blockSymbol: {
		simple: []string{"yield N", "yield N", "v = N"},
		nested: []string{
			"a, b = N, N",
			"b += N",
			"xs = L",
			"M", "M\nB", "M\nM\nB",
			"B\nB",
			"B\nB",
			"if C:\n\tB",
			"if C:\n\tB\nelse:\n\tB",
			"for v in L:\n\tB",
			"if C:\n\treturn",
			"for i in range(N % 4):\n\tif C: break\n\tB",
			"ys = list(L)\nys.append(N)\nys[N % 2] = N\nxs = tuple(ys)",
			"for i, v in enumerate(L):\n\tif C: continue\n\tyield i + N",
			"mv(0, label=T)",
			"mv(N, T)\nyield len(log)",
			"assert N or C, T",
			"log[note(log, N) % 2] += N",
			"box.at = P",
			"box.total += N\nyield box.total",
			"def walk(k):\n\tnonlocal b\n\tif k <= 0: return N\n\tb = N\n\treturn walk(k - 1) + N\nyield walk(N % 4)",
			"def steps(k):\n\tif k: yield from steps(k - 1)\n\tyield N\nfor v in steps(N % 3):\n\tB",
			"try:\n\tB\n\tv = L[N]\nexcept IndexError:\n\tB",
			"try:\n\tv = N\nexcept ZeroDivisionError:\n\tv = N\nfinally:\n\tlog.append(v)",
			"yield sum(log)",
			"try:\n\tmv(0, T)\nexcept (ZeroDivisionError, IndexError):\n\tyield -7",
		},
	},
}

// bodyLocals starts a random body. Whatever has an effect has it on the list log, so what log holds
// shows whether each effect was run, once, and in order.
const bodyLocals = oneIndent + "v, log = 1, [5, 6]\n" +
	oneIndent + "table, bag, groups, line = {0: 7, 1: 8}, tally(), defaultdict(list), deque([3, 4])\n" +
	oneIndent + "box = holder()\n" +
	oneIndent + "def bump(by): nonlocal v; v += by % 5; return v\n"

// produce gives random Python for a symbol, nested to about the depth. Its later lines start with the indent.
func produce(chance *rand.Rand, from symbol, depth int, indent string) string {
	productions := grammar[from].simple
	if depth > 0 {
		productions = slices.Concat(productions, grammar[from].nested)
	}
	var text strings.Builder
	lineIndent := indent
	for _, r := range pick(chance, productions) {
		_, isSymbol := grammar[symbol(r)]
		switch {
		case isSymbol:
			innerDepth := depth - 1 - chance.IntN(2) // so that the branches are uneven
			text.WriteString(produce(chance, symbol(r), innerDepth, lineIndent))
		case r == '\n':
			text.WriteString("\n" + indent)
			lineIndent = indent
		case r == '\t':
			text.WriteString(oneIndent)
			lineIndent = indent + oneIndent
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// randomBody gives a body for snippet, which runs a block, and then yields a number and the log.
func randomBody(chance *rand.Rand) string {
	const blockDepth, numberDepth = 5, 4
	block := produce(chance, blockSymbol, blockDepth, oneIndent)
	number := produce(chance, numberSymbol, numberDepth, "")
	lines := []string{block, "yield " + number, "yield from log",
		"yield from chain(table, table.values(), bag, bag.values(), groups, line)",
		"yield from chain(*groups.values())"}
	return bodyLocals + oneIndent + strings.Join(lines, "\n"+oneIndent)
}

// snippetToken matches a string in double quotes, a name or number, or an operator with the spaces around it.
var snippetToken = regexp.MustCompile(`"[^"]*"|[\w.]+| [-+*/%&|^<>=!]+ `)

// interchangeable lists groups of tokens, any of which may stand in the place of another.
var interchangeable = [][]string{
	{" < ", " > ", " == ", " <= ", " >= ", " != "},
	{" + ", " - ", " * ", " // ", " % ", " & ", " | ", " ^ ", " >> "},
	{"min", "max"},
	{"any", "all"},
	{"and", "or"},
}

// mutatedBody changes some tokens of a snippet's body at random.
func mutatedBody(chance *rand.Rand, body string) string {
	const tokensPerChange = 5
	return bodyLocals + snippetToken.ReplaceAllStringFunc(body, func(token string) string {
		if chance.IntN(tokensPerChange) > 0 {
			return token
		}
		return replacement(chance, token)
	})
}

// replacement gives random Python of the token's type, or the token itself if its type is not known.
func replacement(chance *rand.Rand, token string) string {
	if _, err := strconv.Atoi(token); err == nil || token == "a" || token == "b" {
		return produce(chance, numberSymbol, chance.IntN(2), "")
	}
	if token == "xs" {
		return produce(chance, listSymbol, 1, "")
	}
	for _, group := range interchangeable {
		if slices.Contains(group, token) {
			return pick(chance, group)
		}
	}
	return token
}
