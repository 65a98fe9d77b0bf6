package xlsxfile

import (
	"errors"
	"io"
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/lists"
)

// The first lines of a sheet tell where its table is, and what the columns hold.
const (
	sampledLines = 200
	sampledBytes = 8 << 20
	bytesPerCell = 40 // in memory, besides its text
)

// table is what the first lines of a sheet say of all of it.
type table struct {
	header   line
	columns  []column
	body     []line // the sampled lines under the header
	hasTitle bool
}

// column is one that has a name.
type column struct {
	number int
	name   string
	isFull bool // no line leaves it empty, other than a summary
	csvscan.Tally
}

// readTable samples a sheet. wanted are the names that its header is known by. It gives nil for an empty sheet.
func readTable(r *sheetReader, wanted []string) (*table, error) {
	lines, err := readSample(r)
	if err != nil || len(lines) == 0 {
		return nil, err
	}

	texts := make([][]string, len(lines))
	for i, l := range lines {
		texts[i] = l.texts()
	}
	// A name that is wanted may stand in any row of a header of several, so the names only overrule a worse guess.
	byShape := layOut(lines, csvscan.FindHeader(texts, nil))
	byNames := layOut(lines, csvscan.FindHeader(texts, wanted))
	if byNames.countNames(wanted) > byShape.countNames(wanted) {
		return byNames, nil
	}
	return byShape, nil
}

// layOut makes the table whose header is, or starts in, the line at an index.
func layOut(lines []line, at int) *table {
	if at+1 < len(lines) && lines[at].groups(lines[at+1]) {
		at++
	}

	t := &table{header: lines[at], body: lines[at+1:], hasTitle: at > 0}
	var groups line
	if at > 0 && lines[at-1].groups(t.header) {
		groups = lines[at-1]
		t.hasTitle = at > 1
	}
	t.takeIndexNames(groups)
	t.nameColumns(groups)
	t.dropWhatStandsBeside()
	t.nameRowNames()
	t.surveyColumns()
	return t
}

func (t *table) countNames(wanted []string) int {
	names := t.names()
	return lists.Count(wanted, func(name string) bool { return csvscan.Find(names, name) >= 0 })
}

func readSample(r *sheetReader) (lines []line, err error) {
	for bytes := 0; len(lines) < sampledLines && bytes < sampledBytes; {
		l, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, l)
		for _, c := range l.cells {
			bytes += bytesPerCell + len(c.value.Text)
		}
	}
	return lines, nil
}

func (l *line) texts() []string {
	texts := make([]string, len(l.cells))
	for i, c := range l.cells {
		texts[i] = spelling(c.value)
	}
	return texts
}

func (l *line) isAllText() bool {
	return !slices.ContainsFunc(l.cells, func(c cell) bool { return c.value.Kind != expression.Text })
}

// groups reports whether a line is the upper half of a header, as "alpha" is over "passed" and "cost".
func (l *line) groups(below line) bool {
	isAdjacent := below.number == l.number+1
	return l.isBanner && isAdjacent && len(l.cells) > 1 && len(below.cells) > len(l.cells) && below.isAllText()
}

// takeIndexNames moves into a header of two rows the third that pandas writes, which names the columns of its index.
func (t *table) takeIndexNames(groups line) {
	if len(groups.cells) == 0 || len(t.body) == 0 || !t.body[0].isAllText() {
		return
	}
	names := t.body[0].cells
	last := names[len(names)-1].column
	if last >= groups.cells[1].column {
		return
	}
	after, _ := t.header.find(last + 1)
	t.header.cells = slices.Concat(names, t.header.cells[after:])
	t.header.number = t.body[0].number
	t.body = t.body[1:]
}

// nameColumns takes the names from the header. One that comes twice is told apart by its group, as in alpha.passed.
func (t *table) nameColumns(groups line) {
	uses := map[string]int{}
	for _, name := range t.header.texts() {
		uses[name]++
	}
	for _, c := range t.header.cells {
		name := spelling(c.value)
		over, _ := groups.find(c.column + 1)
		if uses[name] > 1 && over > 0 {
			name = spelling(groups.cells[over-1].value) + "." + name
		}
		t.columns = append(t.columns, column{number: c.column, name: name})
	}

	for _, c := range groups.cells {
		if _, isNamed := t.header.find(c.column); !isNamed {
			t.columns = append(t.columns, column{number: c.column, name: spelling(c.value)})
		}
	}
	t.columns = lists.Where(t.columns, func(c column) bool { return c.name != "" })
	slices.SortFunc(t.columns, func(a, b column) int { return a.number - b.number })
}

// dropWhatStandsBeside ends the table at an empty column, if what lies past that is much shorter: a summary or notes.
func (t *table) dropWhatStandsBeside() {
	for i := 1; i < len(t.columns); i++ {
		first := t.columns[i].number
		if first == t.columns[i-1].number+1 {
			continue
		}
		reachesPast := func(l line) bool { return l.cells[len(l.cells)-1].column >= first }
		if 2*lists.Count(t.body, reachesPast) < len(t.body) {
			t.columns = t.columns[:i]
			return
		}
	}
}

// nameRowNames names the column of words that pandas and R leave unnamed, before the others.
func (t *table) nameRowNames() {
	if len(t.columns) == 0 || slices.Contains(t.names(), formats.RowNameField) {
		return
	}
	number := t.columns[0].number - 1
	if slices.ContainsFunc(t.body, func(l line) bool { return l.at(number).Kind == expression.Text }) {
		t.columns = slices.Insert(t.columns, 0, column{number: number, name: formats.RowNameField})
	}
}

func (t *table) surveyColumns() {
	for i := range t.columns {
		c := &t.columns[i]
		c.isFull = true
		for _, l := range t.body {
			value := l.at(c.number)
			c.isFull = c.isFull && (value.Kind != expression.Absent || l.isLabelledSummary())
			if text := spelling(value); !value.IsMissing() && text != c.name {
				c.Add(text)
			}
		}
	}
}

func (t *table) names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

func (l *line) isLabelledSummary() bool {
	first := l.cells[0].value
	return first.Kind == expression.Text && csvscan.IsSummaryText(first.Text)
}
