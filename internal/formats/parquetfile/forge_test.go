package parquetfile

import (
	"encoding/binary"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// forgery is a file of one page, with whatever claims a test likes. As newForgery makes it, its column x has the
// numbers 7 and 8.
type forgery struct {
	footer format.FileMetaData
	header format.PageHeader
	body   []byte
}

func valid[T any](value T) thrift.Null[T] { return thrift.Null[T]{V: value, Valid: true} }

func newForgery() *forgery {
	f := &forgery{}
	f.footer.Schema = []format.SchemaElement{
		{Name: "root", NumChildren: valid[int32](1)},
		{Name: "x", Type: valid(format.Int32), RepetitionType: valid(format.Required)},
	}
	chunk := format.ColumnMetaData{Type: format.Int32, DataPageOffset: 4}
	f.footer.RowGroups = []format.RowGroup{{Columns: []format.ColumnChunk{{MetaData: chunk}}}}
	f.header.DataPageHeader = valid(format.DataPageHeader{
		DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
	})
	f.setRows(2)
	f.setBody([]byte{7, 0, 0, 0, 8, 0, 0, 0}, 8)
	return f
}

func (f *forgery) chunk() *format.ColumnMetaData { return &f.footer.RowGroups[0].Columns[0].MetaData }

func (f *forgery) setRows(rows int64) {
	f.footer.NumRows = rows
	f.footer.RowGroups[0].NumRows = rows
	f.setEntries(rows)
}

func (f *forgery) setEntries(entries int64) {
	f.chunk().NumValues = entries
	f.header.DataPageHeader.V.NumValues = int32(entries)
}

func (f *forgery) setBody(body []byte, unpacked int32) {
	f.body = body
	f.header.CompressedPageSize = int32(len(body))
	f.header.UncompressedPageSize = unpacked
}

func (f *forgery) bytes() []byte {
	page := slices.Concat(marshal(&f.header), f.body)
	if f.chunk().TotalCompressedSize == 0 {
		f.chunk().TotalCompressedSize = int64(len(page))
	}
	return enclose(page, marshal(&f.footer))
}

func marshal(value any) []byte {
	data, err := thrift.Marshal(&thrift.CompactProtocol{}, value)
	if err != nil {
		panic(err)
	}
	return data
}

func enclose(pages, footer []byte) []byte {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(footer)))
	return slices.Concat([]byte("PAR1"), pages, footer, length, []byte("PAR1"))
}

// levelRuns encodes levels, given as a count and a level, another count and level, and so on.
func levelRuns(pairs ...int) []byte {
	var runs []byte
	for pair := range slices.Chunk(pairs, 2) {
		runs = append(binary.AppendUvarint(runs, uint64(pair[0])<<1), byte(pair[1]))
	}
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(runs))), runs...)
}
