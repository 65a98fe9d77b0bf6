package parquetscan

import (
	"cmp"
	"encoding/binary"
	"unsafe"

	"github.com/parquet-go/parquet-go/format"
)

// Values holds the values of a column in one of two slices, as its type has it.
type Values struct {
	Numbers []int64  // whole numbers, truth values, or the bits of floats
	Texts   []string // any bytes; they lie in a page, and last until the next Values of the column are read
}

// decoder fills whichever slice of out is not empty with the next values of a page.
type decoder func(out Values) error

// asText shares the bytes.
func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func (p *pages) newDecoder(encoding format.Encoding, data []byte) (decoder, error) {
	physical := p.column.physical
	isBytes := physical == format.ByteArray
	switch {
	case encoding == format.Plain:
		return plainDecoder(p.column, data), nil
	case isIndexed(encoding):
		return p.dictionaryDecoder(data)
	case encoding == format.RLE && physical == format.Boolean:
		truths, _, err := cutSized(data)
		return numberDecoder((&runs{data: truths, width: 1}).read), err
	case encoding == format.DeltaBinaryPacked && (physical == format.Int32 || physical == format.Int64):
		numbers, err := newDeltas(data)
		return numberDecoder(numbers.read), err
	case encoding == format.DeltaLengthByteArray && isBytes:
		return lengthsDecoder(data)
	case encoding == format.DeltaByteArray && (isBytes || physical == format.FixedLenByteArray):
		return p.prefixDecoder(data)
	case encoding == format.ByteStreamSplit && p.column.width > 0:
		return plainDecoder(p.column, joinStreams(data, p.column.width)), nil
	}
	return nil, fault(Unsupported, "a page has the encoding %s (%d), which is not read", encoding, encoding)
}

func isIndexed(encoding format.Encoding) bool {
	const firstVersion format.Encoding = 2 // PLAIN_DICTIONARY, which DuckDB still writes
	return encoding == format.RLEDictionary || encoding == firstVersion
}

func numberDecoder(read func(out []int64) error) decoder {
	return func(out Values) error { return read(out.Numbers) }
}

// cutSized takes the bytes that follow their length.
func cutSized(data []byte) (content, rest []byte, err error) {
	const lengthBytes = 4
	if len(data) < lengthBytes {
		return nil, nil, errShortPage
	}
	length := int64(binary.LittleEndian.Uint32(data))
	data = data[lengthBytes:]
	if length > int64(len(data)) {
		return nil, nil, errShortPage
	}
	return data[:length], data[length:], nil
}

func plainDecoder(column *column, data []byte) decoder {
	switch {
	case column.physical == format.ByteArray:
		return sizedTextDecoder(data)
	case column.holdsTexts():
		return fixedTextDecoder(data, column.width)
	}

	width := max(1, 8*column.width)
	bit := 0
	return func(out Values) error {
		end := bit + width*len(out.Numbers)
		if end > 8*len(data) {
			return errShortPage
		}
		unpackBits(out.Numbers, data, bit, width)
		bit = end
		return nil
	}
}

func sizedTextDecoder(data []byte) decoder {
	return func(out Values) error {
		for i := range out.Texts {
			text, rest, err := cutSized(data)
			if err != nil {
				return err
			}
			out.Texts[i] = asText(text)
			data = rest
		}
		return nil
	}
}

func fixedTextDecoder(data []byte, width int) decoder {
	return func(out Values) error {
		if width*len(out.Texts) > len(data) {
			return errShortPage
		}
		for i := range out.Texts {
			out.Texts[i] = asText(data[:width])
			data = data[width:]
		}
		return nil
	}
}

// joinStreams undoes the split into all the first bytes, all the second bytes, and so on.
func joinStreams(data []byte, width int) []byte {
	if len(data)%width != 0 {
		return nil // where the streams start is not known, so no value is
	}
	count := len(data) / width
	joined := make([]byte, len(data))
	for i, b := range data {
		joined[i%count*width+i/count] = b
	}
	return joined
}

func (p *pages) dictionaryDecoder(data []byte) (decoder, error) {
	const widestIndex = 32
	if data[0] > widestIndex {
		return nil, errDictionary
	}
	indexes := &runs{data: data[1:], width: int(data[0])}
	return func(out Values) error {
		places := p.places[:len(out.Numbers)+len(out.Texts)]
		if err := indexes.read(places); err != nil {
			return err
		}
		if len(out.Texts) > 0 {
			return lookUp(out.Texts, p.dictionary.Texts, places)
		}
		return lookUp(out.Numbers, p.dictionary.Numbers, places)
	}, nil
}

var errDictionary = fault(Damaged, "a page names a value that its dictionary lacks")

func lookUp[T any](out, dictionary []T, places []int64) error {
	for i, place := range places {
		if place >= int64(len(dictionary)) {
			return errDictionary
		}
		out[i] = dictionary[place]
	}
	return nil
}

// lengthsDecoder reads texts that stand end to end after all their lengths.
func lengthsDecoder(data []byte) (decoder, error) {
	numbers, data, err := splitDeltas(data)
	var lengths []int64
	return func(out Values) error {
		lengths = sized(lengths, len(out.Texts))
		if err := numbers.read(lengths); err != nil {
			return err
		}
		for i, stored := range lengths {
			length := int64(uint32(stored))
			if length > int64(len(data)) {
				return errShortPage
			}
			out.Texts[i] = asText(data[:length])
			data = data[length:]
		}
		return nil
	}, err
}

// prefixDecoder reads texts that each start with so many bytes of the one before.
func (p *pages) prefixDecoder(data []byte) (decoder, error) {
	numbers, data, err := splitDeltas(data)
	if err != nil {
		return nil, err
	}
	readEndings, err := lengthsDecoder(data)
	var prefixes []int64
	var previous string
	return func(out Values) error {
		prefixes = sized(prefixes, len(out.Texts))
		if err := cmp.Or(numbers.read(prefixes), readEndings(out)); err != nil {
			return err
		}
		for i, stored := range prefixes {
			shared := int64(uint32(stored))
			if shared > int64(len(previous)) {
				return errDeltas
			}
			if err := p.expand(shared); err != nil {
				return err
			}
			previous = previous[:shared] + out.Texts[i]
			if p.column.width > 0 && len(previous) != p.column.width {
				return errDeltas
			}
			out.Texts[i] = previous
		}
		return nil
	}, err
}
