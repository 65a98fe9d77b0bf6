package audit

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// outcomeWords name a field from which a file may have worked out its rate of passes.
var outcomeWords = slices.Concat(passNameWords, []string{
	"ok", "reward", "score", "accuracy", "acc", "match", "outcome", "result", "verdict", "grade", "status",
})

// mayBeTotalled picks the outcomes and counts of tests that a file may have added up, though the study uses others.
func mayBeTotalled(field attempts.Sampled) bool {
	name := fieldname.Split(field.Key())
	isNumeric := field.Texts == 0 && field.Values() > 0
	countsTests := name.Has("tests", "points") || name.String() == "total"
	return isNumeric && len(name) <= 2 && (name.Has(outcomeWords...) || countsTests)
}

// totalReader has a data set's rows as they were read, before dedupe and exclusions.
type totalReader struct {
	data    *dataSet
	frame   *measure.Frame
	mishaps []mishap // by row

	numbers  []*amount // each loaded field that holds numbers or truth values
	outcomes []*amount // those that hold only 0 and 1
	passes   *amount   // the one that a file is taken to mean by a pass, if that is clear

	wholes    []string             // the fields that say how many checks a row's passes are out of
	condition *attempts.Column     // nil where the rows have none
	groupers  [][]*attempts.Column // the ways to group rows; with a task, the first is by task and condition

	// Every entry repeats the same keys, and the totals of one entry all group the same rows.
	names         map[string]placedName
	bySubject     map[string][]*amount
	lastRows      []int32
	lastGroupings [][][]int32
}

func newTotalReader(data *dataSet) *totalReader {
	r := &totalReader{data: data, frame: data.set.Attempts, wholes: wholeFields(data)}
	r.names = map[string]placedName{}
	r.bySubject = map[string][]*amount{}
	if asRead := data.set.Enclosures.AsRead; asRead != nil {
		r.frame = r.frame.WithRows(asRead)
	}

	counted := successFields(data)
	for _, field := range data.fields {
		values, bad := r.frame.Column(field.Path).Numbers()
		if bad >= 0 || countPresent(values) == 0 {
			continue
		}
		m := newAmount(data, field.Path)
		m.values = values
		r.numbers = append(r.numbers, m)
		if r.isOutcome(m, counted) {
			r.outcomes = append(r.outcomes, m)
		}
	}
	r.choosePasses(counted)
	r.chooseGroupers()

	var passes columns
	if r.passes != nil {
		passes = columns{r.passes.values}
	}
	r.mishaps = markErrors(r.frame, data.fieldsLike(mayMarkErrors), passes).mishaps
	return r
}

func (r *totalReader) isOutcome(m *amount, counted []string) bool {
	isGraded := func(value float64) bool { return value > 1 || value < 0 || (value > 0 && value < 1) }
	isNamedSo := slices.Contains(counted, m.field) || m.name.Has(outcomeWords...)
	return isNamedSo && !slices.ContainsFunc(m.values, isGraded)
}

// choosePasses takes the study's own outcome if its name, or that of what it is computed from, speaks of passing.
func (r *totalReader) choosePasses(counted []string) {
	speaksOfPassing := func(m *amount) bool {
		paths := append(pathsBehind(r.data.def.Fields, m.field), m.field)
		return fieldname.Split(paths...).Has(outcomeWords...)
	}
	candidates := amountsWhere(r.outcomes, speaksOfPassing)
	if len(candidates) > 0 {
		isCounted := func(m *amount) bool { return slices.Contains(counted, m.field) }
		r.passes = candidates[max(0, slices.IndexFunc(candidates, isCounted))]
	}
}

// chooseGroupers groups by task and condition together, and by each field that the study sorts rows by.
func (r *totalReader) chooseGroupers() {
	design := r.data.def.Design
	columnsOf := func(fields ...string) (columns []*attempts.Column) {
		for _, field := range fields {
			if column := r.frame.Column(field); column != nil {
				columns = append(columns, column)
			}
		}
		return columns
	}
	cell := recipe.Texts(slices.Concat(recipe.Given(design.Task, design.Condition), design.Within))
	if columns := columnsOf(cell...); len(columns) > 0 {
		r.groupers = append(r.groupers, columns)
	}
	others := groupingFields(r.data)
	for _, column := range columnsOf(slices.Concat(recipe.Texts(design.Fields()), others)...) {
		r.groupers = append(r.groupers, []*attempts.Column{column})
	}
	if conditions := columnsOf(append([]string{design.Condition.Text}, others...)...); len(conditions) > 0 {
		r.condition = conditions[0]
	}
}

