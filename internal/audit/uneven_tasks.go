package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

var unevenTasks = check{
	code:        diag.CodeUnevenTasks,
	title:       "Same tasks for numbers shown side by side",
	advisory:    true,
	examineRows: findUnevenTasks,
}

// findUnevenTasks looks at the stats together, and at each chart and table, for contenders that ran different tasks or
// are averaged over different groups.
func findUnevenTasks(a *auditor, data *dataSet) {
	l := data.layoutOf(data.set.Frame)
	if l.task == "" && !averagesGroups(data) {
		a.lacksTask()
		return
	}

	c := newContenders(l)
	lineups := c.sideBySide()
	found := compareTasks(a, c, lineups)
	compareGroups(a, c, lineups, found)
}

// compareTasks gives its finding, or nil for none.
func compareTasks(a *auditor, c *contenders, lineups []lineup) *finding {
	l := c.layout
	if l.task == "" {
		a.lacksTask()
		return nil
	}

	tasks := newTaskLists(l)
	even := 0
	var uneven []taskOverlap
	for _, u := range lineups {
		if overlap := tasks.overlap(u); overlap.shared < overlap.all {
			uneven = append(uneven, overlap)
		} else {
			even += len(u.members)
		}
	}

	switch {
	case len(uneven) > 0:
		return reportUnevenTasks(a, l, uneven, tasks.unevenComparisons())
	case even == 0:
		a.notChecked("No figure shows conditions from one data set side by side.", "")
	default:
		stateEvenTasks(a, c, even)
	}
	return nil
}

// sideBySide lists the lineups that a reader sees at a glance.
func (c *contenders) sideBySide() []lineup {
	shown := slices.DeleteFunc(c.layout.data.chartsFirst(), func(f *figures.Figure) bool { return f.Supporting })
	placeOf := func(f *figures.Figure) evidence.Place {
		if f.Place.Kind == evidence.InStat {
			return evidence.Place{}
		}
		return f.Place.Whole()
	}

	var lineups []lineup
	for _, together := range lists.GroupBy(shown, placeOf) {
		lineups = append(lineups, c.lineups(together)...)
	}
	return lineups
}

func stateEvenTasks(a *auditor, c *contenders, even int) {
	scope := ""
	if len(c.experiments) > 0 {
		scope = " with the same " + c.layout.roles(c.experiments)
	}
	set := c.layout.data.set
	switch {
	case set.Filled != nil:
		scope += ", counting absent attempts and any excluded ones,"
	case set.Excluded != nil:
		scope += ", counting excluded attempts,"
	}
	a.examined("Among %s, those shown side by side%s cover the same tasks.",
		units.Plural(even, "number"), scope)
}

// taskLists knows which tasks the rows of a filter ran. A task is its code in the column.
type taskLists struct {
	layout   *layout
	codes    []uint32
	levels   []scalar.Value
	byFilter map[string][]uint32
	isListed []bool // by task, while a list is made

	excluded *measure.Frame          // nil if there is none
	codeOf   map[scalar.Value]uint32 // only for excluded rows
}

func newTaskLists(l *layout) *taskLists {
	t := &taskLists{layout: l, byFilter: map[string][]uint32{}}
	t.codes, t.levels = l.frame.Column(l.task).Levels()
	t.isListed = make([]bool, len(t.levels))
	if set := l.data.set; set.Excluded != nil && l.data.def.Group == nil {
		t.excluded = measure.NewFrame("", set.Excluded)
		t.codeOf = make(map[scalar.Value]uint32, len(t.levels))
		for code, level := range t.levels {
			t.codeOf[level] = uint32(code)
		}
	}
	return t
}

// of lists the tasks in order. An excluded attempt was run, and is disclosed, so its task is among them.
func (t *taskLists) of(filter recipe.Filter) []uint32 {
	key := filterKey(filter)
	if tasks, known := t.byFilter[key]; known {
		return tasks
	}

	var tasks []uint32
	for _, row := range t.layout.frame.Select(filter) {
		if code := t.codes[row]; !t.isListed[code] {
			t.isListed[code] = true
			tasks = append(tasks, code)
		}
	}
	for _, code := range tasks {
		t.isListed[code] = false
	}
	if t.excluded != nil {
		for _, task := range t.excluded.Distinct(t.excluded.Select(filter), t.layout.task) {
			if code, isCounted := t.codeOf[task]; isCounted {
				tasks = append(tasks, code)
			}
		}
	}
	slices.Sort(tasks)
	t.byFilter[key] = slices.Compact(tasks)
	return t.byFilter[key]
}

