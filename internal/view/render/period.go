package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// PeriodHeadline says in a line what period was found.
func PeriodHeadline(s *session.Sequence) string {
	within := "heaps " + grouped(s.First) + " to " + grouped(s.First+len(s.Values)-1)
	period := fmt.Sprintf("%s: period %s from heap %s on", s.Game, grouped(s.Length), grouped(s.First+s.Preperiod))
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

var sequenceNames = map[game.Measure]string{
	game.GrundyMeasure:     "Grundy values",
	game.OutcomeMeasure:    "Outcomes, 0 where the player to move loses",
	game.RemotenessMeasure: "Remotenesses",
}

// Period writes what is known of a heap game's sequence.
func (t Text) Period(s *session.Sequence) {
	const mostValues, mostZeros = 40, 15
	t.paragraph(PeriodHeadline(s))
	if s.Obstacle != nil && s.Status != session.Proved {
		t.paragraph("What stands in the way of a proof: " + diag.From(s.Obstacle).Error() + ".")
	}
	t.paragraph(sequenceNames[s.Of] + ": " + spaced(firstOf(s.Values, mostValues), true))
	if s.Status != session.NotFound {
		period := s.Values[s.Preperiod:][:min(s.Length, mostValues)]
		t.paragraph("The period: " + spaced(period, s.Length > mostValues))
	}
	if s.Of != game.OutcomeMeasure {
		t.paragraph(fmt.Sprintf("Largest value: %d, first at heap %s.", s.Largest, grouped(s.LargestAt)))
	}
	if zeros := s.Zeros; zeros.Count > 0 {
		const format = "Zeros: %s so far, the last at heap %s: %s"
		shown := firstOf(zeros.First, mostZeros)
		t.paragraph(fmt.Sprintf(format, grouped(zeros.Count), grouped(zeros.Last), spaced(shown, zeros.Count > len(shown))))
	}
	if s.Rare != nil {
		const format = "Rare values, of even parity under the mask %#b: %s, the last at heap %s."
		t.paragraph(fmt.Sprintf(format, s.Mask, counted(s.Rare.Count, "heap"), grouped(s.Rare.Last)))
	}
}

// spaced writes numbers with spaces between, and dots after them if there are more.
func spaced[N uint16 | int](numbers []N, more bool) string {
	text := strings.Trim(fmt.Sprint(numbers), "[]")
	if more {
		return text + " ..."
	}
	return text
}

// SequenceValues writes a heap and its value on each line, as CSV or as a b-file.
func SequenceValues(w *bufio.Writer, s *session.Sequence, asCSV bool) error {
	separator := byte(' ')
	if asCSV {
		separator = ','
		fmt.Fprintf(w, "n,%s\n", s.Of)
	}
	// There may be tens of millions of lines, so each is made in the writer's own buffer.
	for heap, value := range s.Values {
		line := strconv.AppendInt(w.AvailableBuffer(), int64(s.First+heap), 10)
		line = append(line, separator)
		line = strconv.AppendInt(line, int64(value), 10)
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
