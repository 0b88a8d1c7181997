package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Reading is one way to take some words.
type Reading struct {
	Parts [][]eval.Value // the entry's arguments, for each position of a sum
	Err   error          // why the words cannot be taken in this way
	// LastResort says to take this reading only if the rules fail on the one before.
	LastResort bool
}

func readingOf(args []eval.Value, err error) Reading {
	return Reading{Parts: [][]eval.Value{args}, Err: err}
}

// Readings gives the ways to take the words of one position, the likeliest first. Most words have one. Those that
// Grundy printed may have two: [16] is a list of one number, and it is also the JSON of the position 16.
func (r *Reader) Readings(e Entry, words []string) []Reading {
	if slices.Equal(words, []string{"Sum()"}) && !(e.Name == "start" && WantsText(e.parameter(0))) {
		return []Reading{{}}
	}
	if len(words) == 1 && strings.HasPrefix(words[0], "Sum(") && e.Name != "start" {
		e.Parameters = []eval.Parameter{{}} // a Sum is the whole position, whatever moves takes
	}
	plain := readingOf(r.Arguments(e, words))
	if len(words) == 1 {
		if readings := r.withJSON(e, words[0], plain); readings != nil {
			return readings
		}
		if readings := r.withSum(e, words[0], plain); readings != nil {
			return readings
		}
	}
	if plain.Err != nil || !e.Variadic() && !e.Single() {
		return []Reading{plain}
	}
	// Arguments may come back as one tuple: a table gives a starred parameter one column, and a position is printed
	// as (5,) where moves has one parameter and some that are keyword-only.
	args, last := plain.Parts[0], len(e.Parameters)-1
	if len(args) != len(e.Parameters) || !isSequence(args[last]) || e.Single() && len(args[0].Items()) != 1 {
		return []Reading{plain}
	}
	spread := readingOf(e.fit(slices.Concat(args[:last], args[last].Items())))
	spread.LastResort = true
	return []Reading{plain, spread}
}

// withJSON adds to the plain reading of a word its reading as the JSON of a position. It gives nil if that adds
// nothing.
func (r *Reader) withJSON(e Entry, word string, plain Reading) []Reading {
	data := decodeJSON(word)
	if data == nil {
		return nil
	}
	asJSON, ok := r.jsonReading(e, data)
	if !ok {
		return nil
	}
	if _, isSum := tagged(data, "sum"); isSum {
		return []Reading{asJSON}
	}
	// For a function of several parameters the plain reading spreads the array already.
	if !e.Single() || asJSON.Err != nil {
		return nil
	}
	switch args := asJSON.Parts[0]; {
	case len(args) == 0:
		return nil
	case WantsText(e.Parameters[0]) && args[0].Kind() == eval.KindStr:
		return []Reading{asJSON}
	case WantsText(e.Parameters[0]): // a graph's node may be a number
		asJSON.LastResort = true
		return []Reading{plain, asJSON}
	case WantsSequence(e.Parameters[0]) && !isArray(data.([]any)[0]):
		return nil
	case !isPython(data):
		return []Reading{asJSON, plain}
	}
	return []Reading{plain, asJSON}
}

func isArray(data any) bool {
	_, is := data.([]any)
	return is
}

// isPython reports whether some JSON is also a Python literal of the same value: it has no true, false, null or set.
func isPython(data any) bool {
	switch data := data.(type) {
	case nil, bool, map[string]any:
		return false
	case []any:
		return !slices.ContainsFunc(data, func(item any) bool { return !isPython(item) })
	}
	return true
}

// withSum adds to the plain reading of a word such as "(1, 2) + (3, 4)", which a shell's quotes kept whole, its
// reading as a sum. It gives nil for a word of any other form.
func (r *Reader) withSum(e Entry, word string, plain Reading) []Reading {
	if !strings.Contains(word, " + ") {
		return nil
	}
	terms, err := Terms(Fields(word))
	if err != nil || len(terms) < 2 {
		return nil
	}
	sum := Reading{LastResort: true}
	for _, term := range terms {
		if len(term) != 1 || WantsText(e.parameter(0)) && e.Single() && !isQuoted(term[0]) {
			return nil
		}
		args, err := r.Arguments(e, term)
		if err != nil {
			return nil
		}
		sum.Parts = append(sum.Parts, args)
	}
	if e.Single() && WantsText(e.Parameters[0]) {
		return []Reading{sum}
	}
	return []Reading{plain, sum}
}

// Additions says of each word such as 3+3 that it is read as one value, since its writer may have meant a sum of
// positions.
func (r *Reader) Additions(e Entry, words []string) (notes []string) {
	const longest = 60
	for _, word := range words {
		if !strings.Contains(word, "+") || e.Single() && WantsText(e.Parameters[0]) {
			continue
		}
		_, tree, err := syntax.ParseExpr("position", exactNumbers(word))
		operation, isOperation := tree.(*syntax.BinOp)
		if err != nil || !isOperation || operation.Op != syntax.Add || !r.isConstant(tree) {
			continue
		}
		value, err := r.Word(word)
		if err != nil {
			continue
		}
		const note = "%s is read as %s; for a sum of positions, write the + as a word of its own, outside any quotes"
		notes = append(notes, fmt.Sprintf(note, diag.Clip(word, longest), diag.Clip(shape.Text(value), longest)))
	}
	return notes
}
