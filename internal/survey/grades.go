package survey

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const gradesFolder = "grades"

// link is a way to match attempts with grades: by the same text on both sides.
type link struct {
	on           []string // fields of the attempts
	ours, theirs func(row int32) string
	// formula defines the one field in on for the grades. It is nil where they have it as it is.
	formula func() string
	matched int // attempts
}

// findGrades joins the first set that gives an outcome to attempts that have none.
func (d *DataSet) findGrades(others []*DataSet, n *Notes) {
	if d.Table.Get(formats.ScoreField) != nil || (!d.IsHarness() && d.Table.HasOutcome()) {
		return
	}
	for _, grades := range others {
		l := d.bestLink(grades)
		if l == nil {
			continue
		}
		d.join(grades.copyIn(gradesFolder), l)
		n.Guess("Grades: %s, joined on %s; they match %d of %s",
			listFiles(grades.files), strings.Join(l.on, ", "), l.matched, units.Plural(d.Table.Len(), "attempt"))
		if unmatched := grades.Table.Len() - l.matched; unmatched > 0 {
			n.Advise("%s of the grades match no attempt, and count for nothing. Are logs missing?",
				units.Plural(unmatched, "row"))
		}
		return
	}
}

func (d *DataSet) isGradedBy(grades *DataSet) bool { return d.bestLink(grades) != nil }

// join gives the attempts each field of the grades that they lack.
func (d *DataSet) join(grades *DataSet, l *link) {
	d.Grades = grades
	d.JoinOn = l.on
	d.Ungraded = d.Table.Len() - l.matched
	grades.pattern = grades.matchFiles(wildcard)
	if l.formula != nil {
		defined := grades.Table.DeriveText(l.on[0], l.formula(), l.theirs)
		defined.Name = l.on[0] // a formula may take the name of the field that it reads
	}

	gradeOf := l.index(grades.Table)
	d.Table.Join(grades.Table, func(row int32) (int32, bool) {
		grade, ok := gradeOf[l.ours(row)]
		return grade, ok
	})
}

// index finds a row of the grades by its text.
func (l *link) index(grades *profile.Table) map[string]int32 {
	rows := map[string]int32{}
	for _, row := range grades.Rows {
		rows[l.theirs(row)] = row
	}
	return rows
}

// bestLink finds what names one row of grades for the most attempts, or returns nil.
func (d *DataSet) bestLink(grades *DataSet) (best *link) {
	if grades == d || !grades.Table.HasOutcome() {
		return nil
	}
	toBeat := 0
	if !d.IsHarness() { // plain rows can share a few values by chance
		toBeat = d.Table.Len() / 2
	}
	for _, l := range d.links(grades.Table) {
		gradeOf := l.index(grades.Table)
		if len(gradeOf) < grades.Table.Len() {
			continue
		}
		for _, row := range d.Table.Rows {
			if _, ok := gradeOf[l.ours(row)]; ok {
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
func (d *DataSet) links(grades *profile.Table) (links []*link) {
	if !d.IsHarness() {
		return lists.Given(d.fieldsLink(grades))
	}
	session, run := d.Table.Get(formats.SessionField), d.Table.Get(formats.RunField)
	inFolders := slices.ContainsFunc(d.files, func(file *source) bool { return strings.Contains(file.name, "/") })
	for _, theirs := range grades.Columns {
		for _, ours := range lists.Given(session, run) {
			links = append(links, nameLink(ours, theirs))
		}
		if run != nil {
			l := baseNameLink(run, theirs)
			if inFolders { // the run keeps its folders, and no formula takes them off
				l.ours = run.Text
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
func (d *DataSet) fieldsLink(grades *profile.Table) *link {
	theirs := lists.Where(grades.Columns, func(c *profile.Column) bool {
		isShared := len(c.Path) == 1 && c.Origin == profile.Own && d.Table.Get(c.Name) != nil
		return isShared && !c.HasLongText && !c.IsTime()
	})
	ours := lists.Map(theirs, func(c *profile.Column) *profile.Column { return d.Table.Get(c.Name) })
	// A key that repeats among the attempts would hand one grade to several of them.
	if len(ours) == 0 || profile.CountGroups(d.Table.Rows, ours...) < d.Table.Len()*9/10 {
		return nil
	}
	return &link{on: profile.Names(ours), ours: profile.KeyOf(ours), theirs: profile.KeyOf(theirs)}
}

// nameLink matches a log's name or session with a field of the grades, which may hold an extension too.
func nameLink(ours, theirs *profile.Column) *link {
	l := &link{
		on:     []string{ours.Name},
		ours:   func(row int32) string { return harness.RunName(ours.Text(row)) },
		theirs: func(row int32) string { return harness.RunName(theirs.Text(row)) },
	}
	servesAsItIs := theirs.Name == ours.Name && theirs.IsText() && len(extensions(theirs)) == 0
	if !servesAsItIs {
		l.formula = func() string { return runExpression(theirs) }
	}
	return l
}

// baseNameLink is nameLink for grades that name each log with other folders before it.
func baseNameLink(ours, theirs *profile.Column) *link {
	return &link{
		on:      []string{ours.Name},
		ours:    func(row int32) string { return path.Base(harness.RunName(ours.Text(row))) },
		theirs:  func(row int32) string { return path.Base(harness.RunName(theirs.Text(row))) },
		formula: func() string { return fmt.Sprintf(`last(split(%s, "/"))`, runExpression(theirs)) },
	}
}

// extensions lists what the names of files in a field have after the names of their runs.
func extensions(c *profile.Column) []string {
	all := lists.Map(c.Texts(), func(name string) string { return strings.TrimPrefix(name, harness.RunName(name)) })
	slices.Sort(all)
	return lists.Except(slices.Compact(all), "")
}

// runExpression reads a field of names of files as the names of their runs.
func runExpression(c *profile.Column) string {
	formula := c.TextExpression()
	for _, extension := range extensions(c) {
		formula = fmt.Sprintf("trimSuffix(%s, %q)", formula, extension)
	}
	return formula
}

// pathLink matches logs such as opus/task1.jsonl with grades that have a field for each part of the path, or
// returns nil.
func pathLink(run *profile.Column, grades *profile.Table) *link {
	var fields []*profile.Column
	for i := range strings.Split(run.At(0).Text, "/") {
		parts := map[string]bool{}
		for _, value := range run.Values() {
			if path := strings.Split(value.Text, "/"); i < len(path) {
				parts[path[i]] = true
			}
		}
		isPart := func(v scalar.Value) bool { return parts[v.String()] }
		field := lists.Find(lists.Except(grades.Columns, fields...), func(c *profile.Column) bool {
			return slices.ContainsFunc(c.Values(), isPart)
		})
		if field == nil {
			return nil
		}
		fields = append(fields, field)
	}
	return &link{
		on:      []string{run.Name},
		ours:    func(row int32) string { return run.At(row).Text },
		theirs:  func(row int32) string { return profile.ValuesAt(row, fields, "/") },
		formula: func() string { return lists.Join(fields, ` + "/" + `, (*profile.Column).TextExpression) },
	}
}
