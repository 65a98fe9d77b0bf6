// Package parquetscan reads the columns of a Parquet file, as blocks of values or as JSON. It follows the format as
// apache/parquet-format specifies it.
//
// parquet-go decodes the metadata. The pages are decoded here, because that library allocates whatever a page says
// that it needs, and five bytes can say two billion values. Here every count and size is held against the bytes that
// are there, and a column is decoded a few hundred values at a time.
package parquetscan

import (
	"encoding/binary"
	"io"
	"strings"
	"unicode"

	"github.com/parquet-go/parquet-go/format"

	"github.com/recount/recount/internal/formats/textfile"
)

const (
	magic          = "PAR1"
	encryptedMagic = "PARE"
	magicLength    = 4
	endingLength   = 8 // the footer's length, and the magic again
	longestFooter  = 64 << 20

	// entryBytes is what a value or null counts as, against the limit on expansion: the least that it takes to keep.
	entryBytes = 4
	// rowBytes is the same for a row, which takes that much to count even where no column is read.
	rowBytes = 64
)

var errEncrypted = fault(Encrypted, "the Parquet file is encrypted")

// StartLength is how many bytes IsParquet looks at.
const StartLength = 16

// IsParquet reports whether a file starts as Parquet does. A CSV header such as PARENT has no control character.
func IsParquet(start []byte) bool {
	text := string(start[:min(len(start), StartLength)])
	isControl := func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }
	hasMagic := strings.HasPrefix(text, magic) || strings.HasPrefix(text, encryptedMagic)
	return hasMagic && strings.ContainsFunc(text, isControl)
}

// File is an open Parquet file. Any number of threads can read it.
type File struct {
	Rows   int64
	Fields []*Field // of each row

	source  io.ReaderAt
	size    int64
	groups  []rowGroup
	columns []*column
	notes   []format.KeyValue
	witness func(content string) // is shown dictionaries, and bytes that are not text; nil but for Dump
}

// Open reads a file's footer.
func Open(source io.ReaderAt, size int64) (*File, error) {
	f := &File{source: source, size: size}
	read, dataEnd, err := f.readFooter()
	if err != nil {
		return nil, err
	}

	f.Fields, f.columns, err = parseSchema(read.Schema)
	if err != nil {
		return nil, err
	}
	if err := f.takeGroups(read, dataEnd); err != nil {
		return nil, err
	}
	f.notes = read.Notes
	f.restoreIndex()
	return f, nil
}

func (f *File) readAt(data []byte, offset int64) error {
	n, err := f.source.ReadAt(data, offset)
	if n == len(data) {
		return nil
	}
	return err
}

// readFooter also gives its offset.
func (f *File) readFooter() (*footer, int64, error) {
	length, err := f.footerLength()
	if err != nil {
		return nil, 0, err
	}
	at := f.size - endingLength - length
	if at < magicLength {
		return nil, 0, fault(Damaged, "its footer says that it has %d bytes, and the file has %d", length, f.size)
	}
	if length > longestFooter {
		return nil, 0, fault(TooLarge, "the file's footer is larger than %d MiB", longestFooter>>20)
	}

	data := make([]byte, length)
	if err := f.readAt(data, at); err != nil {
		return nil, 0, err
	}
	var read footer
	_, err = decodeMetadata(data, &read)
	if read.Encryption != nil || (err != nil && isEncrypted(data)) {
		return nil, 0, errEncrypted
	}
	if err != nil {
		return nil, 0, fault(Damaged, "its footer cannot be read")
	}
	return &read, at, nil
}

// isEncrypted is for a footer that leaves out what it would say of its encrypted columns.
func isEncrypted(data []byte) bool {
	var read struct {
		Encryption *struct{} `thrift:"8,optional"`
	}
	_, err := decodeMetadata(data, &read)
	return err == nil && read.Encryption != nil
}

