package parquetfile

import (
	"math"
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
	// fill puts the values of the next rows in their places.
	fill(out stretch, rows int)
}

func newSource(job *formats.Job, reader *parquetscan.Reader, field *parquetscan.Field, picked pick) source {
	kind := field.Kind()
	isSpelt := job.Paths[picked.paths[0]].Verbatim && kind != parquetscan.Text
	if kind != parquetscan.Other && len(picked.paths) == 1 && !isSpelt {
		return &plainSource{cursor: reader.Cursor(field), kind: kind, path: picked.paths[0], block: &parquetscan.Block{}}
	}
	scanner := jsonscan.NewPaths(picked.inner).NewScanner()
	return &jsonSource{job: job, assembler: reader.Assembler(field), pick: picked, scanner: scanner, left: reader.Rows()}
}

// plainSource reads a column whose values need no converting.
type plainSource struct {
	cursor *parquetscan.Cursor
	kind   parquetscan.Kind
	path   int

	block *parquetscan.Block
	at    int // in block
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

func (s *plainSource) fill(out stretch, rows int) {
	block, place := s.block, s.path
	for i := s.at; i < s.at+rows; i++ {
		value := &out.values[place]
		place += out.paths
		switch {
		case block.IsNull(i):
			value.Kind = expression.Null
		case s.kind == parquetscan.Text:
			*value = expression.OfText(block.Texts[i])
		case s.kind == parquetscan.Double:
			*value = expression.OfNumber(math.Float64frombits(uint64(block.Numbers[i])))
		case s.kind == parquetscan.Truth:
			value.Kind, value.Num = expression.Bool, float64(block.Numbers[i])
		case -exactIntegers < block.Numbers[i] && block.Numbers[i] < exactIntegers:
			value.Kind, value.Num = expression.Number, float64(block.Numbers[i])
		default:
			*value = expression.OfText(strconv.FormatInt(block.Numbers[i], 10))
		}
	}
	s.at += rows
}

// exactIntegers bounds the whole numbers that a float64 holds. A larger one is text, as it is in JSON.
const exactIntegers = 1 << 53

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

func (s *jsonSource) fill(out stretch, rows int) {
	isEntered := len(s.inner) > 1 || s.inner[0] != ""
	for row, text := range s.rows[:rows] {
		if isEntered {
			s.scanner.Pick(text, 0)
		}
		for i, path := range s.paths {
			found := text
			if s.inner[i] != "" {
				found = s.scanner.Found[i]
			}
			out.row(row)[path] = s.job.Paths[path].FromJSON(found)
		}
	}
	s.rows = s.rows[rows:]
}
