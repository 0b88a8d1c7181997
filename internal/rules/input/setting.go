package input

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

const setOption = diag.Option("set")

// Setting is one NAME=VALUE. A sweep has a Range in place of a value.
type Setting struct {
	Name  string
	Value eval.Value
	Range *Range
}

// Setting reads NAME=VALUE, where the value is any expression, a bare word, or LOW..HIGH.
func (r *Reader) Setting(typed string) (setting Setting, err error) {
	name, value, found := strings.Cut(typed, "=")
	setting.Name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !found || !syntax.IsName(setting.Name) {
		return setting, diag.Inputf("%v %s is not of the form NAME=VALUE", setOption, typed).
			Fixf("write it as in: %v takes=1,3,4", setOption)
	}
	setting.Range, err = r.Range(value)
	if setting.Range != nil || err != nil {
		return setting, err
	}
	setting.Value, err = r.settingValue(setOption.String()+" "+setting.Name, value)
	return setting, err
}

// settingValue reads a word or, if that is no literal and has a bracket, an expression.
// The source stands for the text in errors.
func (r *Reader) settingValue(source, typed string) (eval.Value, error) {
	v, err := r.Word(typed)
	if err == nil && v.Kind() == eval.KindStr && v.Str() == typed && strings.ContainsAny(typed, "([") {
		v, err = r.evaluate(source, exactNumbers(typed), Helpers())
	}
	switch {
	case err != nil:
		return v, err
	case v.Kind() == eval.KindGenerator || v.Kind() == eval.KindObject && v.Type().Iter != nil:
		// An iterator can be read only once, and each worker reads the setting.
		return r.evaluate(source, "tuple("+exactNumbers(typed)+")", Helpers())
	case eval.Callable(v):
		return v, diag.Inputf("%s cannot be a function", source).Fixf("define it in the rule file")
	}
	return v, nil
}

// truths are the other words that a setting may give for a bool. As strings they would all be true.
var truths = map[string]bool{
	"true": true, "t": true, "yes": true, "y": true, "on": true,
	"false": false, "f": false, "no": false, "n": false, "off": false,
}

// Like adapts a setting to the value that it stands in for: one number for a
// list of them is a list of one, a bare word for a string stays text, and yes is True.
func Like(original, given eval.Value, typed string) eval.Value {
	// 1,3,4 has no brackets to say whether it is a tuple or a list.
	isBareTuple := given.Kind() == eval.KindTuple && !strings.HasPrefix(typed, "(")
	switch kind := original.Kind(); {
	case given.IsInteger() && (kind == eval.KindTuple || kind == eval.KindSet || kind == eval.KindFrozenSet):
		return eval.Tuple(given)
	case given.IsInteger() && kind == eval.KindList:
		return eval.List(given)
	case isBareTuple && kind == eval.KindList:
		return eval.List(slices.Clone(given.Items())...)
	case kind == eval.KindStr && (given.IsNumber() || IsKeyword(typed) && typed != "None"):
		return text(typed)
	case kind == eval.KindBool && given.Kind() == eval.KindStr:
		if truth, known := truths[strings.ToLower(given.Str())]; known {
			return eval.Bool(truth)
		}
	}
	return given
}
