package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// asProgram is the argument with which the test binary stands in for a contest solution. It always says First.
const asProgram = "be-a-solution"

func init() {
	if slices.Contains(os.Args, asProgram) {
		fmt.Println("First")
		os.Exit(0)
	}
}

func newFile(t *testing.T, content string) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stream")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// digitSystem names the one whose proof was the first to end, which varies from run to run.
var digitSystem = regexp.MustCompile(`over\s+\S+(\s+\d+)?\s+digits`)

// runLine runs a command. A word such as <1;6 is its standard input, with ; for a new line.
// The output is all that it printed, its exit code, and each file named out.* that it wrote.
func runLine(t *testing.T, line string) (output string, code int) {
	t.Helper()
	var args []string
	stdin := ""
	for word := range strings.FieldsSeq(line) {
		switch {
		case strings.HasPrefix(word, "<"):
			stdin = strings.ReplaceAll(word[1:], ";", "\n") + "\n"
		case word == "PROGRAM":
			self, err := os.Executable()
			if err != nil {
				t.Fatal(err)
			}
			args = append(args, `"`+self+`" `+asProgram)
		default:
			args = append(args, word)
		}
	}
	out := newFile(t, "")
	code = run(t.Context(), args, newConsole(newFile(t, stdin), out, out))
	printed, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	printed = digitSystem.ReplaceAll(printed, []byte("some digits"))
	output = fmt.Sprintf("%sexit %d\n", printed, code)
	written, _ := filepath.Glob("out.*")
	for _, name := range written {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		output += name + ": " + string(content)
		os.Remove(name)
	}
	return output, code
}

func enterFlagFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range flagFiles {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"check take.py 1..20 --losing n%3==2 --certificate take.proof",
		"check take.py 1..20 --losing n%3==0 --misere --certificate misere.proof",
		"build take.py 5 --misere -o misere.grundy",
	} {
		if output, code := runLine(t, line); code != exitAnswered {
			t.Fatalf("%s:\n%s", line, output)
		}
	}
}

func allRows() []flagRow {
	rows := slices.Clone(ownRows)
	for command, line := range usualLines {
		rows = append(rows, sharedRows(command, line)...)
	}
	return rows
}

// subject gives the command and the flag that a row is about, as in "solve --moves".
func (row flagRow) subject() string {
	line, flag, _ := strings.Cut(row.line, " | ")
	name, _, _ := strings.Cut(strings.Fields(flag)[0], "=")
	return strings.Fields(line)[0] + " " + name
}

func TestEveryFlagHasARow(t *testing.T) {
	tested := map[string]bool{}
	for _, row := range allRows() {
		tested[row.subject()] = true
	}
	for name := range serveRows {
		tested["serve --"+name] = true
	}
	for _, flag := range graphFileWords { // TestServeReadsAGraphFileAsItIsTold has these
		tested["serve "+strings.Fields(flag)[0]] = true
	}
	for _, cmd := range Command().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if subject := cmd.Name() + " --" + flag.Name; !tested[subject] {
				t.Errorf("%s has no row in flag_rows_test.go", subject)
			}
		})
	}
}

func TestEveryFlagIsObeyedOrRefused(t *testing.T) {
	enterFlagFolder(t)
	type result struct {
		output string
		code   int
	}
	plain := map[string]result{} // many rows add their flag to one line
	for _, row := range allRows() {
		line, flag, _ := strings.Cut(row.line, " | ")
		without, known := plain[line]
		if !known {
			without.output, without.code = runLine(t, line)
			plain[line] = without
		}
		output, code := runLine(t, line+" "+flag)
		pattern := regexp.MustCompile(row.pattern)
		var holds bool
		switch row.effect {
		case changes:
			isNew := row.pattern == anyChange || pattern.MatchString(output) && !pattern.MatchString(without.output)
			holds = code != exitBadInput && output != without.output && isNew
		case refused:
			holds = without.code != exitBadInput && code == exitBadInput && pattern.MatchString(output)
		case harmless:
			holds = code == exitAnswered && output == without.output
		}
		if !holds {
			t.Errorf("%s\nwithout the flag: %.400s\nwith it: %.400s", row.line, without.output, output)
		}
	}
}

// twoValues gives two that a flag accepts.
func twoValues(flag *pflag.Flag) (first, second string) {
	kind := flag.Value.Type()
	if choices := strings.Split(kind, "|"); len(choices) > 1 {
		return choices[0], choices[1]
	}
	switch {
	case kind == "bool":
		return "true", "false"
	case kind == "SIZE":
		return "1GiB", "2GiB"
	case kind == "FILE":
		return "a.svg", "b.svg"
	case strings.Contains(kind, ","):
		return "a,b", "b,a"
	}
	return "1", "2"
}

func TestASecondValueIsRefused(t *testing.T) {
	repeatable := []string{"set", "game", "len", "where", "losing", "drawn", "grundy", "score", "using", "slurm-option"}
	for _, cmd := range Command().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if slices.Contains(repeatable, flag.Name) {
				return
			}
			first, second := twoValues(flag)
			// --help ends the command once its flags are read.
			given := fmt.Sprintf("%s --help --%s=%s --%[2]s=", cmd.Name(), flag.Name, first)
			if output, code := runLine(t, given+first); code != exitAnswered {
				t.Errorf("%s:\n%s", given+first, output)
			}
			if output, code := runLine(t, given+second); code != exitBadInput || !strings.Contains(output, "one value") {
				t.Errorf("%s:\n%.200s", given+second, output)
			}
		})
	}
}
