package draft

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats/jsontable"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

const (
	sampleSize    = 50 // top-level rows that decide what kind a file is
	filesSampled  = 60 // of each kind
	fewestForCopy = 5  // rows; smaller files are often alike by chance
)

var (
	settingsName = regexp.MustCompile(`(?i)config|settings`)
	digits       = regexp.MustCompile(`\d+`)
	copyName     = regexp.MustCompile(`(?i)\(\d+\)|copy|backup|[._-](bak|old)\b`)
)

// kind is files whose records are alike, with the first rows of some of them.
type kind struct {
	files  []*source
	shape  map[string]any
	depth  int
	sample []any
}

// recordOf goes down through the keys and lists that only name things, to the first object with fields of its own.
func recordOf(value any) (shape map[string]any, depth int) {
	keys, members := membersOf([]any{shapeOf(value)})
	like := likeKeys(keys, members)
	if len(keys) == 1 && shapeOf(members[keys[0]][0]) != nil {
		like = keys
	}
	if 3*len(like) <= 2*len(keys) {
		return shapeOf(value), 0
	}
	shape, depth = recordOf(members[like[0]][0])
	if shape == nil {
		shape = map[string]any{"": nil}
	}
	return shape, depth + 1
}

// sortFiles samples the files that no harness wrote, and sorts them by their kind.
func (s *survey) sortFiles() (kinds []*kind, faultsOf map[*source]diag.List) {
	faultsOf = map[*source]diag.List{}
	files := lists.Where(s.found, func(file *source) bool { return file.harness == nil })
	for _, file := range files {
		sample, faults := s.sample(file)
		faultsOf[file] = faults
		if faults.HasErrors() || len(sample) == 0 {
			continue
		}
		if len(sample) >= fewestForCopy && isCopy(file, files) {
			s.guess("A copy of another file, left out: %s", file.path)
			continue
		}

		shape, depth := recordOf(sample[0])
		if depth == 0 { // the first row may be an error, with fields of its own
			keys, _ := membersOf(sample)
			shape = map[string]any{}
			for _, key := range keys {
				shape[key] = nil
			}
		}
		k := lists.Find(kinds, func(k *kind) bool {
			isFailedRun := k.files[0].isNamedLike(file) && (tellsOfError(shape) || tellsOfError(k.shape))
			return k.depth == depth && k.files[0].isStoredLike(file) && (alike(k.shape, shape) || isFailedRun)
		})
		if k == nil {
			k = &kind{shape: shape, depth: depth}
			kinds = append(kinds, k)
		}
		k.files = append(k.files, file)
		if len(k.files) <= filesSampled {
			k.sample = append(k.sample, sample...)
		}
	}
	return kinds, faultsOf
}

func (s *survey) sample(file *source) (sample []any, faults diag.List) {
	_, faults = s.walk(file, sampleSize, func(row map[string]any) { sample = append(sample, row) })

	// Keyed objects can pass for a table with an index. They are none if its labels are names of fields, or if its
	// rows have keys in their turn, by which a `rows` path could not go on.
	_, members := membersOf(sample)
	labels := fieldname.Split(fmt.Sprint(members[jsontable.IndexKey]))
	isKeyed := labels.Has(slices.Concat(rightWords, ranWords, scoreWords)...) || likeKeys(membersOf(lists.First(sample, 1))) != nil
	if members[jsontable.IndexKey] != nil && isKeyed && file.isText() && !file.isKeyed {
		file.isKeyed = true
		return s.sample(file)
	}
	return sample, faults
}

// surveyPlain ranks the readings of every kind of file, and reads the best of each kind in full.
func (s *survey) surveyPlain(holdAttempts bool, saidRows []string) {
	kinds, faultsOf := s.sortFiles()
	for _, k := range kinds {
		readings := lists.Where(rankReadings(k.sample, saidRows), func(r *reading) bool { return len(r.table.columns) > 0 })
		sets := lists.Map(readings, func(r *reading) *dataSet { return &dataSet{files: k.files, reading: r} })
		if len(sets) == 0 {
			continue
		}
		// The sample has only some of the rows, and every reading of it is taken to grow as the best does.
		s.readPlain(sets[0])
		growth := float64(max(sets[0].table.len(), 1)) / float64(readings[0].rows)
		for _, r := range readings {
			r.rows = int(math.Round(float64(r.rows) * growth))
			r.points += math.Log2(growth) / 2
		}
		s.candidates = append(s.candidates, sets...)
		s.plain = append(s.plain, sets[0])
	}

	// Attempts that another file grades are worth what those grades are, if they are most of what was graded.
	for _, d := range lists.Without(s.plain, func(d *dataSet) bool { return d.table.hasOutcome() }) {
		grades := lists.Find(s.plain, d.isGradedBy)
		if grades != nil && 10*d.table.len() >= 9*grades.table.len() {
			d.isGraded = true
			d.reading.points = grades.reading.points + clearLead
		}
	}
	// Of two copies of the same attempts, the one with more fields comes first.
	richness := func(d *dataSet) float64 { return d.reading.points + float64(len(d.reading.table.columns))/certain }
	s.candidates = best(s.candidates, len(s.candidates), richness)
	s.plain = best(s.plain, len(s.plain), richness)
	for _, d := range s.candidates {
		for _, other := range s.candidates {
			if 2*other.reading.rows <= d.reading.rows {
				d.stated = append(d.stated, statedIn(other.reading.table)...)
			}
		}
	}
	s.checkSaidRows(saidRows)

	// To leave out a broken file that is named like those that count would drop attempts unseen.
	for _, file := range s.found {
		isNamedAlike := len(s.plain) == 0 || filepath.Ext(file.path) == filepath.Ext(s.plain[0].files[0].path)
		mayHoldAttempts := holdAttempts && isNamedAlike && !settingsName.MatchString(file.baseName())
		if faultsOf[file].HasErrors() && (file.named || mayHoldAttempts) {
			s.problems.Add(faultsOf[file])
		}
	}
}

