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
	must(0, root.GenBashCompletionV2(&bash, true))
	must(0, root.GenZshCompletion(&zsh))
	must(0, root.GenFishCompletion(&fish, true))
	return []file{
		{"README.md", "usr/share/doc/grundy/README.md", must(os.ReadFile("README.md")), 0o644},
		{"LICENSE", "usr/share/doc/grundy/copyright", must(os.ReadFile("LICENSE")), 0o644},
		{"grundy.py", "usr/lib/python3/dist-packages/grundy.py", must(os.ReadFile("python/grundy.py")), 0o644},
		{"grundy.1", "usr/share/man/man1/grundy.1", manualPage(root, version), 0o644},
		{"completions/grundy.bash", "usr/share/bash-completion/completions/grundy", bash.Bytes(), 0o644},
		{"completions/_grundy", "usr/share/zsh/vendor-completions/_grundy", zsh.Bytes(), 0o644},
		{"completions/grundy.fish", "usr/share/fish/vendor_completions.d/grundy.fish", fish.Bytes(), 0o644},
	}
}

// manualPage writes each command's help as roff.
func manualPage(root *cobra.Command, version string) []byte {
	escape := func(text string) string {
		return regexp.MustCompile(`(?m)^([.'])`).ReplaceAllString(strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace(strings.TrimRight(text, "\n")), `\&$1`)
	}
	page := fmt.Appendf(nil, ".TH GRUNDY 1 \"\" \"grundy %s\"\n.SH NAME\ngrundy \\- %s\n.SH DESCRIPTION\n%s\n.SH COMMANDS\n", version, strings.ToLower(root.Short), escape(root.Long))
	for _, cmd := range root.Commands() {
		page = fmt.Appendf(page, ".SS grundy %s\n%s\n.PP\n.nf\n%s\n\n%s\n.fi\n", escape(cmd.Use), escape(cmd.Long), escape(cmd.Example), escape(cmd.Flags().FlagUsagesWrapped(72)))
	}
	return page
}
