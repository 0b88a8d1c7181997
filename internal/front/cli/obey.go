package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
)

// A flag is obeyed or refused. This file holds what the commands share to that end.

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

// refuseTwoSettings fails if --set gives one name two values.
func (g *gameFlags) refuseTwoSettings() error {
	values := map[string]string{}
	for _, setting := range g.Set[g.inherited:] {
		name, value, _ := strings.Cut(setting, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if earlier, found := values[name]; found && earlier != value {
			return diag.Inputf("--set gives %s two values, %s and %s", name, earlier, value).
				Fixf("drop one; a table can run through a range, as in: --set %s=1..9", name)
		}
		values[name] = value
	}
	return nil
}

// obeying does, before a command's work, what the flags ask of the game once it is open.
func (g *gameFlags) obeying(work func(*job) error) func(*job) error {
	return func(j *job) error {
		if err := g.refuseTwoSettings(); err != nil {
			return err
		}
		if err := g.refuseGraphFlags(j); err != nil {
			return err
		}
		if err := j.CheckSettings(g.settingNames()); err != nil {
			return err
		}
		if err := g.obeyMisere(j); err != nil {
			return err
		}
		return work(j)
	}
}

// run is that of gameFlags, with the flags obeyed and the doubts told.
func (p *playFlags) run(c *console, work func(*job) error) func(*cobra.Command, []string) error {
	return p.gameFlags.run(c, p.obeying(func(j *job) error {
		p.doubt(j, j.Additions(j.ctx, j.words, p.at))
		return work(j)
	}))
}

func (g *gameFlags) refuseGraphFlags(j *job) (err error) {
	if j.IsGraphFile() {
		return nil
	}
	own := new(cobra.Command)
	new(graphFileFlags).declare(own)
	own.Flags().VisitAll(func(flag *pflag.Flag) {
		if g.given(flag.Name) {
			err = diag.Inputf("--%s says how to read a graph file, and %s is not one", flag.Name, j.Name).Fixf("drop it")
		}
	})
	return err
}

// obeyMisere lets --misere=false overrule a rule file or a saved table.
func (g *gameFlags) obeyMisere(j *job) error {
	if !g.given("misere") {
		return nil
	}
	if slices.Contains(g.settingNames(), "misere") {
		setting, _ := j.Rules.Module().Global("misere")
		if setting.Truth() != g.Misere {
			return diag.Inputf("--misere and --set misere disagree").Fixf("drop one")
		}
	}
	if g.Misere || !j.Rules.Traits.Misere {
		return nil
	}
	settings, err := j.PlayNormally(j.ctx)
	g.Set = append(g.Set, settings...) // a certificate must say how the game was changed
	return err
}

// settingNames gives those of the settings that were typed, without any that were inherited.
func (g *gameFlags) settingNames() (names []string) {
	for _, setting := range g.Set[g.inherited:] {
		name, _, _ := strings.Cut(setting, "=")
		names = append(names, strings.TrimSpace(name))
	}
	return names
}

// doubt tells the user how words were read that may have been meant otherwise. A batch gets only the first few.
func (g *gameFlags) doubt(j *job, doubts []string) {
	const mostDoubts = 5
	for _, doubt := range doubts {
		g.doubts++
		switch {
		case g.doubts <= mostDoubts:
			fmt.Fprintf(j.err, "grundy: %s\n", diag.Printable(doubt))
		case g.doubts == mostDoubts+1:
			fmt.Fprintln(j.err, "grundy: more words are read in such ways, with no further note")
		}
	}
}
