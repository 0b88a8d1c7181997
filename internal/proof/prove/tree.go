package prove

import (
	"fmt"
	"math"
	"slices"
)

// question is some tests of one thing, such as those that tell its remainder.
type question []test

// treeFitter writes a decision tree, as Python, that gives the wanted outcome at each sample.
//
// A greedy choice of tests cannot see a parity, in which none tells anything by itself. And given enough tests, any
// samples can be fitted by chance. So it looks for the questions that suffice and have the fewest answers in all.
type treeFitter struct {
	questions []question
	wanted    []outcome
	failed    bool // no questions suffice in some case
}

// fitTree gives a tree that first tells some cases apart, and fits each by itself. It gives "" if there is none.
func fitTree(cases []test, questions []question, wanted []outcome) string {
	f := &treeFitter{questions: questions, wanted: wanted}
	samples := make([]int, len(wanted))
	for i := range samples {
		samples[i] = i
	}
	text := f.branch(cases, samples, f.fitCase)
	if f.failed {
		return ""
	}
	return text
}

// branch asks some tests in their order. Where that leaves the outcome open, it calls otherwise.
func (f *treeFitter) branch(tests []test, samples []int, otherwise func(samples []int) string) string {
	first := f.wanted[samples[0]]
	if !slices.ContainsFunc(samples, func(sample int) bool { return f.wanted[sample] != first }) {
		return first.String()
	}
	if len(tests) == 0 {
		return otherwise(samples)
	}
	passing := slices.DeleteFunc(slices.Clone(samples), func(i int) bool { return tests[0].outcomes[i] != passes })
	failing := slices.DeleteFunc(slices.Clone(samples), func(i int) bool { return tests[0].outcomes[i] == passes })
	if len(passing) == 0 || len(failing) == 0 {
		return f.branch(tests[1:], samples, otherwise)
	}
	ifPassed, ifFailed := f.branch(tests[1:], passing, otherwise), f.branch(tests[1:], failing, otherwise)
	if ifPassed == ifFailed {
		return ifPassed
	}
	return fmt.Sprintf("(%s if %s else %s)", ifPassed, tests[0].text, ifFailed)
}

// fitCase gives the tree for the samples of one case.
func (f *treeFitter) fitCase(samples []int) string {
	const mostQuestions = 5
	var best []test
	fewestAnswers := math.MaxInt
	// choose tries more questions beside some that give each sample one of so many answers.
	var choose func(from, asked int, tests []test, answers []int, count int)
	choose = func(from, asked int, tests []test, answers []int, count int) {
		if f.suffices(answers, count, samples) {
			best, fewestAnswers = tests, count
			return
		}
		for i := from; i < len(f.questions) && asked < mostQuestions; i++ {
			q := f.questions[i]
			if more := count * (len(q) + 1); more < fewestAnswers {
				choose(i+1, asked+1, slices.Concat(tests, q), q.refine(answers, samples), more)
			}
		}
	}
	choose(0, 0, nil, make([]int, len(samples)), 1)
	return f.branch(best, samples, func([]int) string {
		f.failed = true
		return ""
	})
}

// refine adds to each sample's answer that to one more question: the first of its tests that passes, or none.
func (q question) refine(answers, samples []int) []int {
	refined := make([]int, len(samples))
	for i, sample := range samples {
		first := slices.IndexFunc(q, func(t test) bool { return t.outcomes[sample] == passes })
		refined[i] = answers[i]*(len(q)+1) + first + 1
	}
	return refined
}

// suffices reports whether samples with the same answer, of so many, have the same outcome.
func (f *treeFitter) suffices(answers []int, count int, samples []int) bool {
	seen := slices.Repeat([]outcome{raises}, count)
	for i, sample := range samples {
		if earlier := seen[answers[i]]; earlier != raises && earlier != f.wanted[sample] {
			return false
		}
		seen[answers[i]] = f.wanted[sample]
	}
	return true
}
