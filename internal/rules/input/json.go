package input

import (
	"encoding/json"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// decodeJSON reads a word that is a JSON array or object. It gives nil for any other.
func decodeJSON(word string) any {
	bracketed := strings.HasPrefix(word, "[") || strings.HasPrefix(word, "{")
	if !bracketed || !json.Valid([]byte(word)) {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(word))
	decoder.UseNumber() // a float64 would round a large int
	var data any
	if decoder.Decode(&data) != nil {
		return nil
	}
	return data
}

// tagged gives the items of an object such as {"set": [...]}, which has one field.
func tagged(data any, tag string) (items []any, is bool) {
	object, _ := data.(map[string]any)
	items, is = object[tag].([]any)
	return items, is && len(object) == 1
}

// fromJSON undoes what package api does to a value. It reports false for
// JSON that no position is written as, such as {"a": 1}.
func (r *Reader) fromJSON(data any) (eval.Value, bool) {
	switch data := data.(type) {
	case nil:
		return eval.None, true
	case bool:
		return eval.Bool(data), true
	case string:
		return eval.Str(data), true
	case json.Number:
		v, err := r.Word(data.String())
		return v, err == nil
	case []any:
		items := make([]eval.Value, len(data))
		for i, item := range data {
			var ok bool
			items[i], ok = r.fromJSON(item)
			if !ok {
				return eval.None, false
			}
		}
		return eval.List(items...), true
	case map[string]any:
		return r.objectFromJSON(data)
	}
	return eval.None, false
}

// jsonReading takes JSON as Grundy writes a position: an array of the arguments, or {"sum": [...]} of such
// arrays. It reports false for JSON of any other form.
func (r *Reader) jsonReading(e Entry, data any) (Reading, bool) {
	parts, isSum := tagged(data, "sum")
	if !isSum {
		parts = []any{data}
	}
	reading := Reading{Parts: make([][]eval.Value, len(parts))}
	for i, part := range parts {
		list, ok := r.fromJSON(part)
		if !ok || list.Kind() != eval.KindList {
			return Reading{}, false
		}
		args, err := e.fit(list.Items())
		if err != nil {
			return Reading{Err: err}, true
		}
		reading.Parts[i] = args
	}
	return reading, true
}

// Record is a whole JSON object that Grundy wrote: an answer, a row of a table, or a move.
type Record map[string]any

// RecordOf gives nil unless the words are one such object.
func RecordOf(words []string) Record {
	if len(words) != 1 || !strings.HasPrefix(words[0], "{") {
		return nil
	}
	object, _ := decodeJSON(words[0]).(map[string]any)
	if object["position"] == nil && object["to"] == nil {
		return nil
	}
	return object
}

// HasInput reports whether the record says what start was given.
func (record Record) HasInput() bool { return record["input"] != nil }

// Record reads the arguments of an entry from a record: its input for start, and its position for moves.
func (r *Reader) Record(e Entry, record Record) Reading {
	if record["set"] != nil {
		return Reading{Err: diag.Inputf("this row has settings of its own, under \"set\"").
			Fixf("give them with %v, and take that field out", setOption)}
	}
	field := "position"
	switch {
	case e.Name == "start":
		field = "input"
	case record[field] == nil:
		field = "to"
	}
	reading, ok := r.jsonReading(e, record[field])
	if !ok {
		if err := r.checkClassesInJSON(record[field]); err != nil {
			return Reading{Err: err}
		}
		reading.Err = diag.Inputf("the field %q does not hold a position", field).
			Fixf("give an array of the arguments of %s", e.Name)
	}
	return reading
}
