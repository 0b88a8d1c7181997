package edges

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

type kind uint8

const (
	nullKind kind = iota
	boolKind
	numberKind
	stringKind
	listKind
	objectKind
)

// value is part of a JSON document or a Python literal. Unlike a Go map, it keeps
// the order of an object's keys, and keys that are given twice.
type value struct {
	kind  kind
	text  string  // of a scalar
	items []value // of a list; of an object, each key and then its value
}

const (
	bytesPerValue         = 96 // with the room that its list holds in reserve
	documentMemoryPerByte = 4
	deepestDocument       = 100
)

func (v value) isScalar() bool { return v.kind != listKind && v.kind != objectKind }
func (v value) isList() bool   { return v.kind == listKind }
func (v value) isObject() bool { return v.kind == objectKind }

// members yields the keys of an object with their values.
func (v value) members(yield func(key, member value) bool) {
	for i := 0; v.isObject() && i < len(v.items); i += 2 {
		if !yield(v.items[i], v.items[i+1]) {
			return
		}
	}
}

// get gives the value of the first of some keys that an object has, in capitals or not. It gives null for none.
func (v value) get(keys ...string) value {
	for _, wanted := range keys {
		for key, member := range v.members {
			if strings.EqualFold(key.text, wanted) {
				return member
			}
		}
	}
	return value{}
}

// name gives the node that a value stands for, or "" for none. A list names a node as a tuple would.
func (v value) name() string {
	if !v.isList() {
		return v.text
	}
	parts := make([]string, len(v.items))
	for i, item := range v.items {
		parts[i] = item.name()
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// documentStart matches comments, perhaps an assignment, and a line that starts with a bracket.
var documentStart = pattern(`\A(?:\s|(?:#|//|` + fence + `).*\n)*(\w+\s*=\s*)?([\[{].*)`)

// commentLine matches a line that is only a comment. No string of JSON runs over lines, so it is in none.
var commentLine = pattern(`(?m)^[ \t]*(#|//).*$`)

// isDocument tells JSON and Python from rows whose first name has brackets, as in "[1,2] [0,2]".
func isDocument(head string) bool {
	found := documentStart().FindStringSubmatch(head)
	if found == nil {
		return false
	}
	assignment, line := found[1], strings.TrimSpace(found[2])
	end := groupEnd(line, 0)
	if assignment != "" {
		return true
	}
	if end < 0 {
		return !regexp.MustCompile(`^[][{}()]+[\s,;]+[][{}()]+$`).MatchString(line)
	}
	rest := strings.TrimLeft(line[end:], " \t,;")
	return rest == "" || rest[0] == '#'
}

// readDocument reads JSON, JSON lines or a Python literal.
func (b *builder) readDocument(text io.Reader) error {
	source, err := b.readAll(text, documentMemoryPerByte)
	if err != nil {
		return err
	}
	if strings.Contains(source, "#") || strings.Contains(source, "//") {
		source = commentLine().ReplaceAllString(source, "")
	}
	root, err := b.parseJSON(source)
	if b.stopped != nil {
		return b.stopped
	}
	if err != nil {
		literal, isLiteral := parsePython(source)
		if !isLiteral {
			return err
		}
		root = literal
	}
	if err := b.readShape(root); err != nil {
		return err
	}
	return b.mergeNumerals()
}

// parseJSON gives the one value in a text, or else the list of them.
func (b *builder) parseJSON(source string) (value, error) {
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	var values []value
	for strings.TrimLeft(source[decoder.InputOffset():], " \t\n") != "" {
		v, err := b.decode(decoder, 0)
		if err != nil {
			return value{}, b.jsonFault(source, int(decoder.InputOffset()), err)
		}
		values = append(values, v)
	}
	if len(values) == 1 {
		return values[0], nil
	}
	return value{kind: listKind, items: values}, nil
}

func (b *builder) jsonFault(source string, offset int, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends too soon")
	}
	source = strings.TrimRight(source, " \t\n")
	rest := strings.TrimLeft(source[min(offset, len(source)):], " \t\n")
	before := source[:len(source)-len(rest)]
	line, _, _ := strings.Cut(source[strings.LastIndexByte(before, '\n')+1:], "\n")
	return diag.Inputf("this is neither JSON nor a Python literal: %v", err).
		At(diag.Place{File: b.file, Line: strings.Count(before, "\n") + 1, Source: line}).
		Fixf("mend it, or write FROM TO on each line")
}

func (b *builder) decode(decoder *json.Decoder, depth int) (value, error) {
	if !b.charge(bytesPerValue) {
		return value{}, b.stopped
	}
	if depth > deepestDocument {
		return value{}, errors.New("it is nested too deeply")
	}
	token, err := decoder.Token()
	if err != nil {
		return value{}, err
	}
	opening, isContainer := token.(json.Delim)
	if !isContainer {
		return scalar(token), nil
	}
	v := value{kind: listKind}
	if opening == '{' {
		v.kind = objectKind
	}
	for decoder.More() {
		item, err := b.decode(decoder, depth+1)
		if err != nil {
			return value{}, err
		}
		v.items = append(v.items, item)
	}
	_, err = decoder.Token() // the closing bracket
	return v, err
}

// scalar takes a token of JSON, or a constant of Python.
func scalar(token any) value {
	switch token := token.(type) {
	case nil:
		return value{}
	case bool:
		return value{kind: boolKind, text: strconv.FormatBool(token)}
	case string:
		return value{kind: stringKind, text: token}
	}
	return value{kind: numberKind, text: fmt.Sprint(token)}
}

// parsePython reads a literal, which may be given a name, as in graph = {1: [2, 3]}.
func parsePython(source string) (value, bool) {
	file, err := syntax.Parse("", []byte(source))
	if err != nil || len(file.Module.Body) != 1 {
		return value{}, false
	}
	switch statement := file.Module.Body[0].(type) {
	case *syntax.ExprStmt:
		return literal(statement.Value)
	case *syntax.Assign:
		return literal(statement.Value)
	}
	return value{}, false
}

func literal(expression syntax.Expr) (value, bool) {
	switch e := expression.(type) {
	case *syntax.Constant:
		switch e.Value.(type) {
		case syntax.Ellipsis, syntax.Unsupported:
			return value{}, false
		}
		return scalar(e.Value), true
	case *syntax.Name: // as in JSON that has a comma too many
		constant, known := jsonConstants[e.ID]
		return scalar(constant), known
	case *syntax.UnaryOp:
		v, ok := literal(e.Operand)
		v.text = "-" + v.text
		return v, ok && e.Op == syntax.USub && v.kind == numberKind
	case *syntax.List:
		return literals(listKind, e.Elts)
	case *syntax.Tuple:
		return literals(listKind, e.Elts)
	case *syntax.Set:
		return literals(listKind, e.Elts)
	case *syntax.Call:
		function, isName := e.Func.(*syntax.Name)
		return value{kind: listKind}, isName && function.ID == "set" && len(e.Args) == 0
	case *syntax.Dict:
		var parts []syntax.Expr
		for i, key := range e.Keys {
			parts = append(parts, key, e.Values[i])
		}
		return literals(objectKind, parts)
	}
	return value{}, false
}

func literals(kind kind, expressions []syntax.Expr) (value, bool) {
	v := value{kind: kind}
	for _, expression := range expressions {
		item, ok := literal(expression)
		if !ok {
			return value{}, false
		}
		v.items = append(v.items, item)
	}
	return v, true
}

// jsonConstants are the names that stand for values in JSON.
var jsonConstants = map[string]any{"true": true, "false": false, "null": nil}
