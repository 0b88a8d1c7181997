package api

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

const (
	setOption    = diag.Option("set")
	misereOption = diag.Option("misere")
)

// splitSetting gives the two sides of NAME=VALUE.
func splitSetting(setting string) (name, value string) {
	name, value, _ = strings.Cut(setting, "=")
	return strings.TrimSpace(name), strings.TrimSpace(value)
}

// refuseTwoValues fails if some settings give one name two values.
func refuseTwoValues(settings []string) error {
	values := map[string]string{}
	for _, setting := range settings {
		name, value := splitSetting(setting)
		if earlier, found := values[name]; found && earlier != value {
			return diag.Inputf("%v gives %s two values, %s and %s", setOption, name, earlier, value).
				Fixf("drop one; a table can run through a range, as in: %v %s=1..9", setOption, name)
		}
		values[name] = value
	}
	return nil
}

// Check fails if the settings contradict each other. Open does this too: it is for those that many games will share.
func (d Defaults) Check() error { return refuseTwoValues(d.Set) }

// obeySettings refuses a setting that the loaded rules discard. It also lets the request turn off the misère play
// that a rule file or a saved table has turned on.
func (g *Game) obeySettings(ctx context.Context, request OpenRequest) error {
	var names []string
	for _, setting := range request.Set {
		name, _ := splitSetting(setting)
		names = append(names, name)
	}
	if err := g.session.CheckSettings(names); err != nil {
		return err
	}
	if request.Misere == nil {
		return nil
	}
	if slices.Contains(names, "misere") {
		setting, _ := g.session.Rules.Module().Global("misere")
		if setting.Truth() != g.misere {
			return diag.Inputf("%v and %v misere disagree", misereOption, setOption).Fixf("drop one")
		}
	}
	if g.misere || !g.session.Rules.Traits.Misere {
		return nil
	}
	added, err := g.session.PlayNormally(ctx)
	g.settings = slices.Concat(g.settings, added)
	return err
}
