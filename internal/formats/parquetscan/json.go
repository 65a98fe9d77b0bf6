package parquetscan

import (
	"strconv"
)

// A list of a billion nulls takes a few bytes in a file, and a row that is parsed takes many times its JSON.
const (
	longestRow   = 64 << 20
	mostElements = 1_000_000
)

var errLongRow = fault(TooLarge, "a row is larger than %d MiB, or has over %d elements", longestRow>>20, mostElements)

// Assembler puts the values of a field together from its columns, a row at a time.
type Assembler struct {
	field    *Field
	children []*Assembler
	cursors  []*Cursor // of all its columns; the first says what is null, and where a list ends
	row      int64     // of the file, for a counter
	reader   *Reader
}

// Assembler starts on a field that is in no list.
func (r *Reader) Assembler(field *Field) *Assembler {
	a := &Assembler{field: field, row: int64(r.span.First), reader: r}
	if field.column != nil {
		a.cursors = []*Cursor{r.Cursor(field)}
	}
	for _, child := range field.children {
		inner := r.Assembler(child)
		a.children = append(a.children, inner)
		a.cursors = append(a.cursors, inner.cursors...)
	}
	return a
}

// RowAssembler starts on rows that have some of the file's Fields.
func (r *Reader) RowAssembler(fields []*Field) *Assembler {
	return r.Assembler(&Field{shape: structShape, children: fields})
}

// AppendJSON appends the field of the next row, with no line break.
func (a *Assembler) AppendJSON(out []byte) ([]byte, error) {
	a.reader.elements = 0
	return a.append(out, levels{})
}

// levels is what the next entry of each column in a field must have.
type levels struct {
	repetition int64 // exactly
	definition int64 // at least
}

func (a *Assembler) append(out []byte, want levels) ([]byte, error) {
	field := a.field
	switch {
	case len(out) > longestRow || a.reader.elements > mostElements:
		return nil, errLongRow
	case field.shape == counterShape:
		out = strconv.AppendInt(out, field.counter.Start+a.row*field.counter.Step, 10)
		a.row++
		return out, nil
	case field.shape == structShape && field.definition == 0:
		return a.appendMembers(out, want)
	}

	first := a.cursors[0]
	found, err := first.expect(want)
	switch {
	case err != nil:
		return nil, err
	case found.definition < field.definition:
		return append(out, null...), a.pass(found)
	case field.shape == valueShape:
		return first.appendValue(out)
	case field.shape == structShape:
		return a.appendMembers(out, levels{repetition: want.repetition, definition: field.definition})
	}
	return a.appendElements(out, found)
}

// pass moves each column past the one entry that stands for a null, or for an empty list.
func (a *Assembler) pass(want levels) error {
	for _, c := range a.cursors {
		found, err := c.expect(want)
		if err != nil {
			return err
		}
		if found != want {
			return c.pages.column.blame(errLevels)
		}
		c.at++
	}
	return nil
}

func (a *Assembler) appendMembers(out []byte, want levels) (_ []byte, err error) {
	out = append(out, '{')
	for i, member := range a.children {
		if i > 0 {
			out = append(out, ',')
		}
		out, err = member.append(append(out, member.field.key...), want)
		if err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func (a *Assembler) appendElements(out []byte, found levels) (_ []byte, err error) {
	brackets, appendElement := "[]", a.children[0].append
	if a.field.shape == mapShape {
		brackets, appendElement = "{}", a.appendEntry
	}
	if found.definition == a.field.definition {
		return append(out, brackets...), a.pass(found)
	}

	out = append(out, brackets[0])
	want := levels{repetition: found.repetition, definition: a.field.definition + 1}
	for {
		a.reader.elements++
		out, err = appendElement(out, want)
		if err != nil {
			return nil, err
		}
		want.repetition = a.field.repetition
		goesOn, err := a.cursors[0].repeats(want.repetition)
		if !goesOn {
			return append(out, brackets[1]), err
		}
		out = append(out, ',')
	}
}

// appendEntry appends a key of a map and its value. A key that is not text, such as 1, is put in quotes.
func (a *Assembler) appendEntry(out []byte, want levels) ([]byte, error) {
	start := len(out)
	out, err := a.children[0].append(out, want)
	if err != nil {
		return nil, err
	}
	if out[start] != '"' {
		out = spellBytes(out[:start], 0, string(out[start:]))
	}
	return a.children[1].append(append(out, ':'), want)
}

// peek gives the levels of the next entry.
func (c *Cursor) peek() (levels, error) {
	if c.at == c.block.Len() {
		if _, err := c.Next(); err != nil {
			return levels{}, err
		}
		c.at = 0
	}
	return levels{repetition: c.block.repetitions[c.at], definition: c.block.definitions[c.at]}, nil
}

func (c *Cursor) expect(want levels) (levels, error) {
	found, err := c.peek()
	if err == nil && (found.repetition != want.repetition || found.definition < want.definition) {
		err = c.pages.column.blame(errLevels)
	}
	return found, err
}

// repeats reports whether the next entry is a further element of the list at a level.
func (c *Cursor) repeats(repetition int64) (bool, error) {
	if c.at == c.block.Len() && !c.hasMoreBlocks() {
		return false, nil
	}
	found, err := c.peek()
	return err == nil && found.repetition == repetition, err
}

func (c *Cursor) appendValue(out []byte) ([]byte, error) {
	column, at := c.pages.column, c.at
	c.at++
	if !column.holdsTexts() {
		return column.spell(out, c.block.Numbers[at], ""), nil
	}
	if len(c.block.Texts[at]) > longestRow {
		return nil, errLongRow
	}
	return column.spell(out, 0, c.block.Texts[at]), nil
}
