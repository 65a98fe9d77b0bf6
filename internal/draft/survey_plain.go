package draft

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

const (
	sampleSize    = 50 // top-level rows that decide what kind a file is
	fewestForCopy = 5  // rows; smaller files are often alike by chance
)

var (
	settingsName = regexp.MustCompile(`(?i)config|settings`)
	copyName     = regexp.MustCompile(`(?i)\(\d+\)|copy|backup|[._-](bak|old)\b`)
)

// isSameKind reports whether the first files of two sets have like rows in the same place. It keeps a spreadsheet
// apart from the file that it was exported from.
func (d *dataSet) isSameKind(other *dataSet) bool {
	return d.rowsSetting() == other.rowsSetting() &&
		d.files[0].isSpreadsheet == other.files[0].isSpreadsheet &&
		alike(d.topFields, other.topFields)
}

// surveyPlain sorts the files that no harness wrote by their kind, and reads each kind. Where the attempts
// must be among them, a file that cannot be read is an error: leaving it out would drop attempts unseen.
func (s *surveyor) surveyPlain(found []*source, fromHarness *dataSet) (sets []*dataSet, problems diag.List) {
	files := lists.Where(found, func(file *source) bool { return file.harness == nil })
	for _, file := range files {
		own := &dataSet{files: []*source{file}}
		var sample []map[string]any
		faults := s.walk(own, file, sampleSize, func(row map[string]any) { sample = append(sample, row) })
		mayHoldAttempts := fromHarness == nil && !settingsName.MatchString(filepath.Base(file.path))
		if faults.HasErrors() && (file.named || mayHoldAttempts) {
			problems.Add(faults)
		}
		if faults.HasErrors() || len(sample) == 0 {
			continue
		}
		if len(sample) >= fewestForCopy && isCopy(file, files) {
			s.draft.guess("A copy of another file, left out: %s", file.path)
			continue
		}

		own.rowsPath = findRows(sample)
		own.topFields = topFields(own.rowsPath.table(sample))
		if known := first(sets, own.isSameKind); known != nil {
			known.files = append(known.files, file)
		} else {
			sets = append(sets, own)
		}
	}

	for _, d := range sets {
		problems.Add(s.readPlain(d))
	}
	return lists.Where(sets, func(d *dataSet) bool { return len(d.table.columns) > 0 }), problems
}

func topFields(t *table) map[string]bool {
	fields := map[string]bool{}
	for _, c := range t.columns {
		fields[c.path[0]] = true
	}
	return fields
}

// isCopy reports whether a file is named like a copy and has the bytes of one that is not. Equal bytes alone could be
// two runs that agree.
func isCopy(file *source, others []*source) bool {
	isNamedLikeCopy := func(s *source) bool { return copyName.MatchString(filepath.Base(s.path)) }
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

func (s *surveyor) readPlain(d *dataSet) (problems diag.List) {
	nameFiles(d.files)
	d.table = newTable()
	inherited := map[string]bool{}
	for i, file := range d.files {
		rows := rowFinder{inherited: inherited, visit: func(row map[string]any) {
			isTotal := file.isSpreadsheet && d.setAsideTotal(row)
			if !isTotal {
				s.addRow(d, i, row)
			}
		}}
		limit := max(mostRows-d.table.len(), rowsOfLaterFiles)
		seen := 0
		problems.Add(s.walk(d, file, limit, func(root map[string]any) {
			seen++
			rows.follow(root, d.rowsPath, nil)
		}))
		d.sampled = d.sampled || seen == limit
	}

	for _, c := range d.table.columns {
		c.captured = slices.Contains(d.rowsPath.captures(), c.name)
		if inherited[c.name] && !c.captured {
			c.formula = "outer." + c.name
		}
	}
	return problems
}

// walk visits the top-level rows of one of a set's files, read as a build will read them.
func (s *surveyor) walk(d *dataSet, file *source, limit int, visit func(map[string]any)) diag.List {
	resolved, err := filepath.EvalSymlinks(file.path)
	if err != nil {
		return failure(file.path, diag.CodeUnreadable, err.Error(), "")
	}
	dir, base := filepath.Dir(resolved), filepath.Base(resolved)
	pos := diag.Pos{File: file.path}
	// The pattern language has no escape, so a name that holds a wildcard is matched by one.
	pattern := recipe.Word{Text: unfitInName.ReplaceAllString(base, "*"), Pos: pos}
	data := &recipe.Data{Files: []recipe.Word{pattern}, Pos: pos}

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
	problems := readNewRows()
	if !isCutShort(problems) {
		return problems
	}
	d.cutShort = true
	data.CutShort = recipe.CutShortSkip
	return readNewRows()
}
