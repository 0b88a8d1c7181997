package grundy_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the folders of internal. A package may import only those of its own folder and of the folders before it.
var layers = []string{
	"diag", "game", "sys", "cluster", "maths", "python", "rules", "solve",
	"theory", "formula", "proof", "session", "view", "api", "front",
}

const internal = "github.com/grundy-dev/grundy/internal/"

// layerOf gives the place of a package's folder among the layers, or -1.
func layerOf(importPath string) int {
	folder, _, _ := strings.Cut(strings.TrimPrefix(importPath, internal), "/")
	return slices.Index(layers, folder)
}

func TestEveryFolderIsALayer(t *testing.T) {
	folders, err := os.ReadDir("internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if !slices.Contains(layers, folder.Name()) {
			t.Errorf("internal/%s has no place among the layers", folder.Name())
		}
	}
}

func TestImportsPointOneWay(t *testing.T) {
	const packageThenImports = `{{.ImportPath}} {{join .Imports " "}}`
	listed, err := exec.Command("go", "list", "-f", packageThenImports, "./internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		importer := paths[0]
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, internal) {
				continue
			}
			checked++
			if layerOf(imported) > layerOf(importer) {
				t.Errorf("%s imports %s, which is in a later layer", importer, imported)
			}
		}
	}
	if checked == 0 {
		t.Error("no import was checked")
	}
}
