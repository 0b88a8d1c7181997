package stdlib

import (
	"fmt"
	"time"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// The modules datetime and calendar have what a game on the calendar needs, and nothing that reads the clock.

var datetimeLibrary = &eval.Library{
	Name:    "datetime",
	Partial: true,
	Types:   []*eval.Type{&dateClass.Type, &timedeltaClass.Type},
}

var calendarLibrary = &eval.Library{
	Name:    "calendar",
	Partial: true,
	Functions: []*eval.Builtin{
		define("isleap", "year", func(_ *thread, args []value) value {
			return eval.Bool(daysIn(eval.ToInt(args[0]), time.February) == daysInLeapFebruary)
		}),
		define("monthrange", "year, month", func(_ *thread, args []value) value {
			first := timeOf(newDate(args[0], args[1], eval.Int(1)))
			return eval.Tuple(weekday(first), integer(daysIn(first.Year(), first.Month())))
		}),
		define("weekday", "year, month, day", func(_ *thread, args []value) value {
			return weekday(timeOf(newDate(args[0], args[1], args[2])))
		}),
	},
}

// dateClass holds the ordinal of a day, which is 1 for the first of January of the year 1.
var dateClass = &eval.Class[int64]{Type: eval.Type{Name: "date", Module: "datetime"}}

const (
	lastYear           = 9999
	lastOrdinal        = 3_652_059
	ordinalOf1970      = 719_163 // of its first day, from which Go counts
	daysInLeapFebruary = 29
)

func init() {
	reading := func(name string, read func(day time.Time) value) *eval.Builtin {
		return define(name, "", func(_ *thread, args []value) value { return read(timeOf(args[0])) })
	}
	dateClass.New = define("date", "year, month, day", func(_ *thread, args []value) value {
		return newDate(args[0], args[1], args[2])
	})
	dateClass.Methods = []*eval.Builtin{
		reading("isoformat", func(day time.Time) value { return eval.Str(day.Format(time.DateOnly)) }),
		reading("isoweekday", func(day time.Time) value { return eval.Int(weekday(day).Int() + 1) }),
		reading("weekday", weekday),
		define("replace", "year=, month=, day=", replaceInDate),
		define("strftime", "format", func(_ *thread, args []value) value {
			return formatDate(timeOf(args[0]), eval.ToStr(args[1]))
		}),
		define("toordinal", "", func(_ *thread, args []value) value { return eval.Int(*dateClass.Of(args[0])) }),
	}
	dateClass.Statics = []*eval.Builtin{
		define("fromisoformat", "text, /", dateFromText),
		define("fromordinal", "ordinal, /", func(_ *thread, args []value) value {
			return dateAt(int64(eval.ToInt(args[0])), eval.ValueError)
		}),
		define("today", "", func(*thread, []value) value {
			panic(eval.Refuse("rules cannot read the clock").Fixf("write the date out, as in date(2001, 11, 4)"))
		}),
	}
	dateClass.Attr = dateAttr
	dateClass.Binary = dateBinary
	dateClass.Special = func(_ *thread, self value, name string, args ...value) value {
		if name == "__format__" && args[0].Truth() {
			return formatDate(timeOf(self), eval.ToStr(args[0]))
		}
		return value{}
	}
	dateClass.Str = func(_ *thread, self value) string { return timeOf(self).Format(time.DateOnly) }
	dateClass.Repr = func(_ *thread, self value) string {
		year, month, day := timeOf(self).Date()
		return fmt.Sprintf("datetime.date(%d, %d, %d)", year, month, day)
	}
	orderedByNumber(dateClass)
}

func timeOf(date value) time.Time {
	return time.Unix((*dateClass.Of(date)-ordinalOf1970)*secondsPerDay, 0).UTC()
}

// weekday counts from 0 on Monday, where Go counts from Sunday.
func weekday(day time.Time) value { return integer((int(day.Weekday()) + 6) % 7) }

// daysIn gives the length of a month, whose last day is day 0 of the next.
func daysIn(year int, month time.Month) int {
	const yearsPerCycle = 400
	return time.Date(year%yearsPerCycle, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

func newDate(yearValue, monthValue, dayValue value) value {
	year, month, day := eval.ToInt(yearValue), time.Month(eval.ToInt(monthValue)), eval.ToInt(dayValue)
	switch {
	case year < 1 || year > lastYear:
		panic(eval.Raise(eval.ValueError, "year %d is out of range", year))
	case month < time.January || month > time.December:
		panic(eval.Raise(eval.ValueError, "month must be in 1..12"))
	case day < 1 || day > daysIn(year, month):
		panic(eval.Raise(eval.ValueError, "day is out of range for month"))
	}
	return dateClass.Make(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + ordinalOf1970)
}

// dateAt raises a fault for an ordinal that is out of range.
func dateAt(ordinal int64, fault *eval.Type) value {
	if ordinal < 1 || ordinal > lastOrdinal {
		panic(eval.Raise(fault, "date value out of range"))
	}
	return dateClass.Make(ordinal)
}

func replaceInDate(_ *thread, args []value) value {
	year, month, day := timeOf(args[0]).Date()
	return newDate(args[1].Or(integer(year)), args[2].Or(integer(int(month))), args[3].Or(integer(day)))
}

func dateFromText(_ *thread, args []value) value {
	var year, month, day int
	text := eval.ToStr(args[0])
	_, err := fmt.Sscanf(text, "%4d-%2d-%2d", &year, &month, &day)
	if err != nil || text != fmt.Sprintf("%04d-%02d-%02d", year, month, day) {
		panic(eval.Refuse("%s is not read as a date in rules", eval.Quote(text)).Fixf("write it as in 2001-11-04"))
	}
	return newDate(integer(year), integer(month), integer(day))
}

func dateAttr(_ *thread, self value, name string) value {
	switch name {
	case "year":
		return integer(timeOf(self).Year())
	case "month":
		return integer(int(timeOf(self).Month()))
	case "day":
		return integer(timeOf(self).Day())
	}
	refuseOtherAttribute(self, name)
	return value{}
}

func dateBinary(t *thread, op eval.Op, left, right value) value {
	a, b := dateClass.Of(left), dateClass.Of(right)
	switch {
	case a != nil && b != nil && op == eval.Sub:
		return timedeltaClass.Make((*a - *b) * secondsPerDay)
	case op == eval.Add && timedeltaClass.Of(left) != nil:
		return dateBinary(t, op, right, left)
	case (op == eval.Add || op == eval.Sub) && timedeltaClass.Of(right) != nil:
		days, _ := daysAndSeconds(right)
		return dateAt(t.Binary(op, eval.Int(*a), eval.Int(days)).Int(), eval.OverflowError)
	}
	return value{}
}
