package stdlib

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file is strftime for dates, in the C locale. What CPython leaves to differ between systems is refused, but for
// the flag of %-d, which is common and works everywhere except on Windows.

// dateLayouts has the directives that a layout of package time writes.
var dateLayouts = map[rune]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January",
	'd': "02", 'e': "_2", 'j': "002", 'm': "01", 'y': "06", 'Y': "2006",
	'c': time.ANSIC, 'D': "01/02/06", 'x': "01/02/06", 'F': time.DateOnly,
	'H': "15", 'I': "03", 'M': "04", 'S': "05", 'p': "PM", 'R': "15:04", 'T': time.TimeOnly, 'X': time.TimeOnly,
}

const (
	numberDirectives   = "dejmyYGHIMSuwUVW" // which may follow the flag that drops padding
	yearDirectives     = "YGFc"
	firstFourDigitYear = 1000
	daysPerWeek        = 7
)

// formatDate is the method strftime.
func formatDate(day time.Time, format string) value {
	if strings.Contains(format, "\x00") {
		panic(eval.Refuse("the format of a date cannot hold a null character in rules").Fixf("take it out"))
	}
	var text strings.Builder
	for {
		literal, rest, found := strings.Cut(format, "%")
		text.WriteString(literal)
		if !found {
			return eval.Str(text.String())
		}
		rest, isUnpadded := strings.CutPrefix(rest, "-")
		letter, size := utf8.DecodeRuneInString(rest)
		field, known := dateField(day, letter)
		if !known || isUnpadded && !strings.ContainsRune(numberDirectives, letter) {
			directive := format[len(literal) : len(format)-len(rest)+size]
			panic(eval.Refuse("the format of a date cannot have %s in rules", eval.Quote(directive)).
				Fixf("use directives such as %%Y, %%m, %%d, %%b and %%a, and %%%% for a percent sign"))
		}
		if isUnpadded {
			last := len(field) - 1
			field = strings.TrimLeft(field[:last], "0 ") + field[last:]
		}
		text.WriteString(field)
		format = rest[size:]
	}
}

// dateField writes one directive. A date is at midnight, and has no time zone.
func dateField(day time.Time, letter rune) (field string, known bool) {
	isoYear, isoWeek := day.ISOWeek()
	if strings.ContainsRune(yearDirectives, letter) && min(day.Year(), isoYear) < firstFourDigitYear {
		panic(eval.Refuse("%%%c of a year before 1000 differs between systems", letter).Fixf("format the date's year"))
	}
	if layout, found := dateLayouts[letter]; found {
		return day.Format(layout), true
	}
	sinceSunday, sinceMonday := int(day.Weekday()), int(weekday(day).Int())
	// The days before the first whole week of a year are in week 0.
	week := func(daysIntoWeek int) string {
		return fmt.Sprintf("%02d", (day.YearDay()-1-daysIntoWeek+daysPerWeek)/daysPerWeek)
	}
	switch letter {
	case 'u':
		return fmt.Sprint(sinceMonday + 1), true
	case 'w':
		return fmt.Sprint(sinceSunday), true
	case 'U':
		return week(sinceSunday), true
	case 'W':
		return week(sinceMonday), true
	case 'G':
		return fmt.Sprint(isoYear), true
	case 'V':
		return fmt.Sprintf("%02d", isoWeek), true
	case 'f':
		return "000000", true
	case 'z', 'Z':
		return "", true
	case '%':
		return "%", true
	}
	return "", false
}
