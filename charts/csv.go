package charts

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/recount/recount/schema"
)

// WriteCSV writes a line for each point, with its numbers as the document has them. A notice is a further
// column, and so are the disputes of points.
func WriteCSV(w io.Writer, chart schema.Chart, opts Options) error {
	header := []string{"series", "label", "value", "lo", "hi", "n", "unit"}
	if opts.Notice != "" {
		header = append(header, "notice")
	}
	withDisputes := hasDisputes(chart, opts)
	if withDisputes {
		header = append(header, "disputed")
	}

	records := [][]string{header}
	for i, series := range chart.Series {
		for j, pt := range series.Points {
			record := []string{
				CSVText(series.Name),
				CSVText(pt.Label),
				csvNumber(&pt.Value),
				csvNumber(pt.Lo),
				csvNumber(pt.Hi),
				csvNumber(pt.N),
				CSVText(chart.Unit),
			}
			if opts.Notice != "" {
				record = append(record, CSVText(opts.Notice))
			}
			if withDisputes {
				record = append(record, CSVText(opts.mark(i, j).Dispute))
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func hasDisputes(chart schema.Chart, opts Options) bool {
	for i, series := range chart.Series {
		for j := range series.Points {
			if opts.mark(i, j).Dispute != "" {
				return true
			}
		}
	}
	return false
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
