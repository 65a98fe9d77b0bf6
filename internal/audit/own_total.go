package audit

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

var ownTotal = check{
	code:        diag.CodeOwnTotal,
	title:       "The files' own totals",
	advisory:    true,
	wants:       mayBeTotalled,
	examineRows: findOwnTotals,
}

// statedTotal is a number beside some rows, whose name was understood.
type statedTotal struct {
	totalName
	printed units.Printed
	source  attempts.BesideNumber
	rows    []int32 // of those read
	partial bool    // it may cover other rows too

	readings []int // those that give it
	isPlain  bool  // the first and plainest reading gives several other totals of its name
}

// totalsAudit holds the totals of one data set against its rows as they were read.
type totalsAudit struct {
	data   *dataSet
	reader *totalReader

	agreed, unclear int
	disputes        []totalDispute
}

// totalDispute is the totals of one file or entry that its rows do not give.
type totalDispute struct {
	rows    []int32
	totals  []statedTotal
	stated  []string // each as the reader is told it: "25 tests"
	counted []string // what the rows give in their place: "12 passes"
}

// findOwnTotals holds the totals that JSON files carry against the rows beside them.
func findOwnTotals(a *auditor, data *dataSet) {
	enclosures := data.set.Enclosures
	if enclosures == nil {
		reason := "No count, rate or mean was found beside the rows in their files."
		if len(data.set.Claims) > 0 {
			reason = "The harness's own totals are checked as claims, and not here."
		}
		a.notChecked(reason, "")
		return
	}

	audit := &totalsAudit{data: data, reader: newTotalReader(data)}
	sharesFiles := sharesItsFiles(a.input.Study, data.def)
	var stated []statedTotal
	for _, enclosure := range enclosures.List {
		enclosure.Partial = enclosure.Partial || sharesFiles
		stated = append(stated, audit.statedIn(enclosure)...)
	}
	keepUsualReading(stated)
	for _, totals := range groupBy(stated, statedTotal.scope) {
		audit.examine(totals)
	}
	audit.conclude(a)
}

// sharesItsFiles reports whether another data set takes other rows from the same files, which a total may cover too.
func sharesItsFiles(s *study.Study, def *study.DataSet) bool {
	return slices.ContainsFunc(s.Data, func(other *study.DataSet) bool {
		return other.Rows.Text != def.Rows.Text && slices.Equal(recipe.Texts(other.Files), recipe.Texts(def.Files))
	})
}

// scope tells apart the sets of rows that totals are about.
func (t statedTotal) scope() [2]int { return [2]int{int(t.rows[0]), len(t.rows)} }

// statedIn lists the numbers of an enclosure that can be understood, and counts the others.
func (t *totalsAudit) statedIn(enclosure attempts.Enclosure) []statedTotal {
	rows := t.reader.frame.All()[enclosure.First:enclosure.End]
	byCondition := sync.OnceValue(func() map[string][]int32 { return t.reader.splitByCondition(rows) })

	var totals []statedTotal
	for _, number := range enclosure.Numbers {
		total := statedTotal{source: number, rows: rows, partial: enclosure.Partial}
		name := t.reader.nameOf(number.Keys)
		total.totalName = name.totalName
		if name.condition != "" {
			total.rows = byCondition()[name.condition]
		}

		printed, err := units.Parse(number.Text)
		total.printed = printed
		if err != nil || total.kind == unknownTotal || len(total.rows) == 0 {
			t.unclear++
			continue
		}
		total.readings = t.reader.readingsThatGive(total)
		totals = append(totals, total)
	}
	return totals
}

// keepUsualReading holds the rates or means of one name to one meaning. Where three entries give the share of
// attempts that passed, a fourth that happens to be the share of tasks is wrong.
func keepUsualReading(totals []statedTotal) {
	var rates []*statedTotal
	for i := range totals {
		if totals[i].kind == passRate || totals[i].kind == meanOfField {
			rates = append(rates, &totals[i])
		}
	}
	for _, named := range groupBy(rates, func(t *statedTotal) string { return strings.Join(t.source.Keys, ".") }) {
		usual, votes := usualReading(named)
		for _, total := range named {
			total.isPlain = usual == 0 && votes > 1
			total.readings = slices.DeleteFunc(total.readings, func(reading int) bool { return reading != usual })
		}
	}
}

