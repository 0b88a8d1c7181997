package cli

import (
	"os"

	"github.com/grundy-dev/grundy/internal/diag"
)

// A flag is obeyed or refused. Package api refuses a request that contradicts itself, and the commands
// refuse what only they know of: flags about output, and flags that are typed to no purpose.

// given reports whether a flag was typed.
func (g *gameFlags) given(name string) bool { return g.flags.Changed(name) }

// refuse fails if any of some flags was typed. The reason follows the flag's name in the message.
// A switch that is turned off asks for nothing, and so passes.
func (g *gameFlags) refuse(reason, fix string, names ...string) error {
	for _, name := range names {
		value := g.flags.Lookup(name).Value
		off := value.Type() == "bool" && value.String() == "false"
		if g.given(name) && !off {
			return diag.Inputf("--%s %s", name, reason).Fixf("%s", fix)
		}
	}
	return nil
}

// refuseTwoFormats fails if --json stands beside a --format that is not JSON.
func (g *gameFlags) refuseTwoFormats(format string) error {
	if g.json && format != "" && format != "json" {
		return diag.Inputf("--json and --format %s ask for two formats", format).Fixf("drop one")
	}
	return nil
}

// writingFlags are those that name a file to write.
var writingFlags = []string{"output", "certificate", "answers", "plot"}

// refuseOverwritingInput fails if a flag would write over a folder, or over a file that the command reads.
func (g *gameFlags) refuseOverwritingInput(gamePath string) error {
	for _, flag := range writingFlags {
		path := g.valueOf(flag)
		target, err := os.Stat(path)
		if err != nil {
			continue
		}
		isRead := isFileAt(target, gamePath) || isFileAt(target, g.valueOf("with"))
		if target.IsDir() || target.Mode().IsRegular() && isRead {
			return diag.Inputf("--%s names %s, which is a folder or is read by this command", flag, path).
				Fixf("name another file")
		}
	}
	return nil
}

func isFileAt(file os.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(file, other)
}

// valueOf gives a flag's value as text, or "" if the command has no such flag.
func (g *gameFlags) valueOf(name string) string {
	if flag := g.flags.Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
