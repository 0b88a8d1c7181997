package prove

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// VerifySaved is certificate.Verify, for rules that have not been played yet. Those get tuples until play shows that
// they need lists, and a proof cannot follow them before that. So if it cannot, a few moves are played first.
func VerifySaved(ctx context.Context, file *rules.File, proof *certificate.Proof) (scope string, err error) {
	scope, err = certificate.Verify(ctx, file, proof)
	if !symbolic.IsRefusal(err) {
		return scope, err
	}
	before := file.Form()
	playInScope(ctx, file, proof.Scope)
	if file.Form() == before {
		return scope, err
	}
	return certificate.Verify(ctx, file, proof)
}

// playInScope plays short games at random, from small inputs. The scope must fit the rules.
func playInScope(ctx context.Context, file *rules.File, scope symbolic.Scope) {
	const mostSpread, mostShortest, mostPlies, mostMoves = 24, 1000, 16, 64
	const mostTime = 10 * time.Second // the least inputs of a scope may be huge
	hasBadLength := func(in symbolic.Input) bool { return in.Shortest < 0 || in.Shortest > mostShortest }
	if slices.ContainsFunc(scope.Inputs, hasBadLength) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, mostTime)
	defer cancel()
	o := &outline{sampler: &sampler{file: file}, scope: scope}
	random := rand.New(rand.NewPCG(1, 1))
	for spread := int64(0); spread < mostSpread && ctx.Err() == nil; spread++ {
		state := o.firstState(ctx, o.drawInputs(random, spread))
		for range mostPlies {
			var next []rules.State
			err := file.FirstMoves(ctx, state, mostMoves, func(move rules.Move) bool {
				next = append(next, slices.Clone(move.To))
				return true
			})
			if err != nil || len(next) == 0 { // an error is for the checker to report
				break
			}
			state = next[random.IntN(len(next))]
		}
	}
}