// footerLength checks both ends of the file.
func (f *File) footerLength() (int64, error) {
	start := make([]byte, min(magicLength, f.size))
	if err := f.readAt(start, 0); err != nil {
		return 0, err
	}
	switch {
	case string(start) == encryptedMagic:
		return 0, errEncrypted
	case textfile.IsGzip(start) || textfile.IsZstd(start):
		return 0, fault(Wrapped, "the file is compressed as a whole, so it cannot be read as Parquet")
	case string(start) != magic:
		return 0, fault(NotParquet, "this is not a Parquet file")
	}

	ending := make([]byte, endingLength)
	if f.size >= magicLength+endingLength {
		if err := f.readAt(ending, f.size-endingLength); err != nil {
			return 0, err
		}
	}
	if string(ending[magicLength:]) != magic {
		return 0, fault(CutShort, "the file looks cut short: it starts as Parquet, and lacks the footer at its end")
	}
	return int64(binary.LittleEndian.Uint32(ending)), nil
}

// takeGroups holds what the footer says of each row group against the schema and the size of the file.
func (f *File) takeGroups(read *footer, dataEnd int64) error {
	const mostRows = 1 << 40 // so that no sum overflows
	var packed int64
	for _, group := range read.Groups {
		if group.Rows == 0 {
			continue
		}
		if group.Rows < 0 || group.Rows > mostRows || len(group.Columns) != len(f.columns) {
			return fault(Damaged, "its footer has a row group that does not fit its columns")
		}
		for i, column := range f.columns {
			stored := &group.Columns[i]
			if stored.OtherFile != "" {
				return fault(Summary, "this file only lists the row groups of other Parquet files")
			}
			packed += stored.Chunk.Packed
			if !stored.Chunk.fits(column, group.Rows, dataEnd) || packed > dataEnd {
				return fault(Damaged, "what its footer says of the column %q cannot be so", column.path)
			}
		}
		f.groups = append(f.groups, group)
		f.Rows += group.Rows
	}

	if read.Rows != f.Rows && read.Rows != 0 { // some writers leave the total at 0
		return fault(Damaged, "its footer says that it has %d rows, and its row groups say %d", read.Rows, f.Rows)
	}
	return nil
}

func (c *chunk) fits(column *column, rows, dataEnd int64) bool {
	isInFile := c.start() >= magicLength && c.Packed > 0 && c.Packed <= dataEnd-c.start()
	hasEachRow := c.Entries == rows || (c.Entries > rows && column.repetition > 0)
	return isInFile && hasEachRow && c.Type == column.physical && c.Unpacked >= 0
}

// Size is what the footer says of some fields. It is in floats, as the footer may say anything.
type Size struct {
	Entries float64 // values and nulls
	Bytes   float64 // unpacked
}

// SizeOf adds up the columns in some fields.
func (f *File) SizeOf(fields ...*Field) (size Size) {
	for column := range columnsOf(fields) {
		for _, group := range f.groups {
			stored := &group.Columns[column.index].Chunk
			size.Entries += float64(stored.Entries)
			size.Bytes += float64(stored.Unpacked)
		}
	}
	return size
}

// Admit says why some fields cannot be read, as far as the footer shows. It must pass before they are.
func (f *File) Admit(fields ...*Field) error {
	for column := range columnsOf(fields) {
		if column.isVariant {
			return fault(Unsupported, "the column %q is part of a VARIANT, which is not read", column.path)
		}
		for _, group := range f.groups {
			codec := group.Columns[column.index].Chunk.Codec
			if codecs[codec] == nil {
				return fault(Unsupported, "the column %q has the compression %s, which is not read", column.path, codec)
			}
		}
	}

	size := f.SizeOf(fields...)
	entries := max(size.Entries, float64(f.Rows))
	if f.expandsTooFar(max(size.Bytes, entryBytes*entries, rowBytes*float64(f.Rows))) {
		const message = "a file of %d bytes says that it holds %.0f values, in %.0f MiB"
		return fault(TooLarge, message, f.size, entries, size.Bytes/(1<<20))
	}
	return nil
}

// expandsTooFar holds the file to the limit of any compressed file.
func (f *File) expandsTooFar(bytes float64) bool {
	const pastAnyLimit = 1 << 62
	return textfile.HasExpandedTooFar(f.size, int64(min(bytes, pastAnyLimit)))
}
