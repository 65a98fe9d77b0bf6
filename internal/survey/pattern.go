package survey

import (
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
)

// plainFormats hold rows in the author's own fields.
var plainFormats = lists.Where(catalog.All, func(format *formats.Format) bool { return !format.Harness })

// filePattern matches a data set's files, as raw/{model}/*.json does.
type filePattern []patternPart

// patternPart is text, or else a field that is captured, by the name that it had at first.
type patternPart struct{ text, field string }

// Pattern is the `files` of a study, with each captured field under the name that it has by now.
func (d *DataSet) Pattern() string {
	return lists.Join(d.pattern, "", func(part patternPart) string {
		if part.field != "" {
			return "{" + d.Table.Get(part.field).Name + "}"
		}
		return part.text
	})
}

func (p filePattern) then(text string) filePattern { return append(p, patternPart{text: text}) }

// segment picks one part of a file's name, such as its first folder.
type segment func(file *source) string

func baseNameLess(ending string) segment {
	return func(file *source) string { return strings.TrimSuffix(path.Base(file.name), ending) }
}

// split is the segment's part at an index, between separators.
func (s segment) split(separator string, index int) segment {
	return func(file *source) string { return strings.Split(s(file), separator)[index] }
}

// varies reports whether the segment is not the same for all the files.
func (s segment) varies(files []*source) bool {
	return slices.ContainsFunc(files, func(file *source) bool { return s(file) != s(files[0]) })
}

// wildcard matches any segment and captures nothing.
func wildcard(string, segment) filePattern { return filePattern{{text: "*"}} }

// matchFiles matches the set's files. It leaves each segment that varies to match, with a name for it as a field.
func (d *DataSet) matchFiles(match func(field string, s segment) filePattern) filePattern {
	pattern := filePattern{{text: d.folder + "/"}}
	folders := strings.Count(d.files[0].name, "/")
	if !lists.All(d.files, func(file *source) bool { return strings.Count(file.name, "/") == folders }) {
		pattern = pattern.then("**/")
		folders = 0
	}
	wholeName := segment(func(file *source) string { return file.name })
	for i := range folders {
		folder := wholeName.split("/", i)
		if folder.varies(d.files) {
			pattern = append(pattern, match("folder", folder)...).then("/")
		} else {
			pattern = pattern.then(folder(d.files[0]) + "/")
		}
	}

	if baseName := baseNameLess(""); !baseName.varies(d.files) {
		return pattern.then(baseName(d.files[0]))
	}
	ending := d.sharedEnding()
	if d.IsHarness() && ending == "" {
		return pattern.then("*")
	}
	return append(pattern, match("file", baseNameLess(ending))...).then(ending)
}

// sharedEnding is the extensions that all the files have, such as ".jsonl.gz", or "".
func (d *DataSet) sharedEnding() string {
	base := path.Base(d.files[0].name)
	ending := strings.TrimPrefix(base, trimPlainExtensions(harness.RunName(base)))
	if !lists.All(d.files, func(file *source) bool { return strings.HasSuffix(file.name, ending) }) {
		return ""
	}
	return ending
}

// trimPlainExtensions takes off the extensions of the first plain format that a name ends in.
func trimPlainExtensions(name string) string {
	for _, format := range plainFormats {
		trimmed := name
		for _, extension := range format.Extensions {
			trimmed = strings.TrimSuffix(trimmed, extension)
		}
		if trimmed != name {
			return trimmed
		}
	}
	return name
}
