package partizan

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Store holds values, and remembers what has been worked out about them. It is for one goroutine at a time.
// Its methods must be called within Try, unless they return an error.
type Store struct {
	ctx    context.Context
	budget *offheap.Budget
	steps  int

	zero    *Value
	byID    []*Value
	simples map[simpleKey]*Value
	// forms has the value of each pair of lists of options, with none dominated, that has been met. See formKey.
	forms map[string]*Value
	key   []byte // the memory of the latest of those keys

	draft  Value  // the game that Make is simplifying
	drafts uint64 // how many there have been

	comparisons  comparisonCache
	sums         map[uint64]uint32 // the id of a sum, by pairKey
	thermographs map[*Value]*Thermograph
	weights      map[*Value]*Value
	names        names
}

// NewStore gives one whose work may take so many bytes of memory.
func NewStore(memory int64) *Store {
	s := &Store{
		ctx:          context.Background(),
		budget:       offheap.NewBudget(memory),
		byID:         []*Value{nil},
		simples:      map[simpleKey]*Value{},
		forms:        map[string]*Value{},
		comparisons:  newComparisonCache(memory),
		sums:         map[uint64]uint32{},
		thermographs: map[*Value]*Thermograph{},
		weights:      map[*Value]*Value{},
		names:        newNames(),
	}
	s.zero = s.Number(Number{})
	return s
}

// failure is the panic by which work within Try ends early.
type failure struct{ error }

func (s *Store) fail(err error) { panic(failure{err}) }

// Try does some work on the store, and gives the error that ended it, if any. The store is sound afterwards.
func (s *Store) Try(ctx context.Context, work func()) (err error) {
	outer := s.ctx
	s.ctx = ctx
	defer func() {
		s.ctx = outer
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// check ends the work if there is an error.
func (s *Store) check(err error) {
	if err != nil {
		s.fail(err)
	}
}

// step counts a piece of work, and now and then looks at the time and the memory.
func (s *Store) step() {
	const stepsBetweenChecks = 1 << 12
	s.steps++
	if s.steps%stepsBetweenChecks == 0 {
		s.checkLimits()
	}
}

func (s *Store) checkLimits() {
	s.check(s.ctx.Err())
	s.check(s.budget.Check(0))
}

// register gives a new value its id.
func (s *Store) register(v *Value) {
	s.step()
	if len(s.byID) == mostIDs {
		s.fail(diag.Limitf("this takes more than %s values", diag.Grouped(mostIDs)).Fixf("take a smaller position"))
	}
	v.id = uint32(len(s.byID))
	s.byID = append(s.byID, v)
}

// Two ids and a bit fit in one word.
const (
	idBits  = 31
	mostIDs = 1<<idBits - 1
)

func pairKey(g, h *Value) uint64 { return uint64(g.id)<<idBits | uint64(h.id) }

func sortByID(values []*Value) {
	slices.SortFunc(values, func(g, h *Value) int { return cmp.Compare(g.id, h.id) })
}

// formKey sorts two lists of options, and writes their ids, with a 0 between. It holds until the next call.
func (s *Store) formKey(left, right []*Value) []byte {
	s.key = s.key[:0]
	for _, side := range [][]*Value{left, right} {
		sortByID(side)
		for _, option := range side {
			s.key = binary.AppendUvarint(s.key, uint64(option.id))
		}
		s.key = append(s.key, 0)
	}
	return s.key
}

// intern gives the value whose canonical form has these options, which is not a number. It may reorder them.
func (s *Store) intern(left, right []*Value) *Value {
	if v := s.asSimple(left, right); v != nil {
		return v
	}
	key := s.formKey(left, right)
	if v := s.forms[string(key)]; v != nil {
		return v
	}
	options := slices.Concat(left, right)
	v := &Value{left: options[:len(left):len(left)], right: options[len(left):], isAllSmall: true}
	v.leftStop, v.rightStop = bestForLeft(left), bestForRight(right)
	for _, option := range options {
		v.depth = max(v.depth, option.depth+1)
		v.starBound = max(v.starBound, option.starBound)
		v.isAllSmall = v.isAllSmall && option.isAllSmall
	}
	if v.depth > MostDepth {
		s.fail(diag.Limitf("a canonical form here is nested more than %s deep", diag.Grouped(MostDepth)).
			Fixf("take a smaller position, or ask only who wins, with %v left", diag.Option("turn")))
	}
	s.register(v)
	s.forms[string(key)] = v
	return v
}

// bestForLeft gives the greatest stop that Left can reach by one of some options, with Right to move next.
func bestForLeft(options []*Value) Number {
	best := options[0].rightStop
	for _, option := range options[1:] {
		if best.less(option.rightStop) {
			best = option.rightStop
		}
	}
	return best
}

// bestForRight is the mirror image of bestForLeft.
func bestForRight(options []*Value) Number {
	best := options[0].leftStop
	for _, option := range options[1:] {
		if option.leftStop.less(best) {
			best = option.leftStop
		}
	}
	return best
}
