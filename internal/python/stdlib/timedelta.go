package stdlib

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// timedeltaClass holds a number of whole seconds. What would need a fraction of a second is refused.
var timedeltaClass = &eval.Class[int64]{Type: eval.Type{Name: "timedelta", Module: "datetime"}}

const (
	secondsPerMinute = 60
	secondsPerHour   = 60 * secondsPerMinute
	secondsPerDay    = 24 * secondsPerHour
	mostDays         = 999_999_999
)

func init() {
	timedeltaClass.New = define("timedelta",
		"days=, seconds=, microseconds=, milliseconds=, minutes=, hours=, weeks=", newTimedelta)
	timedeltaClass.Methods = []*eval.Builtin{
		define("total_seconds", "", func(_ *thread, args []value) value {
			return eval.Float(float64(*timedeltaClass.Of(args[0])))
		}),
	}
	timedeltaClass.Attr = timedeltaAttr
	timedeltaClass.Repr = timedeltaRepr
	timedeltaClass.Str = timedeltaStr
	timedeltaClass.Binary = timedeltaBinary
	timedeltaClass.Unary = timedeltaUnary
	timedeltaClass.Special = timedeltaSpecial
	timedeltaClass.Truth = func(self value) bool { return *timedeltaClass.Of(self) != 0 }
	orderedByNumber(timedeltaClass)
}

// orderedByNumber makes the instances of a class hash and compare as the numbers that they hold.
func orderedByNumber(class *eval.Class[int64]) {
	class.Hash = func(_ *thread, self value) int64 { return *class.Of(self) }
	class.Compare = func(t *thread, op eval.Op, self, other value) (result, ok bool) {
		if class.Of(other) == nil {
			return false, false
		}
		return t.Compare(op, eval.Int(*class.Of(self)), eval.Int(*class.Of(other))), true
	}
}

func newTimedelta(t *thread, args []value) value {
	total := eval.Int(0)
	for i, seconds := range []int64{secondsPerDay, 1, 0, 0, secondsPerMinute, secondsPerHour, 7 * secondsPerDay} {
		count := args[i].Or(eval.Int(0))
		if !count.IsInteger() || seconds == 0 && count.Truth() {
			panic(refuseFractionOfSecond())
		}
		total = t.Binary(eval.Add, total, t.Binary(eval.Mul, count, eval.Int(seconds)))
	}
	return timedelta(total)
}

func refuseFractionOfSecond() *eval.Exception {
	return eval.Refuse("a timedelta takes only whole seconds in rules").
		Fixf("give ints, as in timedelta(minutes=90), and divide one timedelta by another")
}

// timedelta makes one of an int of any size.
func timedelta(seconds value) value {
	if !seconds.IsInt() || seconds.Int() < -mostDays*secondsPerDay || seconds.Int() >= (mostDays+1)*secondsPerDay {
		panic(eval.Raise(eval.OverflowError, "days must have magnitude <= %d", mostDays))
	}
	return timedeltaClass.Make(seconds.Int())
}

// daysAndSeconds takes a timedelta apart. The seconds are never negative.
func daysAndSeconds(delta value) (days, seconds int64) {
	total := *timedeltaClass.Of(delta)
	seconds = (total%secondsPerDay + secondsPerDay) % secondsPerDay
	return (total - seconds) / secondsPerDay, seconds
}

func timedeltaAttr(_ *thread, self value, name string) value {
	days, seconds := daysAndSeconds(self)
	switch name {
	case "days":
		return eval.Int(days)
	case "seconds":
		return eval.Int(seconds)
	case "microseconds":
		return eval.Int(0)
	}
	refuseOtherAttribute(self, name)
	return value{}
}

func timedeltaRepr(_ *thread, self value) string {
	days, seconds := daysAndSeconds(self)
	var fields []string
	if days != 0 {
		fields = append(fields, fmt.Sprint("days=", days))
	}
	if seconds != 0 {
		fields = append(fields, fmt.Sprint("seconds=", seconds))
	}
	return "datetime.timedelta(" + cmp.Or(strings.Join(fields, ", "), "0") + ")"
}

func timedeltaStr(_ *thread, self value) string {
	days, seconds := daysAndSeconds(self)
	minutes := seconds % secondsPerHour / secondsPerMinute
	clock := fmt.Sprintf("%d:%02d:%02d", seconds/secondsPerHour, minutes, seconds%secondsPerMinute)
	switch days {
	case 0:
		return clock
	case 1, -1:
		return fmt.Sprintf("%d day, %s", days, clock)
	}
	return fmt.Sprintf("%d days, %s", days, clock)
}

func timedeltaBinary(t *thread, op eval.Op, left, right value) value {
	a, b := timedeltaClass.Of(left), timedeltaClass.Of(right)
	switch {
	case a != nil && b != nil && (op == eval.Add || op == eval.Sub || op == eval.Mod):
		return timedelta(t.Binary(op, eval.Int(*a), eval.Int(*b)))
	case a != nil && b != nil && (op == eval.Div || op == eval.FloorDiv):
		return t.Binary(op, eval.Int(*a), eval.Int(*b))
	case op == eval.Mul && left.IsNumber():
		return timedeltaBinary(t, op, right, left)
	case op == eval.Mul && right.IsInteger():
		return timedelta(t.Binary(op, eval.Int(*a), right))
	case !right.IsNumber() || op != eval.Mul && op != eval.Div && op != eval.FloorDiv:
		return value{}
	case right.IsInteger() && !t.Binary(eval.Mod, eval.Int(*a), right).Truth():
		return timedelta(t.Binary(eval.FloorDiv, eval.Int(*a), right))
	}
	panic(refuseFractionOfSecond())
}

func timedeltaUnary(t *thread, op eval.Op, self value) value {
	if op != eval.Neg && op != eval.Pos {
		return value{}
	}
	return timedelta(t.Unary(op, eval.Int(*timedeltaClass.Of(self))))
}

func timedeltaSpecial(t *thread, self value, name string, args ...value) value {
	switch {
	case name == "__abs__":
		return timedelta(t.Abs(eval.Int(*timedeltaClass.Of(self))))
	case name == "__divmod__" && timedeltaClass.Of(args[0]) != nil:
		return eval.Tuple(t.Binary(eval.FloorDiv, self, args[0]), t.Binary(eval.Mod, self, args[0]))
	}
	return value{}
}
