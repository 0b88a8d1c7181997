package stdlib

import (
	_ "embed" // for the texts
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The parts of the library that are written in Python: see eval.Source.
var (
	//go:embed sources/abstract.py
	abstractText string
	//go:embed sources/arrays.py
	arrayText string
	//go:embed sources/contexts.py
	contextlibText string
	//go:embed sources/dispatch.py
	dispatchText string
	//go:embed sources/graphs.py
	graphlibText string
	//go:embed sources/mappings.py
	mappingsText string
	//go:embed sources/namespace.py
	namespaceText string
	//go:embed sources/queues.py
	queueText string
	//go:embed sources/summaries.py
	summariesText string
)

// abstractNames are those of collections.abc that a class may derive from, and isinstance may test against.
const abstractNames = "Hashable Sized Container Callable Iterable Iterator Collection Sequence Mapping MutableMapping"

var (
	abstractBases = inPython(eval.AbstractBases, abstractText, abstractNames)
	arrayLibrary  = inPython("array", arrayText, "array")
	graphlib      = inPython("graphlib", graphlibText, "TopologicalSorter CycleError")
	queueLibrary  = inPython("queue", queueText, "Queue LifoQueue PriorityQueue SimpleQueue Empty Full")
)

func inPython(module, text, names string) *eval.Library {
	return &eval.Library{Name: module, Partial: true, Sources: []*eval.Source{{Names: names, Text: text}}}
}

// osLibrary has an environment that starts empty, so that rules mean the same on every machine.
var osLibrary = &eval.Library{
	Name:    "os",
	Partial: true,
	Instead: "rules cannot reach files or other programs: " +
		"put the data in the file, where a top-level assignment can be changed for one run",
	OfferedWith: func(file *syntax.File) bool {
		return strings.Contains(file.Text, "environ") || strings.Contains(file.Text, "getenv")
	},
	Sources: []*eval.Source{{
		Names: "environ getenv",
		Text:  "environ = {}\ndef getenv(key, default=None): return environ.get(key, default)",
	}},
}
