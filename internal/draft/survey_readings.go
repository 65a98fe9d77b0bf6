package draft

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

const (
	mostReadings = 80
	mostTried    = 20_000 // rows of each reading
	mostExplored = 300    // values at each step, from which its shape is told
)

// reading is one guess at where in some files the attempts are.
type reading struct {
	path      rowsPath
	hasValues bool   // each row is a single value
	said      string // the path as the author gave it
	table     *table
	rows      int // the table may have fewer
	outcome   *outcome
	points    float64
}

// What a list is called when it holds attempts, and when it holds parts of one or sums of many.
var (
	repeatLists  = strings.Fields("runs trials attempts samples repeats repetitions rollouts episodes generations")
	attemptLists = strings.Fields("results rows records data items cases tasks instances questions evaluations")
	otherLists   = strings.Fields("checks assertions criteria rubric steps turns messages calls iterations events " +
		"history trajectory errors failures summary summaries totals stats statistics aggregate")

	totalKey = regexp.MustCompile(`(?i)^_*(summary|overall|totals?|average|aggregate)$`)
	asideKey = regexp.MustCompile(`(?i)^_|meta|config|settings|stats|statistics|summary|info|args|params|metrics`)
)

// rankReadings weighs each path to objects or values in a sample of top-level rows, and lists them, the best first.
func rankReadings(sample []any, said []string) []*reading {
	readings := []*reading{{}}
	explore(sample, nil, &readings)
	for _, text := range said { // from the top of the file, or from each of its rows
		for _, path := range lists.Distinct([]string{text, strings.TrimPrefix(text, "*.")}) {
			readings = append(readings, &reading{path: parseRowsPath(path), said: text})
		}
	}
	for _, r := range readings {
		r.read(sample)
	}
	for _, r := range readings {
		r.points = r.weigh(readings)
	}
	for _, r := range readings {
		for _, whole := range lists.Where(readings, r.isPartOf) {
			r.points = min(r.points, whole.points-clearLead)
		}
	}
	return best(readings, len(readings), func(r *reading) float64 { return r.points })
}

// explore enters a reading for each repeated thing under some values, which all stand at one path.
func explore(values []any, path rowsPath, readings *[]*reading) {
	const longestPath, fewKeys = 8, 4
	if len(path) >= longestPath || len(*readings) >= mostReadings {
		return
	}
	values = lists.First(values, mostExplored)
	var elements []any
	for _, value := range values {
		list, _ := value.([]any)
		elements = append(elements, list...)
	}
	repeated := func(next step, inside []any) {
		_, hasObjects := firstGiven(inside).(map[string]any)
		if hasObjects || areResults(inside) {
			*readings = append(*readings, &reading{path: path.then(next), hasValues: !hasObjects})
		}
		explore(inside, path.then(next), readings)
	}
	if len(elements) > 0 {
		repeated(step{isList: true}, elements)
	}

	keys, members := membersOf(values)
	like := likeKeys(keys, members)
	if len(like) > 0 {
		var inside []any
		for _, key := range lists.First(like, mostExplored) {
			inside = append(inside, members[key]...)
		}
		odd := lists.Where(keys, func(key string) bool { return !slices.Contains(like, key) && asideKey.MatchString(key) })
		repeated(step{asides: slices.Concat(odd, lists.Where(like, totalKey.MatchString))}, inside)
	}
	for _, key := range keys {
		_, isLike := slices.BinarySearch(like, key)
		if isPathStep(key) && (!isLike || len(like) <= fewKeys) {
			explore(members[key], path.then(step{key: key}), readings)
		}
	}
}

// membersOf gathers what the objects among some values have under each key.
func membersOf(values []any) (keys []string, members map[string][]any) {
	members = map[string][]any{}
	for _, value := range values {
		object, _ := value.(map[string]any)
		for key, member := range object {
			members[key] = append(members[key], member)
		}
	}
	return slices.Sorted(maps.Keys(members)), members
}

