package draft

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// link is a way to match attempts with grades: by the same text on both sides.
type link struct {
	on          []string // fields of the attempts
	own, theirs func(row int32) string
	// formula defines the one field in on for the grades. It gives "" where they have it as it is.
	formula func() string
	matched int // attempts
}

// findGrades joins the first set that gives an outcome to attempts that have none.
func (d *dataSet) findGrades(others []*dataSet, n *notes) {
	if d.table.get(formats.ScoreField) != nil || (!d.isHarness() && d.table.hasOutcome()) {
		return
	}
	for _, grades := range others {
		l := d.bestLink(grades)
		if l == nil {
			continue
		}
		d.join(grades.clone(), l)
		n.guess("Grades: %s, joined on %s; they match %d of %s",
			listFiles(grades.files), strings.Join(l.on, ", "), l.matched, units.Plural(d.table.len(), "attempt"))
		if unmatched := grades.table.len() - l.matched; unmatched > 0 {
			n.advise("%s of the grades match no attempt, and count for nothing. Are logs missing?",
				units.Plural(unmatched, "row"))
		}
		return
	}
}

func (d *dataSet) isGradedBy(grades *dataSet) bool { return d.bestLink(grades) != nil }

// join gives the attempts each field of the grades that they lack.
func (d *dataSet) join(grades *dataSet, l *link) {
	d.grades = grades
	d.joinOn = l.on
	d.ungraded = d.table.len() - l.matched
	grades.folder = "grades"
	if formula := l.formula(); formula != "" {
		defined := grades.table.deriveText(l.on[0], formula, l.theirs)
		defined.name = l.on[0] // a formula may take the name of the field that it reads
	}

	gradeOf := l.index(grades.table)
	for _, theirs := range grades.table.columns {
		if theirs.origin != own || d.table.get(theirs.path...) != nil || len(d.table.columns) >= mostColumns {
			continue
		}
		ours := d.table.addColumn(theirs.path...)
		ours.hasLongText = theirs.hasLongText
		for _, row := range d.table.rows {
			if grade, ok := gradeOf[l.own(row)]; ok {
				ours.set(row, theirs.at(grade))
			}
		}
	}
}

// index finds a row of the grades by its text.
func (l *link) index(grades *table) map[string]int32 {
	rows := map[string]int32{}
	for _, row := range grades.rows {
		rows[l.theirs(row)] = row
	}
	return rows
}

// bestLink finds what names one row of grades for the most attempts, or returns nil.
func (d *dataSet) bestLink(grades *dataSet) (best *link) {
	if grades == d || !grades.table.hasOutcome() {
		return nil
	}
	toBeat := 0
	if !d.isHarness() { // plain rows can share a few values by chance
		toBeat = d.table.len() / 2
	}
	for _, l := range d.links(grades.table) {
		gradeOf := l.index(grades.table)
		if len(gradeOf) < grades.table.len() {
			continue
		}
		for _, row := range d.table.rows {
			if _, ok := gradeOf[l.own(row)]; ok {
				l.matched++
			}
		}
		if l.matched > toBeat {
			best = l
			toBeat = l.matched
		}
	}
	return best
}

// links lists the ways in which the grades might name the attempts.
func (d *dataSet) links(grades *table) (links []*link) {
	if !d.isHarness() {
		return lists.Given(d.fieldsLink(grades))
	}
	session, run := d.table.get(formats.SessionField), d.table.get(formats.RunField)
	inFolders := slices.ContainsFunc(d.files, func(file *source) bool { return strings.Contains(file.name, "/") })
	for _, theirs := range grades.columns {
		for _, ours := range lists.Given(session, run) {
			links = append(links, nameLink(ours, theirs))
		}
		if run != nil {
			l := baseNameLink(run, theirs)
			if inFolders { // the run keeps its folders, and no formula takes them off
				l.own = run.text
			}
			links = append(links, l)
		}
	}
	if run != nil {
		links = append(links, lists.Given(pathLink(run, grades))...)
	}
	return links
}

// fieldsLink matches plain rows by all the fields that both sides have, or returns nil.
func (d *dataSet) fieldsLink(grades *table) *link {
	theirs := lists.Where(grades.columns, func(c *column) bool {
		return len(c.path) == 1 && d.table.get(c.name) != nil && !c.hasLongText && !c.isTime() && c.origin == own
	})
	ours := lists.Map(theirs, func(c *column) *column { return d.table.get(c.name) })
	// A key that repeats among the attempts would hand one grade to several of them.
	if len(ours) == 0 || countGroups(d.table.rows, ours...) < d.table.len()*9/10 {
		return nil
	}
	return &link{on: names(ours), own: keyOf(ours), theirs: keyOf(theirs), formula: func() string { return "" }}
}

// nameLink matches a log's name or session with a field of the grades, which may hold an extension too.
func nameLink(ours, theirs *column) *link {
	return &link{
		on:     []string{ours.name},
		own:    func(row int32) string { return harness.RunName(ours.text(row)) },
		theirs: func(row int32) string { return harness.RunName(theirs.text(row)) },
		formula: func() string {
			if theirs.name == ours.name && theirs.isText() && len(theirs.extensions()) == 0 {
				return ""
			}
			return theirs.runExpression()
		},
	}
}

// baseNameLink is nameLink for grades that name each log with other folders before it.
func baseNameLink(ours, theirs *column) *link {
	return &link{
		on:      []string{ours.name},
		own:     func(row int32) string { return path.Base(harness.RunName(ours.text(row))) },
		theirs:  func(row int32) string { return path.Base(harness.RunName(theirs.text(row))) },
		formula: func() string { return fmt.Sprintf(`last(split(%s, "/"))`, theirs.runExpression()) },
	}
}

// extensions lists what the names of files in a field have after the names of their runs.
func (c *column) extensions() []string {
	extensions := map[string]bool{}
	for _, value := range c.values() {
		name := value.String()
		extensions[strings.TrimPrefix(name, harness.RunName(name))] = true
	}
	delete(extensions, "")
	return slices.Sorted(maps.Keys(extensions))
}

// runExpression reads a field of names of files as the names of their runs.
func (c *column) runExpression() string {
	formula := c.textExpression()
	for _, extension := range c.extensions() {
		formula = fmt.Sprintf("trimSuffix(%s, %q)", formula, extension)
	}
	return formula
}

// pathLink matches logs such as opus/task1.jsonl with grades that have a field for each part of the path, or
// returns nil.
func pathLink(run *column, grades *table) *link {
	var fields []*column
	for i := range strings.Split(run.at(0).Text, "/") {
		parts := map[string]bool{}
		for _, value := range run.values() {
			if path := strings.Split(value.Text, "/"); i < len(path) {
				parts[path[i]] = true
			}
		}
		isPart := func(v scalar.Value) bool { return parts[v.String()] }
		field := lists.Find(lists.Except(grades.columns, fields...), func(c *column) bool {
			return slices.ContainsFunc(c.values(), isPart)
		})

		if field == nil {
			return nil
		}
		fields = append(fields, field)
	}
	return &link{
		on:      []string{run.name},
		own:     func(row int32) string { return run.at(row).Text },
		theirs:  func(row int32) string { return valuesAt(row, fields, "/") },
		formula: func() string { return lists.Join(fields, ` + "/" + `, (*column).textExpression) },
	}
}
