// Package games holds the built-in games, as rule files. They are examples too:
// copy one, and change it.
//
// A docstring ends with a line that begins "Position:" and one that begins
// "Example:". A game that has a theory and can have too many moves to list also
// defines move, which takes the position and the numbers of a choice, checks
// that the choice is legal, and gives its Move.
package games

import (
	"embed"
	"strings"
)

//go:embed *.py partizan/*.py
var files embed.FS

// Names lists the games in alphabetical order. A name has hyphens where its file has underscores.
func Names() []string {
	entries, _ := files.ReadDir(".") // the folder is compiled in, so this cannot fail
	var names []string
	for _, entry := range entries {
		if stem, isFile := strings.CutSuffix(entry.Name(), ".py"); isFile {
			names = append(names, strings.ReplaceAll(stem, "_", "-"))
		}
	}
	return names
}

// Source returns a game's rule file, or nil if there is no such game.
func Source(name string) []byte { return read("", name) }

// PartizanSource returns the rules with left and right of a game whose Source has moves, or nil if there are none.
func PartizanSource(name string) []byte { return read("partizan/", name) }

func read(folder, name string) []byte {
	if strings.Contains(name, "/") {
		return nil
	}
	stem := strings.ReplaceAll(name, "-", "_")
	source, err := files.ReadFile(folder + stem + ".py")
	if err != nil {
		return nil
	}
	return source
}
