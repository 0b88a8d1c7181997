package session

import (
	"errors"
	"regexp"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
)

// About is a built-in game's docstring, in its parts.
type About struct{ Rules, Position, Example string }

// About reads the docstring. Any other game's is all Rules.
func (s *Session) About() About {
	beforeExample, example, _ := strings.Cut(s.Rules.Doc(), "\nExample: ")
	text, position, _ := strings.Cut(beforeExample, "\nPosition: ")
	return About{Rules: strings.Join(strings.Fields(text), " "), Position: position, Example: example}
}

// withUsage puts the fault of a built-in game's position in the game's own words, since its user has seen no code.
func (s *Session) withUsage(err error) error {
	fault := diag.From(err)
	inOtherFile := fault.Place.File != "" && fault.Place.File != s.Name
	if fault.Kind != diag.Input || inOtherFile {
		return err
	}
	// An assert in start says what is wrong. Any other error in the rules comes of a value of the wrong type.
	if fault.Place.Line > 0 && !errors.Is(err, rules.ErrExcluded) {
		fault.Message = "this is not a position of the game: it takes whole numbers"
	}
	fault.Message = strings.Replace(fault.Message, "of the game", "of "+s.Name, 1)
	fault.Message = regexp.MustCompile(`start\(.*\)`).ReplaceAllString(fault.Message, s.Name)
	about := s.About()
	fault.Place = diag.Place{}
	fault.Notes = []string{"the position is " + about.Position}
	return fault.Fixf("type it as in: %s", about.Example)
}
