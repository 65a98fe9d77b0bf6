package survey

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
)

var settingsName = lazy.Compile(`(?i)config|settings`)

// surveyPlain ranks the readings of every kind of file, and reads the best of each kind in full. Beside logs
// they are not needed, and then a broken one that was not asked for stops nothing.
func (s *Survey) surveyPlain(areNeeded bool, saidRows []string) {
	kinds, faultsOf := s.sortFiles()
	for _, k := range kinds {
		s.addCandidates(k, saidRows)
	}
	s.weighGraded()
	points := func(d *DataSet) float64 {
		return d.reading.points + float64(len(d.reading.table.Columns))/fieldsPerPoint
	}
	s.candidates = lists.Ranked(s.candidates, points)
	s.plain = lists.Ranked(s.plain, points)
	s.gatherStatements()
	s.checkSaidRows(saidRows)

	// To leave out a broken file that is named like those that count would drop attempts unseen.
	for _, file := range s.found {
		isNamedAlike := len(s.plain) == 0 || filepath.Ext(file.path) == filepath.Ext(s.plain[0].files[0].path)
		mayHoldAttempts := areNeeded && isNamedAlike && !settingsName.MatchString(file.baseName())
		if faultsOf[file].HasErrors() && (file.named || mayHoldAttempts) {
			s.Problems.Add(faultsOf[file])
		}
	}
}

// addCandidates enters each reading of a kind that leads to any fields.
func (s *Survey) addCandidates(k *kind, saidRows []string) {
	hasFields := func(r *reading) bool { return len(r.table.Columns) > 0 }
	readings := lists.Where(rankReadings(k.sample, saidRows), hasFields)
	if len(readings) == 0 {
		return
	}
	sets := lists.Map(readings, func(r *reading) *DataSet { return &DataSet{files: k.files, reading: r} })
	s.candidates = append(s.candidates, sets...)
	s.plain = append(s.plain, sets[0])

	// The sample has only some of the rows, and every reading of it is taken to grow as the best does.
	s.readPlain(sets[0])
	growth := float64(max(sets[0].Table.Len(), 1)) / float64(readings[0].rows)
	for _, r := range readings {
		r.rows = int(math.Round(float64(r.rows) * growth))
		r.points += forDoubledRows * math.Log2(growth)
	}
}

// weighGraded puts attempts ahead of the file that grades them, if they are nine tenths of what was graded.
func (s *Survey) weighGraded() {
	for _, d := range lists.Without(s.plain, func(d *DataSet) bool { return d.Table.HasOutcome() }) {
		grades := lists.Find(s.plain, d.isGradedBy)
		if grades != nil && 10*d.Table.Len() >= 9*grades.Table.Len() {
			d.isGraded = true
			d.reading.points = grades.reading.points + profile.ClearLead
		}
	}
}

// checkSaidRows refuses a --rows that is no file, and no path to any rows.
func (s *Survey) checkSaidRows(said []string) {
	known := lists.Map(s.candidates, (*DataSet).Name)
	isSaid := func(d *DataSet) bool { return d.isCalled(said) }
	if said != nil && len(known) > 0 && !slices.ContainsFunc(s.candidates, isSaid) {
		hint := "there are rows at " + profile.NameFew(known)
		s.Fail(s.found[0].path, diag.CodeNoRows, "--rows "+said[0]+" leads to no rows", hint)
	}
}

// readPlain fills the table from all the files.
func (s *Survey) readPlain(d *DataSet) {
	nameFiles(d.files)
	d.Table = profile.NewTable()
	for i, file := range d.files {
		rows := d.reading.finder(func(row map[string]any) {
			if !d.setAsideTotal(row) {
				s.addRow(d, i, row)
			}
		})
		limit := max(MostRows-d.Table.Len(), rowsOfLaterFiles)
		seen := 0
		cutShort, problems := s.walk(file, limit, func(root map[string]any) {
			seen++
			rows.follow(root, d.reading.path, nil, nil)
		})
		s.Problems.Add(problems)
		d.CutShort = d.CutShort || cutShort
		d.Sampled = d.Sampled || seen == limit
	}
	slices.Concat(parseRowsPath(d.files[0].rows), d.reading.path).describeFields(d.Table)
}

// walk visits the top-level rows of a file, read as a build will read them.
func (s *Survey) walk(file *source, limit int, visit func(map[string]any)) (cutShort bool, problems diag.List) {
	pos := diag.Pos{File: file.path}
	resolved, err := filepath.EvalSymlinks(file.path)
	if err != nil {
		problems.Error(pos, diag.CodeUnreadable, err.Error(), "")
		return false, problems
	}
	dir, base := filepath.Dir(resolved), filepath.Base(resolved)
	// The pattern language has no escape, so a name that holds a wildcard is matched by one.
	pattern := recipe.Word{Text: unfitInName.ReplaceAllString(base, "*"), Pos: pos}
	data := &recipe.Data{Files: []recipe.Word{pattern}, NAIsMissing: true, Pos: pos}
	data.Rows = recipe.Word{Text: file.rows}
	if file.isKeyed {
		data.Value = recipe.Word{Text: ValueField} // with it, no object is taken for a table
	}

	visited := 0
	readNewRows := func() diag.List {
		seen := 0
		return attempts.Walk(s.ctx, dir, data, limit, func(origin attempts.Origin, row map[string]any) {
			if origin.File != base {
				return
			}
			seen++
			if seen > visited {
				visited = seen
				visit(row)
			}
		})
	}
	problems = readNewRows()
	if !isCutShort(problems) {
		return false, problems
	}
	data.CutShort = recipe.CutShortSkip
	return true, readNewRows()
}
