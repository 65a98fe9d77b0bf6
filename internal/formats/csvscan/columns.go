package csvscan

import (
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
)

// sampledRecords is how many records tell what the columns hold.
const sampledRecords = 200

// Column is what the first records tell of a column.
type Column struct {
	Marks Marks
	// MayBeThousands says that 1.234 is read with a decimal point, though the column looks like whole numbers.
	MayBeThousands bool
	// IsNumbered says that it has both 1.9 and 1.10 or the like, so its last zeros matter.
	IsNumbered bool
	// IsFull says that no record leaves it empty, other than a summary.
	IsFull bool
	NA     NARule
}

// sample is what the cells of a column showed.
type sample struct {
	proven      Marks
	excessWords int // how many more are words than are numbers or truth values
	hasGap      bool

	tally                      Tally // only where the Layout ReadsNA
	hasQuotedWord, hasBareWord bool

	hasNinth, hasTenth bool // 1.9, 1.10

	hasPoint    bool // such as 1.234
	hasLastZero bool // 12.500
	hasWhole    bool // 7
	hasHundreds bool // 987
}

// Columns surveys the first records. A column's decimal mark is the one given, or goes by its own numbers, and failing
// that by the other columns', if these agree with the custom of the delimiter.
func (l Layout) Columns(head string, whole bool, given Marks) []Column {
	samples := l.sampleColumns(head, whole)
	var file Marks
	for _, s := range samples {
		if s.excessWords <= 0 {
			file |= s.proven
		}
	}

	columns := make([]Column, len(samples))
	for i, s := range samples {
		marks := s.proven
		switch {
		case s.excessWords > 0:
			marks = Words
		case given != 0:
			marks = given
		case marks == 0:
			marks = l.customary(file)
		}
		columns[i] = Column{
			Marks:          marks,
			MayBeThousands: marks == Likely && s.looksWhole(l.Header[i]),
			IsNumbered:     s.hasNinth && s.hasTenth,
			IsFull:         !s.hasGap,
		}
	}
	if l.ReadsNA {
		addNARules(columns, samples)
	}
	return columns
}

func (l Layout) sampleColumns(head string, whole bool) []sample {
	samples := make([]sample, len(l.Header))
	var cells []string
	for at, count := l.Body, 0; at < len(head) && count < sampledRecords; count++ {
		var err error
		cells, at, err = l.Split(head, at, cells[:0], whole)
		if err != nil {
			break
		}

		isOrdinary := Width(cells) > 0 && !IsSummaryLabel(cells[0])
		for i, cell := range cells[:min(len(cells), len(samples))] {
			text := withHyphen(Text(cell))
			if l.ReadsNA && text != l.Header[i] {
				samples[i].tallyCell(cell, text)
			}
			if !l.ReadsNA || !scalar.SpellsNA(text) {
				samples[i].add(text, l.Header[i])
			}
			samples[i].hasGap = samples[i].hasGap || (isOrdinary && cell == "")
		}
	}
	return samples
}

func (s *sample) add(cell, heading string) {
	s.hasNinth = s.hasNinth || strings.HasSuffix(cell, ".9")
	s.hasTenth = s.hasTenth || strings.HasSuffix(cell, ".10")

	possible := readings(cell)
	if possible == Either {
		s.addAmbiguous(cell)
	} else {
		s.proven |= possible
	}

	_, isValue := scalar.OfText(cell).AsNumber()
	if possible != 0 || isValue {
		s.excessWords--
	} else if cell != "" && !IsMissing(cell) && cell != heading {
		s.excessWords++
	}
}

// addAmbiguous takes a cell that is a number under either mark.
func (s *sample) addAmbiguous(cell string) {
	if strings.Contains(cell, ".") {
		s.hasPoint = true
		s.hasLastZero = s.hasLastZero || strings.HasSuffix(cell, "0")
	} else if cell != "0" {
		s.hasWhole = true
		s.hasHundreds = s.hasHundreds || len(cell) == len("987")
	}
}

var (
	namesCount   = lazy.Compile(`(?i)token|count|bytes|chars|words|calls|anzahl`)
	namesAverage = lazy.Compile(`(?i)avg|average|mean|median|per|/|rate|ratio|cost|price|(\b|_)[km](\b|_)`)
)

// looksWhole reports whether the points may set off thousands. A program that writes 12.500 for 12.5 would not
// write 987 for 987.000, and tokens come whole.
func (s *sample) looksWhole(heading string) bool {
	if !s.hasPoint {
		return false
	}
	isCount := namesCount.MatchString(heading) && !namesAverage.MatchString(heading)
	return isCount || s.hasHundreds || (s.hasWhole && s.hasLastZero)
}

// customary is the mark of a column that proves none, given those of the file. Semicolons go with decimal commas.
func (d Dialect) customary(file Marks) Marks {
	switch {
	case file == Point && d.Delimiter != ';':
		return Point
	case file == Comma && d.Delimiter != ',':
		return Comma
	case file == Point, file == 0 && d.Delimiter != ';':
		return Likely
	}
	return Either
}

// IsSummaryLabel reports whether a cell from Split is what a spreadsheet calls its row of totals.
func IsSummaryLabel(cell string) bool { return IsSummaryText(Unquote(cell)) }

// MayBeSummaryLabel is false at once for most ids, which end in a digit.
func MayBeSummaryLabel(cell string) bool { return cell != "" && !jsonscan.IsDigit(cell[len(cell)-1]) }

// IsSummaryText is IsSummaryLabel for the text of a cell.
func IsSummaryText(text string) bool {
	if len(text) > len("grand total:") {
		return false
	}
	switch strings.ToLower(strings.TrimSuffix(text, ":")) {
	case "total", "totals", "subtotal", "grand total", "sum", "average", "mean", "overall":
		return true
	}
	return false
}
