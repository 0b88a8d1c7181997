package cli

import "strings"

// flagFiles are in the folder in which each command runs.
var flagFiles = map[string]string{
	"take.py": "most = 2\ndef start(n): return n + 1\n" +
		"def moves(n): return [n - k for k in range(1, most + 1) if k <= n]\n",
	"misere.py": "misere = True\ndef moves(n): return [n - k for k in (1, 2) if k <= n]\n",
	"twice.py":  "most = 2\nmost = 3\ndef moves(n): return [n - k for k in range(1, most + 1) if k <= n]\n",
	// Loading this takes calls, time and memory, so each limit can stop any command.
	"heavy.py": "def nest(k): return k and nest(k - 1)\nnest(50)\nfor i in range(50_000): pass\n[0] * 1_000_000\n" +
		"def start(n): return n + 1\ndef moves(n): return [n - k for k in (1, 2) if k <= n]\n",
	"heaps.py": "def moves(*a): return [a[:i] + (n // 2,) + a[i + 1:] for i, n in enumerate(a) if n] + " +
		"[a[:i] + (n - 1,) + a[i + 1:] for i, n in enumerate(a) if n]\n",
	"sides.py":   "def left(n): return [n - 1] if n else []\ndef right(n): return [n - 2] if n > 1 else []\n",
	"size.py":    "size = 2\ndef start(): return size\ndef moves(n): return range(n)\n",
	"row.py":     "def moves(a: tuple): return [a[1:]] if a else []\n",
	"word.py":    "def moves(s: str): return [s[1:]] if s else []\n",
	"guess.py":   "def losing(n): return n == 0\n",
	"more.py":    "most = 2\nmost = most + 1\ndef moves(n): return [n - k for k in range(1, most + 1) if k <= n]\n",
	"matrix.txt": "0 1 0\n0 0 1\n0 0 0\n",
	"edges.txt":  "1 2\n2 3\n3 4\n",
}

// An effect is what a flag does to a command.
type effect int

const (
	changes  effect = iota // the output matches the row's pattern with the flag, and not without it
	refused                // the command works without the flag, and is bad input with it
	harmless               // what the flag says is true, or it is a bound that is not reached: the output is the same
)

// A flagRow runs a command with and without a flag. The flag is what follows the bar, and a row is about its first
// word.
type flagRow struct {
	line    string
	effect  effect
	pattern string
}

// usualLines has, for each command that takes a game, a line on which to try the flags that they all have.
var usualLines = map[string]string{
	"solve":    "solve GAME 5",
	"table":    "table GAME 1..5",
	"pattern":  "pattern GAME 1..20 --of outcome --budget 5m",
	"check":    "check GAME 1..20 --losing n%3==2 --budget 5m",
	"verify":   "verify GAME take.proof",
	"period":   "period GAME --max 30",
	"quotient": "quotient GAME --max 9",
	"build":    "build GAME 5 -o out.grundy",
	"graph":    "graph GAME 5",
	"play":     "play GAME 5 --humans 0",
	"draw":     "draw GAME 5",
}

// anyChange is the pattern of a row for which any other output will do.
const anyChange = ""

