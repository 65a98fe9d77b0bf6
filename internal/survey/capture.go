package survey

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

const (
	partSeparator = "__"
	plainWords    = `(auto|detailed|results?|outputs?|evals?|evaluations?|bench(mark)?|` +
		`scores?|responses|predictions|jsonl?)`
)

// What the names of files start and end with that names no setup, as results_ does in results_gpt-5 or model= in
// model=gpt-5.
var (
	plainStart = lazy.Compile(`(?i)^(` + plainWords + `[-_.]+)+|^\w+=`)
	plainEnd   = lazy.Compile(`(?i)([-_.]+` + plainWords + `)+$`)
)

// issueID is one name, as django__django-11099 is.
var issueID = lazy.Compile(`^[a-zA-Z-]+__[a-zA-Z-]+-\d{3,}$`)

// numberedEnding finds the _run of gpt-5_run2.
var numberedEnding = lazy.Compile(`(?i)([-_.][a-z][a-z0-9]*?([-_](index|idx|id|num|number))?[-_ ]?)\d{1,4}$`)

// capturePaths makes fields of the parts of the paths that differ, since a model or a task is often recorded
// nowhere else.
func (d *DataSet) capturePaths() {
	if len(d.files) > 1 && (!d.IsHarness() || d.Hints().SetupInPath) {
		d.pattern = d.matchFiles(d.captureParts)
	} else {
		d.pattern = d.matchFiles(wildcard)
	}

	// In plan/parse/2.json, after a setup and a task, a number counts the runs.
	parts := lists.Where(d.pattern, func(part patternPart) bool { return part.field != "" })
	if len(parts) > 2 {
		last := d.Table.Get(parts[len(parts)-1].field)
		tasks := d.Table.Get(parts[len(parts)-2].field)
		if last.Words == nil && last.IsCounter() && len(last.Values()) < len(tasks.Values()) {
			last.Words = fieldname.Words{"run"}
		}
	}
}

// captureParts captures a segment, in parts where its names are built as gpt-5__parse or gpt-5_run2 are.
func (d *DataSet) captureParts(field string, s segment) filePattern {
	if !s.varies(d.files) {
		return filePattern{{text: s(d.files[0])}}
	}
	isIssueID := func(file *source) bool { return issueID.MatchString(s(file)) }
	if d.splitsEvenly(s, partSeparator) && !lists.All(d.files, isIssueID) {
		return d.captureBetween(field, s)
	}
	if word := d.wordBeforeNumber(s); word != "" {
		number := d.capture("number", s.split(word, 1))
		number.Words = fieldname.Split(word)
		return append(d.captureParts(field, s.split(word, 0)).then(word), patternPart{field: number.Name})
	}

	before := cmp.Or(d.sharedStart(s), d.sharedAffix(s, plainStart))
	after := d.sharedAffix(s, plainEnd)
	name := func(file *source) string { return strings.TrimSuffix(strings.TrimPrefix(s(file), before), after) }
	c := d.capture(field, name)
	if strings.HasSuffix(before, "=") {
		c.Words = fieldname.Split(before)
	}
	return filePattern{{text: before}, {field: c.Name}, {text: after}}
}

// captureBetween captures each part of a segment such as gpt-5__parse.
func (d *DataSet) captureBetween(field string, s segment) (pattern filePattern) {
	last := strings.Count(s(d.files[0]), partSeparator)
	for i := range last {
		pattern = append(pattern, d.captureParts(field, s.split(partSeparator, i))...).then(partSeparator)
	}
	return append(pattern, d.captureParts(field, s.split(partSeparator, last))...)
}

// wordBeforeNumber is what stands between a name that varies and a number in a segment of every file, or "".
func (d *DataSet) wordBeforeNumber(s segment) string {
	example := s(d.files[0])
	ending := numberedEnding.FindStringSubmatch(example)
	if ending == nil || profile.NamesModel(ending[1]) {
		return ""
	}
	word := ending[1]
	isNumbered := func(file *source) bool { return strings.HasSuffix(strings.TrimRight(s(file), "0123456789"), word) }
	splitsOnce := strings.Count(example, word) == 1 && d.splitsEvenly(s, word)
	if !splitsOnce || !lists.All(d.files, isNumbered) || !s.split(word, 0).varies(d.files) {
		return ""
	}
	return word
}

// splitsEvenly reports whether a separator cuts a segment of every plain file into as many parts, none of them empty.
func (d *DataSet) splitsEvenly(s segment, separator string) bool {
	count := strings.Count(s(d.files[0]), separator)
	return count > 0 && !d.IsHarness() && lists.All(d.files, func(file *source) bool {
		parts := strings.Split(s(file), separator)
		return len(parts) == count+1 && !slices.Contains(parts, "")
	})
}

// sharedStart is the words, with underscores between them, that come before a name in a segment of every file.
func (d *DataSet) sharedStart(s segment) string {
	start := s(d.files[0])
	if strings.Contains(start, partSeparator) {
		return ""
	}
	for start != "" {
		start = start[:strings.LastIndex(start[:len(start)-1], "_")+1]
		startsName := func(file *source) bool {
			rest, ok := strings.CutPrefix(s(file), start)
			return ok && strings.IndexFunc(rest, unicode.IsLetter) == 0
		}
		isTelling := profile.IsCued(profile.SubjectOf(fieldname.Split(start))) || profile.NamesModel(start)
		if !isTelling && lists.All(d.files, startsName) {
			break
		}
	}
	return start
}

// sharedAffix is what a pattern finds in a segment, if that is the same for every file and never the whole of it.
func (d *DataSet) sharedAffix(s segment, pattern *lazy.Regexp) string {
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

// capture adds a field that holds a segment of each row's file.
func (d *DataSet) capture(field string, s segment) *profile.Column {
	return d.addCaptured(field, func(row int32) string { return s(d.fileOf[row]) })
}

// addCaptured adds a field whose name is ours, and so gives no cue.
func (d *DataSet) addCaptured(name string, text func(row int32) string) *profile.Column {
	c := d.Table.DeriveText(name, "", text)
	c.Origin = profile.Captured
	c.Words = nil
	return c
}

// FileLabel is a field that holds the name of the only file, or nil.
func (d *DataSet) FileLabel() *profile.Column {
	if len(d.files) > 1 {
		return nil
	}
	if d.IsHarness() {
		return d.Table.Get(formats.RunField)
	}
	ending := d.sharedEnding()
	name := d.capture("file", baseNameLess(ending))
	d.pattern = filePattern{{text: d.folder + "/"}, {field: name.Name}, {text: ending}}
	return name
}

// RenameCapture calls a captured field after its part, if that name is free. It leaves any other field alone.
func (d *DataSet) RenameCapture(c *profile.Column, name string) {
	if c == nil || !c.Origin.IsPath() || d.Table.Has(name) {
		return
	}
	isNamedElsewhere := d.files[0].rows != "" || slices.Contains(d.JoinOn, c.Name)
	if !isNamedElsewhere {
		d.Table.Rename(c, name)
		c.Title = name
	}
}
