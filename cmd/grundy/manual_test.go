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

// manualPages gives the paths of the README and of the pages in docs.
func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	return append(pages, "../../README.md")
}

var (
	fencedBlock     = regexp.MustCompile("(?s)```(console|python|text)\n(.*?)```") // its language and its body
	fileNameComment = regexp.MustCompile(`^# (\w+\.\w+)\n`)
)

// In the manual, a console block holds commands behind "$ ", each followed by just what it prints. A block whose
// first line is a comment such as "# NAME.py" is a file, which the later commands of its page can use.
// With -update, the pages are given what the commands print.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	ran := 0
	for _, page := range manualPages(t) {
		ran += runPage(t, page)
	}
	if ran == 0 {
		t.Error("the manual has no commands")
	}
}

// runPage goes through a page's blocks in order, in a folder of its own. It returns how many commands it ran.
func runPage(t *testing.T, page string) (ran int) {
	folder := t.TempDir()
	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(examplesFolder)))
	text := string(bytesOnDisk(t, page))
	updated := fencedBlock.ReplaceAllStringFunc(text, func(block string) string {
		match := fencedBlock.FindStringSubmatch(block)
		language, body := match[1], match[2]
		if name := fileNameComment.FindStringSubmatch(body); name != nil {
			must(t, os.WriteFile(filepath.Join(folder, name[1]), []byte(body), 0o666))
		}
		if language != "console" {
			return block
		}
		transcript, commands := runConsoleBlock(folder, body)
		ran += commands
		if transcript != body && !*update {
			t.Errorf("%s has\n%s\nbut the commands give\n%s", page, body, transcript)
		}
		return "```console\n" + transcript + "```"
	})
	if *update {
		must(t, os.WriteFile(page, []byte(updated), 0o666))
	}
	return ran
}

// runConsoleBlock gives the block's commands, each followed by what it prints now.
func runConsoleBlock(folder, body string) (transcript string, commands int) {
	for line := range strings.Lines(body) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		if !isCommand {
			continue
		}
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = folder
		output, _ := cmd.CombinedOutput() // the manual shows failures too
		transcript += line + string(output)
		commands++
	}
	return transcript, commands
}

var (
	codeSpan = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	// localLink matches "](path#anchor)", where either part may be missing. An address on the web has a colon.
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinks(t *testing.T) {
	followed := 0
	for _, page := range manualPages(t) {
		prose := codeSpan.ReplaceAllString(string(bytesOnDisk(t, page)), "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			path, anchor := link[1], link[2]
			followLink(t, page, path, anchor)
			followed++
		}
	}
	if followed == 0 {
		t.Error("the manual has no links")
	}
}

func followLink(t *testing.T, page, path, anchor string) {
	target := page
	if path != "" {
		target = filepath.Join(filepath.Dir(page), path)
	}
	if _, err := os.Stat(target); err != nil {
		t.Errorf("%s: %v", page, err)
		return
	}
	if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
		t.Errorf("%s: %s has no heading #%s", page, target, anchor)
	}
}

// anchors gives the names that GitHub makes of a page's headings.
func anchors(t *testing.T, page string) []string {
	var names []string
	for _, heading := range headingLine.FindAllStringSubmatch(string(bytesOnDisk(t, page)), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
