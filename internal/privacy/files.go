package privacy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// addFiles numbers the files that no data set may name. Their sizes and hashes stay, so an author can still prove one.
func (s *Screen) addFiles(in Input) {
	count := 0
	for _, set := range in.Sets {
		count += len(set.Files)
	}
	paths := make([]string, 0, count)
	isNamed := make(map[string]bool, count)
	isCounted := make(map[string]bool, count)
	for _, data := range in.Study.Data {
		set := in.Sets[data.Name]
		counts := countedFiles(set)
		hasPrivateNames := data.Publish == recipe.PublishNone || isJoinedByWithheld(in.Study, data)
		for _, file := range set.Files {
			paths = append(paths, file.Path)
			isCounted[file.Path] = isCounted[file.Path] || counts(file.Path)
			mayName := !hasPrivateNames && counts(file.Path) && s.lexicon.inName(file.Path) == file.Path
			isNamed[file.Path] = isNamed[file.Path] || mayName || data.Publish == recipe.PublishRaw
		}
	}

	for _, path := range paths {
		if !isNamed[path] && s.files[path] == "" {
			s.files[path] = fmt.Sprintf("withheld-file-%d", len(s.files)+1)
		}
	}
	if len(s.files) > 0 {
		s.addEndings(paths, isCounted)
	}
}

// addEndings tells the lexicon of each way to write a path. A harness leaves out the folders that its files share.
func (s *Screen) addEndings(paths []string, isCounted map[string]bool) {
	terms := make(map[string]term, 2*len(paths))
	for _, path := range paths {
		name, isWithheld := s.files[path]
		for _, ending := range endings(path) {
			t := term{isPublic: !isWithheld, isExcluded: !isCounted[path], reach: reachOf(ending), shownAs: name}
			if other, isShared := terms[ending]; isShared && other != t {
				t.isPublic = t.isPublic || other.isPublic
				t.isExcluded = t.isExcluded && other.isExcluded
				t.shownAs = withheld
			}
			terms[ending] = t
		}
	}
	for ending, t := range terms {
		s.lexicon.hide(ending, t)
	}
}

// endings gives a/b/c.json, b/c.json and c.json.
func endings(path string) []string {
	var all []string
	for hasMore := true; hasMore; {
		all = append(all, path)
		_, path, hasMore = strings.Cut(path, "/")
	}
	return all
}

// countedFiles gives a test of whether a file belongs with the rows that `exclude` left. One without any rows, such as
// a harness's totals, belongs with those in its folder.
func countedFiles(set *measure.Set) func(path string) bool {
	if set.Excluded == nil {
		return func(string) bool { return true }
	}

	counted := filesOf(set.Attempts.Table)
	excluded := filesOf(set.Excluded)
	folders := map[string]bool{".": true}
	for file := range counted {
		for folder := path.Dir(file); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	return func(file string) bool { return counted[file] || (!excluded[file] && folders[path.Dir(file)]) }
}

func filesOf(table *attempts.Table) map[string]bool {
	files := map[string]bool{}
	last := ""
	for row := range table.Len() {
		if file := table.Origin(row).File; file != last {
			files[file] = true
			last = file
		}
	}
	return files
}

// isJoinedByWithheld reports whether withheld rows take fields from a data set. Its files may be named after them.
func isJoinedByWithheld(s *study.Study, data *study.DataSet) bool {
	return slices.ContainsFunc(s.Data, func(other *study.DataSet) bool {
		return other.Publish == recipe.PublishNone && slices.Contains(withJoined(s, other), data)
	})
}

// withJoined lists a data set, the one that it joins, and so on. A study that was computed has no circle of joins.
func withJoined(s *study.Study, data *study.DataSet) []*study.DataSet {
	chain := []*study.DataSet{data}
	for data.Join != nil {
		data = s.DataSet(data.Join.Data.Text)
		chain = append(chain, data)
	}
	return chain
}

// dataFiles renames a data set's withheld files. Its patterns would give them away, so they go too.
func (s *Screen) dataFiles(data *evidence.DataSet) {
	for i, file := range data.Files {
		if name, isWithheld := s.files[file.Path]; isWithheld {
			data.Files[i].Path = name
			data.Recipe.Files = []recipe.Word{{Text: withheld}}
		}
	}
}
