package prove

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A claim is about the inputs, and a proof by induction needs a formula for every position that play reaches. This file
// guesses one that fits the samples: most often the claim itself, read at the position.

// guessLosing gives a condition for the losing positions, or "".
func (o *outline) guessLosing(ctx context.Context, claim string) string {
	var tests []test
	for _, reading := range o.readings(claim) {
		t := o.newTest(ctx, reading)
		if t.agrees(o.solved) {
			return reading
		}
		tests = append(tests, t)
	}
	// Play may leave the scope, as when it empties a heap, and the claim need not hold there.
	for _, guard := range o.guards() {
		isGuarded := o.newTest(ctx, guard)
		for _, t := range tests {
			for _, otherwise := range []outcome{fails, passes} {
				if patched := t.where(isGuarded, otherwise); patched.agrees(o.solved) {
					return patched.text
				}
			}
		}
	}
	if formula := o.valuesByMarkedItem(ctx, tests); formula != "" {
		return formula
	}
	if _, hasList := o.start.HeapCell(); hasList && !o.countsTried {
		o.byCounts = o.valuesByCounts(ctx, claim)
		o.countsTried = true
	}
	return o.byCounts
}

// valuesByMarkedItem is for a position that holds a place in its list, such as that of the last move. It fits a tree
// to some readings of the claim, and to how the item at that place compares with the others. It gives "" if none fits.
func (o *outline) valuesByMarkedItem(ctx context.Context, readings []test) string {
	cells := o.indexCells(o.solved)
	if len(cells) != 1 {
		return ""
	}
	list, _ := o.start.HeapCell()
	names := strings.NewReplacer("PLACE", o.names[cells[0]], "LIST", o.names[list])
	tests := slices.Clone(readings)
	for _, text := range markedItemTests {
		tests = append(tests, o.newTest(ctx, names.Replace(text)))
	}
	var questions []question
	for _, t := range tests {
		if !slices.Contains(t.outcomes, raises) {
			t.text = "(" + t.text + ")"
			questions = append(questions, question{t})
		}
	}
	var lost []outcome
	for _, p := range o.solved {
		lost = append(lost, outcomeOf(p.value == 0))
	}
	return fitTree(nil, questions, lost)
}

// markedItemTests are what valuesByMarkedItem may ask.
var markedItemTests = []string{
	"PLACE < 0",
	"PLACE >= 0 and LIST[PLACE] > 0",
	"PLACE >= 0 and LIST[PLACE] % 2 == 0",
	"PLACE >= 0 and 2 * LIST[PLACE] > sum(LIST)",
	"PLACE >= 0 and LIST[PLACE] == sum(LIST)",
	"PLACE >= 0 and LIST[PLACE] == max(LIST)",
	"PLACE >= 0 and LIST[PLACE] == min(LIST)",
	"sum(LIST) % 2 == 0",
}

// guessGrundy gives a formula for the Grundy value of a position, or "".
func (o *outline) guessGrundy(ctx context.Context, claim certificate.Claim) string {
	formula, isNumber := claim.Formula, true
	if claim.IsCondition() {
		formula, isNumber = strings.CutSuffix(formula, " == 0")
	}
	var candidates []string
	if isNumber {
		candidates = o.readings(formula)
	}
	for _, candidate := range append(candidates, o.periodicValues()...) {
		fits := slices.EqualFunc(o.valuesOf(ctx, candidate), o.solved, func(v eval.Value, p *sample) bool {
			isInt := v.Kind() == eval.KindInt || v.Kind() == eval.KindBool
			return isInt && eval.ToInteger(v).Int() == p.value
		})
		if fits {
			return candidate
		}
	}
	return ""
}

// periodicValues lists formulas for the values of a game on one int that go round a short period, and may gain the same
// amount each time. The parts of a first position may be such a game, of which the claim says nothing.
func (o *outline) periodicValues() (formulas []string) {
	const longestPeriod = 12
	if _, hasList := o.start.HeapCell(); hasList || len(o.names) != 1 {
		return nil
	}
	values := map[int64]int64{}
	for _, p := range o.solved {
		values[p.cells[0]] = p.value
	}
	low := o.frame.Cells[0].Low
	n := shifted(o.names[0], -low)
	for period := int64(1); period <= longestPeriod; period++ {
		var first string
		for i := range period {
			first += fmt.Sprint(values[low+i], ", ")
		}
		gain := values[low+period] - values[low]
		formulas = append(formulas, fmt.Sprintf("(%s)[(%s) %% %d] + (%[2]s) // %[3]d * %d", first, n, period, gain))
	}
	return formulas
}

// readings lists ways to read a formula over the inputs at any position.
func (o *outline) readings(formula string) (readings []string) {
	const mostReadings = 16
	_, parameters := o.file.Entry(o.scope.At)
	choices := [][]string{nil}
	for i, parameter := range parameters {
		var longer [][]string
		for _, meaning := range o.meanings(i, parameter.Name) {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clip(choice), meaning))
			}
		}
		choices = longer[:min(len(longer), mostReadings)]
	}
	names := namesOf(parameters)
	for _, choice := range choices {
		if slices.Equal(choice, names) {
			readings = append(readings, formula)
			continue
		}
		reading := fmt.Sprintf("(lambda %s: %s)(%s)", strings.Join(names, ", "), formula, strings.Join(choice, ", "))
		readings = append(readings, reading)
	}
	return readings
}

