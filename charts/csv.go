package charts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

func (d documentChart) records(opts Options) [][]string {
	axis := Axis{Unit: d.chart.Unit, Whisker: d.chart.Whisker}
	lines := make([]csvLine, 0, countPoints(d.chart))
	for i, series := range d.chart.Series {
		for j, pt := range series.Points {
			cells := []string{
				CSVText(series.Name),
				CSVText(pt.Label),
				csvNumber(&pt.Value),
				csvNumber(pt.Lo),
				csvNumber(pt.Hi),
				csvNumber(pt.N),
				CSVText(d.chart.Unit),
			}
			value := Value{Number: pt.Value, Lo: pt.Lo, Hi: pt.Hi, N: pt.N, Mark: opts.mark(i, j)}
			explanation := axis.explain(&value, opts.ZeroLine)
			lines = append(lines, csvLine{cells: cells, explanation: explanation, mark: value.Mark})
		}
	}
	return csvRecords([]string{"series", "label", "value", "lo", "hi", "n", "unit"}, explanationHeader(""), lines, opts)
}

// csvLine is one point in a CSV.
type csvLine struct {
	cells       []string
	explanation []string // how to read its numbers
	mark        Mark
}

// csvRecords adds a column for the notice and one for disputes, where there are any. With a caption, the
// lines' explanations follow those.
func csvRecords(header, ofExplanations []string, lines []csvLine, opts Options) [][]string {
	withDisputes := slices.ContainsFunc(lines, func(line csvLine) bool { return line.mark.Dispute != "" })
	record := func(cells []string, notice, dispute string, explanation []string, directional string) []string {
		const mostFlags = 3 // the notice, the dispute and whether it is directional
		cells = append(make([]string, 0, len(cells)+len(explanation)+mostFlags), cells...)
		if opts.Notice != "" {
			cells = append(cells, CSVText(notice))
		}
		if withDisputes {
			cells = append(cells, CSVText(dispute))
		}
		if opts.Caption != nil {
			cells = append(cells, explanation...)
			cells = append(cells, directional)
		}
		return cells
	}

	directionalCell := map[bool]string{true: "yes"}
	records := [][]string{record(header, "notice", "disputed", ofExplanations, "directional")}
	for _, line := range lines {
		directional := directionalCell[line.mark.Directional]
		records = append(records, record(line.cells, opts.Notice, line.mark.Dispute, line.explanation, directional))
	}
	return records
}

// explanationHeader names the cells of an explanation.
func explanationHeader(prefix string) []string {
	names := []string{"shown", "shown_interval", "level", "measure", "value_unit"}
	return lists.Map(names, func(name string) string { return prefix + name })
}

// explain gives the cells that say how to read a value, which may be nil. signed is set for a difference.
func (a Axis) explain(v *Value, signed bool) []string {
	switch {
	case v == nil:
		return make([]string, len(explanationHeader("")))
	case a.Scale == Dates:
		shown := cmp.Or(v.Mark.Value, dateText(v.Number))
		return []string{CSVText(shown), "", "", CSVText(cmp.Or(v.Mark.Measure, a.Label)), string(Dates)}
	}

	printed := v.printed(units.Format{Unit: a.Unit, Signed: signed})
	var level *float64
	if v.hasInterval() {
		level = levelOf(a.Whisker)
	}
	return []string{
		CSVShown(printed.value),
		CSVShown(printed.interval),
		csvNumber(level),
		CSVText(cmp.Or(v.Mark.Measure, a.Label)),
		CSVText(units.StoredIn(a.Unit)),
	}
}

// levelOf is 0.95 for the whisker "ci95", and nil for one that states no level.
func levelOf(whisker string) *float64 {
	// An exponent moves the decimal point exactly, which a division does not.
	level, err := strconv.ParseFloat(strings.TrimPrefix(whisker, "ci")+"e-2", 64)
	if err != nil {
		return nil
	}
	return &level
}

const shownNumber = `[+-]?\$?[0-9][0-9.,]*(%|×| points?| s| ms)?`

var shownNumbers = lazy.Compile(`^` + shownNumber + `( to ` + shownNumber + `)?$`)

// CSVShown is CSVText for a number or an interval as a page shows it. "-33.3 points" can run nothing, and so keeps its
// sign in front. What a source printed may be any text.
func CSVShown(text string) string {
	guarded := CSVText(text)
	if guarded != text && shownNumbers.MatchString(text) {
		return text
	}
	return guarded
}

func csvNumber(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'f', -1, 64)
}

// CSVText puts an apostrophe before text that a spreadsheet would run as a formula. It is not for numbers, whose
// minus sign it would take for one, and it leaves quoting to the CSV writer.
func CSVText(text string) string {
	for _, r := range text {
		if strings.ContainsRune("=+-@\t\r\n＝＋－＠", r) {
			return "'" + text
		}
		if !unicode.IsSpace(r) {
			break
		}
	}
	return text
}
