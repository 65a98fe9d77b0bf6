package survey

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

const (
	mostReadings = 80
	mostTried    = 20_000 // rows of each reading
	mostExplored = 300    // values at each step, from which its shape is told
	longestPath  = 8
)

// Keys that hold no attempts, though they stand beside keys that do.
var (
	totalKey = lazy.Compile(`(?i)^_*(summary|overall|totals?|average|aggregate)$`)
	asideKey = lazy.Compile(`(?i)^_|meta|config|settings|stats|statistics|summary|info|args|params|metrics`)
)

// reading is one guess at where in some files the attempts are.
type reading struct {
	path       rowsPath
	hasValues  bool   // each row is a single value
	hasColumns bool   // the path ends on tables with a list for each field
	said       string // the path as the author gave it
	table      *profile.Table
	rows       int // the table may have fewer
	outcome    *profile.Outcome
	points     float64
}

// rankReadings weighs each path to objects or values in a sample of top-level rows, and lists them, the best first.
func rankReadings(sample []any, said []string) []*reading {
	readings := explore([]*reading{{}}, sample, nil)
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
			r.points = min(r.points, whole.points-profile.ClearLead)
		}
	}
	return lists.Ranked(readings, func(r *reading) float64 { return r.points })
}

// explore adds a reading for each repeated thing under some values, which all stand at one path.
func explore(readings []*reading, values []any, path rowsPath) []*reading {
	const fewKeys = 4 // like keys that are so few may each be a list of its own
	if len(path) >= longestPath || len(readings) >= mostReadings {
		return readings
	}
	values = lists.First(values, mostExplored)
	if len(values) > 0 && lists.All(values, holdsColumns) {
		return append(readings, &reading{path: path, hasColumns: true})
	}
	var elements []any
	for _, value := range values {
		list, _ := value.([]any)
		elements = append(elements, list...)
	}
	if len(elements) > 0 {
		readings = exploreRepeated(readings, elements, path.then(step{isList: true}))
	}

	keys, members := membersOf(values)
	like := likeKeys(keys, members)
	isLike := lists.Set(like)
	others := lists.Without(keys, func(key string) bool { return isLike[key] })
	if len(like) > 0 {
		var inside []any
		for _, key := range lists.First(like, mostExplored) {
			inside = append(inside, members[key]...)
		}
		asides := slices.Concat(lists.Where(others, asideKey.MatchString), lists.Where(like, totalKey.MatchString))
		readings = exploreRepeated(readings, inside, path.then(step{asides: asides}))
	}
	if len(like) > fewKeys {
		keys = others
	}
	for _, key := range lists.Where(keys, isPathStep) {
		readings = explore(readings, members[key], path.then(step{key: key}))
	}
	return readings
}

// exploreRepeated adds a reading of some like values, if they could be rows, and goes on inside them.
func exploreRepeated(readings []*reading, values []any, path rowsPath) []*reading {
	_, areObjects := firstGiven(values).(map[string]any)
	if areObjects || areResults(values) {
		readings = append(readings, &reading{path: path, hasValues: !areObjects})
	}
	return explore(readings, values, path)
}

func (r *reading) finder(visit func(row map[string]any)) rowFinder {
	return rowFinder{visit: visit, hasValues: r.hasValues, hasColumns: r.hasColumns}
}

// read fills the table, and finds the outcome that its names and values suggest.
func (r *reading) read(sample []any) {
	r.table = profile.NewTable()
	finder := r.finder(func(row map[string]any) {
		r.rows++
		if r.rows <= mostTried {
			r.table.Add(row)
		}
	})
	for _, root := range sample {
		finder.follow(root, r.path, nil, nil)
	}
	r.path.describeFields(r.table)
	r.outcome = r.table.LikeliestOutcome()
}

// isPartOf reports whether another reading takes every key where this one names a single one, such as "baseline".
// Beside "results", though, the other keys seldom hold more of them.
func (r *reading) isPartOf(other *reading) bool {
	fits := func(a, b step) bool {
		return a.key == b.key || (b.capture != "" && !b.isList && !slices.Contains(attemptLists, a.key))
	}
	isAsJudged := other.outcome.Points >= min(r.outcome.Points, profile.Convincing)
	return other.rows > r.rows && isAsJudged && slices.EqualFunc(r.path, other.path, fits)
}

// holdsOthersThan reports whether some rows have the outcome of an inner reading and the rest lack it, as where some
// tests stand alone and others in suites.
func (r *reading) holdsOthersThan(inner *reading) bool {
	isAlike := r.isAround(inner) && r.outcome.Name == inner.outcome.Name
	return isAlike && r.outcome.Fields[0].MissingIn(r.table.Rows) > 0
}

func (r *reading) isAround(inner *reading) bool {
	takes := func(outer, inner step) bool { return outer.key == inner.key || outer.capture != "" }
	return len(r.path) < len(inner.path) && slices.EqualFunc(r.path, inner.path[:len(r.path)], takes)
}

// repeats reports whether two readings look like the same attempts, saved twice.
func (r *reading) repeats(other *reading) bool {
	if r.rows != other.rows || len(other.outcome.Fields) == 0 {
		return r.rows == other.rows
	}
	sum, _ := r.outcome.Total(r.table.Rows)
	otherSum, _ := other.outcome.Total(other.table.Rows)
	return sum == otherSum || r.outcome.Fields[0].Subject() == other.outcome.Fields[0].Subject()
}
