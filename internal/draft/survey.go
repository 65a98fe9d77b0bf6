package draft

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/units"
)

const mostNamed = 4 // files or values in one sentence

// dataSet is files of one shape, with their rows and what it took to read them.
type dataSet struct {
	files    []*source
	folder   string
	table    *table
	sampled  bool // the table lacks some rows
	progress func(fraction float64)

	format, score, rowsPath string
	torn                    bool
	disputes                []evidence.Claim
	totals                  []string // expressions for the rows that sum up the others

	grades *dataSet
	joinOn []string
}

// survey picks the attempts from among the files, and any grades that go with them.
func survey(ctx context.Context, found []*source, draft *Draft) (*dataSet, diag.List) {
	byFormat := map[string][]*source{}
	for _, file := range found {
		byFormat[file.harness] = append(byFormat[file.harness], file)
	}
	plainFiles := byFormat[""]
	delete(byFormat, "")
	var main *dataSet
	var problems diag.List
	if len(byFormat) > 0 {
		format := slices.MaxFunc(slices.Sorted(maps.Keys(byFormat)), func(a, b string) int { return len(byFormat[a]) - len(byFormat[b]) })
		if main, problems = surveyHarness(ctx, format, byFormat[format], draft); problems.HasErrors() {
			return nil, problems
		}
	}
	var others []*dataSet
	if main == nil || main.table.get("passed") == nil {
		others, problems = surveyPlain(ctx, plainFiles, main == nil, draft)
	}
	if problems.HasErrors() {
		return nil, problems
	}
	if main == nil {
		if len(others) == 0 {
			return nil, failure(found[0].path, diag.CodeNoRows, errors.New("no file holds any rows"), "a row is a JSON object or a line of CSV, one for each attempt")
		}
		main = chooseMain(others)
	}
	main.folder = "raw"
	main.findGrades(others, draft)
	main.account(found, draft)
	return main, nil
}

// chooseMain prefers attempts that another file grades, then attempts with an outcome, then more rows.
func chooseMain(sets []*dataSet) *dataSet {
	rank := func(d *dataSet) int {
		if hasOutcome(d.table) {
			return 1
		}
		if slices.ContainsFunc(sets, func(grades *dataSet) bool { return d.sharedKey(grades) != nil }) {
			return 2
		}
		return 0
	}
	return slices.MaxFunc(sets, func(a, b *dataSet) int { return cmp.Or(rank(a)-rank(b), a.table.len()-b.table.len()) })
}

func (d *dataSet) describe() string {
	what := "rows"
	if d.format != "" {
		what = d.format + " output"
	} else if d.rowsPath != "" {
		what = "rows under " + d.rowsSetting()
	}
	count := units.Plural(d.table.len(), "attempt")
	if d.sampled {
		count = "guesses rest on " + count + " from their beginnings"
	}
	return "Data: " + what + " in " + units.Plural(len(d.files), "file") + ", " + count
}

func (d *dataSet) account(found []*source, draft *Draft) {
	unused := slices.DeleteFunc(slices.Clone(found), func(file *source) bool {
		return slices.Contains(d.files, file) || (d.grades != nil && slices.Contains(d.grades.files, file))
	})
	if len(unused) > 0 {
		draft.decide("Not copied or counted: %s. To draft from one of these, name it alone.", diag.Enumerate(fileNames(unused), mostNamed))
	}
	if d.sampled {
		draft.decide("Every row is counted, but not all were looked at. If a file is sorted by model or condition, check that the draft compares by it.")
	}
	if len(d.totals) > 0 {
		draft.decide("A row looks like a total of the others, and `exclude` leaves it out.")
	}
	if d.torn {
		draft.decide("A file is cut short. `cutShort: skip` drops its torn last line, and the page says so; a whole copy would be better.")
	}
	if d.score != "" {
		draft.decide("There are several scores, and the draft took `score: %s`. Remove that line and `site check` lists them all.", d.score)
	}
	if len(d.disputes) > 0 {
		first := d.disputes[0]
		draft.decide("The harness's own figures differ from its rows in %s (%s: %s printed, %s recounted). `disputed` publishes both values: find the cause, and say it there.",
			units.Plural(len(d.disputes), "place"), first.Name, first.Printed, first.Recomputed)
	}
}

