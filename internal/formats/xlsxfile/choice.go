package xlsxfile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

const (
	everySheet = "{sheet}"
	mostNamed  = 12
)

// outline is what choosing among sheets needs to know of one that holds a table.
type outline struct {
	sheet
	names []string // of its columns
	rows  []uint64 // hashes of its first rows
}

// outlines lists the sheets that have two columns and a row. One column alone is far likelier notes.
func (w *workbook) outlines() (found []outline, err error) {
	for _, s := range w.sheets {
		r, err := w.openSheet(s)
		if err != nil {
			return nil, err
		}
		t, err := readTable(r, nil)
		r.part.close()
		if err != nil {
			return nil, err
		}
		if t != nil && len(t.columns) > 1 && len(t.body) > 0 {
			found = append(found, outline{sheet: s, names: t.names(), rows: hashLines(t.body)})
		}
	}
	return found, nil
}

func hashLines(lines []line) []uint64 {
	hashes := make([]uint64, len(lines))
	for i, l := range lines {
		for _, text := range l.texts() {
			hashes[i] = formats.HashText(hashes[i], text)
		}
	}
	return hashes
}

// choose gives the sheets that a data set's `rows` means, and the other tables that a wildcard leaves out.
func (w *workbook) choose(rows string) (chosen, leftOut []sheet, err error) {
	if named := w.sheetNamed(rows); named != nil {
		return named, nil, nil
	}
	steps := formats.ParseRowsPath(rows)
	if len(steps) > 1 || (len(steps) == 1 && !steps[0].Every) {
		message := fmt.Sprintf("the workbook has no sheet %q", rows)
		return nil, nil, &fault{code: diag.CodeNoRows, message: message, hint: diag.Suggest(rows, namesOf(w.sheets))}
	}
	if len(w.sheets) == 1 {
		return w.sheets, nil, nil
	}

	tables, err := w.outlines()
	if err != nil {
		return nil, nil, err
	}
	if rows == "" && len(tables) > 1 {
		return nil, nil, severalTables(sheetsOf(tables))
	}
	like, others := largestLikeGroup(tables)
	return sheetsOf(like), sheetsOf(others), nil
}

// sheetNamed ignores case, as Excel does.
func (w *workbook) sheetNamed(name string) []sheet {
	isNamed := func(s sheet) bool {
		return name != "" && strings.EqualFold(strings.TrimSpace(s.name), strings.TrimSpace(name))
	}
	return lists.First(lists.Where(w.sheets, isNamed), 1)
}

func severalTables(sheets []sheet) error {
	return &fault{
		code:    diag.CodeNoRows,
		message: "the workbook has several sheets with a table: " + quoteNames(sheets),
		hint: fmt.Sprintf("name one in the data set, as in `rows: %q`; or write `rows: %q` to read those with like "+
			"columns, with each sheet's name in the field sheet", sheets[0].name, everySheet),
	}
}

// largestLikeGroup finds the sheets that have like columns and, between them, the most in them.
func largestLikeGroup(tables []outline) (like, others []outline) {
	var groups [][]outline
	for _, t := range tables {
		at := slices.IndexFunc(groups, func(group []outline) bool { return group[0].isLike(t) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], t)
	}
	if len(groups) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(groups, func(a, b []outline) int { return cmp.Compare(sizeOf(b), sizeOf(a)) })
	return groups[0], slices.Concat(groups[1:]...)
}

// isLike reports whether two tables share more than two thirds of the columns of each.
func (o outline) isLike(other outline) bool {
	own := map[string]bool{}
	for _, name := range o.names {
		own[strings.ToLower(name)] = true
	}
	shared := lists.Count(other.names, func(name string) bool { return own[strings.ToLower(name)] })
	return 3*shared > 2*max(len(o.names), len(other.names))
}

// isExtractOf knows a sheet such as "Failures" beside "All": its first rows are among those of a larger one.
func (o outline) isExtractOf(other outline) bool {
	isOwn := func(row uint64) bool { return !slices.Contains(other.rows, row) }
	const comparedRows = 5
	return len(o.rows) < len(other.rows) && !slices.ContainsFunc(lists.First(o.rows, comparedRows), isOwn)
}

func sizeOf(tables []outline) (bytes uint64) {
	for _, t := range tables {
		bytes += t.member.UncompressedSize64
	}
	return bytes
}

// listTables gives a value of `rows` for each table of a workbook that has several, where like sheets make one table.
// It has no error, since reading the rows will say what is wrong with the file.
func listTables(ctx context.Context, file io.ReaderAt, size int64) []string {
	book, err := openWorkbook(ctx, file, size)
	if err != nil || len(book.sheets) == 1 {
		return nil
	}
	tables, err := book.outlines()
	if err != nil || len(tables) <= 1 {
		return nil
	}

	like, others := largestLikeGroup(tables)
	isExtract := func(t outline) bool { return slices.ContainsFunc(like, t.isExtractOf) }
	if len(like) == 1 || slices.ContainsFunc(like, isExtract) {
		return namesOf(sheetsOf(tables))
	}
	return append([]string{everySheet}, namesOf(sheetsOf(others))...)
}

func sheetsOf(tables []outline) (sheets []sheet) {
	for _, t := range tables {
		sheets = append(sheets, t.sheet)
	}
	return sheets
}

func namesOf(sheets []sheet) (names []string) {
	for _, s := range sheets {
		names = append(names, s.name)
	}
	return names
}

func quoteNames(sheets []sheet) string {
	names := namesOf(sheets)
	for i, name := range names {
		names[i] = strconv.Quote(name)
	}
	return diag.Enumerate(names, mostNamed)
}
