package parquetscan

import (
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/format"

	"github.com/recount/recount/internal/lists"
)

const (
	usualHeader   = 256
	longestHeader = 16 << 20 // it can hold a page's least and greatest value

	// A page may unpack to freePage bytes, and past that to pageExpansion times its size. DuckDB's reach 100 MiB,
	// and pyarrow's hold 1,024 values however long those are.
	freePage      = 128 << 20
	pageExpansion = 32

	dictionaryEntryBytes = 16
)

var errPageHeader = fault(Damaged, "a page's header cannot be read")

// pages reads the pages of one chunk, in turn.
type pages struct {
	file   *File
	column *column
	chunk  *chunk

	offset      int64     // of the next page
	entriesLeft int64     // in later pages
	expanded    int64     // the bytes that have been made of the chunk
	isUTF8      bool      // the dictionary is
	texts       *[]string // of the dictionary

	*buffers
}

// buffers is the memory for a chunk, which passes from one to the next.
type buffers struct {
	packed, unpacked []byte // of the current page
	dictionaryPage   []byte
	dictionary       Values
	places           [BlockLength]int64 // in the dictionary, of the values that were last read
}

// page is a page of data, of which some entries may have been read.
type page struct {
	entries                  int
	repetitions, definitions runs
	values                   decoder
	isIndexed                bool // they are read from the dictionary
	isUTF8                   bool // they are known to be
}

// next reads the next page of data that is not wholly among the first skip entries, and says how many it passed over.
func (p *pages) next(skip int) (found page, skipped int, err error) {
	for {
		header, err := p.readHeader()
		if err != nil {
			return page{}, 0, err
		}
		at := p.offset
		p.offset += int64(header.Packed)
		entries := header.entries()
		if entries < 0 || int64(entries) > p.entriesLeft {
			return page{}, 0, fault(Damaged, "a page holds more values than the footer says")
		}
		p.entriesLeft -= int64(entries)

		if header.Type == format.DictionaryPage {
			if err := p.readDictionary(header, at); err != nil {
				return page{}, 0, err
			}
		} else if skipped+entries > skip {
			found, err = p.readData(header, at)
			return found, skipped, err
		}
		skipped += entries
	}
}

// entries is 0 for a page that is not of data.
func (h *pageHeader) entries() int {
	switch {
	case h.Type == format.DataPage && h.Data != nil:
		return int(h.Data.Entries)
	case h.Type == format.DataPageV2 && h.DataV2 != nil:
		return int(h.DataV2.Entries)
	}
	return 0
}

// readHeader moves past a header. Nothing says how long one is, so it tries ever more bytes.
func (p *pages) readHeader() (*pageHeader, error) {
	left := p.chunk.start() + p.chunk.Packed - p.offset
	if left == 0 {
		return nil, fault(Damaged, "the column ends before its rows do")
	}
	for size := int64(usualHeader); ; size *= 16 {
		p.packed = sized(p.packed, int(min(size, left)))
		if err := p.file.readAt(p.packed, p.offset); err != nil {
			return nil, err
		}
		var header pageHeader
		length, err := decodeMetadata(p.packed, &header)
		isShort := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if isShort && size < min(left, longestHeader) {
			continue
		}
		if err != nil || header.Packed < 0 || header.Unpacked < 0 {
			return nil, errPageHeader
		}
		if int64(length)+int64(header.Packed) > left {
			return nil, fault(Damaged, "a page says that it is larger than its column")
		}
		p.offset += int64(length)
		return &header, nil
	}
}

// readBody reads the bytes of a page into packed, and holds them to their checksum.
func (p *pages) readBody(header *pageHeader, at int64) error {
	if int64(header.Unpacked) > max(freePage, pageExpansion*int64(header.Packed)) {
		return fault(TooLarge, "a page of %d bytes says that it unpacks to %d MiB", header.Packed, header.Unpacked>>20)
	}
	if err := p.expand(int64(header.Unpacked)); err != nil {
		return err
	}

	p.packed = sized(p.packed, int(header.Packed))
	if err := p.file.readAt(p.packed, at); err != nil {
		return err
	}
	if header.Checksum.Valid && crc32.ChecksumIEEE(p.packed) != uint32(header.Checksum.V) {
		return fault(Damaged, "a page does not match its checksum")
	}
	return nil
}

// expand counts bytes that are made of the chunk. Past what the footer owns to, they must be within the chunk's share
// of what the file may grow to.
func (p *pages) expand(bytes int64) error {
	p.expanded += bytes
	share := float64(p.chunk.Packed) / float64(p.file.size)
	if p.expanded > p.chunk.Unpacked && p.file.expandsTooFar(float64(p.expanded)/share) {
		return errExpands
	}
	return nil
}