// sharedRows gives those of the flags that every command with a game has.
func sharedRows(command, line string) []flagRow {
	take, heavy := strings.Replace(line, "GAME", "take.py", 1), strings.Replace(line, "GAME", "heavy.py", 1)
	rows := []flagRow{
		{take + " --set most=2 | --set most=3", refused, "two values"},
		{take + " | --turn left", refused, "left and right"},
		{take + " | --verbose", changes, `, with \d+ MiB`},
		{take + " | --no-native", harmless, ""},
		{take + " | --threads 1", harmless, ""},
		{take + " --threads 1 | --threads 1", harmless, ""},
		{heavy + " | --memory 1MB", changes, "--memory"},
		{heavy + " | --timeout 1ns", changes, "--timeout"},
		{heavy + " | --call-timeout 1ns", changes, "--call-timeout"},
		{heavy + " | --max-calls 10", changes, "--max-calls"},
		{take + " | --max-depth 1000000", harmless, ""},
	}
	for _, flag := range graphFileWords {
		rows = append(rows, flagRow{take + " | " + flag, refused, "graph file"})
	}
	if command != "period" { // which looks for a proof unless it is told to search
		rows = append(rows, flagRow{take + " | --search", harmless, ""})
	}
	if command != "play" {
		rows = append(rows, flagRow{take + " | --json", changes, `(?m)^\{"`})
	}
	if command == "draw" { // a board shows where play stands, and not what the moves are or who wins
		return append(rows,
			flagRow{"draw size.py | --set size=3", changes, `heap \(3\)`},
			flagRow{take + " | --misere", harmless, ""},
			flagRow{take + " | --at", changes, `heap \(5\)`},
		)
	}
	rows = append(rows, flagRow{take + " | --set most=3", changes, anyChange})
	if command == "quotient" { // it is always of misère play, and of the positions of moves
		return append(rows,
			flagRow{take + " | --misere", harmless, ""},
			flagRow{take + " | --misere=false", refused, "misère play"},
			flagRow{take + " | --at", harmless, ""},
		)
	}
	rows = append(rows,
		flagRow{take + " | --misere", changes, anyChange},
		flagRow{take + " | --misere=false", harmless, ""},
	)
	if command != "verify" {
		misere := strings.Replace(line, "GAME", "misere.py", 1)
		rows = append(rows,
			flagRow{take + " | --at", changes, anyChange},
			flagRow{misere + " | --misere=false", changes, anyChange},
			flagRow{misere + " --set misere=True | --misere=false", refused, "disagree"},
			flagRow{misere + " --set misere=no | --misere", refused, "disagree"},
			flagRow{strings.Replace(line, "GAME", "twice.py", 1) + " | --set most=1", refused, "assign it again"},
		)
	}
	return rows
}

// graphFileWords has each flag that says how to read a graph file, with a value.
var graphFileWords = []string{
	"--header", "--graph-format edges", "--columns 2,1", "--direction both", "--first-node 1", "--missing NA",
}

const (
	sample  = "table take.py 1..40 --sample 4"
	guess   = "check take.py 1..20 --losing n%3==2"
	program = "check take.py 1..2 --program PROGRAM"
)

