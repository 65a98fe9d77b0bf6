package xlsxfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// The size of a sheet, which ends at XFD1048576.
const (
	mostColumns = 1 << 14
	mostRows    = 1 << 20
)

// place is where a cell is. Both numbers count from 1.
type place struct{ column, row int }

const letters = 26

// parsePlace reads a name such as B7.
func parsePlace(name string) (at place, err error) {
	digits := name
	for digits != "" && digits[0] >= 'A' && digits[0] <= 'Z' && at.column <= mostColumns {
		at.column = at.column*letters + int(digits[0]-'A') + 1
		digits = digits[1:]
	}
	at.row, err = strconv.Atoi(digits)
	if err != nil || !at.exists() {
		return at, fmt.Errorf("no cell is called %.20q", name)
	}
	return at, nil
}

func (p place) exists() bool {
	return p.column >= 1 && p.column <= mostColumns && p.row >= 1 && p.row <= mostRows
}

func (p place) String() string {
	name := strconv.Itoa(p.row)
	for rest := p.column; rest > 0; rest = (rest - 1) / letters {
		name = string(rune('A'+(rest-1)%letters)) + name
	}
	return name
}

// cell is one that holds something. Its value is a Fault for a formula with no result, and Null for an error such as
// #N/A.
type cell struct {
	column int
	value  expression.Value
}

// content is what is written inside a cell's element.
type content struct {
	stored, inline       []byte
	isStored, hasFormula bool
}

func (c *content) reset() { *c = content{stored: c.stored[:0], inline: c.inline[:0]} }

func (c *content) add(name string, text []byte) {
	switch name {
	case "v":
		c.isStored = true
		c.stored = append(c.stored, text...)
	case "t":
		c.inline = append(c.inline, text...)
	case "f":
		c.hasFormula = true
	}
}

// lacksResult reports whether a cell is a formula that no program has computed. Scripts leave the result out, or
// write 0 and ask for it to be computed when the workbook is opened.
func (w *workbook) lacksResult(kind string, c *content) bool {
	if !c.hasFormula || len(c.inline) > 0 {
		return false
	}
	if len(c.stored) == 0 {
		return kind != "str" || !c.isStored || w.isStale
	}
	return w.isStale && string(c.stored) == "0" && (kind == "" || kind == "n")
}

// valueOf gives what a cell holds, not what it shows. An empty one gives the zero Value.
func (w *workbook) valueOf(e element, c *content) (expression.Value, error) {
	kind, stored := e.attribute("t"), strings.TrimSpace(string(c.stored))
	if stored == "" {
		return textValue(string(c.inline)), nil
	}

	switch kind {
	case "s":
		index, err := strconv.Atoi(stored)
		text, found := w.texts.at(index)
		if err != nil || !found {
			return expression.Value{}, fmt.Errorf("it points to text %.20s, which the workbook lacks", stored)
		}
		return textValue(text), nil
	case "b":
		truth, err := strconv.ParseBool(stored)
		return expression.OfBool(truth), err
	case "e":
		return expression.Value{Kind: expression.Null}, nil
	case "", "n":
		return w.numberValue(stored, e.attribute("s"))
	}
	return textValue(stored), nil
}

func (w *workbook) numberValue(stored, styleIndex string) (expression.Value, error) {
	number, isNumber := scalar.ParseNumber(stored)
	if !isNumber {
		return expression.Value{}, fmt.Errorf("%.20q is not a number", stored)
	}
	index, _ := strconv.Atoi(styleIndex) // none is the first
	if index >= 0 && index < len(w.styles) && w.styles[index] != asNumber {
		if text := w.spellDays(number, w.styles[index]); text != "" {
			return expression.OfText(text), nil
		}
	}
	return expression.OfNumber(number), nil
}

func textValue(text string) expression.Value {
	text = strings.TrimSpace(unescape(text))
	if text == "" {
		return expression.Value{}
	}
	return expression.OfText(text)
}

// spelling is a value as a header or a label, where one that is missing or faulty says nothing.
func spelling(value expression.Value) string {
	if value.Kind == expression.Fault {
		return ""
	}
	return value.Spelling()
}
