package input

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Reader reads words. It is for one goroutine at a time.
type Reader struct {
	ctx    context.Context
	config eval.Config

	module  *eval.Module   // of the rules, or nil
	classes *shape.Classes // of that module
	fault   error          // that a class gave, in the word that is being worked out
}

// NewReader returns a reader whose arithmetic keeps within some limits.
func NewReader(ctx context.Context, limits game.Limits) *Reader {
	return &Reader{ctx: ctx, config: eval.Config{Limits: limits}, classes: new(shape.Classes)}
}

// pattern compiles a regular expression when it is first used, so that a short run does not wait for it.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// quoted matches a string literal, which the patterns below must step over.
const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	braces     = pattern(quoted + `|[{}:]`)
	caretPower = pattern(`^(2|10)\^\d+$`)
	// scientific is a number such as 1e18 or 2.5e3, and padded one such as 007, unless either is in a string.
	scientific = pattern(quoted + `|[\w.]*\d[\d_]*(\.\d*)?[eE]\+?\d{1,7}\b|(^|[^\w.])0+\d`)
)

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// exactNumbers rewrites 1e18 as an int, and 007 as 7.
func exactNumbers(text string) string {
	return scientific().ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case isQuoted(found):
			return found
		case strings.ContainsAny(found, "eE"):
			return exactPower(found)
		}
		// This is the character before a number, its zeros, and one more digit, which stays even if it is a 0.
		last := len(found) - 1
		return strings.TrimRight(found[:last], "0") + found[last:]
	})
}

// exactPower rewrites 2.5e3 as (25*10**2). It leaves alone what is not a whole number, such as 2.55e1 or a name.
func exactPower(number string) string {
	digits, power, _ := strings.Cut(strings.ToLower(number), "e")
	whole, fraction, _ := strings.Cut(strings.ReplaceAll(digits, "_", ""), ".")
	fraction = strings.TrimRight(fraction, "0")
	exponent, _ := strconv.Atoi(power)
	if !isDigits(whole+fraction) || len(fraction) > exponent {
		return number
	}
	n, _ := new(big.Int).SetString(whole+fraction, 10) // which drops any leading zeros
	return fmt.Sprintf("(%v*10**%d)", n, exponent-len(fraction))
}

// keywords are the constants as JSON and other languages spell them. They are read in any case.
var keywords = map[string]eval.Value{"true": eval.True, "false": eval.False, "null": eval.None, "none": eval.None}

// IsKeyword reports whether a word stands for True, False or None.
func IsKeyword(word string) bool {
	_, is := keywords[strings.ToLower(word)]
	return is
}

// IsPlainWord reports whether a string is only letters, and reads as itself with no quotes.
func IsPlainWord(word string) bool {
	return word != "" && strings.TrimFunc(word, unicode.IsLetter) == "" && !IsKeyword(word)
}

// isConstant reports whether an expression is only literals and arithmetic.
func (r *Reader) isConstant(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Constant:
		_, unsupported := n.Value.(syntax.Unsupported)
		return !unsupported && n.Value != syntax.Ellipsis{}
	case *syntax.Name:
		return IsKeyword(n.ID)
	case *syntax.Call:
		return r.isConstantCall(n)
	case *syntax.Attribute:
		return r.isClassName(dottedName(n))
	case *syntax.BinOp, *syntax.UnaryOp, *syntax.Tuple, *syntax.List, *syntax.Set, *syntax.Dict:
		constant := true
		syntax.Children(node, func(child syntax.Node) { constant = constant && r.isConstant(child) })
		return constant
	}
	return false
}

func (r *Reader) evaluate(name, text string, names map[string]eval.Value) (eval.Value, error) {
	module := eval.NewModule(r.ctx, r.config)
	fn, err := module.Lambda(name, text, nil, names)
	if err != nil {
		return eval.None, err
	}
	r.fault = nil
	v, err := module.Call(fn)
	return v, cmp.Or(r.fault, err)
}

