package eval

import (
	"slices"
	"strings"
)

// insteadOf says what to do without each of the modules that scripts often use, and that rules cannot have.
var insteadOf = []struct{ modules, fix string }{
	{"random", "random numbers need a fixed seed, or each run would solve another game: first call random.seed(1)"},
	{"time timeit cProfile", `rules cannot read the clock: move this under if __name__ == "__main__":`},
	{"os pathlib io glob csv argparse", "rules cannot reach files or the command line: " +
		"put the data in the file, where a top-level assignment can be changed for one run"},
	{"threading multiprocessing concurrent asyncio", `Grundy has its own threads and a deep stack: ` +
		`move this under if __name__ == "__main__":`},
	{"numpy", "use lists of lists, or tuples"},
}

// fixForMissing gives "" for a module that has no advice of its own.
func fixForMissing(module string) string {
	for _, row := range insteadOf {
		if slices.Contains(strings.Fields(row.modules), module) {
			return row.fix
		}
	}
	return ""
}
