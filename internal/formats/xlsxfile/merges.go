package xlsxfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
)

// merge is a block of cells that shows as one. Only its first cell has the value.
type merge struct{ first, last place }

// merges hands the value of each merged cell down to the rows that it spans, as of a model's name beside its attempts.
type merges struct {
	waiting []merge // by their first rows
	open    []openMerge
}

type openMerge struct {
	cell
	lastRow int
}

var mergeTag = lazy.Compile(`^(?:\w+:)?mergeCell\s[^>]*\bref\s*=\s*["']([A-Z]+\d+):([A-Z]+\d+)["']`)

// readMerges takes a pass of its own, since a sheet lists its merged cells after its rows. It only splits the text at
// its tags, which is many times quicker than parsing it, and so also refuses a damaged or overlong sheet early.
func readMerges(ctx context.Context, member *zip.File) (*merges, error) {
	p, err := openPart(ctx, member)
	if err != nil {
		return nil, err
	}
	defer p.close()

	found := &merges{}
	tags := bufio.NewReader(p)
	for rows := 0; rows <= mostRows; {
		tag, err := tags.ReadSlice('<')
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if errors.Is(err, io.EOF) {
			slices.SortFunc(found.waiting, func(a, b merge) int { return a.first.row - b.first.row })
			return found, nil
		}
		if err == nil && bytes.Contains(tag, []byte("mergeCell")) {
			err = found.add(tag)
		}
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(tag, []byte("/row>")) {
			rows++
		}
		p.pending = 0
	}
	return nil, tooLarge("a sheet has more than the %d rows that Excel allows", mostRows)
}

func (m *merges) add(tag []byte) error {
	corners := mergeTag.FindSubmatch(tag)
	if corners == nil {
		return nil
	}
	if len(m.waiting) == mostRows {
		return tooLarge("a sheet has more than %d merged cells", mostRows)
	}
	first, firstErr := parsePlace(string(corners[1]))
	last, lastErr := parsePlace(string(corners[2]))
	m.waiting = append(m.waiting, merge{first: first, last: last})
	return errors.Join(firstErr, lastErr)
}

// fill takes the lines of a sheet in order.
func (m *merges) fill(l *line) {
	m.open = slices.DeleteFunc(m.open, func(open openMerge) bool { return open.lastRow < l.number })
	for _, open := range m.open {
		if at, isFilled := l.find(open.column); !isFilled {
			l.cells = slices.Insert(l.cells, at, open.cell)
			l.isMerged = true
		}
	}

	for len(m.waiting) > 0 && m.waiting[0].first.row <= l.number {
		next := m.waiting[0]
		m.waiting = m.waiting[1:]
		value := l.at(next.first.column)
		if next.first.row < l.number || value.Kind == expression.Absent {
			continue
		}
		l.isBanner = l.isBanner || next.last.column > next.first.column
		if len(m.open) < mostColumns { // more would overlap
			first := cell{column: next.first.column, value: value}
			m.open = append(m.open, openMerge{cell: first, lastRow: next.last.row})
		}
	}
}

func (l *line) find(column int) (index int, isFilled bool) {
	return slices.BinarySearchFunc(l.cells, column, func(c cell, column int) int { return c.column - column })
}

// at is the value in a column, or the zero Value.
func (l *line) at(column int) expression.Value {
	if index, isFilled := l.find(column); isFilled {
		return l.cells[index].value
	}
	return expression.Value{}
}