// Word reads a Python literal, constant arithmetic, or a value in JSON. Any other word is a string.
func (r *Reader) Word(word string) (eval.Value, error) {
	if digits := strings.TrimPrefix(word, "-"); isDigits(digits) {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return eval.Int(n), nil
		}
		n, _ := new(big.Int).SetString(word, 10)
		return eval.BigInt(n), nil
	}
	if caretPower().MatchString(word) {
		return eval.None, diag.Inputf("%s is not a power: in Python ^ is xor", word).
			Fixf("write %s", strings.Replace(word, "^", "**", 1))
	}
	if data := decodeJSON(word); data != nil {
		if v, ok := r.fromJSON(data); ok {
			return v, nil
		}
		if err := r.checkClassesInJSON(data); err != nil {
			return eval.None, err
		}
	}
	text := exactNumbers(word)
	_, tree, err := syntax.ParseExpr("position", text)
	// A word such as (3, is most likely the first part of a tuple that the shell has split.
	opensBracket := word != "" && strings.ContainsAny(word[:1], "([{")
	if err != nil && (opensBracket && strings.ContainsAny(word, "0123456789") || r.startsWithCall(word)) {
		return eval.None, diag.From(err).Notef("a position with spaces in it needs quotes in a shell")
	}
	// Python would read the board 1#0 as 1 and a comment.
	hasComment := strings.Contains(word, "#") && !strings.ContainsAny(word, `"'`)
	if err != nil || hasComment {
		return plainText(word), nil
	}
	if !r.isConstant(tree) {
		return plainText(word), r.checkNotRecord(word, tree)
	}
	if v, ok := eval.Literal(tree); ok {
		return v, nil
	}
	return r.evaluateConstant(text, tree)
}

// evaluateConstant works out an expression that isConstant has passed.
func (r *Reader) evaluateConstant(text string, tree syntax.Expr) (eval.Value, error) {
	names := maps.Clone(grundymod.Library.Members())
	syntax.Inspect(tree, func(node syntax.Node) bool {
		name, isName := node.(*syntax.Name)
		switch {
		case !isName:
		case r.isClassName(name.ID):
			names[name.ID] = classNames.Make(className{r, name.ID})
		case IsKeyword(name.ID):
			names[name.ID] = keywords[strings.ToLower(name.ID)]
		case dictTypes[name.ID] != nil:
			names[name.ID] = dictTypes[name.ID].Value()
		}
		return true
	})
	v, err := r.evaluate("position", text, names)
	if err == nil || !strings.Contains(text, "{") {
		return v, err
	}
	// A set of sets is printed as {{1}, {2}}, which Python cannot hash unless they are frozen.
	if frozen, stillWrong := r.evaluate("position", withFrozenSets(text), names); stillWrong == nil {
		return frozen, nil
	}
	return v, err
}

// withFrozenSets rewrites {1, 2} as frozenset({1, 2}). It leaves the braces of dicts, which are empty or hold a colon.
func withFrozenSets(text string) string {
	type opening struct {
		at     int
		isDict bool
	}
	var open []opening
	marks := map[int]string{} // what goes in before the byte at an index
	for _, found := range braces().FindAllStringIndex(text, -1) {
		at, last := found[0], len(open)-1
		switch {
		case text[at] == '{':
			open = append(open, opening{at: at})
		case text[at] == ':' && last >= 0:
			open[last].isDict = true
		case text[at] == '}' && last >= 0:
			if start := open[last].at; !open[last].isDict && strings.TrimSpace(text[start+1:at]) != "" {
				marks[start] += "frozenset("
				marks[at+1] += ")"
			}
			open = open[:last]
		}
	}
	var b strings.Builder
	for at := range len(text) {
		b.WriteString(marks[at])
		b.WriteByte(text[at])
	}
	return b.String() + marks[len(text)]
}

func isQuoted(word string) bool {
	last := len(word) - 1
	return last > 0 && word[0] == word[last] && (word[0] == '"' || word[0] == '\'')
}

// text reads a word for a parameter that is annotated str.
func text(word string) eval.Value {
	if isQuoted(word) {
		if _, tree, err := syntax.ParseExpr("position", word); err == nil {
			if v, _ := eval.Literal(tree); v.Kind() == eval.KindStr {
				return v
			}
		}
		word = word[1 : len(word)-1]
	}
	return plainText(word)
}

func plainText(word string) eval.Value { return eval.Str(strings.ToValidUTF8(word, "\ufffd")) }
