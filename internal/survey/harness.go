package survey

import (
	"cmp"
	"os"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
)

// surveyHarness reads the files of the harness that wrote the most. It returns nil where there are none to use.
func (s *Survey) surveyHarness() *DataSet {
	d := commonestHarness(s.found)
	if d == nil {
		return nil
	}
	problems := s.settleHarness(d)
	if len(problems) == 0 {
		return d
	}
	if len(problems) > 1 || problems[0].Code != diag.CodeNoRows {
		s.Problems.Add(problems)
		return nil
	}
	// The files have totals alone, which are counted as any rows are.
	s.Advise("%s: %s.", problems[0].File, problems[0].Message)
	for _, file := range s.found {
		file.harness = nil
	}
	return nil
}

// settleHarness reads the files, and again after each fault that a draft can settle. It returns those that it cannot.
func (s *Survey) settleHarness(d *DataSet) diag.List {
	for {
		result, problems := s.readHarness(d)
		copies := secondCopies(d.files, problems)
		unscored := d.unscoredFiles()
		switch {
		case len(copies) > 0:
			s.Guess("Second copies of a run, left out: %s", listFiles(copies))
			d.files = lists.Except(d.files, copies...)
		case result.Score != "" && d.Score == "":
			d.Score = result.Score
		case isCutShort(problems) && !d.CutShort:
			d.CutShort = true
		case problems.HasErrors():
			return problems
		case len(unscored) > 0:
			s.Guess("Runs that were never scored, left out: %s", listFiles(unscored))
			d.files = lists.Except(d.files, unscored...)
		default:
			isDisputed := func(c evidence.Claim) bool { return c.Status == evidence.Disputed }
			d.Disputes = lists.Where(result.Claims, isDisputed)
			d.RowsMissing = result.RowsMissing
			for _, note := range result.Settled {
				s.Guess("%s", note)
			}
			if result.Continuous { // a BLEU of exactly 1 is no pass
				d.Table.Remove(formats.PassedField)
			}
			return nil
		}
	}
}

func (d *DataSet) isScored() bool {
	return d.Table.Get(formats.PassedField) != nil || d.Table.Get(formats.ScoreField) != nil
}

// commonestHarness gathers the files of the harness that wrote the most, or returns nil. A tie goes by name.
func commonestHarness(found []*source) *DataSet {
	written := lists.Where(found, func(file *source) bool { return file.harness != nil })
	if len(written) == 0 {
		return nil
	}
	enclosing := lists.Where(written, func(file *source) bool { return file.harness.Draft.EnclosesLogs })
	if len(enclosing) > 0 {
		written = enclosing
	}
	byHarness := lists.GroupBy(written, func(file *source) *formats.Format { return file.harness })
	files := slices.MaxFunc(byHarness, func(a, b []*source) int {
		return cmp.Or(len(a)-len(b), cmp.Compare(b[0].harness.Name, a[0].harness.Name))
	})
	return &DataSet{Harness: files[0].harness, files: files, reading: &reading{}}
}

// readHarness fills the table anew, by the settings found so far.
func (s *Survey) readHarness(d *DataSet) (formats.Result, diag.List) {
	nameFiles(d.files)
	d.Table = profile.NewTable()
	d.fileOf = nil

	job := &formats.Job{
		Data:      &recipe.Data{Pos: diag.Pos{File: d.files[0].path}, Score: recipe.Word{Text: d.Score}},
		WholeRows: true,
		Open:      func(file *formats.File) (*os.File, error) { return os.Open(file.OnDisk()) },
	}
	job.Data.Reading = recipe.ReadingSettled
	if d.CutShort {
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
		if d.Table.Len() >= MostRows && seen[file] > rowsOfLaterFiles {
			d.Sampled = true
			return
		}
		s.addRow(d, file, row.Whole)
	}
	sink := &formats.Visitor{Visit: visit}
	result, problems := job.ReadWith(s.ctx, d.Harness, sink)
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
func (d *DataSet) unscoredFiles() []*source {
	score := d.Table.Get(formats.ScoreField)
	if !d.Hints().MayBeUnscored || score == nil {
		return nil
	}
	errored := d.Table.Get(formats.ErroredField)
	isJudged := d.filesWith(func(row int32) bool { return score.Has(row) || errored.IsTrueAt(row) })
	hasRows := lists.Set(d.fileOf) // not one whose rows were all replaced
	return lists.Where(d.files, func(file *source) bool { return hasRows[file] && !isJudged[file] })
}
