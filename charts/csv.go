package charts

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func (d documentChart) records(opts Options) [][]string {
	var lines []csvLine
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
			lines = append(lines, csvLine{cells: cells, dispute: opts.mark(i, j).Dispute})
		}
	}
	return csvRecords([]string{"series", "label", "value", "lo", "hi", "n", "unit"}, lines, opts.Notice)
}

// csvLine is one point in a CSV.
type csvLine struct {
	cells   []string
	dispute string
}

// csvRecords adds a column for the notice and one for disputes, where there are any.
func csvRecords(header []string, lines []csvLine, notice string) [][]string {
	withDisputes := slices.ContainsFunc(lines, func(line csvLine) bool { return line.dispute != "" })
	record := func(cells []string, noticeCell, disputeCell string) []string {
		cells = slices.Clone(cells)
		if notice != "" {
			cells = append(cells, CSVText(noticeCell))
		}
		if withDisputes {
			cells = append(cells, CSVText(disputeCell))
		}
		return cells
	}

	records := [][]string{record(header, "notice", "disputed")}
	for _, line := range lines {
		records = append(records, record(line.cells, notice, line.dispute))
	}
	return records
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
