package stdlib

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The module logging drops every message, as after logging.disable(). The rules are called far too often, and in no
// order that means anything, for a log to be of use. So loggers, handlers and formatters have no state.

var loggingLibrary = &eval.Library{
	Name:    "logging",
	Partial: true,
	Types:   []*eval.Type{&loggerClass.Type},
	Values: map[string]value{
		"NOTSET":   eval.Int(0),
		"DEBUG":    eval.Int(10),
		"INFO":     eval.Int(20),
		"WARNING":  eval.Int(30),
		"WARN":     eval.Int(30),
		"ERROR":    eval.Int(40),
		"CRITICAL": eval.Int(50),
		"FATAL":    eval.Int(50),
	},
}

// loggerClass stands for handlers and formatters too. An instance holds its name.
var loggerClass = &eval.Class[string]{Type: eval.Type{Name: "Logger", Module: "logging"}}

// messageNames are those of the functions and the methods that log a message.
var messageNames = []string{"debug", "info", "warning", "warn", "error", "exception", "critical", "log"}

// IsLogCall reports whether the attribute of a value is a function that logs a message, and so does nothing.
func IsLogCall(owner eval.Value, attribute string) bool {
	logs := loggerClass.Of(owner) != nil || owner.AsLibrary() == loggingLibrary
	return logs && slices.Contains(messageNames, attribute)
}

func init() {
	const anything = "*args, **keywords"
	functions, methods := &loggingLibrary.Functions, &loggerClass.Methods
	add := func(rows *[]*eval.Builtin, names []string, fn func(*thread, []value) value) {
		for _, name := range names {
			*rows = append(*rows, define(name, anything, fn))
		}
	}
	nameless := func(*thread, []value) value { return loggerClass.Make("") }
	add(functions, messageNames, doNothing)
	add(functions, strings.Fields("basicConfig disable captureWarnings"), doNothing)
	add(functions, strings.Fields("StreamHandler NullHandler Formatter"), nameless)
	add(methods, messageNames, doNothing)
	add(methods, strings.Fields("setLevel addHandler removeHandler setFormatter"), doNothing)
	add(methods, strings.Fields("isEnabledFor hasHandlers"), func(*thread, []value) value { return eval.False })
	*functions = append(*functions, define("getLogger", "name=", getLogger))

	loggerClass.Attr = loggerAttr
	loggerClass.Repr = func(_ *thread, self value) string { return "<Logger " + *loggerClass.Of(self) + ">" }
	loggerClass.Hash = func(t *thread, self value) int64 { return t.Hash(eval.Str(*loggerClass.Of(self))) }
	loggerClass.Compare = func(_ *thread, op eval.Op, self, other value) (result, ok bool) {
		name := loggerClass.Of(other)
		return name != nil && *name == *loggerClass.Of(self), op == eval.Eq
	}
}

func getLogger(_ *thread, args []value) value {
	if !args[0].Truth() {
		return loggerClass.Make("root")
	}
	return loggerClass.Make(eval.ToStr(args[0]))
}

func loggerAttr(_ *thread, self value, name string) value {
	switch name {
	case "name":
		return eval.Str(*loggerClass.Of(self))
	case "handlers":
		return eval.List()
	}
	refuseOtherAttribute(self, name)
	return value{}
}

// refuseOtherAttribute refuses a name that is no method of a value, since CPython's type may well have it.
func refuseOtherAttribute(self value, name string) {
	var names []string
	for _, method := range self.Type().Methods {
		names = append(names, method.Name)
	}
	if !slices.Contains(names, name) && !strings.HasPrefix(name, "__") {
		panic(eval.Refuse("a %s has no %s here", self.TypeName(), name).
			Fixf("its methods are %s", strings.Join(names, ", ")))
	}
}
