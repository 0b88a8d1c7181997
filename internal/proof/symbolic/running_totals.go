package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// runAsFold runs a loop over a list with blocks that does nothing but keep a total or an xor:
//
//	for x in a:
//	    if test:            runs as        total += sum([share for x in a if test])
//	        total += share
//
// Those are the same if the total is a number that the test and the share cannot read. It reports false, and does
// nothing, for any other loop.
func (m *machine) runAsFold(s *syntax.For, iterable value) bool {
	clause := &syntax.Comprehension{Target: s.Target, Iter: s.Iter}
	body := s.Body
	for len(body) == 1 {
		branch, isIf := body[0].(*syntax.If)
		if !isIf || len(branch.OrElse) > 0 {
			break
		}
		clause.Ifs = append(clause.Ifs, branch.Test)
		body = branch.Body
	}
	step, isAugmented := body[0].(*syntax.AugAssign)
	if len(body) > 1 || len(s.OrElse) > 0 || !isAugmented || step.Op != syntax.Add && step.Op != syntax.BitXor {
		return false
	}
	total, isName := step.Target.(*syntax.Name)
	clauses := []*syntax.Comprehension{clause}
	isOwnName := isName && !slices.Contains(assignedNames(s.Target), total.ID)
	if !isOwnName || !m.readsEachItem(iterable, step.Value, clauses) {
		return false
	}
	before := m.read(total.ID)
	if !is[arith.Term](before) { // a bool may stay one, or become an int
		return false
	}
	// Any way to read the total, or to read the loop's variables other than in the comprehension, is now refused.
	m.forget(assignedNames(s))
	shares := m.comprehensionOver(iterable, eval.ListType, step.Value, clauses)
	if step.Op == syntax.Add {
		m.write(total.ID, m.binary(syntax.Add, before, m.total(shares, m.term)))
	} else {
		m.write(total.ID, m.binary(syntax.BitXor, before, m.xor(shares)))
	}
	return true
}
