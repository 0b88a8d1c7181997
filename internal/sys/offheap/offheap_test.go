package offheap

import (
	"errors"
	"testing"
)

func TestAnArrayKeepsItsItemsAsItGrows(t *testing.T) {
	const count = 100_000 // enough to leave the Go heap, and then to grow again
	budget := NewBudget(1 << 30)
	var array []uint64
	for i := range uint64(count) {
		var err error
		array, err = Append(budget, array, i)
		if err != nil {
			t.Fatal(err)
		}
	}
	for i, item := range array {
		if item != uint64(i) {
			t.Fatalf("item %d is %d", i, item)
		}
	}
	if held, least := budget.Held(), int64(8*count*counted); held < least {
		t.Errorf("%d bytes are counted, of at least %d", held, least)
	}
	Free(budget, array[:0])
	if held := budget.Held(); held != 0 {
		t.Errorf("%d bytes are still counted", held)
	}
}

func TestGrowthPastTheLimitLeavesTheArray(t *testing.T) {
	budget := NewBudget(1 << 20)
	array, err := Grow(budget, []uint64{7}, 1<<20)
	if !errors.Is(err, ErrFull) || len(array) != 1 || array[0] != 7 {
		t.Errorf("got %d items, and %v", len(array), err)
	}
}