// meanings lists what an input may be, as expressions over the parameters of moves.
func (o *outline) meanings(input int, name string) (meanings []string) {
	in := o.scope.Inputs[input]
	list, hasList := o.start.HeapCell()
	_, parameters := o.file.Entry(true)
	switch {
	case in.AnyLength && o.start.OverHeaps && hasList:
		return []string{o.names[list]}
	case in.AnyLength && hasList: // the second is without the items that have left the scope
		return []string{o.names[list], fmt.Sprintf("[x for x in %s if x >= %d]", o.names[list], in.Ints[0].Low)}
	case in.AnyLength: // each item is a part of a sum
		for _, cell := range o.names {
			meanings = append(meanings, "["+cell+"]")
		}
		return meanings
	case in.Literal != "":
		return []string{in.Literal}
	case !in.List:
		meanings = o.intMeanings(input)
	}
	// A canonical form may hide which cell an input went to.
	if slices.Contains(namesOf(parameters), name) && !slices.Contains(meanings, name) {
		meanings = append(meanings, name)
	}
	if len(meanings) == 0 {
		return namesOf(parameters)
	}
	return meanings
}

// intMeanings lists the cells, and the differences of two, that are an input plus a constant in all first positions.
func (o *outline) intMeanings(input int) (meanings []string) {
	try := func(text string, value func(cells []int64) int64) {
		offset := func(first firstPosition) int64 { return first.inputs[input].Int() - value(first.parts[0].cells) }
		differs := func(first firstPosition) bool { return offset(first) != offset(o.firsts[0]) }
		if !slices.ContainsFunc(o.firsts, differs) {
			meanings = append(meanings, shifted(text, offset(o.firsts[0])))
		}
	}
	if b := o.scope.Inputs[input].Ints[0]; b.Fixed {
		return []string{fmt.Sprint(b.Low)}
	}
	ints := o.intCells()
	for _, a := range ints {
		try(o.names[a], func(cells []int64) int64 { return cells[a] })
	}
	for _, a := range ints {
		for _, b := range ints {
			if o.frame.Cells[b].Count == 0 {
				try(o.names[a]+" - "+o.names[b], func(cells []int64) int64 { return cells[a] - cells[b] })
			}
		}
	}
	return meanings
}

// intCells gives the indices of the cells that are no list.
func (o *outline) intCells() (ints []int) {
	list, hasList := o.start.HeapCell()
	for i := range o.names {
		if !hasList || i != list {
			ints = append(ints, i)
		}
	}
	return ints
}

// shifted writes an expression plus a constant.
func shifted(expression string, by int64) string {
	switch {
	case by > 0:
		return fmt.Sprint(expression, " + ", by)
	case by < 0:
		return fmt.Sprint(expression, " - ", -by)
	}
	return expression
}

// guards lists conditions that fail where play has run out: an int or all the items of a list are at their lowest.
func (o *outline) guards() (guards []string) {
	if list, hasList := o.start.HeapCell(); hasList {
		name, low := o.names[list], o.frame.Cells[list].Low
		guards = append(guards, "len("+name+") > 0", fmt.Sprintf("any(x > %d for x in %s)", low, name))
	}
	for _, i := range o.intCells() {
		guards = append(guards, fmt.Sprint(o.names[i], " > ", o.frame.Cells[i].Low))
	}
	return guards
}

// test is a Python condition, and what it gives at each sample.
type test struct {
	text     string
	outcomes []outcome
}

type outcome byte

const (
	fails outcome = iota
	passes
	raises
)

func outcomeOf(holds bool) outcome {
	if holds {
		return passes
	}
	return fails
}

// String writes fails and passes as Python does.
func (o outcome) String() string {
	if o == passes {
		return "True"
	}
	return "False"
}

func (o *outline) newTest(ctx context.Context, condition string) test {
	t := test{text: condition}
	for _, v := range o.valuesOf(ctx, condition) {
		if v.IsAbsent() {
			t.outcomes = append(t.outcomes, raises)
		} else {
			t.outcomes = append(t.outcomes, outcomeOf(v.Truth()))
		}
	}
	return t
}

// agrees reports whether a test passes just at the samples that are lost.
func (t test) agrees(samples []*sample) bool {
	isRight := func(o outcome, p *sample) bool { return o == outcomeOf(p.value == 0) }
	return slices.EqualFunc(t.outcomes, samples, isRight)
}

// where gives the test that is t where a guard passes, and has one outcome elsewhere.
func (t test) where(guard test, otherwise outcome) test {
	text := fmt.Sprintf("(%s) if %s else %v", t.text, guard.text, otherwise)
	patched := test{text: text, outcomes: slices.Clone(t.outcomes)}
	for i, o := range guard.outcomes {
		if o != passes {
			patched.outcomes[i] = otherwise
		}
	}
	return patched
}
