package recipe

import "testing"

func TestSharesOfOtherTopsAreOtherQuantities(t *testing.T) {
	share := func(top int) Measure {
		return Measure{Kind: "share", Field: Word{Text: "cost"}, By: Word{Text: "task"}, Top: top}
	}
	if !share(3).SameQuantity(share(3)) || share(3).SameQuantity(share(10)) {
		t.Error("two shares are one quantity only with the same top")
	}
}