// likeKeys are the keys of an object that name like things, as a list's places would: two or more with like objects,
// or many with results alone.
func likeKeys(keys []string, members map[string][]any) (like []string) {
	const fewestValues = 5
	firsts := lists.Map(keys, func(key string) any { return firstGiven(members[key]) })
	if len(keys) >= fewestValues && areResults(firsts) {
		return keys
	}
	for _, model := range lists.First(lists.Where(firsts, func(v any) bool { return shapeOf(v) != nil }), 5) {
		shape := shapeOf(model)
		found := lists.Where(keys, func(key string) bool { return alike(shape, shapeOf(firstGiven(members[key]))) })
		if len(found) > max(len(like), 1) {
			like = found
		}
	}
	if like == nil { // a model's name is a key, though it be the only one
		return lists.Where(keys, func(key string) bool {
			return shapeOf(firstGiven(members[key])) != nil && (!isPathStep(key) || modelValue.MatchString(key))
		})
	}
	return like
}

// shapeOf is the keys of an object, or of a list's first one. A list of results has a shape of its own.
func shapeOf(value any) map[string]any {
	list, isList := value.([]any)
	if isList && areResults(list) {
		return map[string]any{"": nil}
	}
	if isList {
		value = firstGiven(list)
	}
	object, _ := value.(map[string]any)
	return object
}

func firstGiven(values []any) any {
	if i := slices.IndexFunc(values, func(v any) bool { return v != nil }); i >= 0 {
		return values[i]
	}
	return nil
}

// areResults reports whether some values are all verdicts, or all numbers from 0 to 1.
func areResults(values []any) bool {
	return firstGiven(values) != nil && lists.All(values, func(value any) bool {
		switch value := value.(type) {
		case nil, bool:
			return true
		case float64:
			return value >= 0 && value <= 1
		case string:
			return scalar.SpellsPass(value) || scalar.SpellsFailure(value) || strings.EqualFold(value, "error")
		}
		return false
	})
}

// isPathStep reports whether a `rows` path can name the key, and would not read it as an index.
func isPathStep(key string) bool {
	return !strings.ContainsAny(key, ".*{}") && strings.Trim(key, "0123456789") != ""
}

// alike reports whether two sets of fields share two thirds of the smaller, and over half of the larger.
func alike(a, b map[string]any) bool {
	shared := 0
	for name := range a {
		if _, ok := b[name]; ok {
			shared++
		}
	}
	return 3*shared >= 2*min(len(a), len(b)) && 2*shared > max(len(a), len(b))
}

// read fills the table, and finds the outcome that its names and values suggest.
func (r *reading) read(sample []any) {
	r.table = newTable()
	finder := rowFinder{hasValues: r.hasValues, visit: func(row map[string]any) {
		r.rows++
		if r.rows <= mostTried {
			r.table.add(row)
		}
	}}
	for _, root := range sample {
		finder.follow(root, r.path, nil, nil)
	}
	r.path.describeFields(r.table)
	r.outcome = r.table.likeliestOutcome()
}

// likeliestOutcome has no points, and no fields, where the table has none.
func (t *table) likeliestOutcome() *outcome {
	return best(append([]*outcome{{}}, t.listOutcomes()...), 1, func(o *outcome) float64 { return o.points })[0]
}

func (t *table) hasOutcome() bool { return t.likeliestOutcome().points >= convincing }

func (t *table) hasSpending() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool {
		return c.origin == own && c.isNumber() && guess.IsResource(guess.Unit(c.words))
	})
}

// weigh holds that attempts are the finest repeated records that have an outcome, unless those are parts of one.
func (r *reading) weigh(all []*reading) float64 {
	points := r.table.weighAsAttempts(r.rows)
	name := r.path.listName()
	switch {
	case name.Has(otherLists...):
		points -= 4
	case name.Has(repeatLists...):
		points += 4.5
	case name.Has(attemptLists...):
		points++
	}
	if len(r.outcome.fields) > 0 && r.outcome.fields[0].hasTwin() { // each twin may be an attempt
		points -= 3
	}
	// It takes an outcome to go inside rows, and a named one where those have the costs.
	isSpentOutside := all[0].table.hasSpending() && !r.table.hasSpending() && r.outcome.points <= unnamed
	if len(r.path) > 0 && all[0].rows > 1 && (r.outcome.points < 1 || isSpentOutside) {
		points -= 7
	}
	if r.hasValues { // the field's name is ours, and so says nothing
		points -= 2
	}
	isAttemptAround := func(outer *reading) bool { return outer.isAround(r) && outer.looksLikeAttempts() }
	if slices.ContainsFunc(all, isAttemptAround) {
		points -= 3.5
	}
	return points
}

