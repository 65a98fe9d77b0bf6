package attempts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
)

// mostBeside bounds the numbers that are kept from beside the rows, where each line of a large file has some.
const mostBeside = 50_000

// Enclosures is what a data set's files say beside their rows.
type Enclosures struct {
	List      []Enclosure // an inner one comes before the one around it
	Truncated bool        // there were too many numbers, and only the first were kept

	AsRead    *Table // every row, before dedupe and exclusions; nil where that is Set.Rows
	IsCounted func(row int) bool
}

// Enclosure is an object that has numbers beside some rows: a whole file, or one model's entry in it.
type Enclosure struct {
	First, End int  // its rows in AsRead
	Partial    bool // it holds other rows too, which were not read
	Numbers    []BesideNumber
}

// BesideNumber is a number in an Enclosure, as a formats.Mark describes it.
type BesideNumber struct {
	Keys []string
	Text string
	Line int
}

// markLog keeps the marks of the objects that have numbers, each with its place among the rows.
type markLog struct {
	list      []placedMark
	numbers   int
	truncated bool
}

type placedMark struct {
	formats.Mark
	row int // how many came before it
}

func (s *sink) Mark(mark formats.Mark) {
	log := &s.batch.marks
	if mark.Kind == formats.Beside && !log.isFull() {
		mark.Text = strings.Clone(mark.Text)
		mark.Keys = slices.Clone(mark.Keys)
		for i, key := range mark.Keys {
			mark.Keys[i] = strings.Clone(key)
		}
	}
	log.add(placedMark{Mark: mark, row: s.batch.len()})
}

func (m *markLog) isFull() bool { return m.numbers == mostBeside }

func (m *markLog) add(mark placedMark) {
	switch {
	case mark.Kind == formats.Beside && m.isFull():
		m.truncated = true
	case mark.Kind == formats.Beside:
		m.numbers++
		m.list = append(m.list, mark)
	case mark.Kind == formats.Unread && m.endsWith(formats.Unread):
	case mark.Kind == formats.Leave && m.endsWith(formats.Enter):
		m.dropLast()
	case mark.Kind == formats.Leave && m.endsWith(formats.Enter, formats.Unread):
		m.dropLast()
		m.dropLast()
		m.add(placedMark{Mark: formats.Mark{Kind: formats.Unread}})
	default:
		m.list = append(m.list, mark)
	}
}

func (m *markLog) endsWith(kinds ...formats.MarkKind) bool {
	last := m.list[max(0, len(m.list)-len(kinds)):]
	return slices.EqualFunc(last, kinds, func(mark placedMark, kind formats.MarkKind) bool { return mark.Kind == kind })
}

func (m *markLog) dropLast() { m.list = m.list[:len(m.list)-1] }

// extend appends the marks of a batch whose rows come after so many others.
func (m *markLog) extend(other *markLog, rowsBefore int) {
	m.truncated = m.truncated || other.truncated
	for _, mark := range other.list {
		mark.row += rowsBefore
		m.add(mark)
	}
}

// enclosures lists the objects that have both rows and numbers.
func (m *markLog) enclosures() []Enclosure {
	var closed []Enclosure
	open := []Enclosure{{}} // the first stands for what is outside every object
	for _, mark := range m.list {
		inner := &open[len(open)-1]
		switch mark.Kind {
		case formats.Enter:
			open = append(open, Enclosure{First: mark.row})
		case formats.Beside:
			inner.Numbers = append(inner.Numbers, BesideNumber{Keys: mark.Keys, Text: mark.Text, Line: mark.Line})
		case formats.Unread:
			inner.Partial = true
		case formats.Leave:
			inner.End = mark.row
			if inner.End > inner.First && len(inner.Numbers) > 0 {
				closed = append(closed, *inner)
			}
			open = open[:len(open)-1]
			outer := &open[len(open)-1]
			outer.Partial = outer.Partial || inner.Partial
		}
	}
	return closed
}

// keepEnclosures must come before the tables are made, which spends the rows that do not count.
func (l *loader) keepEnclosures() {
	if l.problems.HasErrors() { // a broken file may have left an object open
		return
	}
	list := l.read.marks.enclosures()
	if len(list) == 0 {
		return
	}
	l.set.Enclosures = &Enclosures{List: list, Truncated: l.read.marks.truncated, IsCounted: l.counted.contains}
	if l.counted.count == l.read.len() {
		return
	}

	all := selection{count: l.read.len()}
	table := l.newTable(all)
	for _, outputs := range []map[string]int{l.plan.fields, l.plan.optional} {
		for name, output := range outputs {
			cells := &l.read.columns[output]
			table.columns[name] = cells.copyColumn(all, cells.chooseType(l.counted))
		}
	}
	l.set.Enclosures.AsRead = table
}
