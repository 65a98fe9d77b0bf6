package attempts

import (
	"math/bits"
	"slices"

	"github.com/recount/recount/internal/bulk"
)

// identical pairs each counted row with the first that has the same 64-bit hash, unless that is 0.
func identical(hashes []uint64, rows selection) (pairs [][2]int) {
	candidates := sharingSlots(hashes, rows)
	firsts := make(map[uint64]uint32, len(candidates)/2)
	for _, i := range candidates {
		hash := hashes[rows.at(int(i))]
		if first, known := firsts[hash]; known {
			pairs = append(pairs, [2]int{int(first), int(i)})
		} else {
			firsts[hash] = i
		}
	}
	return pairs
}

// A row's slot is the leading bits of its hash. The slots are gone through a bucket at a time, to stay in the cache.
const (
	spareBits  = 5  // so that there are at least 32 slots to a row
	bucketBits = 20 // of a slot's place in its bucket
)

// slotted is a counted row, and the place of its slot in a bucket.
type slotted struct{ row, place uint32 }

// sharingSlots lists, in order, the few counted rows whose hash is not 0 and has the slot of another's.
func sharingSlots(hashes []uint64, rows selection) (candidates []uint32) {
	slotBits := bits.Len(uint(rows.count)) + spareBits
	seen := newBitSet(1 << min(slotBits, bucketBits))
	shared := newBitSet(1 << min(slotBits, bucketBits))
	for _, bucket := range fillBuckets(hashes, rows, slotBits) {
		clear(seen)
		clear(shared)
		for _, entry := range bucket {
			if seen.has(entry.place) {
				shared.add(entry.place)
			}
			seen.add(entry.place)
		}
		for _, entry := range bucket {
			if shared.has(entry.place) {
				candidates = append(candidates, entry.row)
			}
		}
	}
	slices.Sort(candidates)
	return candidates
}

// fillBuckets leaves out the rows whose hash is 0.
func fillBuckets(hashes []uint64, rows selection, slotBits int) [][]slotted {
	sizes := make([]int, 1<<max(0, slotBits-bucketBits))
	for i := range rows.count {
		sizes[hashes[rows.at(i)]>>(64-slotBits)>>bucketBits]++
	}
	room := bulk.Make[slotted](rows.count, rows.count)
	buckets := make([][]slotted, len(sizes))
	for i, size := range sizes {
		buckets[i], room = room[:0:size], room[size:]
	}

	for i := range rows.count {
		if hash := hashes[rows.at(i)]; hash != 0 {
			slot := hash >> (64 - slotBits)
			bucket := &buckets[slot>>bucketBits]
			*bucket = append(*bucket, slotted{row: uint32(i), place: uint32(slot % (1 << bucketBits))})
		}
	}
	return buckets
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(n uint32) { s[n/64] |= 1 << (n % 64) }

func (s bitSet) has(n uint32) bool { return s[n/64]&(1<<(n%64)) != 0 }
