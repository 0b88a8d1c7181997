package stdlib

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/regex"
)

var re = &eval.Library{
	Name:  "re",
	Types: []*eval.Type{&patternClass.Type, &matchClass.Type, reError},
	Functions: []*eval.Builtin{
		define("compile", "pattern, flags=", func(t *thread, args []value) value {
			return compile(t, args[0], args[1])
		}),
		searchFunction("search", patternSearch),
		searchFunction("match", patternMatch),
		searchFunction("fullmatch", patternFullMatch),
		searchFunction("findall", patternFindAll),
		searchFunction("finditer", patternFindIter),
		withPattern("split", "pattern, string, maxsplit=, flags=", patternSplit),
		withPattern("sub", "pattern, repl, string, count=, flags=", patternSub),
		withPattern("subn", "pattern, repl, string, count=, flags=", patternSubN),
		define("escape", "pattern", escapePattern),
		define("purge", "", doNothing),
	},
	Values: flagValues(),
}

// namedFlags are in the order in which the repr of a pattern lists them.
var namedFlags = []struct {
	flag         regex.Flags
	name, letter string
}{
	{regex.IgnoreCase, "IGNORECASE", "I"},
	{regex.Multiline, "MULTILINE", "M"},
	{regex.DotAll, "DOTALL", "S"},
	{regex.Unicode, "UNICODE", "U"},
	{regex.Verbose, "VERBOSE", "X"},
	{regex.ASCII, "ASCII", "A"},
}

func flagValues() map[string]value {
	values := map[string]value{"NOFLAG": eval.Int(0)}
	for _, f := range namedFlags {
		values[f.name] = integer(int(f.flag))
		values[f.letter] = values[f.name]
	}
	return values
}

// reError is re.error. It writes itself as any exception does.
var reError = &eval.Type{
	Name: "error", Module: "re", Base: eval.ValueError.Base,
	Str: eval.ValueError.Str, Repr: eval.ValueError.Repr,
	New: define("error", "*args, **fields", func(*thread, []value) value {
		panic(eval.Refuse("re.error cannot be called in rules").Fixf("raise a ValueError"))
	}),
	Attr: func(_ *thread, _ value, name string) value {
		refuseAttributes("re.error", name, "msg", "pattern", "pos", "lineno", "colno")
		return value{}
	},
}

// refuseAttributes refuses a name that is among some which CPython has.
func refuseAttributes(owner, name string, lacking ...string) {
	if slices.Contains(lacking, name) {
		panic(eval.Refuse("%s.%s cannot be used in rules", owner, name).Fixf("write the rules without it"))
	}
}

// checkRegex raises what Python does for an error of package regex, which may be nil.
func checkRegex(err error) {
	if err == nil {
		return
	}
	if _, isUnknown := errors.AsType[regex.UnknownGroup](err); isUnknown {
		panic(eval.Raise(eval.IndexError, "%v", err))
	}
	fault, isFault := errors.AsType[*regex.Error](err)
	switch {
	case !isFault:
		panic(eval.Refuse("this pattern cannot be matched: %v", err).Fixf("write it more simply"))
	case fault.Fix != "":
		panic(eval.Refuse("%v", err).Fixf("%s", fault.Fix))
	}
	panic(eval.Raise(reError, "%v", err).Fixf(`mend the regular expression; a plain + or ( in it is written \+ or \(`))
}

// withPattern makes a function of a method of patterns. Its first parameter is the pattern, and its last the flags.
func withPattern(name, signature string, method func(*thread, []value) value) *eval.Builtin {
	return define(name, signature, func(t *thread, args []value) value {
		last := len(args) - 1
		args[0] = compile(t, args[0], args[last])
		return method(t, args[:last])
	})
}

// searchFunction is withPattern for a method that takes a pos and an endpos, which its function does not.
func searchFunction(name string, method func(*thread, []value) value) *eval.Builtin {
	return withPattern(name, "pattern, string, flags=", func(t *thread, args []value) value {
		return method(t, []value{args[0], args[1], {}, {}})
	})
}

// patternCache holds the latest patterns, for all threads, since rules give the same text at every call.
var patternCache struct {
	patterns sync.Map // by patternKey
	count    atomic.Int64
}

type patternKey struct {
	text  string
	flags regex.Flags
}

const mostCachedPatterns = 512

// compile gives a pattern for a text, or for a pattern.
func compile(t *thread, pattern, flags value) value {
	if patternClass.Of(pattern) != nil {
		if flags.Truth() {
			panic(eval.Raise(eval.ValueError, "cannot process flags argument with a compiled pattern"))
		}
		return pattern
	}
	if pattern.Kind() != eval.KindStr {
		panic(eval.Raise(eval.TypeError, "first argument must be string or compiled pattern"))
	}
	key := patternKey{pattern.Str(), regex.Flags(eval.ToInt(flags.Or(eval.Int(0))))}
	if cached, found := patternCache.patterns.Load(key); found {
		return cached.(value)
	}
	const stepsPerCharacter = 16
	t.Work(stepsPerCharacter * len(key.text))
	compiled, err := regex.Compile(key.text, key.flags)
	checkRegex(err)
	if patternCache.count.Add(1)%mostCachedPatterns == 0 {
		patternCache.patterns.Clear()
	}
	made, _ := patternCache.patterns.LoadOrStore(key, patternClass.Make(compiled))
	return made.(value)
}

func escapePattern(t *thread, args []value) value {
	const special = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"
	text := eval.ToStr(args[0])
	t.Reserve(len(text), 2)
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(special, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return eval.Str(escaped.String())
}
