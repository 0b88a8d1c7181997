package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy-dev/grundy/internal/diag"
)

// shield hides a word's leading minus from the flag parser. No real argument
// can hold this character.
const shield = "\x00"

// flagLike matches the words that are left to the flag parser.
var flagLike = regexp.MustCompile(`^(--[a-z][a-z0-9-]*(=.*)?|-[a-z](=.*)?|--)$`)

// shieldNumbers marks the words that start with a minus but cannot be flags,
// such as -10, -5..5 and the board -X-, unless they are a flag's value.
func shieldNumbers(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	shielded := append([]string{}, args...) // never nil, which to cobra means the process's own
	for i := 0; i < len(args); i++ {
		word := args[i]
		if !strings.HasPrefix(word, "-") {
			continue
		}
		firstLine, _, _ := strings.Cut(word, "\n") // a value after = may have several
		if takesValue(cmd.Flags(), word) {
			i++
		} else if !flagLike.MatchString(firstLine) {
			shielded[i] = shield + word
		}
	}
	return shielded
}

// takesValue reports whether a word is a flag whose value is the next word.
func takesValue(flags *pflag.FlagSet, word string) bool {
	flag := flags.Lookup(strings.TrimPrefix(word, "--"))
	if len(word) == len("-o") {
		flag = flags.ShorthandLookup(strings.TrimPrefix(word, "-"))
	}
	return flag != nil && flag.NoOptDefVal == ""
}

// unshielded gives a command's arguments as they were typed.
func unshielded(args []string) []string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = strings.TrimPrefix(arg, shield)
	}
	return words
}

// gameAndWords splits a command's arguments into its GAME and the rest.
func gameAndWords(cmd *cobra.Command, args []string) (string, []string, error) {
	if len(args) == 0 {
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return "", nil, diag.Inputf("%s needs a game", cmd.Name()).Fixf("name one, as in: %s", example)
	}
	words := unshielded(args)
	return words[0], words[1:], nil
}

// unknownCommand fails if there are any words, since those are left only when the first names no command.
func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	words := unshielded(args)
	typed := words[0]
	err := diag.Inputf("there is no command %q", typed)
	if near := diag.Nearest(typed, names); near != "" {
		return err.Fixf("did you mean %s?", near)
	}
	if strings.HasSuffix(typed, ".py") {
		return err.Fixf("put a command first, as in: grundy solve %s", strings.Join(words, " "))
	}
	return err.Fixf("grundy --help lists the commands")
}

// flagError puts the flag parser's error in Grundy's form, with a fix.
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
		fault.Message = fmt.Sprintf(`--%s cannot be "%s"`, invalid.GetFlag().Name, invalid.GetValue())
		var known *diag.Error
		if errors.As(invalid.Unwrap(), &known) {
			fault.Fix = known.Message
		}
	}
	return fault
}