// surveyHarness reads a harness's files, again after each fault that a draft can settle.
func surveyHarness(ctx context.Context, format string, files []*source, draft *Draft) (*dataSet, diag.List) {
	d := &dataSet{files: files, format: format, progress: draft.progress}
	for {
		nameFiles(d.files)
		result, problems := d.readHarness(ctx)
		copies := slices.DeleteFunc(slices.Clone(d.files), func(file *source) bool {
			return !slices.ContainsFunc(problems, func(p diag.Diagnostic) bool { return p.Code == diag.CodeSameRunTwice && p.File == file.path })
		})
		switch unscored := d.unscoredFiles(); {
		case len(copies) > 0:
			draft.guess("Second copies of a run, left out: %s", diag.Enumerate(fileNames(copies), mostNamed))
			d.files = slices.DeleteFunc(slices.Clone(d.files), func(file *source) bool { return slices.Contains(copies, file) })
		case result.Score != "" && d.score == "":
			d.score = result.Score
		case isTorn(problems) && !d.torn:
			d.torn = true
		case problems.HasErrors():
			return nil, problems
		case len(unscored) > 0:
			draft.guess("Runs that were never scored, left out: %s", diag.Enumerate(fileNames(unscored), mostNamed))
			d.files = slices.DeleteFunc(slices.Clone(d.files), func(file *source) bool { return slices.Contains(unscored, file) })
		default:
			d.disputes = slices.DeleteFunc(result.Claims, func(claim evidence.Claim) bool { return claim.Status != evidence.Disputed })
			return d, nil
		}
	}
}

func isTorn(problems diag.List) bool {
	return slices.ContainsFunc(problems, func(p diag.Diagnostic) bool { return p.Code == diag.CodeCutShort })
}

// unscoredFiles are the Inspect logs with neither a score nor an error, which would read as all failures.
func (d *dataSet) unscoredFiles() []*source {
	score, errored := d.table.get("score"), d.table.get("errored")
	if d.format != harness.Inspect || score == nil {
		return nil
	}
	judged := map[*source]bool{}
	for row, file := range d.table.sources {
		judged[file] = judged[file] || score.code(row) != 0 || errored.at(row).Num == 1
	}
	return slices.DeleteFunc(slices.Clone(d.files), func(file *source) bool { return judged[file] })
}

// lazyFile opens its file for each read, since a job can have more files than a process may hold open.
type lazyFile string

func (name lazyFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(name))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

func (d *dataSet) readHarness(ctx context.Context) (harness.Result, diag.List) {
	d.table = &table{}
	inputs := make([]harness.Input, len(d.files))
	for i, file := range d.files {
		info, err := os.Stat(file.path)
		if err != nil {
			return harness.Result{}, failure(file.path, diag.CodeUnreadable, err, "")
		}
		inputs[i] = harness.Input{Path: "raw/" + file.name, Display: file.path, Size: info.Size(), ReaderAt: lazyFile(file.path)}
	}
	opts := harness.Options{Format: d.format, Score: d.score, SkipTorn: d.torn, Pos: diag.Pos{File: d.files[0].path}}
	seen := make([]int, len(d.files))
	return harness.Read(ctx, opts, inputs, func(input, _ int, rowJSON []byte) {
		var row map[string]any
		if seen[input]++; d.table.len() >= mostRows && seen[input] > rowsOfLaterFiles {
			d.sampled = true
		} else if json.Unmarshal(rowJSON, &row) == nil {
			d.add(input, row)
		}
	})
}

// add enters a row of the file at that index.
func (d *dataSet) add(file int, row map[string]any) {
	const rowsPerReport = 64
	d.table.add(d.files[file], row)
	if d.progress != nil && d.table.len()%rowsPerReport == 1 {
		d.progress(min(1, max(float64(file)/float64(len(d.files)), float64(d.table.len())/mostRows)))
	}
}
