package study

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// guessAlphabet guesses the letters of a position from the short strings in the rules.
func guessAlphabet(file *syntax.File) string {
	const mostLetters = 4
	letters, set := lettersOfShortStrings(file), letterSet(file)
	switch {
	case set != "" && len(letters) == 0: // two letters of the set, and two others
		isInSet := func(letter rune) bool { return strings.ContainsRune(set, letter) }
		others := slices.DeleteFunc([]rune("abcdefghijklmnopqrstuvwxyz"), isInSet)
		return string([]rune(set)[:2]) + string(others[:2])
	case len(letters) == 1 && callsInt(file) && !unicode.IsDigit(letters[0]): // digits, and a mark for a missing one
		return "0459" + string(letters)
	case len(letters) > 1:
		return string(letters[:min(len(letters), mostLetters)])
	case callsInt(file): // the letters are read as digits
		return "0123"
	case string(letters) == "0" || string(letters) == "1":
		return "01"
	case len(letters) == 1 && unicode.IsDigit(letters[0]):
		return string(letters) + "01"
	case len(letters) == 1 && letters[0] != 'a' && letters[0] != 'b': // a piece, on a board with empty squares
		return string(letters) + "."
	}
	return "abc"
}

// letterSet gives a string of several letters that the rules test a letter against, as in c in "aeiou", or "".
func letterSet(file *syntax.File) (set string) {
	const longestSet = 10
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant && set == "" {
			text, _ := constant.Value.(string)
			hasRepeats := len(slices.Compact(slices.Sorted(slices.Values([]rune(text))))) < len(text)
			isLowerCase := strings.Trim(text, "abcdefghijklmnopqrstuvwxyz") == ""
			hasSetLength := longestShort < len(text) && len(text) <= longestSet
			if hasSetLength && isLowerCase && !hasRepeats && slices.IsSorted([]rune(text)) {
				set = text
			}
		}
		return !isShow(node)
	})
	return set
}

// longestShort is the length of a string that is taken for a letter, or for a few letters of a position.
const longestShort = 3

func callsInt(file *syntax.File) bool { return calls(file, "int") }

// readsDigits reports whether the rules write numbers out.
func readsDigits(file *syntax.File) bool { return calls(file, "str") }

func calls(file *syntax.File, function string) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if call, isCall := node.(*syntax.Call); isCall {
			for _, e := range append([]syntax.Expr{call.Func}, call.Args...) { // map(int, s) calls it too
				name, isName := e.(*syntax.Name)
				found = found || isName && name.ID == function
			}
		}
		return !found && !isShow(node)
	})
	return found
}

// lettersOfShortStrings gives each of them once, in order.
func lettersOfShortStrings(file *syntax.File) (letters []rune) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant {
			text, _ := constant.Value.(string)
			if len(text) <= longestShort && !strings.ContainsAny(text, " \n\"'") {
				letters = append(letters, []rune(text)...)
			}
		}
		return !isShow(node)
	})
	slices.Sort(letters)
	return slices.Compact(letters)
}

// isShow reports whether a node is the function that draws a position. Its constants say nothing of the game.
func isShow(node syntax.Node) bool {
	def, isDef := node.(*syntax.FunctionDef)
	return isDef && def.Name == "show"
}
