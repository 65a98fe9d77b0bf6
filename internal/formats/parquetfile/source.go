package parquetfile

import (
	"math"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/formats/parquetscan"
)

// source gives the values of one field.
type source interface {
	// ready reads on if it must, and says for how many rows it has values at hand: at least one.
	ready() (rows int, err error)
	// fill puts the values of the next rows in the stretch.
	fill(stretch *formats.Stretch)
}

func newSource(job *formats.Job, reader *parquetscan.Reader, field *parquetscan.Field, picked pick) source {
	kind := field.Kind()
	isSpelt := job.Paths[picked.paths[0]].Verbatim && kind != parquetscan.Text
	if kind != parquetscan.Other && len(picked.paths) == 1 && !isSpelt {
		cursor := reader.Cursor(field)
		return &plainSource{cursor: cursor, kind: kind, path: picked.paths[0], block: &parquetscan.Block{}}
	}
	scanner := jsonscan.NewPaths(picked.inner).NewScanner()
	assembler := reader.Assembler(field)
	return &jsonSource{job: job, assembler: assembler, pick: picked, scanner: scanner, left: reader.Rows()}
}

// plainSource reads a column whose values need no converting.
type plainSource struct {
	cursor *parquetscan.Cursor
	kind   parquetscan.Kind
	path   int

	block *parquetscan.Block
	at    int // in block

	numbers [stretchRows]float64
	truths  [stretchRows]int64
	values  []expression.Value
}

func (s *plainSource) ready() (rows int, err error) {
	if s.at == s.block.Len() {
		s.block, err = s.cursor.Next()
		if err != nil {
			return 0, err
		}
		s.at = 0
	}
	return s.block.Len() - s.at, nil
}

func (s *plainSource) fill(stretch *formats.Stretch) {
	cells := formats.Cells{}
	numbers := s.numbers[:stretch.Rows]
	switch {
	case s.kind == parquetscan.Truth:
		cells.Truths = s.truthsOf(stretch.Rows)
	case s.block.Dictionary != nil:
		cells.Places = s.markNulls(s.block.Places[s.at:][:stretch.Rows])
		cells.Dictionary = s.block.Dictionary
	case s.fillNumbers(numbers):
		cells.Numbers = numbers
	default:
		cells.Values = s.valuesOf(stretch.Rows)
	}
	stretch.Columns[s.path] = cells
	s.at += stretch.Rows
}

func (s *plainSource) truthsOf(rows int) []int64 {
	truths := s.truths[:rows]
	for i, number := range s.block.Numbers[s.at:][:rows] {
		truths[i] = number & 1
	}
	return s.markNulls(truths)
}

// markNulls puts formats.Null in the place of each of the next values that is null.
func (s *plainSource) markNulls(codes []int64) []int64 {
	for i := 0; s.block.HasNulls && i < len(codes); i++ {
		if s.block.IsNull(s.at + i) {
			codes[i] = formats.Null
		}
	}
	return codes
}

// fillNumbers reports whether the next values are all numbers or nulls.
func (s *plainSource) fillNumbers(out []float64) (ok bool) {
	switch s.kind {
	case parquetscan.Double:
		for i, bits := range s.block.Numbers[s.at:][:len(out)] {
			out[i] = expression.Finite(math.Float64frombits(uint64(bits)))
		}
	case parquetscan.Integer:
		for i, number := range s.block.Numbers[s.at:][:len(out)] {
			if !isExact(number) {
				return false
			}
			out[i] = float64(number)
		}
	default:
		return false
	}

	for i := 0; s.block.HasNulls && i < len(out); i++ {
		if s.block.IsNull(s.at + i) {
			out[i] = math.NaN()
		}
	}
	return true
}

// isExact reports whether a float64 holds a whole number. Any other is text, as it is in JSON.
func isExact(number int64) bool { return -1<<53 < number && number < 1<<53 }

func (s *plainSource) valuesOf(rows int) []expression.Value {
	s.values = slices.Grow(s.values[:0], rows)[:rows]
	block := s.block
	for row := range s.values {
		switch i := s.at + row; {
		case block.IsNull(i):
			s.values[row] = expression.Value{Kind: expression.Null}
		case s.kind == parquetscan.Text:
			s.values[row] = expression.OfText(block.Texts[i])
		case isExact(block.Numbers[i]):
			s.values[row] = expression.OfNumber(float64(block.Numbers[i]))
		default:
			s.values[row] = expression.OfText(strconv.FormatInt(block.Numbers[i], 10))
		}
	}
	return s.values
}

// jsonSource reads any field, by way of its JSON.
type jsonSource struct {
	job       *formats.Job
	assembler *parquetscan.Assembler
	pick
	scanner *jsonscan.Scanner

	text []byte   // of the rows at hand
	rows []string // those that have not been given
	room []string
	left int   // rows that have not been assembled
	err  error // of the row after those at hand
}

func (s *jsonSource) ready() (int, error) {
	if len(s.rows) == 0 && s.err == nil {
		s.assemble()
	}
	if len(s.rows) == 0 {
		return 0, s.err
	}
	return len(s.rows), nil
}

// assemble reads a stretch of rows, or fewer if they are long.
func (s *jsonSource) assemble() {
	s.text = s.text[:0]
	s.rows = s.room[:0]
	for s.left > 0 && len(s.rows) < stretchRows && len(s.text) < s.job.Limits.Chunk {
		start := len(s.text)
		s.text, s.err = s.assembler.AppendJSON(s.text)
		if s.err != nil {
			break
		}
		s.rows = append(s.rows, formats.AsText(s.text[start:]))
		s.left--
	}
	s.room = s.rows
}

func (s *jsonSource) fill(stretch *formats.Stretch) {
	for _, path := range s.paths {
		stretch.Columns[path].Values = stretch.Columns[path].Values[:0]
	}
	isEntered := len(s.inner) > 1 || s.inner[0] != ""
	for _, text := range s.rows[:stretch.Rows] {
		if isEntered {
			s.scanner.Pick(text, 0)
		}
		for i, path := range s.paths {
			found := text
			if s.inner[i] != "" {
				found = s.scanner.Found[i]
			}
			cells := &stretch.Columns[path]
			cells.Values = append(cells.Values, s.job.Paths[path].FromJSON(found))
		}
	}
	s.rows = s.rows[stretch.Rows:]
}
