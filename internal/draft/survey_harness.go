package draft

import (
	"cmp"
	"maps"
	"os"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// surveyHarness reads the files of the harness that wrote the most, again after each fault that a draft can settle.
// It returns nil where no harness wrote any.
func (s *survey) surveyHarness(found []*source) (*dataSet, diag.List) {
	d := commonestHarness(found)
	if d == nil {
		return nil, nil
	}
	for {
		result, problems := s.readHarness(d)
		copies := secondCopies(d.files, problems)
		unscored := d.unscoredFiles()
		switch {
		case len(copies) > 0:
			s.guess("Second copies of a run, left out: %s", listFiles(copies))
			d.files = lists.Except(d.files, copies...)
		case result.Score != "" && d.score == "":
			d.score = result.Score
		case isCutShort(problems) && !d.cutShort:
			d.cutShort = true
		case problems.HasErrors():
			return nil, problems
		case len(unscored) > 0:
			s.guess("Runs that were never scored, left out: %s", listFiles(unscored))
			d.files = lists.Except(d.files, unscored...)
		default:
			isDisputed := func(c evidence.Claim) bool { return c.Status == evidence.Disputed }
			d.disputes = lists.Where(result.Claims, isDisputed)
			d.rowsMissing = result.RowsMissing
			for _, note := range result.Settled {
				s.guess("%s", note)
			}
			if result.Continuous { // a BLEU of exactly 1 is no pass
				passed := d.table.get(formats.PassedField)
				d.table.columns = slices.DeleteFunc(d.table.columns, func(c *column) bool { return c == passed })
				delete(d.table.byPath, pathKey(formats.PassedField))
			}
			return d, nil
		}
	}
}

// commonestHarness gathers the files of the harness that wrote the most, or returns nil. A tie goes by name.
func commonestHarness(found []*source) *dataSet {
	encloses := func(file *source) bool { return file.harness != nil && file.harness.Draft.EnclosesLogs }
	if enclosing := lists.Where(found, encloses); len(enclosing) > 0 {
		found = enclosing
	}
	written := map[*formats.Format][]*source{}
	for _, file := range found {
		if file.harness != nil {
			written[file.harness] = append(written[file.harness], file)
		}
	}
	if len(written) == 0 {
		return nil
	}
	commonest := slices.MaxFunc(slices.Collect(maps.Keys(written)), func(a, b *formats.Format) int {
		return cmp.Or(len(written[a])-len(written[b]), cmp.Compare(b.Name, a.Name))
	})
	return &dataSet{harness: commonest, files: written[commonest], reading: &reading{}}
}

// readHarness fills the table anew, by the settings found so far.
func (s *survey) readHarness(d *dataSet) (formats.Result, diag.List) {
	nameFiles(d.files)
	d.table = newTable()
	d.fileOf = nil

	job := &formats.Job{
		Data:      &recipe.Data{Pos: diag.Pos{File: d.files[0].path}, Score: recipe.Word{Text: d.score}},
		WholeRows: true,
		Open:      func(file *formats.File) (*os.File, error) { return os.Open(file.OnDisk()) },
	}
	job.Data.Reading = recipe.ReadingSettled
	if d.cutShort {
		job.Data.CutShort = recipe.CutShortSkip
	}
	indexOf := map[*formats.File]int{}
	for i, file := range d.files {
		job.Files = append(job.Files, &formats.File{
			Path:   address.RawFolder + "/" + file.name,
			Size:   file.size,
			Locate: func(string) string { return file.path }, // it has not been copied yet
		})
		indexOf[job.Files[i]] = i
	}

	seen := make([]int, len(d.files)) // rows
	visit := func(row *formats.Row) {
		file := indexOf[row.File]
		seen[file]++
		if d.table.len() >= mostRows && seen[file] > rowsOfLaterFiles {
			d.sampled = true
			return
		}
		s.addRow(d, file, row.Whole)
	}
	sink := &formats.Visitor{Visit: visit}
	result, problems := job.ReadWith(s.ctx, d.harness, sink)
	return result, append(problems, sink.Faults...)
}

// secondCopies are the files that hold the same run as an earlier one.
func secondCopies(files []*source, problems diag.List) []*source {
	return lists.Where(files, func(file *source) bool {
		return slices.ContainsFunc(problems, func(problem diag.Diagnostic) bool {
			return problem.Code == diag.CodeSameRunTwice && problem.File == file.path
		})
	})
}

// unscoredFiles have neither a score nor an error, though others have scores. They would read as all failures.
func (d *dataSet) unscoredFiles() []*source {
	score := d.table.get(formats.ScoreField)
	if !d.hints().MayBeUnscored || score == nil {
		return nil
	}
	errored := d.table.get(formats.ErroredField)
	unjudged := map[*source]bool{}
	for _, file := range d.fileOf { // not one whose rows were all replaced
		unjudged[file] = true
	}
	for _, row := range d.table.rows {
		if score.has(row) || errored.isTrueAt(row) {
			unjudged[d.fileOf[row]] = false
		}
	}
	return lists.Where(d.files, func(file *source) bool { return unjudged[file] })
}
