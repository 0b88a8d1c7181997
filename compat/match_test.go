package compat

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// matchJSON says how a JSON text differs from a pattern, or returns nil.
//
// An object may have more fields than its pattern. A list has the items of its pattern, and may go on if the pattern
// ends in "...". "<string>" and "<number>" stand for any value of that type, and "<absent>" for a field that is left
// out. Numbers are compared by their digits, since ints may have any size.
func matchJSON(text, pattern string) error {
	got, err := parseJSON(text)
	if err != nil {
		return err
	}
	want, err := parseJSON(pattern)
	if err != nil {
		return err
	}
	return match("$", got, want)
}

func parseJSON(text string) (value any, err error) {
	if !json.Valid([]byte(text)) {
		return nil, fmt.Errorf("not one JSON value: %q", text)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func match(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		return matchObject(path, got, want)
	case []any:
		return matchList(path, got, want)
	}
	_, isString := got.(string)
	_, isNumber := got.(json.Number)
	if got == want || want == "<string>" && isString || want == "<number>" && isNumber {
		return nil
	}
	return fmt.Errorf("%s is %#v, want %#v", path, got, want)
}

func matchObject(path string, got any, want map[string]any) error {
	object, ok := got.(map[string]any)
	if !ok {
		return fmt.Errorf("%s is %#v, want an object", path, got)
	}
	for name, pattern := range want {
		value, present := object[name]
		switch {
		case pattern == "<absent>" && present:
			return fmt.Errorf("%s.%s is %#v, want no such field", path, name, value)
		case pattern == "<absent>":
			continue
		case !present:
			return fmt.Errorf("%s.%s is missing", path, name)
		}
		if err := match(path+"."+name, value, pattern); err != nil {
			return err
		}
	}
	return nil
}

func matchList(path string, got any, want []any) error {
	list, ok := got.([]any)
	if !ok {
		return fmt.Errorf("%s is %#v, want a list", path, got)
	}
	if last := len(want) - 1; last >= 0 && want[last] == "..." {
		want = want[:last]
		list = list[:min(len(list), last)]
	}
	if len(list) != len(want) {
		return fmt.Errorf("%s has %d items, want %d", path, len(list), len(want))
	}
	for i := range want {
		if err := match(fmt.Sprintf("%s[%d]", path, i), list[i], want[i]); err != nil {
			return err
		}
	}
	return nil
}

// Nearly every test rests on matchJSON, so it must be able to fail.
func TestMatchJSON(t *testing.T) {
	const text = `{"n": 100000000000000000001, "s": "1", "list": [1, {"a": null, "b": true}]}`
	patterns := map[string]bool{
		`{"n": 100000000000000000001, "list": [1, {"a": null}]}`: true,
		`{"n": "<number>", "s": "<string>", "x": "<absent>"}`:    true,
		`{"list": [1, "..."]}`:                                   true,
		`{"n": 100000000000000000000}`:                           false,
		`{"n": "<string>"}`:                                      false,
		`{"s": "<number>"}`:                                      false,
		`{"s": 1}`:                                               false,
		`{"s": "<absent>"}`:                                      false,
		`{"s": {}}`:                                              false,
		`{"s": []}`:                                              false,
		`{"x": null}`:                                            false,
		`{"list": 1}`:                                            false,
		`{"list": [1]}`:                                          false,
		`{"list": [1, {}, 3, "..."]}`:                            false,
		`{"list": [1, {"b": false}]}`:                            false,
		`{} {}`:                                                  false,
	}
	for pattern, matches := range patterns {
		if err := matchJSON(text, pattern); (err == nil) != matches {
			t.Errorf("%s gives %v", pattern, err)
		}
	}
}
