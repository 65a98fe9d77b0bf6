package copies

import (
	"math/bits"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/bulk"
)

// sharingRows lists, in order, the rows whose hash another row has too. Where tokens or times are compared, few do.
func (p *Prints) sharingRows() (rows []int32) {
	const mostHashesAtFirst = 1 << 16 // where rows have only a pass, all are candidates, and they have two hashes
	candidates := p.sharingPlaces()
	counts := make(map[uint64]int32, min(len(candidates), mostHashesAtFirst))
	for _, row := range candidates {
		counts[p.hashes[row]]++
	}
	for _, row := range candidates {
		if counts[p.hashes[row]] > 1 {
			rows = append(rows, row)
		}
	}
	return rows
}

// sharingPlaces lists the rows whose hash starts as another's does, which spares most rows a place in a map.
func (p *Prints) sharingPlaces() (rows []int32) {
	const spareBits, placesInWord = 4, 32 // at least 16 places to a row, each with a bit for "seen" and one for "again"
	placeBits := bits.Len(uint(len(p.hashes))) + spareBits
	words := 1<<placeBits/placesInWord + 1
	marks := bulk.Make[uint64](words, words)
	for _, hash := range p.hashes {
		place := hash >> (64 - placeBits)
		mark, seen := &marks[place/placesInWord], uint64(1)<<(place%placesInWord)
		again := (*mark & seen) << placesInWord
		*mark |= seen | again
	}
	for row, hash := range p.hashes {
		place := hash >> (64 - placeBits)
		again := uint64(1) << (place%placesInWord + placesInWord)
		if marks[place/placesInWord]&again != 0 {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// agreeInSomeSlot reports whether any two rows of one slot agree. If none do, no two runs can.
func (p *Prints) agreeInSomeSlot(way Way) bool {
	type result struct {
		slot int32
		hash uint64
	}
	rows := p.sharing()
	slots, _ := attempts.NumberGroups(rows, way.Slots...)
	seen := map[result]bool{}
	for i, row := range rows {
		own := result{slot: slots[i], hash: p.hashes[row]}
		if seen[own] {
			return true
		}
		seen[own] = true
	}
	return false
}