func wholeFields(data *dataSet) (fields []string) {
	for _, f := range data.figures {
		if of := f.Recipe.Measure.Of; !of.IsZero() {
			fields = appendOnce(fields, of.Text)
		}
	}
	return fields
}

func (r *totalReader) hasTasks() bool { return r.frame.Column(r.data.def.Design.Task.Text) != nil }

func (r *totalReader) isCounted(row int32) bool { return r.data.set.Enclosures.IsCounted(int(row)) }

// placedName is the name of a number, with the condition that it is about if its keys name one.
type placedName struct {
	totalName
	condition string
}

// nameOf reads keys such as summary, by_model, gpt and accuracy. Where the last says too little, as in tests.total or
// accuracy.mean, the one before it helps.
func (r *totalReader) nameOf(keys []string) placedName {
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

func (r *totalReader) isCondition(key string) bool {
	if r.condition == nil {
		return false
	}
	level, found := r.condition.Match(key, scalar.OfText(key))
	return found && level.String() == key
}

// splitByCondition gives some rows by the text of their condition.
func (r *totalReader) splitByCondition(rows []int32) map[string][]int32 {
	split := map[string][]int32{}
	for _, own := range measure.SplitRows(rows, r.condition) {
		split[r.condition.Value(int(own[0])).String()] = own
	}
	return split
}

// soleCondition names the condition that some rows all have, if the data set has others and it is public.
func (r *totalReader) soleCondition(rows []int32) string {
	fields := byCondition(r.data).fields
	if len(fields) == 0 {
		return ""
	}
	groups := r.frame.Split(rows, fields...)
	for i, field := range fields {
		if len(groups) > 1 || !r.data.canName(field, groups[0].Values[i]) {
			return ""
		}
	}
	return r.data.names(fields, groups[0].Values)
}

// selections lists the rows that a file may honestly have counted: all, or those that the study counts, each with and
// without the errors.
func (r *totalReader) selections(rows []int32) iter.Seq[[]int32] {
	isDropped := func(row int32) bool { return !r.isCounted(row) }
	isError := func(row int32) bool { return r.mishaps[row] != noMishap }
	isEither := func(row int32) bool { return isDropped(row) || isError(row) }
	isUngraded := func(row int32) bool { return r.passes != nil && math.IsNaN(r.passes.values[row]) }
	return func(yield func([]int32) bool) {
		if !yield(rows) {
			return
		}
		for _, isLeftOut := range []func(int32) bool{isDropped, isError, isEither, isUngraded} {
			kept := slices.DeleteFunc(slices.Clone(rows), isLeftOut)
			if len(kept) > 0 && len(kept) < len(rows) && !yield(kept) {
				return
			}
		}
	}
}

// groupings splits some rows in each of the ways.
func (r *totalReader) groupings(rows []int32) [][][]int32 {
	if !slices.Equal(rows, r.lastRows) {
		r.lastRows, r.lastGroupings = rows, nil
		for _, columns := range r.groupers {
			r.lastGroupings = append(r.lastGroupings, measure.SplitRows(rows, columns...))
		}
	}
	return r.lastGroupings
}

// fieldsNamed lists the fields that a total's subject may be: total_cost is of cost_usd, and mean_f1 of scores.f1.
func (r *totalReader) fieldsNamed(subject fieldname.Words) []*amount {
	fields, isKnown := r.bySubject[subject.String()]
	if isKnown {
		return fields
	}
	isCost := unitByName(subject) == units.USD && !subject.Has(extraWords...)
	fields = amountsWhere(r.numbers, func(m *amount) bool {
		isWholeCost := m.unit == units.USD && !m.name.Has(extraWords...)
		return subjectOf(keyWords(m.field)) == subjectOf(subject) || (isCost && isWholeCost)
	})
	r.bySubject[subject.String()] = fields
	return fields
}
