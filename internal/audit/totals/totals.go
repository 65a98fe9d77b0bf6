// Package totals holds the numbers that a file states beside its rows, such as "total": 25 or "accuracy": 0.48,
// against those rows. It tells from its name what each may mean, and tries every honest reading of that. A total is
// disputed only if no reading gives it and its meaning is clear.
package totals

import (
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// Result is how the totals of one data set fared.
type Result struct {
	Agreed, Unclear int
	Disputes        []Dispute
}

// Dispute is the totals of one file or entry that its rows do not give.
type Dispute struct {
	Rows    []int32
	Totals  []attempts.BesideNumber
	Stated  []string // each as the reader is told it: "25 tests"
	Counted []string // what the rows give in their place: "12 passes"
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

// scope tells apart the sets of rows that totals are about.
func (t statedTotal) scope() [2]int { return [2]int{int(t.rows[0]), len(t.rows)} }

// Check holds the totals of some rows' files against them.
func Check(rows Rows) Result {
	r := &reader{Rows: rows, names: map[string]placedName{}, bySubject: map[string][]*guess.Amount{}}
	var result Result
	var stated []statedTotal
	for _, enclosure := range rows.Enclosures.List {
		understood := r.statedIn(enclosure)
		result.Unclear += len(enclosure.Numbers) - len(understood)
		stated = append(stated, understood...)
	}

	keepUsualReading(stated)
	for _, totals := range lists.GroupBy(stated, statedTotal.scope) {
		r.examine(totals, &result)
	}
	return result
}

// statedIn lists the numbers of an enclosure that can be understood.
func (r *reader) statedIn(enclosure attempts.Enclosure) []statedTotal {
	rows := r.All[enclosure.First:enclosure.End]
	byCondition := sync.OnceValue(func() map[string][]int32 { return r.splitByCondition(rows) })

	var totals []statedTotal
	for _, number := range enclosure.Numbers {
		total := statedTotal{source: number, rows: rows, partial: enclosure.Partial || r.AreShared}
		name := r.nameOf(number.Keys)
		total.totalName = name.totalName
		if name.condition != "" {
			total.rows = byCondition()[name.condition]
		}

		printed, err := units.Parse(number.Text)
		total.printed = printed
		if err != nil || total.kind == unknownTotal || len(total.rows) == 0 {
			continue
		}
		total.readings = r.readingsThatGive(total)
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
	pathOf := func(t *statedTotal) string { return strings.Join(t.source.Keys, ".") }
	for _, named := range lists.GroupBy(rates, pathOf) {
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
func (r *reader) examine(totals []statedTotal, result *Result) {
	dispute := Dispute{Rows: totals[0].rows}
	if !slices.ContainsFunc(dispute.Rows, r.isCounted) {
		return
	}
	for _, total := range totals {
		if len(total.readings) > 0 {
			result.Agreed++
			continue
		}
		contradicted := r.contradict(total)
		if !contradicted.isClear || total.partial {
			result.Unclear++
			continue
		}
		dispute.Totals = append(dispute.Totals, total.source)
		dispute.Stated = lists.AppendOnce(dispute.Stated, contradicted.stated)
		if contradicted.counted != "" {
			dispute.Counted = lists.AppendOnce(dispute.Counted, contradicted.counted)
		}
	}
	if len(dispute.Totals) > 0 {
		result.Disputes = append(result.Disputes, dispute)
	}
}
