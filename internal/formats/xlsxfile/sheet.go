package xlsxfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/recount/recount/internal/expression"
)

// largestRow bounds the text of one row, in bytes.
const largestRow = 16 << 20

// line is a row of a sheet that holds something.
type line struct {
	number   int
	cells    []cell // from left to right
	isHidden bool
	isMerged bool // it took a value from a merged cell above
	isBanner bool // it has a cell that is merged across columns
}

// sheetReader gives the lines of a sheet in order.
type sheetReader struct {
	book   *workbook
	sheet  sheet
	part   *part
	merges *merges
	unread []line // were read as a sample, and are to be given again

	current line // that is being read
	column  int  // of the last cell, empty or not
	bytes   int  // of its texts
	content content
	isSheet bool // the element that holds the rows has been met
}

func (w *workbook) openSheet(s sheet) (*sheetReader, error) {
	merged, err := readMerges(w.ctx, s.member)
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", s.name, err)
	}
	p, err := openPart(w.ctx, s.member)
	return &sheetReader{book: w, sheet: s, part: p, merges: merged}, err
}

// next gives the next line, or io.EOF after the last.
func (r *sheetReader) next() (line, error) {
	if len(r.unread) > 0 {
		first := r.unread[0]
		r.unread = r.unread[1:]
		return first, nil
	}
	for {
		finished, err := r.readRow()
		if len(finished.cells) > 0 {
			r.merges.fill(&finished)
			return finished, nil
		}
		if errors.Is(err, io.EOF) && r.isSheet {
			return line{}, err
		}
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return line{}, fmt.Errorf("sheet %q: %w", r.sheet.name, err)
		}
	}
}

// readRow reads on to the start of the next row or the end of the sheet, and gives the row that ended there.
func (r *sheetReader) readRow() (finished line, err error) {
	const rowDepth, cellDepth = 3, 4
	for {
		e, err := r.part.next()
		switch {
		case errors.Is(err, io.EOF):
			finished, r.current = r.current, line{}
			return finished, err
		case err != nil:
			return line{}, err
		case e.Name.Local == "sheetData":
			r.isSheet = true
		case e.Name.Local == "row" && r.part.depth == rowDepth:
			return r.startRow(e)
		case e.Name.Local == "c" && r.part.depth == cellDepth:
			if err := r.readCell(e); err != nil {
				return line{}, err
			}
		}
	}
}

func (r *sheetReader) startRow(e element) (finished line, err error) {
	finished = r.current
	number, err := strconv.Atoi(cmp.Or(e.attribute("r"), strconv.Itoa(finished.number+1)))
	if err != nil || number <= finished.number || number > mostRows {
		return line{}, fmt.Errorf("the row after row %d is out of order, or past the last", finished.number)
	}
	r.current = line{number: number, isHidden: e.isSet("hidden"), cells: make([]cell, 0, len(finished.cells))}
	r.column, r.bytes = 0, 0
	return finished, nil
}

func (r *sheetReader) readCell(e element) (err error) {
	at := place{column: r.column + 1, row: r.current.number}
	if name := e.attribute("r"); name != "" {
		at, err = parsePlace(name)
	}
	if err != nil {
		return err
	}
	if !at.exists() || at.column <= r.column || at.row != r.current.number {
		return fmt.Errorf("cell %s is out of order, or past the last", at)
	}
	r.column = at.column

	value, err := r.readValue(e, at)
	if err != nil {
		return fmt.Errorf("cell %s: %w", at, err)
	}
	r.book.textRoom -= int64(len(value.Text))
	if r.book.textRoom < 0 {
		return tooLarge("by cell %s, the cells hold far more text than a workbook of this size can", at)
	}
	r.bytes += len(value.Text)
	if r.bytes > largestRow {
		return tooLarge("row %d of sheet %q is larger than %d MiB", at.row, r.sheet.name, largestRow>>20)
	}
	if value.Kind != expression.Absent {
		r.current.cells = append(r.current.cells, cell{column: at.column, value: value})
	}
	return nil
}

func (r *sheetReader) readValue(e element, at place) (expression.Value, error) {
	r.content.reset()
	if err := r.part.inside(r.content.add); err != nil {
		return expression.Value{}, err
	}
	if r.book.lacksResult(e.attribute("t"), &r.content) {
		const format = "cell %s of sheet %q is a formula with no saved result"
		return expression.Faultf(format, at, r.sheet.name).WithCause(expression.NotComputed), nil
	}
	return r.book.valueOf(e, &r.content)
}