// taskOverlap is how the tasks of a lineup's members meet.
type taskOverlap struct {
	lineup
	ran         []int // by member
	all, shared int   // the tasks that any ran, and that every one did
	isShared    func(row int32) bool
}

func (t *taskLists) overlap(u lineup) taskOverlap {
	overlap := taskOverlap{lineup: u}
	first := t.of(u.members[0].Recipe.Where)
	differs := func(f *figures.Figure) bool { return !slices.Equal(t.of(f.Recipe.Where), first) }
	if !slices.ContainsFunc(u.members, differs) {
		return overlap
	}

	runners := map[uint32]int{}
	for _, f := range u.members {
		tasks := t.of(f.Recipe.Where)
		overlap.ran = append(overlap.ran, len(tasks))
		for _, task := range tasks {
			runners[task]++
		}
	}
	overlap.all = len(runners)
	for _, count := range runners {
		if count == len(u.members) {
			overlap.shared++
		}
	}
	overlap.isShared = func(row int32) bool { return runners[t.codes[row]] == len(u.members) }
	return overlap
}

// unevenComparisons lists the tested differences whose sides ran different tasks. Alone, they are for mixed-pool.
func (t *taskLists) unevenComparisons() []*figures.Figure {
	var uneven []*figures.Figure
	for _, c := range t.layout.data.comparisons {
		r := c.Tested.Recipe
		meantTo := !slices.Equal(r.Where[t.layout.task], r.Baseline[t.layout.task])
		if !meantTo && !slices.Equal(t.of(r.Where), t.of(r.Baseline)) {
			uneven = append(uneven, c.Tested)
		}
	}
	return uneven
}

// reportUnevenTasks gives one finding, which tells of the longest lineup and names the places of the rest.
func reportUnevenTasks(a *auditor, l *layout, uneven []taskOverlap, comparisons []*figures.Figure) *finding {
	lead := slices.MaxFunc(uneven, func(x, y taskOverlap) int { return cmp.Compare(len(x.members), len(y.members)) })
	var affected []*figures.Figure
	for _, overlap := range uneven {
		affected = append(affected, overlap.members...)
	}
	affected = append(affected, comparisons...)

	shortfalls, readings := lead.describe(l.data)
	message := fmt.Sprintf("Numbers from different tasks are shown side by side in %s: of %s, %s.",
		a.titlesOf(slices.Concat(lead.members, comparisons, affected)), units.Plural(lead.all, "task"),
		listFew(shortfalls))
	if len(readings) == 0 {
		message += " No task was run by all."
	} else {
		message += fmt.Sprintf(" On the %s that all ran, %s.",
			units.Plural(lead.shared, "task"), listFew(readings))
	}
	found := a.reportIn(l.data, finding{
		subject: l.data.def.Name,
		pos:     lead.members[0].Pos,
		message: message,
		advice:  fmt.Sprintf("Run the missing tasks, or keep to the shared ones with `where: {%s: [...]}`.", l.task),
		figures: affected,
	})

	for _, reading := range readings[min(len(readings), mostNamed):] {
		found.addDetail("On the shared tasks, %s", reading)
	}
	return found
}

// describe says who ran fewer tasks, and how each member does on the shared ones. Those who ran the fewest come first.
func (o taskOverlap) describe(data *dataSet) (shortfalls, readings []string) {
	order := make([]int, len(o.members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(o.ran[i], o.ran[j]) })

	for _, i := range order {
		f := o.members[i]
		name := o.nameOf(data, f)
		if o.ran[i] < o.all {
			shortfalls = append(shortfalls, name+" ran "+units.Integer(o.ran[i]))
		}
		reading, ok := data.reread(f, o.isShared)
		if !ok || o.shared == 0 {
			continue
		}
		if reading != f.Printed() {
			reading += " in place of " + f.Printed()
		}
		readings = append(readings, name+" has "+reading)
	}
	return shortfalls, readings
}
