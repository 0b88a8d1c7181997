// Package input reads what users type: positions, ranges, settings and expressions.
package input

import (
	"context"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/grundymod"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Reader reads words. It is for one goroutine at a time.
type Reader struct {
	ctx    context.Context
	config eval.Config
}

// NewReader returns a reader whose arithmetic keeps within some limits.
func NewReader(ctx context.Context, limits game.Limits) *Reader {
	return &Reader{ctx, eval.Config{Limits: limits}}
}

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	caretPower = pattern(`^(2|10)\^\d+$`)
	date       = pattern(`^(\d+)-(\d+)-(\d+)$|^(\d+)/(\d+)/(\d+)$`)
	// scientific is a number such as 1e18 or 2.5e3, and padded one such as 007, unless either is in a string.
	scientific = pattern(`"[^"]*"|'[^']*'|[\w.]*\d[\d_]*(\.\d*)?[eE]\+?\d{1,7}\b|(^|[^\w.])0+\d`)
)

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// exactNumbers rewrites 1e18 as an int, and 007 as 7.
func exactNumbers(text string) string {
	return scientific().ReplaceAllStringFunc(text, func(found string) string {
		digits, power, scaled := strings.Cut(strings.ToLower(found), "e")
		whole, fraction, _ := strings.Cut(strings.ReplaceAll(digits, "_", ""), ".")
		exponent, _ := strconv.Atoi(power)
		switch fraction = strings.TrimRight(fraction, "0"); {
		case found[0] == '"' || found[0] == '\'':
			return found
		case !scaled:
			return strings.TrimRight(found[:len(found)-1], "0") + found[len(found)-1:]
		case !isDigits(whole+fraction) || len(fraction) > exponent:
			return found
		}
		n, _ := new(big.Int).SetString(whole+fraction, 10)
		return "(" + n.String() + "*10**" + strconv.Itoa(exponent-len(fraction)) + ")"
	})
}

// isConstant reports whether an expression is only literals and arithmetic.
func isConstant(node syntax.Node) bool {
	constant := true
	switch n := node.(type) {
	case *syntax.Constant:
		_, unsupported := n.Value.(syntax.Unsupported)
		return !unsupported && n.Value != syntax.Ellipsis{}
	case *syntax.Call:
		name, named := n.Func.(*syntax.Name)
		return named && slices.Contains([]string{"frozenset", "set", "Sum"}, name.ID) && n.Keywords == nil &&
			!slices.ContainsFunc(n.Args, func(arg syntax.Expr) bool { return !isConstant(arg) })
	case *syntax.BinOp, *syntax.UnaryOp, *syntax.Tuple, *syntax.List, *syntax.Set, *syntax.Dict:
		syntax.Children(node, func(child syntax.Node) { constant = constant && isConstant(child) })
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
	return module.Call(fn)
}

// Word reads a Python literal or constant arithmetic. Any other word is a string.
func (r *Reader) Word(word string) (eval.Value, error) {
	if digits := strings.TrimPrefix(word, "-"); isDigits(digits) {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return eval.Int(n), nil
		}
		n, _ := new(big.Int).SetString(word, 10)
		return eval.BigInt(n), nil
	} else if caretPower().MatchString(word) {
		return eval.None, diag.Inputf("%s is not a power: in Python ^ is xor", word).Fixf("write %s", strings.Replace(word, "^", "**", 1))
	}
	text := exactNumbers(word)
	_, tree, err := syntax.ParseExpr("position", text)
	if err != nil && word != "" && strings.ContainsAny(word[:1], "([{") && strings.ContainsAny(word, "0123456789") {
		return eval.None, diag.From(err).Notef("a position with spaces in it needs quotes in a shell")
	} else if err != nil || !isConstant(tree) || strings.Contains(word, "#") && !strings.ContainsAny(word, `"'`) {
		return eval.Str(strings.ToValidUTF8(word, "\ufffd")), nil
	} else if v, ok := eval.Literal(tree); ok {
		return v, nil
	}
	return r.evaluate("position", text, grundymod.Library.Members())
}

