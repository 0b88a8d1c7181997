package formula

import (
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strings"
)

// Program is a whole contest solution: it reads positions, and prints an answer for each.
type Program struct {
	Comments []string // one line each
	Prelude  []string // as a Function's
	Reads    []Read   // of one position, in order
	Counted  bool     // the input starts with its count of positions
	Cases    []Case   // the first that holds gives the answer
}

// Read is a part of a judge's input. Words and numbers are told apart by white space of any kind.
type Read struct {
	Name string // "" for a word that is skipped
	Sort Sort
	// Length is the count of a list's items or a table's rows, and Width that of the items in a Table's row.
	Length, Width *Term
}

// Case is an answer, and when it is given.
type Case struct {
	When  *Term // nil in the last case
	Value *Term // an Int, or nil if the answer is Word
	Word  string
	// Continues says that the next Case is none of its own, but is printed after this one.
	Continues bool
}

// Source writes the program. Each caveat is a sentence on inputs for which it may overflow or be slow.
func (p Program) Source(language Language) (source string, caveats []string, err error) {
	var taken []string
	for _, read := range p.Reads {
		taken = append(taken, read.Name)
	}
	whole := hoisted(p.Cases, taken)
	for _, t := range whole.terms() {
		if err := (Function{Body: t}).CheckLanguage(language); err != nil {
			return "", nil, err
		}
	}
	if slices.ContainsFunc(whole.terms(), isSlow) {
		caveats = append(caveats, "The program may be slow on long lists or large numbers: try the largest input.")
	}
	needs128 := false
	if language != Python {
		var digits int
		whole, digits, needs128 = whole.fitted(language)
		if digits < mostDigits {
			caveats = append(caveats, overflowCaveat(digits))
		}
	}
	d := dialects[language]
	blocks := []string{d.answerFunction(p.Reads, whole), d.readFunction(p.Reads)}
	main := d.single
	if p.Counted {
		main = d.counted
	}
	source = p.assemble(d, blocks, main)
	if needs128 {
		source = strings.Replace(source, "using ll = long long;", "using ll = __int128;", 1)
	}
	var heading string
	for _, line := range slices.Concat(p.Comments, caveats) {
		heading += d.comment + line + "\n"
	}
	source = heading + "\n" + source
	if language != Go {
		return source, caveats, nil
	}
	tidy, err := format.Source([]byte(source))
	return string(tidy), caveats, err
}

// Uses reports whether the answer reads a variable.
func (p Program) Uses(name string) (uses bool) {
	for _, t := range (answerCode{cases: p.Cases}).terms() {
		t.Walk(func(part *Term) bool {
			uses = uses || part.Op.leaf == variableLeaf && textOf(part.Op.python) == name
			return true
		})
	}
	return uses
}

func overflowCaveat(digits int) string {
	const advice = " The program in Python never overflows."
	if digits == 0 {
		return "The formula's numbers grow so fast that they may overflow." + advice
	}
	return fmt.Sprintf("With numbers above 10^%d in long lists, the formula may overflow.%s", digits, advice)
}

// assemble puts the imports and helpers that a program needs around its own blocks.
func (p Program) assemble(d dialect, blocks []string, main string) string {
	// An answer's word must not be taken for the name of a helper.
	quoted := regexp.MustCompile(`"(\\.|[^"\\])*"`)
	code := quoted.ReplaceAllString(strings.Join(blocks, "\n")+"\n"+main, "")
	if d.language == CPP {
		code += " ll List"
	}
	var imports, definitions []string
	for _, h := range usedHelpers(slices.Concat(helpers()[d.language], readHelpers("main_"+string(d.language))), code) {
		if h.isImport() {
			imports = append(imports, h.text)
		} else {
			definitions = append(definitions, h.text)
		}
	}
	body := strings.Join(slices.Concat(definitions, p.Prelude, blocks), "\n\n")
	return fmt.Sprintf(d.file, strings.Join(imports, "\n"), body, main)
}
