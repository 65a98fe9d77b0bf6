package parquetscan

import "encoding/binary"

const wordBytes = 8

// unpackBits fills out with the numbers of a width that follow a bit of data. They must all be there.
func unpackBits(out []int64, data []byte, bit, width int) {
	if width == 64 && bit%8 == 0 {
		unpackWords(out, data[bit/8:])
		return
	}
	if width <= 64-7 && (bit+len(out)*width)/8+wordBytes <= len(data) {
		unpackNarrow(out, data, bit, width)
		return
	}

	mask := uint64(1)<<width - 1
	for i := range out {
		at, shift := bit>>3, bit&7
		var word uint64
		if at+wordBytes <= len(data) {
			word = binary.LittleEndian.Uint64(data[at:]) >> shift
		} else {
			word = littleEndian(data[at:]) >> shift
		}
		if shift+width > 64 {
			word |= uint64(data[at+wordBytes]) << (64 - shift)
		}
		out[i] = int64(word & mask)
		bit += width
	}
}

func unpackWords(out []int64, data []byte) {
	for i := range out {
		out[i] = int64(binary.LittleEndian.Uint64(data[i*wordBytes : (i+1)*wordBytes]))
	}
}

// unpackNarrow is for numbers that each lie within a word that starts at a byte, and for data that has all such words.
func unpackNarrow(out []int64, data []byte, bit, width int) {
	mask := uint64(1)<<width - 1
	for i := range out {
		at := bit >> 3
		out[i] = int64(binary.LittleEndian.Uint64(data[at:at+wordBytes]) >> (bit & 7) & mask)
		bit += width
	}
}

// littleEndian reads up to 8 bytes.
func littleEndian(data []byte) uint64 {
	var word [8]byte
	copy(word[:], data)
	return binary.LittleEndian.Uint64(word[:])
}

// runs reads the encoding of levels and of places in a dictionary: runs of one number, between runs of numbers that are
// packed in bits. A few bytes can stand for billions, so it gives only as many as are asked for.
type runs struct {
	data  []byte // after the current run
	width int    // in bits

	left     int // in the current run
	isPacked bool
	repeated int64
	packed   []byte
	bit      int // in packed
}

func (r *runs) read(out []int64) error {
	for len(out) > 0 {
		if r.left == 0 {
			if err := r.nextRun(); err != nil {
				return err
			}
		}
		part := out[:min(len(out), r.left)]
		if r.isPacked {
			unpackBits(part, r.packed, r.bit, r.width)
			r.bit += len(part) * r.width
		} else {
			fill(part, r.repeated)
		}
		r.left -= len(part)
		out = out[len(part):]
	}
	return nil
}

// fill doubles what it has, which is several times as fast as a loop over each.
func fill(out []int64, value int64) {
	if len(out) == 0 {
		return
	}
	out[0] = value
	for done := 1; done < len(out); done *= 2 {
		copy(out[done:], out[:done])
	}
}

func (r *runs) nextRun() error {
	header, n := binary.Uvarint(r.data)
	if n <= 0 || header >= 1<<32 {
		return errShortPage
	}
	r.data = r.data[n:]
	count := int(header >> 1)
	r.isPacked = header&1 == 1

	if r.isPacked { // count is of groups of 8, and some writers leave out the end of the last
		length := min(count*r.width, len(r.data))
		r.packed, r.bit = r.data, 0
		r.data = r.data[length:]
		r.left = 8 * count
		if r.width > 0 {
			r.left = 8 * length / r.width
		}
		return nil
	}

	length := (r.width + 7) / 8
	if length > len(r.data) {
		return errShortPage
	}
	r.repeated = int64(littleEndian(r.data[:length]))
	r.data = r.data[length:]
	r.left = count
	return nil
}

// skipRun passes over count numbers if the current run has them, and they are all value.
func (r *runs) skipRun(value int64, count int) (skipped bool) {
	if r.isPacked || r.left < count || r.repeated != value {
		return false
	}
	r.left -= count
	return true
}