// text reads a word for a parameter that is annotated str.
func text(word string) eval.Value {
	if last := len(word) - 1; last > 0 && word[0] == word[last] && (word[0] == '"' || word[0] == '\'') {
		if _, tree, err := syntax.ParseExpr("position", word); err == nil {
			if v, _ := eval.Literal(tree); v.Kind() == eval.KindStr {
				return v
			}
		}
		word = word[1:last]
	}
	return eval.Str(strings.ToValidUTF8(word, "\ufffd"))
}

// Fields splits a line at the spaces that are outside brackets and quotes.
func Fields(line string) (words []string) {
	start, depth, quote, escaped := -1, 0, rune(0), false
	for i, r := range line + " " {
		blank := strings.ContainsRune(" \t\u00a0\u3000", r)
		switch {
		case i == len(line) || blank && depth <= 0 && quote == 0:
			if start >= 0 {
				words, start = append(words, line[start:i]), -1
			}
			continue
		case quote != 0:
			if r == quote && !escaped {
				quote = 0
			}
			escaped = r == '\\' && !escaped
		case r == '"' || r == '\'':
			quote = r
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		}
		if start < 0 {
			start = i
		}
	}
	return words
}

// Setting is one NAME=VALUE. A sweep has a Range in place of a value.
type Setting struct {
	Name  string
	Value eval.Value
	Range *Range
}

// Setting reads NAME=VALUE, where the value is any expression, a bare word, or LOW..HIGH.
func (r *Reader) Setting(typed string) (setting Setting, err error) {
	name, value, found := strings.Cut(typed, "=")
	if setting.Name, value = strings.TrimSpace(name), strings.TrimSpace(value); !found || !syntax.IsName(setting.Name) {
		return setting, diag.Inputf("--set %s is not of the form NAME=VALUE", typed).Fixf("write it as in: --set takes=1,3,4")
	}
	if setting.Range, err = r.Range(value); setting.Range != nil || err != nil {
		return setting, err
	}
	setting.Value, err = r.Word(value)
	if err == nil && setting.Value.Kind() == eval.KindStr && setting.Value.Str() == value && strings.ContainsAny(value, "([") {
		setting.Value, err = r.evaluate("--set "+setting.Name, exactNumbers(value), Helpers())
	}
	if err == nil && (setting.Value.Kind() == eval.KindGenerator || setting.Value.Kind() == eval.KindObject && setting.Value.Type().Iter != nil) {
		setting.Value, err = r.evaluate("--set "+setting.Name, "tuple("+exactNumbers(value)+")", Helpers()) // each worker reads it
	} else if err == nil && eval.Callable(setting.Value) {
		err = diag.Inputf("--set %s cannot be a function", setting.Name).Fixf("define it in the rule file")
	}
	return setting, err
}

// Like adapts a setting to the value that it stands in for: one number for a
// list of them is a list of one, a bare word for a string stays text, and true is True.
func Like(original, given eval.Value, typed string) eval.Value {
	switch kind := original.Kind(); {
	case given.IsInteger() && (kind == eval.KindTuple || kind == eval.KindSet || kind == eval.KindFrozenSet):
		return eval.Tuple(given)
	case kind == eval.KindList && (given.IsInteger() || given.Kind() == eval.KindTuple && !strings.HasPrefix(typed, "(")):
		return eval.List(slices.Clone(Like(eval.Tuple(), given, typed).Items())...)
	case kind == eval.KindStr && given.IsNumber():
		return text(typed)
	case kind == eval.KindBool && given.Kind() == eval.KindStr:
		if truth, err := strconv.ParseBool(given.Str()); err == nil {
			return eval.Bool(truth)
		}
	}
	return given
}
