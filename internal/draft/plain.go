package draft

import (
	"context"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

const fewestForCopy = 5 // rows; smaller files are often alike by chance

var (
	settingsName = regexp.MustCompile(`(?i)config|settings`)
	copyName     = regexp.MustCompile(`(?i)\(\d+\)|copy|backup|[._-](bak|old)\b`)
	totalWord    = regexp.MustCompile(`(?i)^((grand )?total|sum|average|mean|overall)$`)
)

// surveyPlain sorts JSON and CSV files by their shape, and reads each kind. Where the attempts must be among
// them, a file that cannot be read is an error: leaving it out would drop attempts unseen.
func surveyPlain(ctx context.Context, files []*source, needed bool, draft *Draft) (sets []*dataSet, problems diag.List) {
	var shapes []map[string]bool
	for _, file := range files {
		own := &dataSet{files: []*source{file}, progress: draft.progress}
		var sample []any
		faults := own.walk(ctx, file, sampleSize, func(row map[string]any) { sample = append(sample, row) })
		if faults.HasErrors() && (file.named || (needed && !settingsName.MatchString(filepath.Base(file.path)))) {
			problems.Add(faults)
		}
		if faults.HasErrors() || len(sample) == 0 {
			continue
		}
		if len(sample) >= fewestForCopy && isCopy(file, files) {
			draft.guess("A copy of another file, left out: %s", file.path)
			continue
		}
		own.rowsPath = findRows(sample)
		shape := shapeOf(sample, own.rowsPath)
		i := 0
		for i < len(sets) && (sets[i].rowsSetting() != own.rowsSetting() || !alike(shapes[i], shape) || isCSV(sets[i].files[0]) != isCSV(file)) {
			i++
		}
		if i == len(sets) {
			sets, shapes = append(sets, own), append(shapes, shape)
		} else {
			sets[i].files = append(sets[i].files, file)
		}
	}
	for _, d := range sets {
		problems.Add(d.readPlain(ctx))
	}
	return slices.DeleteFunc(sets, func(d *dataSet) bool { return len(d.table.columns) == 0 }), problems
}

// isCopy reports whether a file is named like a copy and has the bytes of one that is not. Equal bytes alone could be two runs that agree.
func isCopy(file *source, others []*source) bool {
	if !copyName.MatchString(filepath.Base(file.path)) {
		return false
	}
	own, err := os.Stat(file.path)
	return err == nil && slices.ContainsFunc(others, func(other *source) bool {
		theirs, err := os.Stat(other.path)
		return err == nil && theirs.Size() == own.Size() && !copyName.MatchString(filepath.Base(other.path)) && digest(other.path) == digest(file.path)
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

// setAsideTotal reports whether a row is a spreadsheet's total: one that says so and has no other text. It notes how to exclude it.
func (d *dataSet) setAsideTotal(row map[string]any) bool {
	when, hasGap := "", false
	for _, c := range d.table.columns {
		text, isText := row[c.name].(string)
		switch {
		case isText && when == "" && totalWord.MatchString(text) && c.index[scalar.OfText(text)] == 0 && !c.isNumber():
			when = "(" + c.expression() + ` ?? "") == ` + quote(text)
		case isText:
			return false
		case row[c.name] == nil && c.code(d.table.len()-1) != 0:
			hasGap = true
		}
	}
	// A task can be called "sum", so the word alone counts only where it is "total".
	if when == "" || (!hasGap && !strings.Contains(strings.ToLower(when), `total"`)) {
		return false
	}
	if !slices.Contains(d.totals, when) {
		d.totals = append(d.totals, when)
	}
	return true
}

// rowsSetting is rowsPath as study.yaml has it: from the file's top, not from each top-level row.
func (d *dataSet) rowsSetting() string {
	if d.rowsPath != "" && d.files[0].isList {
		return "*." + d.rowsPath
	}
	return d.rowsPath
}

// isCSV keeps a CSV export apart from the JSON that it was made from.
func isCSV(file *source) bool {
	name := strings.ToLower(filepath.Base(file.path))
	return strings.Contains(name, ".csv") || strings.Contains(name, ".tsv")
}

// alike reports whether two files share most of their fields.
func alike(a, b map[string]bool) bool {
	shared := 0
	for name := range a {
		if b[name] {
			shared++
		}
	}
	return 3*shared >= 2*min(len(a), len(b)) && 2*shared > max(len(a), len(b))
}

func (d *dataSet) readPlain(ctx context.Context) (problems diag.List) {
	nameFiles(d.files)
	d.table = &table{}
	outer := map[string]bool{}
	for i, file := range d.files {
		limit, seen := max(mostRows-d.table.len(), rowsOfLaterFiles), 0
		problems.Add(d.walk(ctx, file, limit, func(root map[string]any) {
			seen++
			expand(root, pathSteps(d.rowsPath), nil, outer, func(row map[string]any) {
				if !isCSV(file) || !d.setAsideTotal(row) {
					d.add(i, row)
				}
			})
		}))
		d.sampled = d.sampled || seen == limit
	}
	for _, c := range d.table.columns {
		c.captured = strings.Contains(d.rowsPath, "{"+c.name+"}")
		if outer[c.name] && !c.captured {
			c.formula = "outer." + c.name
		}
	}
	return problems
}

// walk visits the top-level rows of one file, read as a build will read them.
func (d *dataSet) walk(ctx context.Context, file *source, limit int, visit func(map[string]any)) diag.List {
	resolved, err := filepath.EvalSymlinks(file.path)
	if err != nil {
		return failure(file.path, diag.CodeUnreadable, err, "")
	}
	// The pattern language has no escape, so a name that holds a wildcard is matched by one.
	pattern := unfitInName.ReplaceAllString(filepath.Base(resolved), "*")
	data := &recipe.Data{Files: []recipe.Word{{Text: pattern, Pos: diag.Pos{File: file.path}}}, Pos: diag.Pos{File: file.path}}
	skip := 0 // rows that an earlier try delivered
	for {
		seen := 0
		problems := attempts.Walk(ctx, filepath.Dir(resolved), data, limit, func(origin attempts.Origin, row map[string]any) {
			if origin.File == filepath.Base(resolved) {
				if seen++; seen > skip {
					visit(row)
				}
			}
		})
		if !isTorn(problems) || data.CutShort != "" {
			return problems
		}
		d.torn, data.CutShort, skip = true, "skip", seen
	}
}