// usualReading is the one that gives the most totals, and of several such the first, which is the plainest.
func usualReading(totals []*statedTotal) (usual, given int) {
	votes := map[int]int{}
	for _, total := range totals {
		for _, reading := range total.readings {
			votes[reading]++
			if votes[reading] > votes[usual] || (votes[reading] == votes[usual] && reading < usual) {
				usual = reading
			}
		}
	}
	return usual, votes[usual]
}

// examine holds some totals against the rows that they share, unless none of those counts.
func (t *totalsAudit) examine(totals []statedTotal) {
	dispute := totalDispute{rows: totals[0].rows}
	if !slices.ContainsFunc(dispute.rows, t.reader.isCounted) {
		return
	}
	for _, total := range totals {
		if len(total.readings) > 0 {
			t.agreed++
			continue
		}
		contradicted := t.reader.contradict(total)
		if !contradicted.isClear || total.partial {
			t.unclear++
			continue
		}
		dispute.totals = append(dispute.totals, total)
		dispute.stated = appendOnce(dispute.stated, contradicted.stated)
		if contradicted.counted != "" {
			dispute.counted = appendOnce(dispute.counted, contradicted.counted)
		}
	}
	if len(dispute.totals) > 0 {
		t.disputes = append(t.disputes, dispute)
	}
}

func (t *totalsAudit) conclude(a *auditor) {
	if len(t.disputes) > 0 {
		t.report(a)
	} else if t.agreed > 0 {
		a.examined("The rows bear out %s stated beside them in their files.", units.Plural(t.agreed, "total"))
	}
	if t.unclear > 0 {
		a.notChecked("It is not clear what is meant by "+units.Plural(t.unclear, "number")+" beside the rows.", "")
	}
	if t.data.set.Enclosures.Truncated {
		a.notChecked("The files state so many numbers beside their rows that only the first were read.", "")
	}
}

func (t *totalsAudit) report(a *auditor) {
	message := t.describe(t.disputes[0]) + "."
	if others := len(t.disputes) - 1; others > 0 {
		message += fmt.Sprintf(" The totals of %s differ from the rows too.",
			units.PluralAs(others, "other file or entry", "other files or entries"))
	}
	advice := "Rows may have been lost, added or graded again since the totals were written. " +
		"Find out which is right; the figures here are those of the rows."
	found := a.reportDataSet(t.data, message, advice)

	for i, dispute := range t.disputes[:min(len(t.disputes), mostDetails)] {
		if i > 0 {
			found.addDetail("%s", t.describe(dispute))
		}
		found.rows = append(found.rows, evidence.RowRef{File: t.fileOf(dispute), Line: dispute.totals[0].source.Line})
		for _, total := range dispute.totals[:min(len(dispute.totals), mostDetailsPrinted-len(found.related))] {
			pos := diag.Pos{File: t.reader.frame.Pos(dispute.rows[0]).File, Line: total.source.Line}
			found.related = append(found.related, diag.Related{Pos: pos, Message: strings.Join(total.source.Keys, ".")})
		}
	}
}

func (t *totalsAudit) fileOf(dispute totalDispute) string {
	return t.reader.frame.Origin(int(dispute.rows[0])).File
}

// describe is a sentence without its full stop.
func (t *totalsAudit) describe(dispute totalDispute) string {
	whose := "The file " + t.fileOf(dispute) + " states "
	if condition := t.reader.soleCondition(dispute.rows); condition != "" {
		whose = "For " + quoted(condition) + ", the file " + t.fileOf(dispute) + " states "
	}
	text := whose + diag.Enumerate(dispute.stated, len(dispute.stated)) + ", but has " + rowCount(len(dispute.rows))
	if len(dispute.counted) > 0 {
		text += ", with " + diag.Enumerate(dispute.counted, len(dispute.counted))
	}
	return text
}
