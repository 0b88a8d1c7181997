package main

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/front/cli"
)

// companions gives the files that go with every binary.
func companions(version string) []file {
	root := cli.Command()
	var bash, zsh, fish bytes.Buffer
	const withDescriptions = true
	check(root.GenBashCompletionV2(&bash, withDescriptions))
	check(root.GenZshCompletion(&zsh))
	check(root.GenFishCompletion(&fish, withDescriptions))
	return []file{
		{"README.md", "usr/share/doc/grundy/README.md", must(os.ReadFile("README.md")), readable},
		{"LICENSE", "usr/share/doc/grundy/copyright", must(os.ReadFile("LICENSE")), readable},
		{"grundy.py", "usr/lib/python3/dist-packages/grundy.py", must(os.ReadFile("python/grundy.py")), readable},
		{"grundy.1", "usr/share/man/man1/grundy.1", manualPage(root, version), readable},
		{"completions/grundy.bash", "usr/share/bash-completion/completions/grundy", bash.Bytes(), readable},
		{"completions/_grundy", "usr/share/zsh/vendor-completions/_grundy", zsh.Bytes(), readable},
		{"completions/grundy.fish", "usr/share/fish/vendor_completions.d/grundy.fish", fish.Bytes(), readable},
	}
}

// The parts of the manual page, in roff.
const (
	manualHead = `.TH GRUNDY 1 "" "grundy %s"
.SH NAME
grundy \- %s
.SH DESCRIPTION
%s
.SH COMMANDS
`
	manualCommand = `.SS grundy %s
%s
.PP
.nf
%s

%s
.fi
`
	manualColumns = 72
)

// manualPage writes each command's help as roff.
func manualPage(root *cobra.Command, version string) []byte {
	page := fmt.Appendf(nil, manualHead, version, strings.ToLower(root.Short), roff(root.Long))
	for _, cmd := range root.Commands() {
		if cmd.Hidden {
			continue
		}
		flags := cmd.Flags().FlagUsagesWrapped(manualColumns)
		page = fmt.Appendf(page, manualCommand, roff(cmd.Use), roff(cmd.Long), roff(cmd.Example), roff(flags))
	}
	return page
}

var (
	roffEscaper = strings.NewReplacer(`\`, `\e`, "-", `\-`)
	roffRequest = regexp.MustCompile(`(?m)^([.'])`) // a line that starts so is an order to roff
)

// roff escapes text, so that it is shown as it is.
func roff(text string) string {
	escaped := roffEscaper.Replace(strings.TrimRight(text, "\n"))
	return roffRequest.ReplaceAllString(escaped, `\&$1`)
}
