package builtin

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A position may hold numbers of millions of digits, on which a theorem's arithmetic takes minutes.

// clock stops a theory's work when the context of Within ends.
type clock struct{ ctx context.Context }

// stopped is the panic that does that.
type stopped struct{ err error }

func (c *clock) check() {
	if err := c.ctx.Err(); err != nil {
		panic(stopped{err})
	}
}

func (c *clock) arithmetic() numbers.Big { return numbers.Big{Check: c.check} }

// mod gives the remainder from 0 up, on division by a positive number.
func (c *clock) mod(a, b *big.Int) *big.Int {
	_, rest := c.arithmetic().QuoRem(a, b)
	if rest.Sign() < 0 {
		rest.Add(rest, b)
	}
	return rest
}

// Within runs work that calls the theory's functions, and stops it when a context ends. Calls may nest.
func (t *Theory) Within(ctx context.Context, work func() error) (err error) {
	outer := t.clock.ctx
	t.clock.ctx = ctx
	defer func() {
		t.clock.ctx = outer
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

// keepToLimits gives a theory its clock, and drops reasons whose numbers nobody could read.
func (t *Theory) keepToLimits(c *clock) {
	t.clock = c
	if reason := t.Reason; reason != nil {
		t.Reason = func(p Position) string {
			if hasHugeNumber(p) {
				return ""
			}
			return reason(p)
		}
	}
}
