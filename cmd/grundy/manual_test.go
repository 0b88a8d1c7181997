package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

func TestLinks(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	code, links, followed := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), 0
	for _, page := range append(pages, "../../README.md") {
		text, _ := os.ReadFile(page)
		for _, link := range links.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			target := page
			followed++
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.Contains(anchors(target), link[2]) {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
	if followed == 0 {
		t.Error("the manual has no links")
	}
}

func anchors(page string) (names []string) {
	text, _ := os.ReadFile(page)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(string(text), -1) {
		plain := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(plain, " ", "-"))
	}
	return names
}
