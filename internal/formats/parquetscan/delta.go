package parquetscan

import "encoding/binary"

var errDeltas = fault(Damaged, "a page's differences cannot be read")

// deltas reads whole numbers that are stored as differences. They come in blocks, each with its least difference and
// some parts, in which what a difference has above that is packed in bits.
type deltas struct {
	data     []byte // after the current part
	parts    int    // in a block
	partSize int    // numbers in a part
	left     int    // in all
	last     int64
	isFirst  bool // last is the first number, and has not been given

	least    int64
	widths   []byte // of the block's later parts
	packed   []byte
	width    int
	bit      int
	partLeft int
}

func newDeltas(data []byte) (*deltas, error) {
	var header [3]int // the size of a block, its parts, and the count of numbers
	for i := range header {
		value, n := binary.Uvarint(data)
		if n <= 0 || value >= 1<<31 {
			return nil, errDeltas
		}
		header[i] = int(value)
		data = data[n:]
	}
	first, n := binary.Varint(data)
	blockSize, parts, count := header[0], header[1], header[2]
	if n <= 0 || parts == 0 || blockSize == 0 || blockSize%(8*parts) != 0 {
		return nil, errDeltas
	}
	size := blockSize / parts
	return &deltas{data: data[n:], parts: parts, partSize: size, left: count, last: first, isFirst: true}, nil
}

func (d *deltas) read(out []int64) error {
	if len(out) > d.left {
		return errShortPage
	}
	if d.isFirst && len(out) > 0 {
		out[0] = d.last
		out = out[1:]
		d.isFirst = false
		d.left--
	}

	for len(out) > 0 {
		if d.partLeft == 0 {
			if err := d.nextPart(); err != nil {
				return err
			}
		}
		part := out[:min(len(out), d.partLeft)]
		unpackBits(part, d.packed, d.bit, d.width)
		for i, above := range part {
			d.last += d.least + above
			part[i] = d.last
		}
		d.bit += len(part) * d.width
		d.partLeft -= len(part)
		d.left -= len(part)
		out = out[len(part):]
	}
	return nil
}

func (d *deltas) nextPart() error {
	if len(d.widths) == 0 {
		least, n := binary.Varint(d.data)
		if n <= 0 || n+d.parts > len(d.data) {
			return errDeltas
		}
		d.least = least
		d.widths = d.data[n : n+d.parts]
		d.data = d.data[n+d.parts:]
	}

	d.width = int(d.widths[0])
	d.widths = d.widths[1:]
	d.partLeft = min(d.partSize, d.left)
	if d.width > 64 || d.partLeft*d.width > 8*len(d.data) {
		return errDeltas
	}
	d.packed, d.bit = d.data, 0
	d.data = d.data[min(d.partSize*d.width/8, len(d.data)):]
	return nil
}

// splitDeltas starts on the numbers at the start of data, and finds what follows them.
func splitDeltas(data []byte) (numbers *deltas, rest []byte, err error) {
	numbers, err = newDeltas(data)
	if err != nil {
		return nil, nil, err
	}
	ahead := *numbers
	for ahead.left--; ahead.left > 0; ahead.left -= ahead.partLeft {
		if err := ahead.nextPart(); err != nil {
			return nil, nil, err
		}
	}
	return numbers, ahead.data, nil
}
