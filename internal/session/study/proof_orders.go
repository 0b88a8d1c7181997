package study

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// Ranges may say more than their lower ends. With a width of 4..8 and a column of 0..3, the column is on the board.
// A formula that fails only where such an order is broken can still be proved wherever it is kept.

// axisOrder says that the int of one axis is less than that of another. It holds their indices.
type axisOrder struct{ less, more int }

// orders lists those that hold throughout the ranges.
func (st *Study) orders() (all []axisOrder) {
	varies := func(axis input.Axis) bool { return axis.IsInts() && axis.Items.Count > 1 }
	isParameter := func(axis input.Axis) bool { return !strings.Contains(axis.Name, "[") }
	for i, a := range st.Domain.Axes {
		for k, b := range st.Domain.Axes {
			if varies(a) && varies(b) && isParameter(a) && isParameter(b) &&
				a.Items.At(a.Items.Count-1).BigInt().Cmp(b.Items.Low) < 0 {
				all = append(all, axisOrder{less: i, more: k})
			}
		}
	}
	return all
}

// proveWithinOrders tries to prove a formula that fails beyond the ranges, under as few of their orders as it can.
func (s *formulaSearch) proveWithinOrders(ctx context.Context, f *Formula) {
	if f.Failure == nil || f.Body == nil || f.Subject == Score || !s.proofs.arePossible() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, s.proofTime())
	defer cancel()
	isBroken := func(o axisOrder) bool {
		return f.Failure.Point[o.less].BigInt().Cmp(f.Failure.Point[o.more].BigInt()) >= 0
	}
	var proof *Proof
	try := func(orders []axisOrder) bool {
		if !slices.ContainsFunc(orders, isBroken) {
			return false
		}
		narrowed := s.proofs.within(ctx, orders)
		claim := certificate.Claim{Subject: string(f.Subject), Formula: f.Body.String()}
		if narrowed.proveByAutomata(ctx, claim) != nil {
			return false
		}
		proof = narrowed.proved[f.Subject]
		return true
	}
	orders := s.orders()
	if !try(orders) {
		return
	}
	for i := len(orders) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(orders), i, i+1); try(fewer) {
			orders = fewer
		}
	}
	f.Proof, f.Status, f.Scope, f.Failure = proof, session.Proved, proof.Scope, nil
	f.Comment = f.Evidence()
}

// within gives the means to prove things of just those positions of the scope that keep some orders.
func (p *proofs) within(ctx context.Context, orders []axisOrder) *proofs {
	var conditions []string
	if p.scope.Where != "" {
		conditions = append(conditions, "("+p.scope.Where+")")
	}
	axes := p.study.Domain.Axes
	for _, o := range orders {
		conditions = append(conditions, axes[o.less].Name+" < "+axes[o.more].Name)
	}
	scope := p.scope
	scope.Where = strings.Join(conditions, " and ")
	narrowed := &proofs{study: p.study, proved: map[Subject]*Proof{}}
	narrowed.commonObstacle = narrowed.useScope(ctx, scope)
	return narrowed
}
