package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

func heapsObject(h *session.Heaps) *Object {
	o := new(Object).Add("count", h.Count)
	if h.Count > 0 {
		o.Add("last", h.Last)
	}
	return o.Add("first", List(h.First, func(n int) JSON { return ValueJSON(eval.Int(int64(n))) }))
}

// PeriodObject writes what is known of a heap game's sequence.
func PeriodObject(s *session.Sequence) *Object {
	o := new(Object).Add("game", s.Game).Add("of", string(s.Of)).Add("status", s.Status)
	if s.Status != session.NotFound {
		o.Add("preperiod", s.Preperiod).Add("period", s.Length).Add("saltus", s.Saltus)
	}
	o.Add("computed", len(s.Values)).Add("largest", new(Object).Add("value", s.Largest).Add("at", s.LargestAt)).Add("zeros", heapsObject(&s.Zeros))
	if s.Rare != nil {
		o.Add("rare", heapsObject(s.Rare).Add("mask", s.Mask))
	}
	return o
}

func grouped(n int) string { return diag.Grouped(int64(n)) }

func listed[N uint16 | int](numbers []N, more bool) string {
	return strings.Trim(fmt.Sprint(numbers), "[]") + map[bool]string{true: " ..."}[more]
}

// PeriodHeadline says in a line what period was found.
func PeriodHeadline(s *session.Sequence) string {
	within := "heaps 0 to " + grouped(len(s.Values)-1)
	period := fmt.Sprintf("%s: period %s from heap %s on", s.Game, grouped(s.Length), grouped(s.Preperiod))
	if s.Saltus != 0 {
		period += fmt.Sprintf(", rising by %d each time", s.Saltus)
	}
	switch s.Status {
	case session.Proved:
		return period + ". Proved, from " + within + "."
	case session.Observed:
		return period + ". Observed in " + within + ", and not proved."
	}
	return s.Game + ": no period in " + within + "."
}

// Period writes what is known of a heap game's sequence.
func (t Text) Period(s *session.Sequence) {
	const shown = 40
	name := map[game.Measure]string{game.GrundyMeasure: "Grundy values", game.OutcomeMeasure: "Outcomes, 0 where the player to move loses", game.RemotenessMeasure: "Remotenesses"}[s.Of]
	lines := []string{PeriodHeadline(s), name + ": " + listed(s.Values[:min(len(s.Values), shown)], true)}
	if s.Status != session.NotFound {
		lines = append(lines, "The period: "+listed(s.Values[s.Preperiod:][:min(s.Length, shown)], s.Length > shown))
	}
	if s.Of != game.OutcomeMeasure {
		lines = append(lines, fmt.Sprintf("Largest value: %d, first at heap %s.", s.Largest, grouped(s.LargestAt)))
	}
	if s.Zeros.Count > 0 {
		first := s.Zeros.First[:min(len(s.Zeros.First), 15)]
		lines = append(lines, fmt.Sprintf("Zeros: %s so far, the last at heap %s: %s", grouped(s.Zeros.Count), grouped(s.Zeros.Last), listed(first, s.Zeros.Count > len(first))))
	}
	if s.Rare != nil {
		lines = append(lines, fmt.Sprintf("Rare values, of even parity under the mask %#b: %s, the last at heap %s.", s.Mask, diag.Count(int64(s.Rare.Count), "heap"), grouped(s.Rare.Last)))
	}
	t.Paragraphs(lines)
}

// SequenceValues writes a heap and its value on each line, as CSV or as a b-file.
func SequenceValues(w *bufio.Writer, s *session.Sequence, asCSV bool) error {
	separator := byte(' ')
	if asCSV {
		separator = ','
		fmt.Fprintf(w, "n,%s\n", s.Of)
	}
	for n, v := range s.Values {
		line := append(strconv.AppendInt(w.AvailableBuffer(), int64(n), 10), separator)
		if _, err := w.Write(append(strconv.AppendInt(line, int64(v), 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}
