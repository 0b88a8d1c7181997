package eval_test

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// mustRun compiles a file, and runs its top level.
func mustRun(source string, config eval.Config) *eval.Module {
	program, err := eval.Compile("rules.py", []byte(source))
	if err != nil {
		panic(err)
	}
	module, err := program.Run(context.Background(), config)
	if err != nil {
		panic(err)
	}
	return module
}

const subtraction = `
most = 3

def moves(n):
    for taken in range(1, min(n, most) + 1):
        yield n - taken
`

// One program can be run many times, each with its own values for the names that its top level assigns.
func ExampleProgram_Run() {
	program, err := eval.Compile("rules.py", []byte("side = 3\nprint(side * side)"))
	if err != nil {
		panic(err)
	}
	fmt.Println(program.Parameters())
	for _, overrides := range []map[string]eval.Value{nil, {"side": eval.Int(5)}} {
		config := eval.Config{Print: os.Stdout, Overrides: overrides}
		if _, err := program.Run(context.Background(), config); err != nil {
			panic(err)
		}
	}
	// Output:
	// [side]
	// 9
	// 25
}

// An exception that escapes is an error, which has its place.
func ExampleModule_Call() {
	module := mustRun("def share(n): return 12 // n", eval.Config{})
	share, _ := module.Global("share")

	result, err := module.Call(share, eval.Int(4))
	fmt.Println(result.Int(), err)

	_, err = module.Call(share, eval.Int(0))
	var raised *eval.Exception
	fmt.Println(errors.As(err, &raised) && raised.Type == eval.ZeroDivisionError)
	fmt.Println(err)
	// Output:
	// 3 <nil>
	// true
	// rules.py:1:22: ZeroDivisionError: division by zero
}

// Within Try a host can use all the operations of a Thread. Here it takes the items of a generator.
func ExampleModule_Try() {
	module := mustRun(subtraction, eval.Config{})
	moves, _ := module.Global("moves")
	err := module.Try(func(t *eval.Thread) {
		t.Each(t.Call(moves, eval.Int(10)), func(next eval.Value) bool {
			fmt.Println(t.Repr(next))
			return true
		})
	})
	fmt.Println(err)
	// Output:
	// 9
	// 8
	// 7
	// <nil>
}

// An expression sees its parameters, the host's extra names, the module's globals and the builtins.
func ExampleModule_Lambda() {
	module := mustRun(subtraction, eval.Config{})
	extra := map[string]eval.Value{"offset": eval.Int(100)}
	formula, err := module.Lambda("formula", "offset + sum(heaps) % (most + 1)", []string{"*heaps"}, extra)
	if err != nil {
		panic(err)
	}
	result, err := module.Call(formula, eval.Int(5), eval.Int(6))
	fmt.Println(eval.Describe(result), err)
	// Output: 103 <nil>
}

// A builtin gets one argument for each parameter, however the call gave them.
func ExampleDefine() {
	take := eval.Define("take", "heap, /, count=", func(_ *eval.Thread, args []eval.Value) eval.Value {
		heap := eval.ToInt(args[0])
		count := eval.ToInt(args[1].Or(eval.Int(1)))
		if count > heap {
			panic(eval.Raise(eval.ValueError, "there are only %d", heap))
		}
		return eval.Int(int64(heap - count))
	})
	heaps := &eval.Library{Name: "heaps", Functions: []*eval.Builtin{take}}
	mustRun(`
from heaps import take
print(take(5), take(5, count=2))
try:
    take(5, 6)
except ValueError as fault:
    print(fault)
`, eval.Config{Libraries: []*eval.Library{heaps}, Print: os.Stdout})
	// Output:
	// 4 3
	// there are only 5
}

// The instances of a class hold Go data. Its slots and methods say what Python code can do with them.
func ExampleClass() {
	type heap struct{ size int }
	class := &eval.Class[heap]{Type: eval.Type{Name: "Heap"}}
	class.New = eval.Define("Heap", "size", func(_ *eval.Thread, args []eval.Value) eval.Value {
		return class.Make(heap{eval.ToInt(args[0])})
	})
	class.Len = func(self eval.Value) int { return class.Of(self).size }
	class.Methods = []*eval.Builtin{
		eval.Define("halve", "", func(_ *eval.Thread, args []eval.Value) eval.Value {
			class.Of(args[0]).size /= 2
			return eval.None
		}),
	}
	heaps := &eval.Library{Name: "heaps", Types: []*eval.Type{&class.Type}}
	mustRun(`
from heaps import Heap
h = Heap(9)
h.halve()
print(len(h), isinstance(h, Heap))
`, eval.Config{Libraries: []*eval.Library{heaps}, Print: os.Stdout})
	// Output: 4 True
}

// No except catches a limit. The error names the option that would raise it, and the module can still be used.
func ExampleConfig_limits() {
	module := mustRun(`
def depth(n):
    try:
        return n and 1 + depth(n - 1)
    except:
        return 0
`, eval.Config{Limits: game.Limits{MaxCalls: 50}})
	depth, _ := module.Global("depth")

	_, err := module.Call(depth, eval.Int(100))
	fault := diag.From(err)
	fmt.Println(fault.Message)
	fmt.Println(fault.Kind == diag.Limit, fault.Option() == "max-calls")

	result, err := module.Call(depth, eval.Int(10))
	fmt.Println(result.Int(), err)
	// Output:
	// the rules nest more than 50 calls
	// true true
	// 10 <nil>
}
