package totals

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// Rows are those of a data set as they were read, before dedupe and exclusions.
type Rows struct {
	All        []int32
	Enclosures *attempts.Enclosures
	AreShared  bool          // another data set takes other rows from the same files, which a total may cover too
	Mishaps    []mishap.Kind // by row

	Numbers  []*guess.Amount // each loaded field that holds numbers or truth values
	Outcomes []*guess.Amount // those that hold only 0 and 1
	Passes   *guess.Amount   // the one that a file is taken to mean by a pass, if that is clear
	Wholes   []string        // the fields that say how many checks a row's passes are out of

	HasTasks  bool
	Condition *attempts.Column     // nil where the rows have none
	Groupers  [][]*attempts.Column // the ways to group rows; with a task, the first is by task and condition
}

// reader remembers its work, since every entry repeats the same keys, and the totals of one entry all group the same
// rows.
type reader struct {
	Rows
	names         map[string]placedName
	bySubject     map[string][]*guess.Amount
	lastRows      []int32
	lastGroupings [][][]int32
}

func (r *reader) isCounted(row int32) bool { return r.Enclosures.IsCounted(int(row)) }

// placedName is the name of a number, with the condition that it is about if its keys name one.
type placedName struct {
	totalName
	condition string
}

// nameOf reads keys such as summary, by_model, gpt and accuracy. Where the last says too little, as in tests.total or
// accuracy.mean, the one before it helps.
func (r *reader) nameOf(keys []string) placedName {
	joined := strings.Join(keys, "\x00")
	name, isKnown := r.names[joined]
	if isKnown {
		return name
	}

	var rest []string
	for i, key := range keys {
		isLast := i == len(keys)-1
		switch {
		case name.condition == "" && r.isCondition(key):
			name.condition = key
		case isLast || !isSummary(fieldname.Split(key)):
			rest = append(rest, key)
		}
	}
	isNested := len(rest) == 2 && len(fieldname.Split(rest[1])) == 1
	if len(rest) == 1 || (isNested && MayHoldTotals(rest[0])) {
		name.totalName = readTotalName(fieldname.Split(rest...))
	}
	r.names[joined] = name
	return name
}

func (r *reader) isCondition(key string) bool {
	if r.Condition == nil {
		return false
	}
	level, found := r.Condition.Match(key, scalar.OfText(key))
	return found && level.String() == key
}

// splitByCondition gives some rows by the text of their condition.
func (r *reader) splitByCondition(rows []int32) map[string][]int32 {
	split := map[string][]int32{}
	for _, own := range measure.SplitRows(rows, r.Condition) {
		split[r.Condition.Value(int(own[0])).String()] = own
	}
	return split
}

// selections lists the rows that a file may honestly have counted: all, or those that the study counts, each with and
// without the errors.
func (r *reader) selections(rows []int32) iter.Seq[[]int32] {
	isDropped := func(row int32) bool { return !r.isCounted(row) }
	isError := func(row int32) bool { return r.Mishaps[row] != mishap.None }
	isEither := func(row int32) bool { return isDropped(row) || isError(row) }
	isUngraded := func(row int32) bool { return r.Passes != nil && math.IsNaN(r.Passes.Values[row]) }
	return func(yield func([]int32) bool) {
		if !yield(rows) {
			return
		}
		for _, isLeftOut := range []func(int32) bool{isDropped, isError, isEither, isUngraded} {
			kept := lists.Without(rows, isLeftOut)
			if len(kept) > 0 && len(kept) < len(rows) && !yield(kept) {
				return
			}
		}
	}
}

// groupings splits some rows in each of the ways.
func (r *reader) groupings(rows []int32) [][][]int32 {
	if !slices.Equal(rows, r.lastRows) {
		r.lastRows, r.lastGroupings = rows, nil
		for _, columns := range r.Groupers {
			r.lastGroupings = append(r.lastGroupings, measure.SplitRows(rows, columns...))
		}
	}
	return r.lastGroupings
}

// fieldsNamed lists the fields that a total's subject may be: total_cost is of cost_usd, and mean_f1 of scores.f1.
func (r *reader) fieldsNamed(subject fieldname.Words) []*guess.Amount {
	fields, isKnown := r.bySubject[subject.String()]
	if isKnown {
		return fields
	}
	isCost := guess.Unit(subject) == units.USD && !guess.IsExtra(subject)
	fields = lists.Where(r.Numbers, func(m *guess.Amount) bool {
		isWholeCost := m.Unit == units.USD && !guess.IsExtra(m.Name)
		return subjectOf(fieldname.Last(m.Field)) == subjectOf(subject) || (isCost && isWholeCost)
	})
	r.bySubject[subject.String()] = fields
	return fields
}
