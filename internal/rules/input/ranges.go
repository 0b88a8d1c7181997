package input

import (
	"iter"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Range is a run of consecutive ints.
type Range struct {
	Low   *big.Int
	Count int64
}

// At returns the int at an index.
func (r Range) At(index int64) eval.Value {
	if r.Low.BitLen() < 62 && index < 1<<62 {
		return eval.Int(r.Low.Int64() + index)
	}
	return eval.BigInt(new(big.Int).Add(r.Low, big.NewInt(index)))
}

// Range reads LOW..HIGH. It gives nil for a word of any other form.
func (r *Reader) Range(word string) (*Range, error) {
	low, high, found := strings.Cut(word, "..")
	if !found || !strings.ContainsAny(word, "0123456789") || strings.ContainsAny(word, `"'`) {
		return nil, nil
	}
	var ends [2]*big.Int
	for i, end := range []string{low, high} {
		v, err := r.Word(end)
		if err != nil {
			return nil, err
		}
		if !v.IsInteger() {
			return nil, diag.Inputf("%s is not a range", word).Fixf("write LOW..HIGH, with two dots between two whole numbers, as in 0..30")
		}
		ends[i] = v.BigInt()
	}
	switch span := new(big.Int).Sub(ends[1], ends[0]); {
	case span.Sign() < 0:
		return nil, diag.Inputf("the range %s is empty", word).Fixf("put the lower end first: %s..%s", high, low)
	case span.BitLen() > 62:
		return nil, diag.Limitf("the range %s has too many values to go through", word).Fixf("take a narrower one")
	default:
		return &Range{ends[0], span.Int64() + 1}, nil
	}
}

// Axis is one word of a table's ranges: a fixed value, or the values that it runs through.
type Axis struct {
	Name     string
	Fixed    eval.Value // absent if it varies
	Items    *Range     // the ints, or the items of a list
	Alphabet []rune     // the items of a string
	Lengths  *Range     // nil for an int
	spread   bool       // the list is the rest of the arguments
}

// IsInts reports whether the axis runs through a range of ints.
func (a Axis) IsInts() bool { return a.Items != nil && a.Lengths == nil }

func (a Axis) choices() int64 {
	if a.Items != nil {
		return a.Items.Count
	}
	return max(int64(len(a.Alphabet)), 1)
}

// Size counts the values, roughly if they are very many.
func (a Axis) Size() (size float64) {
	if a.Lengths == nil {
		return float64(a.choices())
	}
	for i := int64(0); i < a.Lengths.Count && size < math.MaxInt64; i++ {
		size += math.Pow(float64(a.choices()), float64(a.Lengths.At(i).Int()))
	}
	return size
}

// Sequence makes the list or the string whose items have some indices.
func (a Axis) Sequence(indices []int64) eval.Value {
	if a.Items == nil {
		runes := make([]rune, len(indices))
		for i, index := range indices {
			runes[i] = a.Alphabet[index]
		}
		return eval.Str(string(runes))
	}
	items := make([]eval.Value, len(indices))
	for i, index := range indices {
		items[i] = a.Items.At(index)
	}
	return eval.Tuple(items...)
}

// Values goes through the values: the shorter first, and then in order.
func (a Axis) Values(yield func(eval.Value) bool) {
	switch {
	case !a.Fixed.IsAbsent():
		yield(a.Fixed)
	case a.Lengths == nil:
		for i := int64(0); i < a.Items.Count && yield(a.Items.At(i)); i++ {
		}
	default:
		for i := range a.Lengths.Count {
			indices := make([]int64, a.Lengths.At(i).Int())
			for place := 0; place >= 0; {
				if !yield(a.Sequence(indices)) {
					return
				}
				for place = len(indices) - 1; place >= 0; place-- {
					indices[place] = (indices[place] + 1) % a.choices()
					if indices[place] != 0 {
						break
					}
				}
			}
		}
	}
}

// Product goes through a value of each axis, the last changing fastest. It uses one slice throughout.
func Product(axes []Axis) iter.Seq[[]eval.Value] {
	return func(yield func([]eval.Value) bool) {
		values := make([]eval.Value, len(axes))
		var from func(int) bool
		from = func(i int) bool {
			if i == len(axes) {
				return yield(values)
			}
			for values[i] = range axes[i].Values {
				if !from(i + 1) {
					return false
				}
			}
			return true
		}
		from(0)
	}
}

// Ranges is what was typed to describe many positions.
type Ranges struct {
	Words    []string
	Lengths  []string // each LOW..HIGH or NAME=LOW..HIGH
	Alphabet string
	Where    string
	Over     string
}

// Term is the axes of one position of a sum. Most tables have one term.
type Term []Axis

// Arguments makes those of the entry from a value of each axis.
func (t Term) Arguments(e Entry, values []eval.Value) ([]eval.Value, error) {
	if last := len(t) - 1; last >= 0 && t[last].spread {
		args := slices.Concat(values[:last], values[last].Items())
		if !eval.Takes(e.Parameters, len(args)) {
			return nil, e.miscount(len(args))
		}
		return args, nil
	}
	return e.Assemble(slices.Clone(values))
}

// mostLength is the longest list or string in a range.
const mostLength = 1 << 20

// lengths reads the --len flags, by name. One with no name is under "".
func (r *Reader) lengths(e Entry, flags []string) (map[string]*Range, error) {
	lengths := map[string]*Range{}
	for _, flag := range flags {
		name, word, named := strings.Cut(flag, "=")
		if !named {
			name, word = "", flag
		} else if !slices.ContainsFunc(e.Parameters, func(p eval.Parameter) bool { return p.Name == name }) {
			return nil, diag.Inputf("--len names %s, which is not a parameter of %s", name, e.Name).Fixf("choose from %s", strings.Join(e.Names(), ", "))
		}
		if !strings.Contains(word, "..") {
			word += ".." + word
		}
		span, err := r.Range(word)
		if err != nil {
			return nil, err
		}
		if span == nil || span.Low.Sign() < 0 || !span.Low.IsInt64() || span.Count > mostLength-span.Low.Int64() {
			return nil, diag.Inputf("--len %s is not a range of lengths", flag).Fixf("write it as in: --len 1..4")
		}
		if earlier := lengths[name]; earlier != nil && (earlier.Count != span.Count || earlier.Low.Cmp(span.Low) != 0) {
			return nil, diag.Inputf("--len %s gives other lengths to a list that has some already", flag).
				Fixf("give each list one range, as in: --len a=1..4 --len b=2")
		}
		lengths[name] = span
	}
	return lengths, nil
}

// Term reads the words of one position of a table. Where it is not plain which
// parameter is the list or the string, it takes the one with which the rules work.
func (r *Reader) Term(e Entry, words []string, spec Ranges, works func(args []eval.Value) bool) (Term, error) {
	lengths, err := r.lengths(e, spec.Lengths)
	words = e.withoutDates(words)
	switch {
	case err != nil:
		return nil, err
	case len(lengths) == 0 && spec.Alphabet != "":
		return nil, diag.Inputf("--alphabet needs --len").Fixf("add, say: --len 1..8")
	case len(lengths) > 0 && len(e.Parameters) == 0:
		return nil, e.miscount(1)
	case lengths[""] == nil:
		return r.term(e, words, lengths, spec.Alphabet)
	}
	candidates := slices.DeleteFunc(slices.Clone(e.Parameters), func(p eval.Parameter) bool {
		if spec.Alphabet != "" {
			return !WantsText(p)
		}
		return !WantsSequence(p) && p.Kind != eval.VarPositional
	})
	if len(candidates) == 0 {
		candidates = e.Parameters
	}
	var found []Term
	for _, p := range candidates {
		if lengths[p.Name] != nil {
			continue
		}
		lengths[p.Name] = lengths[""]
		term, err := r.term(e, words, lengths, spec.Alphabet)
		delete(lengths, p.Name)
		if len(candidates) == 1 {
			return term, err
		}
		if err == nil && term.works(e, works) {
			found = append(found, term)
		}
	}
	if len(found) != 1 {
		return nil, diag.Inputf("--len does not say which parameter of %s(%s) is the list or the string", e.Name, strings.Join(e.Names(), ", ")).
			Fixf("name it, as in: --len %s=1..4", candidates[0].Name)
	}
	return found[0], nil
}

// works tries a position from the middle of the ranges.
func (t Term) works(e Entry, works func([]eval.Value) bool) bool {
	values := make([]eval.Value, len(t))
	for i, a := range t {
		values[i] = a.Fixed
		if a.Lengths != nil {
			values[i] = a.Sequence(slices.Repeat([]int64{a.choices() / 2}, int(a.Lengths.At(a.Lengths.Count/2).Int())))
		} else if a.Items != nil {
			values[i] = a.Items.At(a.Items.Count / 2)
		}
	}
	args, err := t.Arguments(e, values)
	return err == nil && works(args)
}

func (r *Reader) term(e Entry, words []string, lengths map[string]*Range, alphabet string) (term Term, err error) {
	var letters []rune
	for _, letter := range text(alphabet).Str() {
		if !slices.Contains(letters, letter) {
			letters = append(letters, letter)
		}
	}
	count, alone := len(words), len(e.Parameters) == len(words)
	for i := 0; len(words) > 0 || i < len(e.Parameters) && lengths[e.Parameters[i].Name] != nil; i++ {
		p := e.parameter(i)
		axis := Axis{Name: p.Name, Lengths: lengths[p.Name]}
		switch {
		case axis.Lengths != nil && i >= len(e.Parameters):
			return nil, diag.Inputf("%s has --len, so it takes one range, for all its items", p.Name).Fixf("drop %s, or drop --len", words[0])
		case axis.Lengths != nil && letters != nil && !WantsSequence(p):
			axis.Alphabet = letters
		case axis.Lengths != nil && len(words) == 0:
			return nil, diag.Inputf("--len needs a range for the items of %s", p.Name).Fixf("give one, as in 1..7; for a string, give --alphabet")
		default:
			if err := r.fill(&axis, e, words[0], i, count); err != nil {
				return nil, err
			}
			axis.spread, words = axis.Lengths != nil && p.Kind == eval.VarPositional, words[1:]
		}
		if axis.Lengths == nil && i >= len(e.Parameters)-1 && (e.Variadic() || e.Single() && !alone) {
			axis.Name += "[" + shape.Text(eval.Int(int64(i-len(e.Parameters)+1))) + "]"
		}
		term = append(term, axis)
	}
	return term, term.checkUsed(e, lengths, alphabet)
}

// checkUsed fails if --len or --alphabet shapes none of the axes.
func (t Term) checkUsed(e Entry, lengths map[string]*Range, alphabet string) error {
	for i, p := range e.Parameters {
		if lengths[p.Name] != nil && i >= len(t) {
			return diag.Inputf("--len is for %s, and the ranges stop before it", p.Name).
				Fixf("give a value or LOW..HIGH for each of: %s", strings.Join(e.Names(), " "))
		}
	}
	if alphabet != "" && !slices.ContainsFunc(t, func(a Axis) bool { return a.Alphabet != nil }) {
		return diag.Inputf("--alphabet gives the letters of a string, and --len is for a list here").
			Fixf("drop --alphabet")
	}
	return nil
}

func (r *Reader) fill(axis *Axis, e Entry, word string, index, count int) (err error) {
	if !WantsText(e.parameter(index)) {
		axis.Items, err = r.Range(word)
		if axis.Items != nil || err != nil {
			return err
		}
	} else if span, _ := r.Range(word); span != nil {
		return diag.Inputf("%s is a string, so it takes no range of numbers", axis.Name).Fixf("write, say: --alphabet 0123456789 --len 1..3")
	}
	axis.Fixed, err = r.value(e, word, index, count)
	if err == nil && axis.Lengths != nil {
		if !axis.Fixed.IsInteger() {
			return diag.Inputf("the items of %s must be a range or a number, not %s", axis.Name, word).Fixf("give one, as in 1..7")
		}
		axis.Items, axis.Fixed = &Range{axis.Fixed.BigInt(), 1}, eval.Value{}
	}
	return err
}
