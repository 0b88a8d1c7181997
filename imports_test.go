package grundy_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A package may import only those before it.
var order = strings.Fields(`diag numbers game game/gametest textfile offheap atomicfile automaton arith solve prune heap plot
	python python/params python/syntax python/eval python/stdlib python/effects grundymod shape store typed native rules input edges theory ops
	formula pattern symbolic certificate prove judge study render explain play web cli`)

func TestImportsPointOneWay(t *testing.T) {
	const prefix = "github.com/grundy-dev/grundy/internal/"
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		own := slices.Index(order, strings.TrimPrefix(paths[0], prefix))
		if own < 0 {
			t.Errorf("%s has no place in the order", paths[0])
		}
		for _, path := range paths[1:] {
			if name, internal := strings.CutPrefix(path, prefix); internal && slices.Index(order, name) > own {
				t.Errorf("%s imports %s", paths[0], name)
			}
		}
	}
}
