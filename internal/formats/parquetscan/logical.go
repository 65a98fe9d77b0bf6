package parquetscan

import (
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

// Kind is what the Values of a column are, where they need no converting.
type Kind uint8

// The kinds of column.
const (
	Other   Kind = iota
	Truth        // 0 or 1
	Integer      // with a sign
	Double       // the bits of a float64
	Text         // UTF-8
)

// logical is what the stored values of a column mean.
type logical struct {
	kind  Kind
	spell speller
}

// speller appends a value as JSON. It is given a number or a text, as the column holds.
type speller func(out []byte, number int64, text string) []byte

// mostDecimals is that of Arrow's widest decimal.
const mostDecimals = 76

// logicalOf reads a value as it is stored if its annotation is unknown, or does not suit that.
func logicalOf(element *format.SchemaElement) logical {
	annotation := annotationOf(element)
	decimal, isDecimal := annotation.(*format.DecimalType)
	isDecimal = isDecimal && decimal.Scale >= 0 && decimal.Scale <= mostDecimals

	switch physical := element.Type.V; {
	case physical == format.Boolean:
		return logical{kind: Truth, spell: spellTruth}
	case physical == format.Double:
		return logical{kind: Double, spell: spellDouble}
	case physical == format.Float:
		return logical{spell: spellFloat}
	case physical == format.Int96:
		return logical{spell: spellInt96}
	case isDecimal:
		return logical{spell: decimalSpeller(int(decimal.Scale))}
	case physical == format.Int32 || physical == format.Int64:
		return logicalOfWhole(annotation, physical)
	}
	return logicalOfBytes(annotation, element)
}

func logicalOfWhole(annotation format.LogicalTypeValue, physical format.Type) logical {
	switch annotation := annotation.(type) {
	case *format.DateType:
		return logical{spell: spellDate}
	case *format.TimestampType:
		if annotation.Unit.Value != nil {
			return logical{spell: timeSpeller(annotation.Unit.Value.Duration(), timestampLayout(annotation))}
		}
	case *format.TimeType:
		if annotation.Unit.Value != nil {
			return logical{spell: timeSpeller(annotation.Unit.Value.Duration(), clockLayout)}
		}
	case *format.IntType:
		if !annotation.IsSigned && physical == format.Int32 {
			return logical{spell: spellUnsigned32}
		}
		if !annotation.IsSigned {
			return logical{spell: spellUnsigned64}
		}
	}
	return logical{kind: Integer, spell: spellInteger}
}

const clockLayout = "15:04:05.999999999"

func timestampLayout(timestamp *format.TimestampType) string {
	if timestamp.IsAdjustedToUTC {
		return time.RFC3339Nano
	}
	return time.DateOnly + "T" + clockLayout
}

func logicalOfBytes(annotation format.LogicalTypeValue, element *format.SchemaElement) logical {
	hasLength := func(length int32) bool {
		return element.Type.V == format.FixedLenByteArray && element.TypeLength.V == length
	}
	switch annotation.(type) {
	case *format.StringType, *format.EnumType:
		return logical{kind: Text, spell: spellBytes}
	case *format.JsonType:
		return logical{spell: spellJSON}
	}
	switch {
	case is[*format.UUIDType](element) && hasLength(16):
		return logical{spell: spellUUID}
	case is[*format.Float16Type](element) && hasLength(2):
		return logical{spell: spellHalf}
	case isConverted(element, deprecated.Interval) && hasLength(12):
		return logical{spell: spellInterval}
	}
	return logical{spell: spellBytes}
}

var (
	millis = format.TimeUnit{Value: &format.MilliSeconds{}}
	micros = format.TimeUnit{Value: &format.MicroSeconds{}}

	// olderAnnotations has what each of the annotations that came before logical types stands for.
	olderAnnotations = map[deprecated.ConvertedType]format.LogicalTypeValue{
		deprecated.UTF8:            &format.StringType{},
		deprecated.Enum:            &format.EnumType{},
		deprecated.Json:            &format.JsonType{},
		deprecated.Date:            &format.DateType{},
		deprecated.TimeMillis:      &format.TimeType{Unit: millis},
		deprecated.TimeMicros:      &format.TimeType{Unit: micros},
		deprecated.TimestampMillis: &format.TimestampType{Unit: millis, IsAdjustedToUTC: true},
		deprecated.TimestampMicros: &format.TimestampType{Unit: micros, IsAdjustedToUTC: true},
		deprecated.Uint32:          &format.IntType{},
		deprecated.Uint64:          &format.IntType{},
	}
)

func annotationOf(element *format.SchemaElement) format.LogicalTypeValue {
	switch {
	case element.LogicalType.Value != nil || !element.ConvertedType.Valid:
		return element.LogicalType.Value
	case element.ConvertedType.V == deprecated.Decimal:
		return &format.DecimalType{Scale: element.Scale.V}
	}
	return olderAnnotations[element.ConvertedType.V]
}
