package cli

import (
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
)

// shield hides a word's leading minus from the flag parser. No real argument
// can hold this character.
const shield = "\x00"

// shieldNumbers marks the words that start with a minus but cannot be flags,
// such as -10, -5..5 and the board -X-, unless they are a flag's value.
// It also readies the command's flags to refuse a second value.
func shieldNumbers(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	takeOnce(cmd.Flags())
	flagLike := regexp.MustCompile(`^(--[a-z][a-z0-9-]*(=.*)?|-[a-z](=.*)?|--)$`)
	shielded := append([]string{}, args...)
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case !strings.HasPrefix(word, "-"):
		case takesValue(cmd.Flags(), word):
			i++
		case !flagLike.MatchString(strings.SplitN(word, "\n", 2)[0]):
			shielded[i] = shield + word
		}
	}
	return shielded
}

func takesValue(flags *pflag.FlagSet, word string) bool {
	flag := flags.Lookup(strings.TrimPrefix(word, "--"))
	if len(word) == 2 {
		flag = flags.ShorthandLookup(word[1:])
	}
	return flag != nil && flag.NoOptDefVal == ""
}

// gameAndWords splits a command's arguments into its GAME and the rest.
func gameAndWords(cmd *cobra.Command, args []string) (string, []string, error) {
	if len(args) == 0 {
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return "", nil, diag.Inputf("%s needs a game", cmd.Name()).Fixf("name one, as in: %s", example)
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = strings.TrimPrefix(arg, shield)
	}
	return words[0], words[1:], nil
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	typed := strings.TrimPrefix(args[0], shield)
	err := diag.Inputf("there is no command %q", typed)
	if near := diag.Nearest(typed, names); near != "" {
		return err.Fixf("did you mean %s?", near)
	}
	if strings.HasSuffix(typed, ".py") {
		return err.Fixf("put a command first, as in: grundy solve %s", strings.ReplaceAll(strings.Join(args, " "), shield, ""))
	}
	return err.Fixf("grundy --help lists the commands")
}

func flagError(cmd *cobra.Command, err error) error {
	fault := diag.Inputf("%v", err).Fixf("%s --help lists the flags", cmd.CommandPath())
	var unknown *pflag.NotExistError
	var invalid *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown):
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if near := diag.Nearest(unknown.GetSpecifiedName(), names); near != "" {
			fault.Fixf("did you mean --%s?", near)
		}
	case errors.As(err, &invalid):
		fault.Message = "--" + invalid.GetFlag().Name + " cannot be " + `"` + invalid.GetValue() + `"`
		var known *diag.Error
		if errors.As(invalid.Unwrap(), &known) {
			fault.Fix = known.Message
		}
	}
	return fault
}
