package builtin

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A position may hold numbers of millions of digits, on which a theorem's arithmetic takes minutes.

// stopper stops a theory's work when the context of Within ends.
type stopper struct{ ctx context.Context }

// stopped is the panic that does that. It spares every step of the arithmetic an error to return.
type stopped struct{ err error }

// check is called between the steps of any long loop.
func (s *stopper) check() {
	if err := s.ctx.Err(); err != nil {
		panic(stopped{err})
	}
}

func (s *stopper) arithmetic() numbers.Big { return numbers.Big{Check: s.check} }

// mod gives the remainder from 0 up, on division by a positive number.
func (s *stopper) mod(a, b *big.Int) *big.Int {
	_, rest := s.arithmetic().QuoRem(a, b)
	if rest.Sign() < 0 {
		rest.Add(rest, b)
	}
	return rest
}

// Within runs work that calls the theory's functions, and stops it when a context ends. Calls may nest.
func (t *Theory) Within(ctx context.Context, work func() error) (err error) {
	outer := t.stopper.ctx
	t.stopper.ctx = ctx
	defer func() {
		t.stopper.ctx = outer
		switch fault := recover().(type) {
		case nil:
		case stopped:
			err = fault.err
		default:
			panic(fault)
		}
	}()
	return work()
}

// hugeBits is the length from which a number takes a noticeable time to divide, or to write.
const hugeBits = 1 << 19

func hasHugeNumber(p Position) bool {
	return slices.ContainsFunc(p, func(v eval.Value) bool {
		return v.Kind() == eval.KindBig && v.BigInt().BitLen() > hugeBits
	})
}

// dropHugeReasons leaves out the reasons whose numbers nobody could read.
func (t *Theory) dropHugeReasons() {
	reason := t.Reason
	if reason == nil {
		return
	}
	t.Reason = func(p Position) string {
		if hasHugeNumber(p) {
			return ""
		}
		return reason(p)
	}
}
