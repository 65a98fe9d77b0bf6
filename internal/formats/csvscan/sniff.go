package csvscan

import (
	"slices"
	"strings"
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
}

// Sniff finds the delimiter, unless one is given, and the header, which is the record that has most of the
// wanted names, or else the first full one. whole says that head is all of the file.
func Sniff(head string, whole bool, delimiter byte, wanted []string) Layout {
	dialect, start := Dialect{Newline: '\n'}, 0
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		dialect.Newline = '\r'
	}
	first, _, _ := strings.Cut(head, string(dialect.Newline))
	if named := strings.Trim(first, "\"\r "); len(named) >= len("sep=;") && strings.EqualFold(named[:4], "sep=") && named[4] < 0x80 {
		if start = min(len(first)+1, len(head)); delimiter == 0 {
			delimiter = named[4]
		}
	}
	candidates := []byte(",;\t|")
	if delimiter != 0 {
		candidates = []byte{delimiter}
	}
	var best Layout
	var bestScore []int
	for _, dialect.Delimiter = range candidates {
		if layout, score := dialect.try(head, start, whole, wanted); slices.Compare(score, bestScore) > 0 {
			best, bestScore = layout, score
		}
	}
	return best
}

// Find is the column of a header that has a name, or failing that has it in other capitals, or -1.
func Find(header []string, name string) int {
	if column := slices.Index(header, name); column >= 0 {
		return column
	}
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

type record struct {
	cells  []string
	filled int
	end    int
}

// try lays the file out in one dialect. Of two scores, the greater in slice order is the likelier.
func (d Dialect) try(head string, at int, whole bool, wanted []string) (Layout, []int) {
	records := d.sample(head, at, whole)
	if len(records) == 0 {
		return Layout{Dialect: d}, []int{-1}
	}
	header, named := findHeader(records, wanted)
	names, agreeing := records[header].cells, 0
	for _, r := range records[header:] {
		if len(names) > 1 && len(r.cells) == len(names) {
			agreeing++
		}
	}
	layout := Layout{Dialect: d, Header: names[:Width(names)], Body: records[header].end, TitleRows: header}
	return layout, []int{named, agreeing, len(layout.Header)}
}

func (d Dialect) sample(head string, at int, whole bool) (records []record) {
	for at < len(head) && len(records) < sniffedRecords {
		cells, next, err := d.Split(head, at, nil, whole)
		if err != nil {
			skip := strings.IndexByte(head[next:], d.Newline)
			if skip < 0 {
				break
			}
			cells, next = nil, next+skip+1
		}
		r := record{cells: cells, end: next}
		for i, cell := range cells {
			if cells[i] = strings.Clone(strings.TrimSpace(Unquote(cell))); cells[i] != "" {
				r.filled++
			}
		}
		if at = next; r.filled > 0 {
			records = append(records, r)
		}
	}
	return records
}

func findHeader(records []record, wanted []string) (header, named int) {
	filled := make([]int, len(records))
	for i, r := range records {
		filled[i] = r.filled
	}
	slices.Sort(filled)
	typical := filled[len(filled)/2]
	// A title fills a cell or two. A header fills as many as a typical row, less the unnamed index that pandas writes.
	header = slices.IndexFunc(records, func(r record) bool { return r.filled >= max(typical-1, min(typical, 2)) })
	count := func(r record) (n int) {
		for _, name := range wanted {
			if Find(r.cells, name) >= 0 {
				n++
			}
		}
		return n
	}
	named = count(records[header])
	for i, r := range records[:min(len(records), mostTitleRows)] {
		if n := count(r); n > named {
			header, named = i, n
		}
	}
	return header, named
}
