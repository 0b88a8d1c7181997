package formula

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestSourceHasOnlyTheHelpersThatItNeeds(t *testing.T) {
	got := Source(Python, Function{
		Name:       "grundy",
		Comment:    "This is not a mex.",
		Parameters: []Parameter{{Name: "a", Sort: List, Starred: true}, {Name: "n"}},
		Body:       Gcd.Of(Sum.Of(list), natural),
	})
	const want = `from math import gcd

def grundy(*a):
    # This is not a mex.
    *a, n = a
    return gcd(sum(a), n)
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// toolchain says how to run written functions in one language. Its program prints a line of values for each function.
type toolchain struct {
	language Language
	file     string
	program  string // the format of the whole file, given the functions' source, the rows and the calls
	row      string // the format of one row
	edge     string // the format of one of its edges
	call     string // the format of the statement that shows one function
	commands [][]string
}

const pythonProgram = `%s
rows = [%s]

def show(f):
    print(', '.join(str(int(f(*row))) for row in rows))

%s`

const cppProgram = `#include <bits/stdc++.h>
using namespace std;
%s
using Items = vector<long long>;
struct { long long n, m; Items a; string s; vector<Items> edges; vector<string> g; } rows[] = {%s};

template <class F> void show(F f) {
    auto gap = "";
    for (auto& row : rows) {
        cout << gap << f(row.n, row.m, row.a, row.s, row.edges, row.g);
        gap = ", ";
    }
    cout << endl;
}

int main() {%s}`

const goProgram = `package main
import "fmt"
%s
var rows = []struct{ n, m int64; a []int64; s string; edges [][]int64; g []string }{%s}

func show[T any](f func(int64, int64, []int64, string, [][]int64, []string) T) {
	gap := ""
	for _, row := range rows {
		var value any = f(row.n, row.m, row.a, row.s, row.edges, row.g)
		if b, isBool := value.(bool); isBool {
			value = num(b)
		}
		fmt.Print(gap, value)
		gap = ", "
	}
	fmt.Println()
}

func main() {%s}`

var toolchains = []toolchain{
	{
		language: Python,
		file:     "main.py",
		program:  pythonProgram,
		row:      "(%d, %d, (%s,), %q, [%s], [%s]),",
		edge:     "(%s),",
		call:     "show(%s)\n",
		commands: [][]string{{"python3", "main.py"}},
	},
	{
		language: CPP,
		file:     "main.cpp",
		program:  cppProgram,
		row:      "{%d, %d, {%s}, %q, {%s}, {%s}},",
		edge:     "Items{%s},",
		call:     "show(%s);\n",
		commands: [][]string{
			{"g++", "-std=c++17", "-Wall", "-Wno-parentheses", "-Wno-bool-compare", "-Werror", "-o", "main", "main.cpp"},
			{"./main"},
		},
	},
	{
		language: Go,
		file:     "main.go",
		program:  goProgram,
		row:      "{%d, %d, []int64{%s}, %q, [][]int64{%s}, []string{%s}},",
		edge:     "{%s},",
		call:     "show(%s)\n",
		commands: [][]string{{"go", "run", "main.go"}},
	},
}

// write makes the program that shows some terms' values on some rows.
func (c toolchain) write(terms []evaluated, rows []testRow) string {
	var functions []Function
	var rowsText, calls strings.Builder
	for i, e := range terms {
		name := fmt.Sprint("f", i)
		functions = append(functions, Function{Name: name, Parameters: parameters, Body: e.term})
		fmt.Fprintf(&calls, c.call, name)
	}
	for _, row := range rows {
		var edges, board string
		for _, edge := range row.edges {
			edges += fmt.Sprintf(c.edge, commaSeparated(edge))
		}
		for _, line := range row.board {
			board += fmt.Sprintf("%q,", line)
		}
		fmt.Fprintf(&rowsText, c.row, row.natural, row.signed, commaSeparated(row.list), row.text, edges, board)
	}
	return fmt.Sprintf(c.program, Source(c.language, functions...), &rowsText, &calls)
}

// run builds and runs a program, and gives the lines that it prints.
func (c toolchain) run(t *testing.T, program string) []string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, c.file), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	var output []byte
	for _, words := range c.commands {
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir = dir
		var err error
		output, err = cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%.3000s", words, err, output)
		}
	}
	return strings.Split(string(output), "\n")
}

func TestSourceAgrees(t *testing.T) {
	rows, terms := evaluateEveryOp(t, 2, 40)
	for _, c := range toolchains {
		t.Run(string(c.language), func(t *testing.T) {
			if _, err := exec.LookPath(c.commands[0][0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			t.Parallel()
			lines := c.run(t, c.write(terms, rows))
			for i, e := range terms {
				if want := commaSeparated(e.values); lines[i] != want {
					t.Errorf("%s gives %s; want %s", e.term.writtenIn(c.language), lines[i], want)
				}
			}
		})
	}
}
