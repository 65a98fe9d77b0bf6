package draft

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
)

// filePattern matches a data set's files, as raw/{model}/*.json does.
type filePattern []patternPart

// patternPart is text, or else a field that is captured, by the name that it had at first.
type patternPart struct{ text, field string }

func (p filePattern) write(t *table) string {
	return lists.Join(p, "", func(part patternPart) string {
		if part.field != "" {
			return "{" + t.get(part.field).name + "}"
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
func (d *dataSet) matchFiles(match func(field string, s segment) filePattern) filePattern {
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
	if d.isHarness() && ending == "" {
		return pattern.then("*")
	}
	return append(pattern, match("file", baseNameLess(ending))...).then(ending)
}

// sharedEnding is the extensions that all the files have, such as ".jsonl.gz", or "".
func (d *dataSet) sharedEnding() string {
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

// captureParts captures a segment, in parts where its names are built as gpt-5__parse or gpt-5_run2 are.
func (d *dataSet) captureParts(field string, s segment) filePattern {
	example := s(d.files[0])
	if !s.varies(d.files) {
		return filePattern{{text: example}}
	}
	if d.splitsEvenly(s, "__") && !lists.All(d.files, func(file *source) bool { return issueID.MatchString(s(file)) }) {
		return d.captureBetween(s, "__", field)
	}
	ending := numberedEnding.FindStringSubmatch(example)
	if ending != nil && !modelValue.MatchString(ending[1]) && !d.isHarness() {
		isNumbered := func(file *source) bool { return strings.HasSuffix(strings.TrimRight(s(file), "0123456789"), ending[1]) }
		splitsOnce := lists.All(d.files, isNumbered) && d.splitsEvenly(s, ending[1]) && strings.Count(example, ending[1]) == 1
		if splitsOnce && s.split(ending[1], 0).varies(d.files) {
			number := d.capture("number", s.split(ending[1], 1))
			number.words = fieldname.Split(ending[1])
			return append(d.captureParts(field, s.split(ending[1], 0)).then(ending[1]), patternPart{field: number.name})
		}
	}
	before, after := cmp.Or(d.sharedStart(s), d.sharedAffix(s, plainStart)), d.sharedAffix(s, plainEnd)
	name := func(file *source) string { return strings.TrimSuffix(strings.TrimPrefix(s(file), before), after) }
	c := d.capture(field, name)
	if strings.HasSuffix(before, "=") {
		c.words = fieldname.Split(before)
	}
	return filePattern{{text: before}, {field: c.name}, {text: after}}
}

const plainWords = `(auto|results?|outputs?|evals?|evaluations?|bench(mark)?|scores?|responses|predictions|detailed)`

// What the names of files start and end with that names no setup, as results_ does in results_gpt-5 or model= in
// model=gpt-5.
var (
	plainStart = regexp.MustCompile(`(?i)^(` + plainWords + `[-_.]+)+|^\w+=`)
	plainEnd   = regexp.MustCompile(`(?i)([-_.]+` + plainWords + `)+$`)
)

// sharedStart is the words, with underscores between them, that come before a name in a segment of every file.
func (d *dataSet) sharedStart(s segment) string {
	start := s(d.files[0])
	for start != "" {
		start = start[:strings.LastIndex(start[:len(start)-1], "_")+1]
		startsName := func(file *source) bool {
			rest, ok := strings.CutPrefix(s(file), start)
			return ok && strings.IndexFunc(rest, unicode.IsLetter) == 0
		}
		_, isCued := cueOf(subjectOf(fieldname.Split(start)))
		if !isCued && !strings.Contains(s(d.files[0]), "__") && !modelValue.MatchString(start) && lists.All(d.files, startsName) {
			break
		}
	}
	return start
}

// sharedAffix is what a pattern finds in a segment, if that is the same for every file and never the whole of it.
func (d *dataSet) sharedAffix(s segment, pattern *regexp.Regexp) string {
	affix := pattern.FindString(s(d.files[0]))
	isShared := func(file *source) bool {
		rest := plainEnd.ReplaceAllString(plainStart.ReplaceAllString(s(file), ""), "")
		return pattern.FindString(s(file)) == affix && rest != ""
	}
	if !lists.All(d.files, isShared) {
		return ""
	}
	return affix
}

// splitsEvenly reports whether a separator cuts a segment of every plain file into as many parts, none of them empty.
func (d *dataSet) splitsEvenly(s segment, separator string) bool {
	count := strings.Count(s(d.files[0]), separator)
	return count > 0 && !d.isHarness() && lists.All(d.files, func(file *source) bool {
		parts := strings.Split(s(file), separator)
		return len(parts) == count+1 && !slices.Contains(parts, "")
	})

}

// captureBetween captures each part of a segment as field.
func (d *dataSet) captureBetween(s segment, separator, field string) (pattern filePattern) {
	last := strings.Count(s(d.files[0]), separator)
	for i := range last {
		pattern = append(pattern, d.captureParts(field, s.split(separator, i))...).then(separator)
	}
	return append(pattern, d.captureParts(field, s.split(separator, last))...)
}

// capture adds a field that holds a segment of each row's file.
func (d *dataSet) capture(field string, s segment) *column {
	c := d.table.deriveText(field, "", func(row int32) string { return s(d.fileOf[row]) })
	c.origin = captured
	c.words = nil
	return c
}

// issueID is one name, as django__django-11099 is.
var issueID = regexp.MustCompile(`^[a-zA-Z-]+__[a-zA-Z-]+-\d{3,}$`)

var numberedEnding = regexp.MustCompile(`(?i)([-_.][a-z][a-z0-9]*?([-_](index|idx|id|num|number))?[-_ ]?)\d{1,4}$`)

// capturePaths makes fields of the parts of the paths that differ, since a model or a task is often recorded
// nowhere else.
func (d *dataSet) capturePaths() {
	if len(d.files) > 1 && (!d.isHarness() || d.hints().SetupInPath) {
		d.pattern = d.matchFiles(d.captureParts)
	} else {
		d.pattern = d.matchFiles(wildcard)
	}

	// In plan/parse/2.json, after a setup and a task, a number counts the runs.
	parts := lists.Where(d.pattern, func(part patternPart) bool { return part.field != "" })
	if len(parts) > 2 {
		last := d.table.get(parts[len(parts)-1].field)
		if last.words == nil && last.isCounter() {
			last.words = fieldname.Words{"run"}
		}
	}
}

// fileLabel is a field that holds the name of the only file, or nil.
func (p *plan) fileLabel() *column {
	d := p.data
	if len(d.files) > 1 {
		return nil
	}
	if d.isHarness() {
		return d.table.get(formats.RunField)
	}
	ending := d.sharedEnding()
	name := d.capture("file", baseNameLess(ending))
	d.pattern = filePattern{{text: d.folder + "/"}, {field: name.name}, {text: ending}}
	return name
}

// renameCapture calls a captured field after its part, if that name is free. It leaves any other field alone.
func (p *plan) renameCapture(c *column, name string) {
	if c != nil && c.origin >= captured && p.data.files[0].rows == "" && !p.data.table.has(name) && !slices.Contains(p.data.joinOn, c.name) {
		p.data.table.rename(c, name)
		c.title = name
	}
}
