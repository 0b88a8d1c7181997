package cli

import (
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
)

// takeOnce makes each flag that holds one value refuse a second that differs. Left alone, the last would win.
func takeOnce(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.(type) {
		case pflag.SliceValue, conjunction:
			// These gather all their values.
		default:
			flag.Value = &once{Value: flag.Value}
		}
	})
}

// once is a flag's value that can be given again only as it was.
type once struct {
	pflag.Value
	given bool
	typed string
}

func (o *once) Set(text string) error {
	before := o.String()
	if err := o.Value.Set(text); err != nil {
		return err
	}
	// Two spellings may be one value, as 60 and 1m are. A size has no text to compare.
	same := text == o.typed || before != "" && before == o.String()
	if o.given && !same {
		return diag.Inputf("it is given as %q too, and takes one value: drop one", o.typed)
	}
	o.given = true
	o.typed = text
	return nil
}

// conjunction is a Python condition. Given again, it asks for both.
type conjunction struct{ to *string }

func (c conjunction) Type() string   { return "EXPR" }
func (c conjunction) String() string { return *c.to }

func (c conjunction) Set(text string) error {
	switch {
	case *c.to == "":
		*c.to = text
	case text != "" && text != *c.to:
		*c.to = "(" + *c.to + ") and (" + text + ")"
	}
	return nil
}
