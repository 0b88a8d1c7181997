package formula

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A helper is an import or a definition that written code may need, such as a function mex.
//
// Each file has the helpers of one language, with an empty line between two, and none within one. A helper may use only
// those above it. The files are copied into users' code as they stand, so they have no comments.
//
//go:embed helpers
var helperFiles embed.FS

type helper struct{ name, text string }

// helpers gives each language's helpers, in the order of their file.
var helpers = sync.OnceValue(func() map[Language][]helper {
	all := map[Language][]helper{}
	for _, language := range []Language{Python, CPP, Go} {
		all[language] = readHelpers(string(language))
	}
	return all
})

// readHelpers gives those of one file. The files named main_ have what only a whole program needs.
func readHelpers(name string) (all []helper) {
	// The first of these in a helper's text is the name that it defines. Only one group matches.
	definedName := regexp.MustCompile(strings.Join([]string{
		`(\w+)\(`,                     // a function
		`import (?:"(?:\w+/)?)?(\w+)`, // import gcd, or import "math/big"
		`using (\w+)`,                 // a type in C++
	}, "|"))
	file, _ := helperFiles.ReadFile("helpers/" + name + ".txt") // it is embedded, so this cannot fail
	for text := range strings.SplitSeq(strings.TrimSpace(string(file)), "\n\n") {
		groups := definedName.FindStringSubmatch(text)[1:]
		all = append(all, helper{name: strings.Join(groups, ""), text: text})
	}
	return all
}

func (h helper) isImport() bool {
	return strings.HasPrefix(h.text, "import") || strings.HasPrefix(h.text, "from")
}

// isUsedIn reports whether some code has the helper's name as a whole word, and not as a method after a dot.
func (h helper) isUsedIn(code string) bool {
	return regexp.MustCompile(`(^|[^.\w])` + h.name + `\b`).MatchString(code)
}

// helpersFor gives the helpers that some code uses, and those that they use, in the order of their file.
func helpersFor(language Language, code string) []helper {
	return usedHelpers(helpers()[language], code)
}

func usedHelpers(all []helper, code string) (needed []helper) {
	// A helper uses only those above it, so one pass from the bottom finds them all.
	for _, h := range slices.Backward(all) {
		if h.isUsedIn(code) {
			needed = append(needed, h)
			code += "\n" + h.text
		}
	}
	slices.Reverse(needed)
	return needed
}

// reservedNames are the words of C++ and Go that Python allows as names, and the names of the functions that are written.
var reservedNames = strings.Fields(`
	auto bool case chan char compl const default defer delete do double enum explicit export extern false float friend
	func go goto inline int int64 interface long map namespace new operator package private protected public range
	register select short signed sizeof static string struct switch template this throw true type typedef union
	unsigned using var virtual void volatile xor

	drawn grundy losing score`)

// safeName changes a name that C++ or Go has another use for.
func safeName(name string) string {
	hasName := func(h helper) bool { return h.name == name }
	isHelper := slices.ContainsFunc(helpers()[CPP], hasName) || slices.ContainsFunc(helpers()[Go], hasName)
	if isHelper || slices.Contains(reservedNames, name) {
		return name + "_"
	}
	return name
}