// checkSaidRows refuses a --rows that is no file, and no path to any rows.
func (s *survey) checkSaidRows(said []string) {
	known := lists.Map(s.candidates, func(d *dataSet) string { return d.asAnswer().words[0] })
	if said != nil && len(known) > 0 && !slices.ContainsFunc(s.candidates, func(d *dataSet) bool { return d.isCalled(said) }) {
		hint := "there are rows at " + diag.Enumerate(known, mostNamed)
		s.problems.Add(failure(s.found[0].path, diag.CodeNoRows, "--rows "+said[0]+" leads to no rows", hint))
	}
}

func (d *dataSet) isCalled(said []string) bool {
	return len(said) > 0 && (d.asAnswer().words[0] == said[0] || (!d.isHarness() && d.reading.said == said[0]))
}

// isCopy reports whether a file is named like a copy and has the bytes of one that is not. Equal bytes alone could be
// two runs that agree.
func isCopy(file *source, others []*source) bool {
	isNamedLikeCopy := func(s *source) bool { return copyName.MatchString(s.baseName()) }
	return isNamedLikeCopy(file) && slices.ContainsFunc(others, func(other *source) bool {
		return other.size == file.size && !isNamedLikeCopy(other) && digest(other.path) == digest(file.path)
	})
}

// digest is a file's hash, or its name where it cannot be read, so that it equals no other.
func digest(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return name
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return name
	}
	return string(hash.Sum(nil))
}

// isStoredLike keeps a spreadsheet or a Parquet file apart from the JSON that it may be an export of.
func (s *source) isStoredLike(other *source) bool {
	return s.isSpreadsheet == other.isSpreadsheet && s.rows == other.rows && s.isText() == other.isText()
}

func tellsOfError(shape map[string]any) bool {
	const mostFields = 4
	return len(shape) <= mostFields && slices.ContainsFunc(slices.Collect(maps.Keys(shape)), mishap.IsMarker)
}

// isNamedLike holds for a/1/run_2.json and b/7/run_3.json, of which one may hold nothing but an error.
func (s *source) isNamedLike(other *source) bool {
	pattern := func(s *source) string {
		return fmt.Sprint(len(s.absoluteParts()), digits.ReplaceAllString(s.baseName(), "#"))
	}
	return pattern(s) == pattern(other)
}

func (s *source) isText() bool     { return s.format == nil || s.format.Read == nil }
func (s *source) baseName() string { return filepath.Base(s.path) }

// readPlain fills the table from all the files.
func (s *survey) readPlain(d *dataSet) {
	nameFiles(d.files)
	d.table = newTable()
	for i, file := range d.files {
		rows := rowFinder{hasValues: d.reading.hasValues, visit: func(row map[string]any) {
			if !d.setAsideTotal(row) {
				s.addRow(d, i, row)
			}
		}}
		limit := max(mostRows-d.table.len(), rowsOfLaterFiles)
		seen := 0
		cutShort, problems := s.walk(file, limit, func(root map[string]any) {
			seen++
			rows.follow(root, d.reading.path, nil, nil)
		})
		s.problems.Add(problems)
		d.cutShort = d.cutShort || cutShort
		d.sampled = d.sampled || seen == limit
	}
	slices.Concat(parseRowsPath(d.files[0].rows), d.reading.path).describeFields(d.table)
}

// walk visits the top-level rows of a file, read as a build will read them.
func (s *survey) walk(file *source, limit int, visit func(map[string]any)) (cutShort bool, problems diag.List) {
	resolved, err := filepath.EvalSymlinks(file.path)
	if err != nil {
		return false, failure(file.path, diag.CodeUnreadable, err.Error(), "")
	}
	dir, base := filepath.Dir(resolved), filepath.Base(resolved)
	pos := diag.Pos{File: file.path}
	// The pattern language has no escape, so a name that holds a wildcard is matched by one.
	pattern := recipe.Word{Text: unfitInName.ReplaceAllString(base, "*"), Pos: pos}
	data := &recipe.Data{Files: []recipe.Word{pattern}, Rows: recipe.Word{Text: file.rows}, NAIsMissing: true, Pos: pos}
	if file.isKeyed {
		data.Value = recipe.Word{Text: valueField} // with it, no object is taken for a table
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