// ownRows are those of the flags that only some commands have, and of flags that could silence each other.
var ownRows = []flagRow{
	{"solve take.py 5 | --after 4,3", changes, "From 3"},
	{"graph take.py 5 | --after 4,3", changes, anyChange},
	{"draw take.py 5 | --after 4,3", changes, `heap \(3\)`},
	{"play take.py 5 --humans 0 | --after 4,3", changes, anyChange},
	{"solve sides.py 6 | --turn right", changes, "Right, to move"},
	{"solve sides.py 6 | --plot out.svg", changes, "polyline"},
	{"solve take.py 6 | --plot out.svg", refused, "has none"},
	{"solve sides.py 6 | --quick", refused, "--turn"},
	{"solve sides.py 6 | --line", refused, "--turn"},
	{"solve sides.py 6 | --misere", refused, "--turn"},
	{"table sides.py 1..6 | --only losing", refused, "--turn"},
	{"value * | --compare 0", changes, "confused"},
	{"value nim(1) | --game nim=take.py", changes, `\*2`},
	{"value subtraction(4) | --set subtraction.takes=1,2", changes, anyChange},
	{"value * | --plot out.svg", changes, "polyline"},
	{"value * | --json", changes, `"value"`},
	{"value g(1) --game g=heavy.py | --memory 1MB", changes, "--memory"},
	{"value g(1) --game g=heavy.py | --timeout 1ns", changes, "--timeout"},
	{"solve take.py 6 | --moves", changes, "Every move, best first"},
	{"solve take.py 6 | --line", changes, "A line of best play"},
	{"solve take.py 6 | --explain", changes, "mex|least"},
	{"solve take.py 6 --misere | --genus", changes, `Genus 1\^031`},
	{"quotient kayles | --max 9", changes, "heaps 0 to 9 has 18 elements"},
	{"solve take.py 6 | --quick", changes, "prun"},
	{"solve take.py 6 --quick | --line", changes, "A line of best play"},
	{"solve take.py 6 --quick | --moves", refused, "--quick"},
	{"solve take.py 6 --quick | --explain", refused, "--quick"},
	{"solve nim 1 1 1 | --best 1", changes, "and 2 more"},
	{"solve nim 1 1 1 --moves | --best 1", changes, "and 2 more"},
	{"solve nim --batch <1,1,1 | --best 2", changes, "; or take"},
	{"solve nim --batch <1,1,1 | --best 0", changes, "Grundy value 1\n"},
	{"solve take.py <6 | --batch", changes, "7: the player"},
	{"solve take.py 6 | --batch", refused, "standard input"},
	{"solve take.py --batch <1;6 | --counted", changes, `\A7: the player`},
	{"solve take.py --batch <n=6 | --input n={n}", changes, `\A7: the player`},
	{"solve take.py 6 | --words Ann,Ben", changes, `\A(Ann|Ben)\n`},
	{"solve take.py --counted <1;6 | --batch=false", refused, "--counted"},
	{"solve subtraction 1000000 | --search", changes, "Found by search"},
	{"solve take.py 50000 --verbose | --no-native", changes, "tier: evaluator"},
	{"solve take.py 50 | --max-depth 5", changes, "--max-depth"},
	{"solve 0.77 100000 | --set DIGITS=[0,3]", changes, "to move loses"},
	{"solve misere.grundy | --misere=false", changes, "Grundy value"},
	{"solve more.py 3 | --set most=1", changes, "to move loses"},
	{"solve edges.txt 2 | --header=false", harmless, ""},
	{"solve edges.txt 2 | --columns 2,1", changes, "to move wins"},
	{"solve edges.txt 2 | --direction both", changes, "to move draws"},
	{"solve edges.txt 2 | --missing 4", changes, "to move wins"},
	{"solve matrix.txt 1 | --graph-format matrix", changes, "the player to move"},
	{"solve matrix.txt 1 --graph-format matrix | --first-node 1", changes, "to move loses"},

	{"table take.py 1..5 | --of remoteness", changes, "remoteness"},
	{"table take.py 1..5 | --format csv", changes, "n,outcome"},
	{"table take.py 1..5 --json | --format csv", refused, "two formats"},
	{"table take.py 1..5 --json | --of grundy", harmless, ""},
	{"table take.py 1..5 | --only losing", changes, "2 positions"},
	{"table take.py 1..5 | --count", changes, "loses:"},
	{"table take.py 1..5 --count | --only losing", refused, "--count"},
	{"table take.py 1..5 --only losing --format bfile | --of grundy", refused, "--only"},
	{"table take.py 1..5 | --width 2", changes, `\+1`},
	{"table take.py 1..5 --json | --width 2", refused, "text"},
	{"table take.py 1..5 --format csv | --width 2", refused, "text"},
	{"table take.py 1..5 --plot out.svg | --width 2", refused, "text"},
	{"table take.py 1..5 | --plot out.svg", changes, "out.svg: <svg"},
	{"table take.py 1..5 --json | --plot out.svg", refused, "in place of"},
	{"table row.py 1..2 | --len 2", changes, `\(1, 2\)`},
	{"table row.py 1..2 --len 2 | --len 3", refused, "one range"},
	{"table row.py 1..2 --len 2 | --alphabet ab", refused, "list"},
	{"table word.py --len 2 | --alphabet ab", changes, "'ba'"},
	{"table take.py 1..5 | --where n>3", changes, "n +4 5\n"},
	{"table take.py 1..5 --where n>3 | --where n<5", changes, "n +4\n"},
	{"table take.py 1..5 --format bfile | --where n>3", changes, `\A4 `},
	{"table take.py 1..5 --format bfile | --where n!=3", refused, "leaves out 3"},
	{"table take.py | --over [7,9]", changes, "2 positions"},
	{"table take.py 1..5 | --over [7,9]", refused, "ranges"},
	{"table take.py 1..40 | --sample 4", changes, `\A(\d+\n){4}exit`},
	{"table take.py 1..5 | --seed 3", refused, "--sample"},
	{"table take.py 1..5 | --words A,B", refused, "--sample"},
	{"table take.py 1..5 | --input {n}", refused, "--sample"},
	{"table take.py 1..5 | --counted", refused, "--sample"},
	{"table take.py 1..5 | --counted=false", harmless, ""},
	{"table take.py 1..5 | --answers out.txt", refused, "--sample"},
	{sample + " | --seed 3", changes, anyChange},
	{sample + " | --input n={n}", changes, `n=\d`},
	{sample + " | --counted", changes, `\A4\n(\d+\n){4}`},
	{sample + " | --answers out.txt", changes, "out.txt: (First|Second)"},
	{sample + " --answers out.txt | --words A,B", changes, "out.txt: [AB]"},
	{sample + " --answers out.txt | --of grundy", changes, `out.txt: \d`},
	{sample + " --answers out.txt --of grundy | --words A,B", refused, "numbers"},
	{sample + " | --words A,B", refused, "--answers"},
	{sample + " | --of grundy", refused, "--answers"},
	{sample + " | --only losing", refused, "every outcome"},
	{sample + " | --plot out.svg", refused, "sample"},
	{sample + " | --width 2", refused, "sample"},
	{sample + " | --format bfile", refused, "sample"},
	{sample + " --json | --input {n}", refused, "table"},
	{sample + " --format csv | --counted", refused, "table"},

	{"pattern take.py 1..20 | --of grundy", changes, `\AThe Grundy value`},
	{"pattern take.py 1..20 | --using 1+", refused, "--using"},
	{"pattern take.py 1..20 | --emit go", changes, "func losing"},
	{"pattern take.py 1..20 --json | --emit go", refused, "two formats"},
	{"pattern take.py 1..20 | --budget 1ns", changes, "--budget"},
	{"pattern take.py 1..20 | --certificate out.proof", changes, "grundy-certificate"},
	{"pattern take.py 1..20 --of outcome | --where n>3", changes, "n ?> ?3"},
	{"pattern take.py --of outcome | --over range(30)", changes, "30 positions"},
	{"pattern row.py 1..2 --budget 2s --of outcome --json | --len 1..4", changes, `len\(a\)`},
	{"pattern word.py --len 1..4 --budget 2s --of outcome --json | --alphabet xy", changes, `'xy'`},

	{guess + " | --losing n==2", changes, "Wrong at 5: n==2 gives"},
	{"check take.py 1..20 --losing n==2 | --losing n%3==2", changes, "Wrong at 5: n==2 gives"},
	{guess + " | --grundy=", refused, "empty"},
	{guess + " | --drawn True", changes, "Wrong at 1"},
	{guess + " | --grundy n", changes, "Wrong at 1"},
	{guess + " | --score n", refused, "score"},
	{"check game-of-sum 1..2 --len 2 --losing False | --score 0", changes, "Wrong at"},
	{guess + " | --with guess.py", changes, "Wrong at 2"},
	{guess + " | --program PROGRAM", refused, "by itself"},
	{guess + " --budget 5m | --of outcome", harmless, ""},
	{guess + " | --of grundy", refused, "program"},
	{guess + " | --input {n}", refused, "program"},
	{guess + " | --counted", refused, "program"},
	{guess + " | --words A,B", refused, "program"},
	{guess + " | --time-limit 1s", refused, "program"},
	{guess + " | --budget 1ns", changes, "--budget"},
	{guess + " | --certificate out.proof", changes, "grundy-certificate"},
	{guess + " | --where n>3", changes, "n ?> ?3"},
	{"check take.py --losing n%3==2 | --over range(30)", changes, "30 positions"},
	{"check row.py 1..2 --losing True | --len 3", changes, `Wrong at \(1, 1, 1\)`},
	{"check word.py --len 1 --losing True | --alphabet xy", changes, "Wrong at 'x'"},
	{program + " --time-limit 30s | --words Second,First", changes, "Wrong at 1"},
	{program + " --time-limit 30s | --input n={n}", changes, "n=2"},
	{program + " --time-limit 30s | --counted", changes, anyChange},
	{program + " --time-limit 30s | --of grundy", changes, "Wrong at 1"},
	{program + " --of grundy | --words A,B", refused, "number"},
	{program + " | --time-limit 1ns", changes, "At 1 the program"},

	{program + " --time-limit 30s | --answer grundy+7", changes, "the answer is 9"},
	{program + " --words A,B | --answer grundy", refused, "both say"},
	{guess + " | --answer grundy", refused, "program"},
	{"solve take.py 6 | --answer n+grundy", changes, `\A7\n`},
	{"solve take.py 6 | --answer score", refused, "does not have"},
	{"table take.py 1..5 | --answer n+grundy", changes, `(?m)^4 +6$`},
	{"table take.py 1..5 --width 2 | --answer grundy", refused, "--width"},
	{sample + " --answers out.txt | --answer grundy-9", changes, `out.txt: -\d`},
	{sample + " | --answer grundy", refused, "--answers"},
	{"pattern take.py 1..20 | --answer grundy+n", changes, "So the answer is"},
	{"pattern take.py 1..20 --emit go | --main", changes, "func main"},
	{"pattern take.py 1..20 | --main", refused, "--emit"},
	{"pattern take.py 1..20 | --counted", refused, "--main"},
	{"pattern take.py 1..20 --emit go --main | --words Ann,Ben", changes, "Ben"},
	{"pattern take.py 1..20 --emit go --main | --input n={n}", refused, "next to them"},

	{"verify take.py take.proof | --at", refused, "start"},
	{"verify take.py misere.proof | --misere=false", changes, "refused"},

	{"period 0.77 | --max 50", changes, "0 to 50"},
	{"period 0.77 --max 500 | --keep-going", changes, "0 to 500"},
	{"period 0.77 | --checkpoint out.checkpoint", changes, "GRUNDYCK"},
	{"period take.py | --checkpoint out.checkpoint", refused, "checkpoint"},
	{"period 0.77 | --certificate out.proof", changes, "grundy-certificate"},
	{"solve heaps.py 99 98 97 96 95 | --certificate out.proof", changes, "grundy-certificate"},
	{"period 0.77 | --of outcome", changes, "Outcomes"},
	{"period 0.77 | --format csv", changes, "n,grundy"},
	{"period 0.77 --json | --format csv", refused, "two formats"},
	{"period 0.77 --json | --format json", harmless, ""},
	{"period <0.07 | --batch", changes, `"period": 34`},
	{"period --batch <0.07 | --format csv", refused, "--format"},
	{"period --batch <0.07;0.137 | --work survey", harmless, ""},
	{"period 0.77 | --work survey", refused, "--batch"},
	{"period --batch <0.07 | --cluster local", refused, "needs a work folder"},
	{"period --batch <0.07 | --tasks 2", refused, "needs a work folder"},
	{"period --batch <0.07 --work one | --slurm-option=--time=5", refused, "is for Slurm"},
	{"period 0.77 | --plot out.svg", changes, "out.svg: <svg"},
	{"period 0.77 --max 200 | --set DIGITS=[0,3]", changes, "period 2 "},
	{"period 0.77 | --set code=0.07", changes, "period 34 "},
	{"period 0.77 --max 200 | --search", changes, "not proved"},

	{"solve take.py 5 | --work solved", changes, "in layers"},
	{"solve take.py 5 --quick | --work solved", refused, "does not go with --work"},
	{"solve take.py 5 | --cluster slurm", refused, "needs a work folder"},
	{"solve take.py 5 | --tasks 2", refused, "needs a work folder"},
	{"solve take.py 5 | --slurm-option=--time=5", refused, "needs a work folder"},
	{"build take.py 5 -o out.grundy | --work built", harmless, ""},
	{"build take.py 5 -o out.grundy --checkpoint-every 1h | --work built", refused, "does not go with --work"},
	{"build take.py 5 -o out.grundy | --cluster slurm", refused, "needs a work folder"},
	{"build take.py 5 -o out.grundy | --tasks 2", refused, "needs a work folder"},
	{"build take.py 5 -o out.grundy | --slurm-option=--time=5", refused, "needs a work folder"},

	{"build take.py 5 | --output out.grundy", changes, "Saved"},
	{"build take.py 5 -o out.grundy | --checkpoint-every 1h", harmless, ""},

	{"draw take.py 5 | --output out.svg", changes, "out.svg: <svg"},
	{"draw take.py 5 --json | --output out.svg", refused, "drop one"},

	{"graph take.py 5 | --depth 1", changes, "dashed"},
	{"graph take.py 5 | --format svg", changes, "<svg"},
	{"graph take.py 5 --json | --format svg", refused, "two formats"},
	{"graph take.py 5 | --output out.svg", changes, "out.svg: <svg"},
	{"graph take.py 5 | --output out.json", changes, `out.json: \{"nodes"`},
	{"graph take.py 5 --json | --output out.txt", changes, `out.txt: \{"nodes"`},

	{"play take.py 5 <quit | --first machine", changes, anyChange},
	{"play take.py 5 <quit | --humans 0", changes, anyChange},
	{"play take.py 400 --humans 0 | --level random", changes, anyChange},
	{"play take.py 400 --humans 0 --level random --seed 1 | --seed 1", harmless, ""}, // the same game twice
	{"play take.py 5 <quit --humans 2 | --first machine", refused, "--humans 2"},
	{"play take.py 5 <quit --humans 2 | --level easy", refused, "--humans 2"},
	{"play take.py 5 <quit | --seed 1", refused, "perfect"},
	{"play take.py 5 <quit | --plain", harmless, ""},
	{"play take.py 5 <quit | --json", refused, "JSON"},

	{"games | --json", changes, `"name": "nim"`},
}
