package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// In the manual, a console block holds commands behind "$ ", each followed by
// just what it prints. A python block whose first line is "# NAME.py" is a file that they can use.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	blocks, ran := regexp.MustCompile("(?s)```(console|python|text)\n(.*?)```"), 0
	for _, page := range append(pages, "../../README.md") {
		text, _ := os.ReadFile(page)
		folder := t.TempDir()
		if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")); err != nil {
			t.Fatal(err)
		}
		rewritten := blocks.ReplaceAllStringFunc(string(text), func(block string) string {
			parts := blocks.FindStringSubmatch(block)
			if name := regexp.MustCompile(`^# (\w+\.\w+)\n`).FindStringSubmatch(parts[2]); name != nil {
				os.WriteFile(filepath.Join(folder, name[1]), []byte(parts[2]), 0o666)
			}
			if parts[1] != "console" {
				return block
			}
			transcript := ""
			for line := range strings.Lines(parts[2]) {
				if command, found := strings.CutPrefix(line, "$ "); found {
					cmd := exec.Command("sh", "-c", command)
					cmd.Dir = folder
					output, _ := cmd.CombinedOutput()
					transcript, ran = transcript+line+string(output), ran+1
				}
			}
			if transcript != parts[2] && !*update {
				t.Errorf("%s has\n%s\nbut the commands give\n%s", page, parts[2], transcript)
			}
			return "```console\n" + transcript + "```"
		})
		if *update {
			os.WriteFile(page, []byte(rewritten), 0o666)
		}
	}
	if ran == 0 {
		t.Error("the manual has no commands")
	}
}
