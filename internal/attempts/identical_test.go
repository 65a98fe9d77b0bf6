package attempts

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIdenticalRowsAreFoundInAnyBucket(t *testing.T) {
	for _, count := range []int{0, 1, 100, 200_000} {
		random := rand.New(rand.NewPCG(1, 2))
		hashes := make([]uint64, count)
		var want [][2]int
		for row := range hashes {
			switch row % 10 {
			case 3: // it has no hash
			case 7, 9:
				first := row / 20 * 10
				hashes[row] = hashes[first]
				want = append(want, [2]int{first, row})
			default:
				hashes[row] = random.Uint64()
			}
		}
		if got := identical(hashes, selection{count: count}); !slices.Equal(got, want) {
			t.Errorf("of %d rows it pairs %d, want %d, or others", count, len(got), len(want))
		}
	}
}
