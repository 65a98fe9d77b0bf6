package draft

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// link is how the rows of two data sets are matched: the same text on both sides.
type link struct {
	on           []string
	own, theirs  func(row int) string
	matched      int
	defineFields func()
}

// findGrades joins the file that gives an outcome to attempts that have none.
func (d *dataSet) findGrades(others []*dataSet, draft *Draft) {
	if d.table.get("score") != nil || (d.format == "" && hasOutcome(d.table)) {
		return
	}
	for _, grades := range others {
		l := d.sharedKey(grades)
		if l == nil {
			continue
		}
		if l.defineFields != nil {
			l.defineFields()
		}
		d.grades, d.joinOn, grades.folder = grades, l.on, "grades"
		d.join(grades, l)
		draft.guess("Grades: %s, joined on %s; they match %d of %s", diag.Enumerate(fileNames(grades.files), mostNamed), strings.Join(l.on, ", "), l.matched, units.Plural(d.table.len(), "attempt"))
		if left := grades.table.len() - l.matched; left > 0 {
			draft.decide("%s of the grades match no attempt, and count for nothing. Are logs missing?", units.Plural(left, "row"))
		}
		return
	}
}

func (d *dataSet) join(grades *dataSet, l *link) {
	match := map[string]int{}
	for row := range grades.table.len() {
		match[l.theirs(row)] = row
	}
	for _, theirs := range grades.table.columns {
		if d.table.get(strings.Join(theirs.path, "\x00")) != nil {
			continue
		}
		own := d.table.columnAt(theirs.path)
		for row := 0; own != nil && row < d.table.len(); row++ {
			if other, ok := match[l.own(row)]; ok {
				own.set(row, theirs.at(other))
			}
			own.prose = theirs.prose
		}
	}
}

// sharedKey finds what names one row of grades for the most attempts, or returns nil.
func (d *dataSet) sharedKey(grades *dataSet) *link {
	if grades == d || !hasOutcome(grades.table) {
		return nil
	}
	var best *link
	for _, l := range d.links(grades) {
		keys := map[string]bool{}
		for row := range grades.table.len() {
			keys[l.theirs(row)] = true
		}
		for row := range d.table.len() {
			if keys[l.own(row)] {
				l.matched++
			}
		}
		if len(keys) == grades.table.len() && l.matched > 0 && (best == nil || l.matched > best.matched) && (d.format != "" || 2*l.matched > d.table.len()) {
			best = l
		}
	}
	return best
}

func (d *dataSet) links(grades *dataSet) (links []*link) {
	if d.format == "" {
		var own, theirs []*column
		for _, c := range grades.table.columns {
			if mine := d.table.get(c.name); mine != nil && len(c.path) == 1 && !c.prose && rankName(c.path, timeNames) < 0 {
				own, theirs = append(own, mine), append(theirs, c)
			}
		}
		// A key that repeats among the attempts would hand one grade to several of them.
		if len(own) == 0 || len(split(d.table.all(), own...)) < d.table.len()*9/10 {
			return nil
		}
		return []*link{{on: names(own), own: keyOf(own...), theirs: keyOf(theirs...)}}
	}
	for _, theirs := range grades.table.columns {
		for _, field := range []string{"session", "run"} {
			if own := d.table.get(field); own != nil {
				links = append(links, d.nameLink(grades, own, theirs, false))
			}
		}
		if run := d.table.get("run"); run != nil {
			links = append(links, d.nameLink(grades, run, theirs, true))
		}
	}
	if l := d.pathLink(grades); l != nil {
		links = append(links, l)
	}
	return links
}

// pathLink matches logs such as opus/task1.jsonl with grades that have a field for each part of the path.
func (d *dataSet) pathLink(grades *dataSet) *link {
	run := d.table.get("run")
	if run == nil {
		return nil
	}
	var parts []*column
	for i := range strings.Count(run.at(0).Text, "/") + 1 {
		segments := map[string]bool{}
		for _, value := range run.values() {
			if all := strings.Split(value.Text, "/"); i < len(all) {
				segments[all[i]] = true
			}
		}
		found := slices.IndexFunc(grades.table.columns, func(c *column) bool {
			return !slices.Contains(parts, c) && slices.ContainsFunc(c.values(), func(v scalar.Value) bool { return segments[v.String()] })
		})
		if found < 0 {
			return nil
		}
		parts = append(parts, grades.table.columns[found])
	}
	l := &link{on: []string{run.name}, own: func(row int) string { return run.at(row).Text }, theirs: func(row int) string {
		return strings.Join(mapped(parts, func(c *column) string { return c.at(row).String() }), "/")
	}}
	l.defineFields = func() {
		formula := strings.Join(mapped(parts, (*column).textExpression), ` + "/" + `)
		grades.table.derive(run.name, formula, func(row int) any { return l.theirs(row) }).name = run.name
	}
	return l
}

// nameLink matches a log's name or session with a field of the grades, which may hold an extension or, with
// baseOnly, other folders.
func (d *dataSet) nameLink(grades *dataSet, own, theirs *column, baseOnly bool) *link {
	clean := harness.RunName
	if baseOnly {
		clean = func(name string) string { return path.Base(harness.RunName(name)) }
	}
	l := &link{
		on:     []string{own.name},
		own:    func(row int) string { return clean(own.at(row).String()) },
		theirs: func(row int) string { return clean(theirs.at(row).String()) },
	}
	l.defineFields = func() {
		formula, extensions := theirs.textExpression(), map[string]bool{}
		for _, value := range theirs.values() {
			extensions[strings.TrimPrefix(value.String(), harness.RunName(value.String()))] = true
		}
		for _, ext := range slices.Sorted(maps.Keys(extensions)) {
			if ext != "" {
				formula = fmt.Sprintf("trimSuffix(%s, %q)", formula, ext)
			}
		}
		if formula == own.name && !baseOnly {
			return
		}
		if baseOnly {
			formula = fmt.Sprintf(`last(split(%s, "/"))`, formula)
		}
		c := grades.table.derive(own.name, formula, func(row int) any { return l.theirs(row) })
		c.name = own.name // a formula may take the name of the field that it reads
	}
	if baseOnly && slices.ContainsFunc(d.files, func(file *source) bool { return strings.Contains(file.name, "/") }) {
		l.own = func(row int) string { return own.at(row).String() }
	}
	return l
}

func keyOf(columns ...*column) func(row int) string {
	return func(row int) string {
		var key strings.Builder
		for _, c := range columns {
			key.WriteString(c.at(row).String() + "\x00")
		}
		return key.String()
	}
}
