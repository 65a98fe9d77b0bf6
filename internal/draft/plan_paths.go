package draft

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// filePattern matches a data set's files, as raw/{model}/*.json does.
type filePattern []patternPart

// patternPart is text, or else a field that is captured, under whatever name that has in the end.
type patternPart struct {
	text  string
	field *column
}

func (p filePattern) String() string {
	return joined(p, "", func(part patternPart) string {
		if part.field != nil {
			return "{" + part.field.name + "}"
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

// pattern matches the set's files. It leaves each segment that varies to match, with a name for it as a field.
func (d *dataSet) pattern(match func(field string, s segment) filePattern) filePattern {
	pattern := filePattern{{text: d.folder + "/"}}
	folders := strings.Count(d.files[0].name, "/")
	if !all(d.files, func(file *source) bool { return strings.Count(file.name, "/") == folders }) {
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
	if !all(d.files, func(file *source) bool { return strings.HasSuffix(file.name, ending) }) {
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
	if d.splitsEvenly(s, "__") {
		return d.captureBetween(s, "__", field, field)
	}
	endInRepeats := all(d.files, func(file *source) bool { return repeatEnding.MatchString(s(file)) })
	if endInRepeats {
		beforeNumber := repeatEnding.FindStringSubmatch(example)[1]
		if d.splitsEvenly(s, beforeNumber) {
			return d.captureBetween(s, beforeNumber, field, "repeat")
		}
	}
	return filePattern{{field: d.capture(field, s)}}
}

// splitsEvenly reports whether a separator cuts a segment of every plain file into as many parts, none of them empty.
func (d *dataSet) splitsEvenly(s segment, separator string) bool {
	count := strings.Count(s(d.files[0]), separator)
	return count > 0 && !d.isHarness() && all(d.files, func(file *source) bool {
		parts := strings.Split(s(file), separator)
		return len(parts) == count+1 && !slices.Contains(parts, "")
	})
}

// captureBetween captures each part of a segment as field, but the last as lastField.
func (d *dataSet) captureBetween(s segment, separator, field, lastField string) (pattern filePattern) {
	last := strings.Count(s(d.files[0]), separator)
	for i := range last {
		pattern = append(pattern, d.captureParts(field, s.split(separator, i))...).then(separator)
	}
	return append(pattern, d.captureParts(lastField, s.split(separator, last))...)
}

// capture adds a field that holds a segment of each row's file.
func (d *dataSet) capture(field string, s segment) *column {
	c := d.table.deriveText(field, "", func(row int32) string { return s(d.fileOf[row]) })
	c.captured = true
	return c
}

const repeatWord = `(?:run|trial|rep|repeat|seed|attempt|epoch)[-_ ]?`

// What the names of files, folders and keys look like when they stand for a repeat, a task or a model.
var (
	repeatValue  = regexp.MustCompile(`(?i)^` + repeatWord + `\d{1,4}$`)
	repeatEnding = regexp.MustCompile(`(?i)([-_.]` + repeatWord + `)\d{1,4}$`)
	taskValue    = regexp.MustCompile(`(?i)^(task|problem|question|case|test|q)[-_ ]?\d+$`)
	modelValue   = regexp.MustCompile(
		`(?i)\b(gpt|claude|opus|sonnet|haiku|gemini|gemma|llama|qwen|mistral|deepseek|grok|kimi|glm)`)
)

func isCaptured(c *column) bool { return c.captured }

// choosePattern makes fields of the parts of the paths that differ, since a model or a task is often recorded
// nowhere else.
func (p *plan) choosePattern() {
	d := p.data
	if len(d.files) > 1 && (!d.isHarness() || d.hints().SetupInPath) {
		p.pattern = d.pattern(d.captureParts)
	} else {
		p.pattern = d.pattern(wildcard)
	}
}

// fileLabel is a field that holds the name of the only file, or nil.
func (p *plan) fileLabel() *column {
	d := p.data
	if d.isHarness() {
		return d.table.get(formats.RunField)
	}
	ending := d.sharedEnding()
	name := d.capture("file", baseNameLess(ending))
	p.pattern = filePattern{{text: d.folder + "/"}, {field: name}, {text: ending}}
	return name
}

// nameCaptures calls each captured field after what its values look like, so that it is guessed as a row's own
// field would be.
func (p *plan) nameCaptures() {
	for _, c := range p.columns(isCaptured) {
		models := lists.Where(c.values(), func(v scalar.Value) bool { return modelValue.MatchString(v.String()) })
		switch {
		case c.everyMatches(repeatValue):
			p.renameCapture(c, "repeat")
		case c.everyMatches(taskValue):
			p.renameCapture(c, "task")
		case 2*len(models) >= len(c.values()):
			p.renameCapture(c, "model")
		}
	}
}

// renameCapture gives a captured field a better name, if that is free. It leaves any other field alone.
func (p *plan) renameCapture(c *column, name string) {
	d := p.data
	if c == nil || !c.captured || d.table.has(name) || slices.Contains(d.joinOn, c.name) {
		return
	}
	for i, step := range d.rowsPath {
		if step.Capture == c.name {
			d.rowsPath[i] = formats.Step{Key: "{" + name + "}", Capture: name}
		}
	}
	d.table.rename(c, name)
}

// capturedTask is the part of the paths that names the task: one with many values, each with few rows in any one setup.
func (p *plan) capturedTask() *column {
	if p.data.isHarness() {
		return nil
	}
	const setupTaskRepeat = 3 // with that many parts, a last one that counts is the repeat
	parts := p.columns(isCaptured)
	isSetupOrRepeat := func(c *column) bool {
		isLastPart := len(parts) >= setupTaskRepeat && c == parts[len(parts)-1]
		return c.isNamed(factorNames) || c.isNamed(repeatNames) || (isLastPart && isCounter(c))
	}
	known := p.columns(func(c *column) bool { return isSetupOrRepeat(c) && 2*len(c.values()) <= len(p.rows) })
	rowsPerSetup := len(p.rows) / p.count(known...)
	candidates := lists.Where(parts, func(c *column) bool {
		values := len(c.values())
		return !isSetupOrRepeat(c) && values > 1 && values*values > rowsPerSetup
	})
	if len(candidates) == 0 {
		return nil
	}

	// The more values the likelier, but a part that no two rows share may be a random id, so it comes last.
	likelihood := func(c *column) int { return len(c.values()) % len(p.rows) }
	return slices.MaxFunc(candidates, func(a, b *column) int { return cmp.Compare(likelihood(a), likelihood(b)) })
}

// capturedRepeat is the part of the paths that counts from 0 or 1 within each task.
func (p *plan) capturedRepeat() *column {
	if p.task == nil {
		return nil
	}
	return first(p.data.table.columns, func(c *column) bool {
		return c.captured && !p.isTaken(c) && isCounter(c) && !p.determines(given(p.task), c)
	})
}

func isCounter(c *column) bool {
	return c.every(func(v scalar.Value) bool {
		n, err := strconv.Atoi(v.Text)
		return err == nil && n <= len(c.values())
	})
}
