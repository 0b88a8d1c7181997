package packing

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// learn widens a field to allow the value at the front of some words, and gives the words after it.
func (f *Field) learn(words []int64) (rest []int64) {
	switch f.kind() {
	case shape.Int, shape.Bool:
		f.Numbers.add(words[0])
		rest = words[1:]
	case shape.Tuple:
		rest = words
		for _, item := range f.Items {
			rest = item.learn(rest)
		}
	case shape.Optional:
		rest = f.learnOptional(words)
	case shape.Str, shape.Seq, shape.Set:
		rest = f.learnItems(words[0], words[1:])
	default:
		rest = words
	}
	f.noteValue(words[:len(words)-len(rest)])
	return rest
}

func (f *Field) learnOptional(words []int64) (rest []int64) {
	if words[0] == 0 {
		return words[f.Shape.NoneWidth():]
	}
	return f.Item().learn(words[1:])
}

func (f *Field) learnItems(length int64, words []int64) (rest []int64) {
	// A sequence that has outgrown a plan may well go on growing, so it gets room for that.
	if f.Form != Fixed && length > f.Length.High {
		f.Length.add(length + length/4)
	}
	f.Length.add(length)
	if f.Item().isNumber() {
		numbers := words[:length]
		f.rises = f.rises && slices.IsSorted(numbers)
		f.Falls = f.Falls && isFalling(numbers)
	}
	for range length {
		words = f.Item().learn(words)
	}
	return words
}

func isFalling(numbers []int64) bool {
	for i := 1; i < len(numbers); i++ {
		if numbers[i] > numbers[i-1] {
			return false
		}
	}
	return true
}

// noteValue keeps track of whether a field has seen just one value.
func (f *Field) noteValue(words []int64) {
	switch {
	case f.variety == noValue:
		f.variety = oneValue
		f.Only = slices.Clone(words)
	case f.variety == oneValue && !slices.Equal(f.Only, words):
		f.variety = manyValues
		f.Only = nil
	}
}

// merge widens a field to allow all that another of the same shape does.
func (f *Field) merge(other *Field) {
	switch other.variety {
	case noValue:
		return
	case oneValue:
		f.noteValue(other.Only)
	case manyValues:
		f.variety = manyValues
		f.Only = nil
	}
	f.Numbers.merge(other.Numbers)
	f.Length.merge(other.Length)
	f.rises = f.rises && other.rises
	f.Falls = f.Falls && other.Falls
	for i, item := range f.Items {
		item.merge(other.Items[i])
	}
}
