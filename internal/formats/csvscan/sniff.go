package csvscan

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	sniffedRecords = 50
	mostTitleRows  = 20
)

// Layout is what the start of a file tells about all of it.
type Layout struct {
	Dialect
	Header    []string // nil if the file has no record
	Body      int      // the offset of the first record after the header
	TitleRows int      // records above the header that are not empty

	HasRowNames bool // the header lacks the cell over the first column, and Header has "" there
	ReadsNA     bool // NA can be missing, so Columns is to say where
}

// Sniff finds the delimiter, unless one is given, and the header, which is the record that has most of the
// wanted names, or else the first full one. whole says that head is all of the file.
func Sniff(head string, whole bool, delimiter byte, wanted []string) Layout {
	dialect := Dialect{Newline: '\n'}
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		dialect.Newline = '\r'
	}
	declared, start, isDeclared := dialect.declaredDelimiter(head)
	if isDeclared && delimiter == 0 {
		delimiter = declared
	}
	candidates := []byte(",;\t|")
	if delimiter != 0 {
		candidates = []byte{delimiter}
	} else if spacedHeader.MatchString(head) {
		candidates = append(candidates, ' ')
	}

	var best guess
	for i, candidate := range candidates {
		dialect.Delimiter = candidate
		next := dialect.guessLayout(dialect.sample(head, start, whole), wanted)
		if i == 0 || next.beats(best) {
			best = next
		}
	}
	return best.layout
}

// declaredDelimiter reads a first line such as "sep=;", which Excel heeds, and returns the offset after it.
func (d Dialect) declaredDelimiter(head string) (delimiter byte, end int, ok bool) {
	const prefix = "sep="
	line, _, _ := strings.Cut(head, string(d.Newline))
	text := strings.Trim(line, "\"\r ")
	if len(text) <= len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return 0, 0, false
	}
	delimiter = text[len(prefix)]
	if delimiter >= utf8.RuneSelf {
		return 0, 0, false
	}
	return delimiter, min(len(line)+1, len(head)), true
}

// Find is the column of a header that has a name, or failing that has it in other capitals, or -1.
func Find(header []string, name string) int {
	if column := slices.Index(header, name); column >= 0 {
		return column
	}
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// guess is the layout that one dialect gives, with what speaks for it.
type guess struct {
	layout   Layout
	named    int // wanted names in the header; -1 if there is no record at all
	agreeing int // records that have as many cells as the header
}

func (g guess) beats(other guess) bool {
	order := cmp.Or(g.named-other.named, g.agreeing-other.agreeing, len(g.layout.Header)-len(other.layout.Header))
	return order > 0
}

func (d Dialect) guessLayout(records []record, wanted []string) guess {
	if len(records) == 0 {
		return guess{layout: Layout{Dialect: d}, named: -1}
	}
	header, named := findHeader(records, wanted)
	names := records[header].cells
	hasRowNames := d.hasRowNames(records[header], records[header+1:])
	if hasRowNames {
		names = slices.Concat([]string{""}, names)
	}

	agreeing := 0
	for _, r := range records[header:] {
		if len(names) > 1 && len(r.cells) == len(names) {
			agreeing++
		}
	}
	layout := Layout{Dialect: d, Header: names[:Width(names)], Body: records[header].end, TitleRows: header}
	layout.HasRowNames = hasRowNames
	return guess{layout: layout, named: named, agreeing: agreeing}
}

// record is one of the first of a file.
type record struct {
	cells  []string
	filled int // cells that are not empty
	end    int // the offset after it

	startsQuoted bool
}

// sample gives the first records from an offset on, less those that are empty or cannot be split.
func (d Dialect) sample(head string, at int, whole bool) (records []record) {
	for at < len(head) && len(records) < sniffedRecords {
		cells, next, err := d.Split(head, at, nil, whole)
		if err != nil {
			skip := strings.IndexByte(head[next:], d.Newline)
			if skip < 0 {
				break
			}
			at = next + skip + 1
			continue
		}

		r := record{cells: cells, end: next, startsQuoted: strings.HasPrefix(cells[0], `"`)}
		for i, cell := range cells {
			cells[i] = strings.Clone(Text(cell))
			if cells[i] != "" {
				r.filled++
			}
		}
		if r.filled > 0 {
			records = append(records, r)
		}
		at = next
	}
	return records
}

// FindHeader gives the index of the header among the first rows of a table, each of which lists its filled cells.
func FindHeader(rows [][]string, wanted []string) int {
	records := make([]record, min(len(rows), sniffedRecords))
	for i := range records {
		records[i] = record{cells: rows[i], filled: len(rows[i])}
	}
	header, _ := findHeader(records, wanted)
	return header
}

// findHeader returns the index of the header, and how many of the wanted names it has.
func findHeader(records []record, wanted []string) (header, named int) {
	filled := make([]int, len(records))
	for i, r := range records {
		filled[i] = r.filled
	}
	slices.Sort(filled)
	typical := filled[len(filled)/2]

	// A title fills a cell or two. A header fills as many as a typical row, less the unnamed index that pandas writes.
	fewest := max(typical-1, min(typical, 2))
	header = slices.IndexFunc(records, func(r record) bool { return r.filled >= fewest })
	named = records[header].countNames(wanted)
	for i, r := range records[:min(len(records), mostTitleRows)] {
		if count := r.countNames(wanted); count > named {
			header = i
			named = count
		}
	}
	return header, named
}

func (r record) countNames(wanted []string) (count int) {
	for _, name := range wanted {
		if Find(r.cells, name) >= 0 {
			count++
		}
	}
	return count
}
