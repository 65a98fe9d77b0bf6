package attempts

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

const (
	mostSampled = 200 // unread files, of one study
	// largestSampledDocument bounds a JSON document, whose first row may be all of it.
	largestSampledDocument = 8 << 20
)

var (
	resultsFile  = lazy.Compile(`(?i)\.(?:csv|tsv|jsonl?|ndjson|parquet|xlsx)(?:\.gz)?$`)
	documentFile = lazy.Compile(`(?i)\.json(?:\.gz)?$`)
	digits       = lazy.Compile(`\d+`)
)

// Unread is the files under raw/ that no pattern matches, though they have the fields of a data set's files.
type Unread struct {
	Data  *recipe.Data
	Files []string
}

// FindUnread looks for results that were left out. A harness writes many other files beside its results, so a file
// counts only if its first row has nearly the fields of one that is read. read lists the files of each data set.
func FindUnread(ctx context.Context, dir string, sets []*recipe.Data, read map[string][]string) []Unread {
	folder, faults := openFolder(dir)
	if faults.HasErrors() {
		return nil
	}
	defer folder.close()

	others := folder.resultsBut(slices.Concat(slices.Collect(maps.Values(read))...))
	var found []Unread
	for _, data := range sets {
		if len(others) == 0 || len(read[data.Name]) == 0 {
			continue
		}
		alike := folder.filesLike(ctx, data, read[data.Name][0], others)
		if len(alike) > 0 {
			found = append(found, Unread{Data: data, Files: alike})
			others = without(others, alike)
		}
	}
	return found
}

func without(names, unwanted []string) []string {
	isUnwanted := make(map[string]bool, len(unwanted))
	for _, name := range unwanted {
		isUnwanted[name] = true
	}
	return lists.Without(names, func(name string) bool { return isUnwanted[name] })
}

// resultsBut lists the other files under raw/ that could hold results, but for hidden ones and drafts.
func (f *folder) resultsBut(read []string) []string {
	var names []string
	_ = fs.WalkDir(f.root.FS(), address.RawFolder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir // what cannot be listed is not advised of
		}
		isHidden := entry.Name()[0] == '.' || entry.Name()[0] == '_' || formats.IsLockFile(entry.Name())
		if isHidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !isHidden && entry.Type().IsRegular() && resultsFile.MatchString(name) {
			names = append(names, name)
		}
		return nil
	})
	return without(names, read)
}

// filesLike picks the files that have the fields of a model. Of those whose names differ only in digits and folder,
// as run-1/result.json and run-2/result.json do, it reads one for each depth.
func (f *folder) filesLike(ctx context.Context, data *recipe.Data, model string, names []string) (alike []string) {
	type family struct {
		name  string
		depth int
	}
	wanted := f.firstFields(ctx, data, model)
	isAlike := map[family]bool{}
	for _, name := range names {
		key := family{digits.ReplaceAllString(path.Base(name), "0"), strings.Count(name, "/")}
		if _, isKnown := isAlike[key]; !isKnown && len(isAlike) < mostSampled {
			isAlike[key] = shareMost(wanted, f.firstFields(ctx, data, name))
		}
		if isAlike[key] {
			alike = append(alike, name)
		}
	}
	return alike
}

// firstFields names the fields of a file's first row, read as a data set's files are. It is nil after a fault.
func (f *folder) firstFields(ctx context.Context, data *recipe.Data, name string) (fields []string) {
	info, err := f.root.Stat(name)
	if err != nil || (documentFile.MatchString(name) && info.Size() > largestSampledDocument) {
		return nil
	}
	file := &formats.File{Path: name, Size: info.Size(), Locate: f.display}
	anyFormat := recipe.Data{Rows: data.Rows, Value: data.Value, Delimiter: data.Delimiter}
	job := sampleJob(f, anyFormat, []*formats.File{file})

	first := &walker{left: 1, visit: func(_ Origin, row map[string]any) { fields = slices.Collect(maps.Keys(row)) }}
	readFiles(ctx, catalog.ChoosePlain(job), job, first)
	return fields
}

// shareMost reports whether two thirds or more of all the names are in both lists.
func shareMost(a, b []string) bool {
	onlyInA := len(without(a, b))
	shared := len(a) - onlyInA
	return shared > 0 && 3*shared >= 2*(len(b)+onlyInA)
}
