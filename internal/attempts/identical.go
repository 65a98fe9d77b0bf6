package attempts

import "math/bits"

// identical pairs each counted row with the first that has the same 64-bit hash, unless that is 0. To stay in the
// cache, it first sets aside the many rows whose hash shares its leading bits with no other's.
func identical(hashes []uint64, rows selection) (pairs [][2]int) {
	const spareBits = 4 // so that there are at least 16 slots to a row
	slotBits := bits.Len(uint(rows.count)) + spareBits
	seen := newBitSet(1 << slotBits)
	shared := newBitSet(1 << slotBits)
	for i := range rows.count {
		slot := hashes[rows.at(i)] >> (64 - slotBits)
		if seen.has(slot) {
			shared.add(slot)
		}
		seen.add(slot)
	}

	firsts := map[uint64]uint32{}
	for i := range rows.count {
		hash := hashes[rows.at(i)]
		if hash == 0 || !shared.has(hash>>(64-slotBits)) {
			continue
		}
		if first, known := firsts[hash]; known {
			pairs = append(pairs, [2]int{int(first), i})
		} else {
			firsts[hash] = uint32(i)
		}
	}
	return pairs
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(n uint64) { s[n/64] |= 1 << (n % 64) }

func (s bitSet) has(n uint64) bool { return s[n/64]&(1<<(n%64)) != 0 }
