package parquetscan

import (
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// These are the parts of Parquet's metadata that reading needs, under the numbers that parquet.thrift gives them.
// The whole types are several times as large, and a footer has one for each column of each row group.

type footer struct {
	Schema     []format.SchemaElement `thrift:"2,required"`
	Rows       int64                  `thrift:"3,required"`
	Groups     []rowGroup             `thrift:"4,required"`
	Notes      []format.KeyValue      `thrift:"5,optional"`
	Encryption *struct{}              `thrift:"8,optional"`
}

type rowGroup struct {
	Columns []columnChunk `thrift:"1,required"`
	Rows    int64         `thrift:"3,required"`
}

type columnChunk struct {
	OtherFile string `thrift:"1,optional"`
	Chunk     chunk  `thrift:"3,required"`
}

// chunk is one column of one row group.
type chunk struct {
	Type         format.Type             `thrift:"1,required"`
	Codec        format.CompressionCodec `thrift:"4,required"`
	Entries      int64                   `thrift:"5,required"`
	Unpacked     int64                   `thrift:"6,required"`
	Packed       int64                   `thrift:"7,required"`
	DataAt       int64                   `thrift:"9,required"`
	DictionaryAt int64                   `thrift:"11,optional"`
}

// start is where the first page is. Some writers give a dictionary that is not there the offset 0.
func (c *chunk) start() int64 {
	if c.DictionaryAt > 0 && c.DictionaryAt < c.DataAt {
		return c.DictionaryAt
	}
	return c.DataAt
}

type pageHeader struct {
	Type       format.PageType    `thrift:"1,required"`
	Unpacked   int32              `thrift:"2,required"`
	Packed     int32              `thrift:"3,required"`
	Checksum   thrift.Null[int32] `thrift:"4,optional"`
	Data       *dataHeader        `thrift:"5,optional"`
	Dictionary *dictionaryHeader  `thrift:"7,optional"`
	DataV2     *dataHeaderV2      `thrift:"8,optional"`
}

type dataHeader struct {
	Entries            int32           `thrift:"1,required"`
	Encoding           format.Encoding `thrift:"2,required"`
	DefinitionEncoding format.Encoding `thrift:"3,required"`
	RepetitionEncoding format.Encoding `thrift:"4,required"`
}

type dictionaryHeader struct {
	Entries int32 `thrift:"1,required"`
}

type dataHeaderV2 struct {
	Entries         int32             `thrift:"1,required"`
	Encoding        format.Encoding   `thrift:"4,required"`
	DefinitionBytes int32             `thrift:"5,required"`
	RepetitionBytes int32             `thrift:"6,required"`
	IsCompressed    thrift.Null[bool] `thrift:"7,optional"`
}

const (
	deepestMetadata = 16      // Parquet's own is 8 deep
	longestList     = 200_000 // of row groups, or of the elements of a schema
)

var (
	compact     thrift.CompactProtocol
	errMetadata = errors.New("not Parquet's metadata")
)

// decodeMetadata reads the struct at the start of data, and says how long it is. The library's decoder follows any
// nesting until the stack is full, so the struct is first walked within bounds.
func decodeMetadata(data []byte, into any) (length int, err error) {
	walked := compact.NewReaderFromBytes(data)
	if err := walk(walked, thrift.STRUCT, deepestMetadata); err != nil {
		return 0, err
	}
	return walked.BytesRead(), thrift.NewDecoder(compact.NewReaderFromBytes(data)).Decode(into)
}

func walk(r thrift.Reader, kind thrift.Type, depthLeft int) (err error) {
	if depthLeft == 0 {
		return errMetadata
	}
	switch kind {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = r.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = r.ReadInt64()
	case thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case thrift.BINARY:
		_, err = r.ReadBytes()
	case thrift.LIST:
		err = walkList(r, depthLeft-1)
	case thrift.STRUCT:
		err = walkStruct(r, depthLeft-1)
	default:
		err = errMetadata
	}
	return err
}

func walkList(r thrift.Reader, depthLeft int) error {
	list, err := r.ReadList()
	if err != nil {
		return err
	}
	if list.Size > longestList {
		return errMetadata
	}
	for range list.Size {
		if err := walk(r, list.Type, depthLeft); err != nil {
			return err
		}
	}
	return nil
}

func walkStruct(r thrift.Reader, depthLeft int) error {
	for {
		field, err := r.ReadField()
		if err != nil || field.Type == thrift.STOP {
			return err
		}
		if field.Type == thrift.TRUE || field.Type == thrift.FALSE {
			continue // the type is the value
		}
		if err := walk(r, field.Type, depthLeft); err != nil {
			return err
		}
	}
}
