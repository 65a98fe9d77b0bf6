package survey

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/units"
)

const (
	// MostRows is how many rows are surveyed. The check of a draft reads them all.
	MostRows         = 200_000
	rowsOfLaterFiles = 500 // surveyed past MostRows, since a file may be the only one of its model
)

// DataSet is files of one kind, with their rows and what it took to read them.
type DataSet struct {
	Table    *profile.Table
	Sampled  bool // the table lacks some rows
	CutShort bool // some file ends in half a line

	files   []*source
	fileOf  []*source // by row
	folder  string    // of the files' copies, in the study
	pattern filePattern

	// Of a harness's output.
	Harness     *formats.Format
	Score       string // the one that was taken, where there are several
	Disputes    []evidence.Claim
	RowsMissing bool // that is the cause of some dispute

	// Of plain rows.
	Stack   *Stack
	Stated  []Statement
	reading *reading
	totals  []string // expressions for the rows that sum up the others

	// Of attempts whose outcomes are in other files.
	Grades   *DataSet
	JoinOn   []string
	Ungraded int  // rows
	isGraded bool // known before the grades are joined
}

// IsHarness reports whether a harness wrote the files.
func (d *DataSet) IsHarness() bool { return d.Harness != nil }

// IsOfHarness reports whether a field is one that the harness gives, and not from a path or a file of grades.
func (d *DataSet) IsOfHarness(c *profile.Column) bool {
	if !d.IsHarness() || c == nil || c.Origin != profile.Own {
		return false
	}
	return d.Grades == nil || d.Grades.Table.Get(c.Path...) == nil
}

// Hints is what a draft should know of the harness, if there is one.
func (d *DataSet) Hints() formats.DraftHints {
	if d.Harness == nil {
		return formats.DraftHints{}
	}
	return d.Harness.Draft
}

// FirstFile is where a fault of the whole data set is reported.
func (d *DataSet) FirstFile() string { return d.files[0].path }

// Copies maps the place of each file in a study's folder, those of the grades too, to its original.
func (d *DataSet) Copies(dir string) map[string]string {
	originals := map[string]string{}
	for _, set := range lists.Given(d, d.Grades) {
		for _, file := range set.files {
			originals[filepath.Join(dir, set.folder, filepath.FromSlash(file.name))] = file.path
		}
	}
	return originals
}

// copyIn is a copy to which a plan can add fields, for a folder of the study.
func (d *DataSet) copyIn(folder string) *DataSet {
	copied := *d
	copied.Table = d.Table.Clone()
	copied.folder = folder
	return &copied
}

func (d *DataSet) emptyFiles() []*source {
	hasRows := lists.Set(d.fileOf)
	return lists.Without(d.files, func(file *source) bool { return hasRows[file] })
}

// Name is what --rows takes for these rows: their path, or else their first file.
func (d *DataSet) Name() string {
	if d.IsHarness() {
		return d.Harness.Name
	}
	return cmp.Or(d.files[0].rows, d.reading.path.String(), d.files[0].baseName())
}

func (d *DataSet) isCalled(said []string) bool {
	return len(said) > 0 && (d.Name() == said[0] || (!d.IsHarness() && d.reading.said == said[0]))
}

// Contents tells plain rows from their rivals, as "30 rows with task and ok" does.
func (d *DataSet) Contents() string {
	if d.IsHarness() {
		return ""
	}
	return units.Plural(d.reading.rows, "row") + " with " + profile.NameFew(profile.Names(d.reading.table.Columns))
}

// Describe says what was read, and how much of it.
func (d *DataSet) Describe() string {
	files := units.Plural(len(d.files), "file")
	if d.IsHarness() {
		files += " of " + d.Harness.Name + " output"
	} else if len(d.reading.path) > 0 {
		files += ", under " + d.reading.path.String()
	}
	rows := units.Plural(d.Table.Len(), "row")
	if d.Sampled {
		return "Data: a sample of " + rows + " from the start of " + files
	}
	return "Data: " + rows + " in " + files
}

// mentionReading tells the author what it took to read the files.
func (d *DataSet) mentionReading(n *Notes) {
	if d.Sampled {
		n.Advise("Every row is counted, but not all were looked at. " +
			"If a file is sorted by model or condition, check that the draft compares by it.")
	}
	if len(d.totals) > 0 {
		n.Advise("A row looks like a total of the others, and `exclude` leaves it out.")
	}
	if d.CutShort {
		n.Advise("A file is cut short. " +
			"`cutShort: skip` drops its torn last line, and the page says so; a whole copy would be better.")
	}
	if d.Score != "" {
		n.Advise("There are several scores, and the draft took `score: %s`. "+
			"Remove that line and `site check` lists them all.", d.Score)
	}
	if len(d.Disputes) > 0 {
		example := d.Disputes[0]
		n.Advise("The harness's stated totals differ from its rows in %s (%s: %s printed, %s recounted). "+
			"`disputed` publishes both values: find the cause, and say it there.",
			units.Plural(len(d.Disputes), "place"), example.Name, example.Printed, example.Recomputed)
	}
}

// RowsPath is the `rows` of a study that uses these fields, or "" where it needs none.
func (d *DataSet) RowsPath(used []*profile.Column) string {
	path := d.reading.path.write(func(s step) string {
		c := d.Table.Get(s.capture)
		switch {
		case s.isList && !slices.Contains(used, c):
			return ""
		case c == nil: // the table had no room for it
			return s.capture
		}
		return c.Name
	})
	steps := d.reading.path
	if d.HasColumns() && len(steps) > 0 && steps[len(steps)-1].isList && !strings.HasSuffix(path, "}") {
		path = strings.TrimSuffix(path, ".*") + ".*" // the elements of a list are tables only where a step takes each
	}
	if (path != "" || d.HasColumns()) && d.files[0].isList {
		path = strings.TrimSuffix("*."+path, ".")
	}
	return cmp.Or(d.files[0].rows, path)
}

// HasColumns reports whether the rows are kept as a list for each field.
func (d *DataSet) HasColumns() bool { return d.reading.hasColumns }

// HasValues reports whether each row is a single value, which the table has as ValueField.
func (d *DataSet) HasValues() bool { return d.reading.hasValues }

// Asides are expressions for the totals and notes among the rows. The table lacks those, and a study must exclude them.
func (d *DataSet) Asides() []string {
	asides := slices.Clone(d.totals)
	for _, s := range d.reading.path {
		field := []string{s.capture}
		if c := d.Table.Get(s.capture); c != nil {
			field = c.Path
		}
		for _, key := range s.asides {
			asides = append(asides, "string("+expression.Field(field)+") == "+expression.Quote(key))
		}
	}
	return asides
}
