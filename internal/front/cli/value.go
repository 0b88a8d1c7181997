package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// valueFlags do not embed gameFlags, since an expression may have any number of games.
type valueFlags struct {
	request api.ValueRequest
	plot    plotFile
	json    bool
	timeout time.Duration // the watchdog finds this by the flag's name
}

func valueCommand(c *console) *cobra.Command {
	v := &valueFlags{}
	cmd := &cobra.Command{
		Use:   "value EXPR",
		Short: "Add and compare the values of games",
		Long: `Give the canonical form of an expression, and what follows from it.

EXPR has values, such as 3/4, *2, ^, v, +-1, Tiny(2) and {3||2|1}, and positions
of any games, such as nim(3, 5), with +, - and brackets. Put it in quotes.`,
		Example: `  grundy value '{2|-1} + {1|0} - 1/2'
  grundy value 'domineering(4, 4) + nim(3, 5)'
  grundy value '^ + *' --compare 0
  grundy value 'toads("T..F")' --game toads=toads.py
  grundy value '{3||2|1}' --plot thermograph.svg`,
		RunE: func(cmd *cobra.Command, args []string) error { return v.value(c, cmd, unshielded(args)) },
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&v.request.Compare, "compare", "", "say how the value stands to that of another `EXPR`")
	f.StringArrayVar(&v.request.Games, "game", nil, "let the expression call a rule file by a name, as `NAME=GAME`")
	f.StringArrayVar(&v.request.Set, "set", nil, "give a parameter of a game another value, as `GAME.NAME=VALUE`")
	f.Var(&v.plot, "plot", thermographUsage)
	f.BoolVar(&v.json, "json", false, jsonUsage)
	f.Var(size{&v.request.Limits.Memory}, "memory", memoryUsage)
	f.Var(duration{&v.timeout}, "timeout", timeoutUsage)
	return cmd
}

const thermographUsage = "draw the thermograph of a value, to a .png or a .svg file"

func (v *valueFlags) value(c *console, cmd *cobra.Command, words []string) error {
	request := v.request
	request.Expression = strings.Join(words, " ")
	switch {
	case len(words) == 0:
		return diag.Inputf("value needs an expression").Fixf("give one in quotes, as in: grundy value '{2|-1} + *'")
	case cmd.Flags().Changed("compare") && request.Compare == "":
		return diag.Inputf("--compare needs an expression").Fixf("give one, as in: --compare 0")
	}
	request.Front = api.Front{Print: printable{c.err}, Note: c.note, Doubt: c.doubt, HandedOver: c.note, Warn: c.note}
	c.watchdog.watchMemory(machine.WithDefaults(request.Limits).Memory)
	response, err := api.Calculate(cmd.Context(), request)
	if err != nil {
		return err
	}
	if v.plot != "" {
		if err := v.plot.save(render.FormPlot(request.Expression, response.Shown, response.OtherShown)); err != nil {
			return err
		}
	}
	text := render.Text{Out: c.out}
	switch {
	case v.json:
		return c.encode(response)
	case response.Compare != "":
		text.Comparison(response.Shown, response.OtherShown, partizan.Relation(response.Compare))
	default:
		text.Form(response.Shown)
	}
	return nil
}
