package misere

import (
	"fmt"
	"slices"
	"strings"
)

// Relation says that two words are the same element. Right is its least word.
type Relation struct{ Left, Right string }

// Word gives the least word of an element, such as ab^2. That of the identity is 1.
func (m *Monoid) Word(x Element) string { return spell(m.letters(x)) }

// Words gives that of each element.
func (m *Monoid) Words() []string {
	words := make([]string, m.Order())
	for x := range words {
		words[x] = m.Word(Element(x))
	}
	return words
}

// letters gives the generators of an element's least word, by their indices, in order.
func (m *Monoid) letters(x Element) (letters []int) {
	for ; x != Identity; x = m.spelling[x].before {
		letters = append(letters, m.spelling[x].generator)
	}
	slices.Reverse(letters)
	return letters
}

func spell(letters []int) string {
	if len(letters) == 0 {
		return "1"
	}
	var word strings.Builder
	for len(letters) > 0 {
		power := 1
		for power < len(letters) && letters[power] == letters[0] {
			power++
		}
		word.WriteString(generatorName(letters[0]))
		if power > 1 {
			fmt.Fprintf(&word, "^%d", power)
		}
		letters = letters[power:]
	}
	return word.String()
}

// generatorName runs from a to z, then from a1 to z1, and so on.
func generatorName(index int) string {
	const alphabet = 26
	name := string(rune('a' + index%alphabet))
	if index < alphabet {
		return name
	}
	return fmt.Sprint(name, index/alphabet)
}

// Relations gives one for each word that is not a least word, though all its shorter parts are.
// So replacing left sides by right sides, in any order, takes any word to its least one.
func (m *Monoid) Relations() []Relation {
	var relations []Relation
	for g, generator := range m.Generators { // those among the first generators come first, as in the literature
		for x := range Element(m.Order()) {
			if m.spelling[x].generator > g {
				continue
			}
			word := append(m.letters(x), g)
			if !m.isLeast(word) && m.partsAreLeast(word) {
				relations = append(relations, Relation{spell(word), m.Word(m.Times(x, generator))})
			}
		}
	}
	return relations
}

// isLeast reports whether some letters, which are in order, are the least word of their product.
func (m *Monoid) isLeast(letters []int) bool {
	x := Identity
	for _, g := range letters {
		next := m.Times(x, m.Generators[g])
		if next == Identity || m.spelling[next] != (lastLetter{x, g}) {
			return false
		}
		x = next
	}
	return true
}

// partsAreLeast reports whether a word becomes a least one, whichever letter is left out.
func (m *Monoid) partsAreLeast(letters []int) bool {
	for i := range letters {
		if !m.isLeast(slices.Concat(letters[:i], letters[i+1:])) {
			return false
		}
	}
	return true
}
