package attempts

import (
	"cmp"
	"math"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// columnType is the one type that a column's values take.
type columnType struct {
	kind        scalar.Kind
	respellings map[string]string // in text, the one spelling of each value that has several
	savesIDs    bool              // it keeps ids apart that would be one value in any other field
}

// chooseType picks the type that suits some rows.
func (c *cells) chooseType(rows selection) columnType {
	census := c.census(rows)
	kind := census.kind()
	if kind != scalar.Text {
		return columnType{kind: kind}
	}
	return columnType{kind: kind, respellings: c.respellings()}
}

// convert gives a value the column's type. Only an excluded row can hold a value that does not take it.
func (t columnType) convert(value expression.Value) scalar.Value {
	if !isSingle(value) {
		return scalar.Value{}
	}
	n, isNumber := value.AsNumber()
	switch {
	case isNumber && t.kind == scalar.Bool && isZeroOrOne(n):
		return scalar.OfBool(n == 1)
	case isNumber && t.kind != scalar.Text:
		return scalar.OfNumber(n)
	}
	text := value.Spelling()
	return scalar.OfText(cmp.Or(t.respellings[text], text))
}

// copyColumn makes a column of some rows, whatever their values.
func (c *cells) copyColumn(rows selection, as columnType) *Column {
	return c.codedColumn(rows, as, make([]uint32, rows.count))
}

// intoColumn makes a column of the rows that the type was chosen for. It uses the memory of c, which is then spent.
func (c *cells) intoColumn(rows selection, as columnType) *Column {
	if as.kind != scalar.Number {
		codes := lists.Pad(reserve(c.codes, c.count, 0), c.count, codePlain)
		return c.codedColumn(rows, as, codes[:rows.count])
	}

	c.numbers = lists.Pad(reserve(c.numbers, c.count, 0), c.count, math.NaN())
	isInPlace := len(c.codes) == 0 && rows.rows == nil
	if !isInPlace {
		for i := range rows.count {
			value := as.convert(c.value(rows.at(i)))
			if value.Kind == scalar.Number {
				c.numbers[i] = value.Num
			} else {
				c.numbers[i] = math.NaN()
			}
		}
	}
	return &Column{numeric: true, numbers: c.numbers[:rows.count]}
}

// codedColumn writes codes, which may be c's own: no row is overwritten before it is read.
func (c *cells) codedColumn(rows selection, as columnType, codes []uint32) *Column {
	column := &Column{codes: codes}
	// Both of these give one more than a level's index, and 0 for none yet.
	byValue := map[scalar.Value]uint32{}
	byCode := make([]uint32, firstEntry+len(c.entries))

	isInOrder := rows.rows == nil && len(codes) <= len(c.codes)
	for i := 0; i < len(codes); i++ {
		if isInOrder { // the last row is left for the long way, so that there always is one
			i += recodeKnown(codes[i:len(codes)-1], c.codes[i:], byCode)
		}
		row := rows.at(i)
		code := c.code(row)
		level := byCode[code]
		if level == 0 {
			value := as.convert(c.value(row))
			level = byValue[value]
			if level == 0 {
				column.levels = append(column.levels, value)
				level = uint32(len(column.levels))
				byValue[value] = level
			}
			standsForOneValue := code >= firstEntry || code == codeFalse || code == codeTrue
			if standsForOneValue {
				byCode[code] = level
			}
		}
		codes[i] = level - 1
	}
	return column
}

// recodeKnown is the short way for the first rows whose levels byCode has. It counts them.
func recodeKnown(to, from, byCode []uint32) int {
	for i, code := range from[:len(to)] {
		level := byCode[code]
		if level == 0 {
			return i
		}
		to[i] = level - 1
	}
	return len(to)
}
