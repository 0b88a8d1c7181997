package packing

import (
	"math"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// mostLetters is the most letters that are listed. Beyond that, all between the least and the greatest are allowed.
const mostLetters = 64

// Numbers is a set of ints, each of which has a code: its rank among them, from 0.
type Numbers struct {
	Low, High int64
	// letters lists them in order, if they are the few letters of some strings. Otherwise it is nil.
	letters      []int64
	listsLetters bool
	hasAny       bool
}

// Letters lists the numbers in order, or gives nil if they are all those from Low to High.
func (n Numbers) Letters() []int64 {
	if uint64(len(n.letters)) > n.span() {
		return nil
	}
	return n.letters
}

// span gives High less Low, which may not fit a signed word.
func (n *Numbers) span() uint64 { return uint64(n.High - n.Low) }

// LastCode gives the code of High.
func (n *Numbers) LastCode() uint64 {
	if n.letters != nil {
		return uint64(len(n.letters) - 1)
	}
	return n.span()
}

// Bits gives how many a code takes.
func (n *Numbers) Bits() int { return bits.Len64(n.LastCode()) }

// Code gives that of a number, and reports whether it is among them.
func (n *Numbers) Code(number int64) (code int64, found bool) {
	if number < n.Low || number > n.High {
		return 0, false
	}
	if n.letters == nil {
		return number - n.Low, true
	}
	index := slices.Index(n.letters, number)
	return int64(index), index >= 0
}

// Number is the inverse of Code.
func (n *Numbers) Number(code int64) int64 {
	if n.letters == nil {
		return n.Low + code
	}
	return n.letters[code]
}

func (n Numbers) equal(other Numbers) bool {
	return n.Low == other.Low && n.High == other.High && slices.Equal(n.Letters(), other.Letters())
}

// add puts a number among them.
func (n *Numbers) add(number int64) {
	if !n.hasAny {
		n.Low = number
		n.High = number
		n.hasAny = true
	}
	n.Low = min(n.Low, number)
	n.High = max(n.High, number)
	if !n.listsLetters {
		return
	}
	at, found := slices.BinarySearch(n.letters, number)
	if found {
		return
	}
	n.letters = slices.Insert(slices.Clone(n.letters), at, number)
	if len(n.letters) > mostLetters {
		n.stopListing()
	}
}

func (n *Numbers) stopListing() {
	n.letters = nil
	n.listsLetters = false
}

// merge adds all of some other numbers.
func (n *Numbers) merge(other Numbers) {
	if !other.hasAny {
		return
	}
	if !other.listsLetters {
		n.stopListing()
	}
	n.add(other.Low)
	n.add(other.High)
	for _, letter := range other.letters {
		n.add(letter)
	}
}

// fill adds the numbers that cost no more bits, so that fewer positions will turn out to have no key.
func (n *Numbers) fill() {
	if n.listsLetters {
		n.fillLetters()
		return
	}
	// Most numbers go down to 0 in the end. One more bit is worth paying for that.
	if n.Low > 0 && bits.Len64(uint64(n.High)) <= n.Bits()+1 {
		n.Low = 0
	}
	if n.Bits() > WordBits {
		return
	}
	spare := lowBits(n.Bits()) - int64(n.span())
	floor := int64(shape.Escape + 1)
	if n.Low >= 0 {
		floor = 0
	}
	below := int64(min(uint64(spare/2), uint64(n.Low-floor)))
	n.Low -= below
	n.High += min(spare-below, math.MaxInt64-max(n.High, 0))
}

// fillLetters adds the letters between those that are there, if that is free. Their codes then need no table.
func (n *Numbers) fillLetters() {
	if bits.Len64(n.span()) > n.Bits() {
		return
	}
	for letter := n.Low; letter < n.High; letter++ {
		n.add(letter)
	}
}

// Universe is what the members of a set may be: ints, or tuples of them. It has the numbers of each word of a member.
// The members are numbered from 0, in rising order.
type Universe []Numbers

// mostMembers is the size of the largest universe.
const mostMembers = 4 * WordBits

// Universe gives that of a field whose form is Members.
func (f *Field) Universe() Universe { return f.universe }

// appendNumbers adds those of each word of a field. It gives nil unless its values are ints or tuples of them.
func (f *Field) appendNumbers(u Universe) Universe {
	if f.isNumber() {
		return append(u, f.Numbers)
	}
	if f.kind() != shape.Tuple {
		return nil
	}
	for _, item := range f.Items {
		u = item.appendNumbers(u)
		if u == nil {
			return nil
		}
	}
	return u
}

// Size gives the number of members, or some number above mostMembers if it is.
func (u Universe) Size() int {
	size := 1
	for _, numbers := range u {
		count := int(min(numbers.span(), mostMembers)) + 1
		size = min(size*count, mostMembers+1)
	}
	return size
}

// Equal reports whether two universes number the same members alike.
func (u Universe) Equal(other Universe) bool { return slices.EqualFunc(u, other, Numbers.equal) }

// Index gives the number of a member, from its words, and reports whether it is in the universe.
func (u Universe) Index(member []int64) (index int, found bool) {
	for i := range u {
		code, found := u[i].Code(member[i])
		if !found {
			return 0, false
		}
		index = index*int(u[i].span()+1) + int(code)
	}
	return index, true
}

// AppendMember is the inverse of Index.
func (u Universe) AppendMember(words []int64, index int) []int64 {
	start := len(words)
	words = append(words, make([]int64, len(u))...)
	for i, numbers := range slices.Backward(u) {
		count := int(numbers.span() + 1)
		words[start+i] = numbers.Low + int64(index%count)
		index /= count
	}
	return words
}