func (p *pages) unpack(codec format.CompressionCodec, packed []byte, size int) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	data, err := codecs[codec](p.unpacked, packed, size)
	if err != nil || len(data) != size {
		return nil, fault(Damaged, "a page does not unpack to the %d bytes that its header gives", size)
	}
	if codec != format.Uncompressed {
		p.unpacked = data
	}
	return data, nil
}

func (p *pages) readDictionary(header *pageHeader, at int64) error {
	if header.Dictionary == nil || header.Dictionary.Entries < 0 {
		return errPageHeader
	}
	if err := p.readBody(header, at); err != nil {
		return err
	}
	data, err := p.unpack(p.chunk.Codec, p.packed, int(header.Unpacked))
	if err != nil {
		return err
	}
	if p.column.holdsTexts() { // they lie in the page, so its buffer is set aside
		holder := &p.unpacked
		if p.chunk.Codec == format.Uncompressed {
			holder = &p.packed
		}
		*holder, p.dictionaryPage = p.dictionaryPage, *holder
	}

	count := int(header.Dictionary.Entries)
	if count > 8*len(data) {
		return errShortPage
	}
	if dictionaryEntryBytes*count > max(freePage, pageExpansion*int(header.Packed)) {
		return errExpands
	}
	p.dictionary = p.column.sized(p.dictionary, count)
	if err := plainDecoder(p.column, data)(p.dictionary); err != nil {
		return err
	}
	p.texts = new(p.dictionary.Texts)
	p.isUTF8 = lists.All(p.dictionary.Texts, utf8.ValidString)
	if p.file.witness != nil {
		for _, text := range p.dictionary.Texts {
			p.file.witness(text)
		}
	}
	return nil
}

func (p *pages) readData(header *pageHeader, at int64) (page, error) {
	if err := p.readBody(header, at); err != nil {
		return page{}, err
	}
	split := p.splitV1
	if header.Type == format.DataPageV2 {
		split = p.splitV2
	}
	parts, err := split(header)
	if err != nil {
		return page{}, err
	}

	found := page{
		entries:     header.entries(),
		repetitions: runs{data: parts.repetitions, width: bits.Len(uint(p.column.repetition))},
		definitions: runs{data: parts.definitions, width: bits.Len(uint(p.column.definition))},
		isIndexed:   isIndexed(parts.encoding),
		isUTF8:      p.isUTF8 && isIndexed(parts.encoding),
		values:      func(Values) error { return errShortPage },
	}
	if len(parts.values) > 0 { // a page of nulls needs none
		found.values, err = p.newDecoder(parts.encoding, parts.values)
	}
	return found, err
}

// pageParts is a page of data, unpacked.
type pageParts struct {
	repetitions, definitions, values []byte
	encoding                         format.Encoding // of the values
}

// splitV1 reads a page that is packed whole, and has each kind of level after its length.
func (p *pages) splitV1(header *pageHeader) (parts pageParts, err error) {
	data, err := p.unpack(p.chunk.Codec, p.packed, int(header.Unpacked))
	if err != nil {
		return parts, err
	}
	parts.repetitions, data, err = cutLevels(data, p.column.repetition, header.Data.RepetitionEncoding)
	if err != nil {
		return parts, err
	}
	parts.definitions, parts.values, err = cutLevels(data, p.column.definition, header.Data.DefinitionEncoding)
	parts.encoding = header.Data.Encoding
	return parts, err
}

func cutLevels(data []byte, highest int64, encoding format.Encoding) (levels, rest []byte, err error) {
	if highest == 0 {
		return nil, data, nil
	}
	if encoding != format.RLE {
		return nil, nil, fault(Unsupported, "a page's levels have the encoding %s, which is not read", encoding)
	}
	return cutSized(data)
}

// splitV2 reads a page in which only the values are packed.
func (p *pages) splitV2(header *pageHeader) (parts pageParts, err error) {
	own := header.DataV2
	definitionsAt := int(own.RepetitionBytes)
	valuesAt := definitionsAt + int(own.DefinitionBytes)
	if definitionsAt < 0 || valuesAt < definitionsAt || valuesAt > int(min(header.Packed, header.Unpacked)) {
		return parts, errPageHeader
	}

	codec := p.chunk.Codec
	if own.IsCompressed.Valid && !own.IsCompressed.V {
		codec = format.Uncompressed
	}
	parts.repetitions = p.packed[:definitionsAt]
	parts.definitions = p.packed[definitionsAt:valuesAt]
	parts.encoding = own.Encoding
	parts.values, err = p.unpack(codec, p.packed[valuesAt:], int(header.Unpacked)-valuesAt)
	return parts, err
}