// isPartOf reports whether another reading takes every key where this one names a single one, such as "baseline".
// Beside "results", though, the other keys seldom hold more of them.
func (r *reading) isPartOf(other *reading) bool {
	fits := func(a, b step) bool {
		return a.key == b.key || (b.capture != "" && !b.isList && !slices.Contains(attemptLists, a.key))
	}
	return other.rows > r.rows && other.outcome.points >= min(r.outcome.points, convincing) && slices.EqualFunc(r.path, other.path, fits)
}

// holdsOthersThan reports whether some rows have the outcome of an inner reading and the rest lack it, as where some
// tests stand alone and others in suites.
func (r *reading) holdsOthersThan(inner *reading) bool {
	isAlike := r.isAround(inner) && r.outcome.name == inner.outcome.name
	return isAlike && r.outcome.fields[0].missingIn(r.table.rows) > 0
}

func (r *reading) isAround(inner *reading) bool {
	takes := func(outer, inner step) bool { return outer.key == inner.key || outer.capture != "" }
	return len(r.path) < len(inner.path) && slices.EqualFunc(r.path, inner.path[:len(r.path)], takes)
}

// repeats reports whether two readings look like the same attempts, saved twice.
func (r *reading) repeats(other *reading) bool {
	if r.rows != other.rows || len(other.outcome.fields) == 0 {
		return r.rows == other.rows
	}
	sum, _ := r.outcome.total(r.table.rows)
	otherSum, _ := other.outcome.total(other.table.rows)
	return sum == otherSum || r.outcome.fields[0].subject() == other.outcome.fields[0].subject()
}

// weighAsAttempts goes by a table's likeliest outcome, its number of rows, and any signs that they are sums.
func (t *table) weighAsAttempts(rows int) float64 {
	const enough, forNone = 6, -4
	likeliest := t.likeliestOutcome()
	points := min(likeliest.points, enough)
	if points < 1 || (rows < 2 && likeliest.kind != verdict) {
		points = forNone
	}
	if rows < 2 || t.holdsSums() {
		points -= 3
	}
	return points + math.Log2(float64(max(rows, 1)))/2
}

// looksLikeAttempts reports whether each row has a result of its own, which the records inside it then only explain.
func (r *reading) looksLikeAttempts() bool {
	namesTask := slices.ContainsFunc(r.table.columns, func(c *column) bool { return c.nameLeaning()[asTask] > 1 })
	isJudged := r.outcome.points >= plainScore && len(r.outcome.fields) == 1 && !r.outcome.fields[0].hasTwin()
	return isJudged && !slices.ContainsFunc(r.table.columns, (*column).isSum) && (namesTask || (r.outcome.kind == verdict && r.rows > 1))
}

// holdsSums reports whether the rows have counts, rates or means of results, and no verdict.
func (t *table) holdsSums() bool {
	likeliest := t.likeliestOutcome()
	hasVerdict := likeliest.kind == verdict && likeliest.points >= convincing
	return likeliest.kind == fraction || (slices.ContainsFunc(t.columns, (*column).isSum) && !hasVerdict)
}

func (c *column) isSum() bool {
	isOfResults := c.says(guess.PassWords...) || c.says(scoreWords...)
	isMean := c.says("accuracy") || (isOfResults && c.says("rate", "mean", "avg", "average", "pct", "std"))
	return isMean && c.origin == own && c.isNumber() && !c.isTruth()
}

// statement is a number beside the rows, which may be a rate or a mean of them.
type statement struct {
	value float64
	// isOfResults holds for a pass rate or a mean score. A mean of violations says which field matters, but not that
	// more is better.
	isOfResults bool
}

func statedIn(t *table) (stated []statement) {
	for _, c := range lists.Where(t.columns, func(c *column) bool { return c.origin == own && c.isNumber() }) {
		isOfResults := c.mentions(slices.Concat(guess.PassWords, scoreWords, verdictWords, []string{"average"})...)
		if isOfResults || !c.isWhole() {
			for _, v := range lists.First(c.values(), mostLevels) {
				stated = append(stated, statement{v.Num, isOfResults})
			}
		}
	}
	return stated
}
