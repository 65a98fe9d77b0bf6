package draft

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/scalar"
)

const repeatWord = `(?:run|trial|rep|repeat|seed|attempt|epoch)[-_ ]?`

// What the names of files, folders and keys look like when they stand for a repeat, a task or a model.
var (
	repeatValue  = regexp.MustCompile(`(?i)^` + repeatWord + `\d{1,4}$`)
	repeatEnding = regexp.MustCompile(`(?i)([-_.]` + repeatWord + `)\d{1,4}$`)
	taskValue    = regexp.MustCompile(`(?i)^(task|problem|question|case|test|q)[-_ ]?\d+$`)
	modelValue   = regexp.MustCompile(`(?i)\b(gpt|claude|opus|sonnet|haiku|gemini|gemma|llama|qwen|mistral|deepseek|grok|kimi|glm)`)
)

// filePattern matches the set's files. With capture, the parts of their paths that differ become fields, since
// a model or a task is often recorded nowhere else.
func (d *dataSet) filePattern(capture bool) string {
	first := strings.Split(d.files[0].name, "/")
	stem := harness.RunName(first[len(first)-1])
	ext := strings.TrimPrefix(first[len(first)-1], strings.TrimSuffix(strings.TrimSuffix(stem, ".csv"), ".tsv"))
	sameDepth, differs := true, make([]bool, len(first))
	for _, file := range d.files {
		parts := strings.Split(file.name, "/")
		sameDepth = sameDepth && len(parts) == len(first)
		for i := 1; i <= min(len(parts), len(first)); i++ {
			differs[len(first)-i] = differs[len(first)-i] || parts[len(parts)-i] != first[len(first)-i]
		}
		if !strings.HasSuffix(file.name, ext) {
			ext = ""
		}
	}
	pattern := slices.Clone(first)
	last := len(first) - 1
	for i := range last {
		if differs[i] {
			pattern[i] = "*"
			if capture && sameDepth {
				pattern[i] = d.captureParts("folder", func(name string) string { return strings.Split(name, "/")[i] })
			}
		}
	}
	if differs[last] || (capture && len(d.files) == 1) {
		pattern[last] = "*" + ext
		if capture && (d.format == "" || differs[last]) && (d.format == "" || ext != "") {
			pattern[last] = d.captureParts("file", func(name string) string { return strings.TrimSuffix(path.Base(name), ext) }) + ext
		}
	}
	if !sameDepth {
		pattern = []string{"**", pattern[last]}
	}
	return path.Join(d.folder, path.Join(pattern...))
}

// captureParts captures one segment of the paths, in parts where its names are built as gpt-5__parse or gpt-5_run2 are.
func (d *dataSet) captureParts(field string, segment func(fileName string) string) string {
	first := segment(d.files[0].name)
	all := func(holds func(text string) bool) bool {
		return !slices.ContainsFunc(d.files, func(file *source) bool { return !holds(segment(file.name)) })
	}
	if len(d.files) > 1 && all(func(text string) bool { return text == first }) {
		return first
	}
	separators := [][2]string{{"__", field}} // each with the field for what follows it
	if ending := repeatEnding.FindStringSubmatch(first); ending != nil && all(repeatEnding.MatchString) {
		separators = append(separators, [2]string{ending[1], "repeat"})
	}
	for _, separator := range separators {
		count := strings.Count(first, separator[0])
		if d.format != "" || len(d.files) == 1 || count == 0 || !all(func(text string) bool {
			return strings.Count(text, separator[0]) == count && !slices.Contains(strings.Split(text, separator[0]), "")
		}) {
			continue
		}
		parts := make([]string, count+1)
		for i := range parts {
			if i == count {
				field = separator[1]
			}
			parts[i] = d.captureParts(field, func(name string) string { return strings.Split(segment(name), separator[0])[i] })
		}
		return strings.Join(parts, separator[0])
	}
	c := d.table.derive(field, "", func(row int) any { return segment(d.table.sources[row].name) })
	c.captured = true
	return "{" + c.name + "}"
}

// nameCaptures calls each captured field after what its values look like, so that it is guessed as a row's own field would be.
func (p *plan) nameCaptures() {
	for _, c := range p.table.columns {
		switch {
		case !c.captured:
		case c.every(func(v scalar.Value) bool { return repeatValue.MatchString(v.Text) }):
			p.rename(c, "repeat")
		case c.every(func(v scalar.Value) bool { return taskValue.MatchString(v.Text) }):
			p.rename(c, "task")
		case looksLikeModels(mapped(c.values(), scalar.Value.String)):
			p.rename(c, "model")
		}
	}
}

func looksLikeModels(names []string) bool {
	others := slices.DeleteFunc(slices.Clone(names), modelValue.MatchString)
	return 2*len(others) <= len(names)
}

// rename gives a captured field a better name, if that is free.
func (p *plan) rename(c *column, name string) {
	if c == nil || !c.captured || p.table.has(name) || slices.Contains(p.joinOn, c.name) {
		return
	}
	capture := strings.NewReplacer("{"+c.name+"}", "{"+name+"}")
	p.pattern, p.rowsPath = capture.Replace(p.pattern), capture.Replace(p.rowsPath)
	delete(p.table.byKey, c.name)
	c.name, c.path, p.table.byKey[name] = name, []string{name}, c
}

// capturedTask is the part of the paths that names the task: one with many values, each with few rows in any one setup.
func (p *plan) capturedTask() *column {
	const setupTaskRepeat = 3 // with that many parts, one that counts is the repeat
	parts := slices.DeleteFunc(slices.Clone(p.table.columns), func(c *column) bool { return !c.captured })
	isKnown := func(c *column) bool {
		return rankName(c.path, slices.Concat(factorNames, repeatNames)) >= 0 || (len(parts) >= setupTaskRepeat && c == parts[len(parts)-1] && isCounter(c))
	}
	known := slices.DeleteFunc(slices.Clone(p.table.columns), func(c *column) bool { return !isKnown(c) || 2*len(c.values()) > len(p.rows) })
	perSetup := len(p.rows) / len(split(p.rows, known...))
	candidates := slices.DeleteFunc(slices.Clone(parts), func(c *column) bool {
		return p.format != "" || isKnown(c) || len(c.values()) < 2 || len(c.values())*len(c.values()) <= perSetup
	})
	if len(candidates) == 0 {
		return nil
	}
	// A part that no two rows share may be a random id, so it comes last.
	shared := func(c *column) int { return len(c.values()) % len(p.rows) }
	return slices.MaxFunc(candidates, func(a, b *column) int { return cmp.Compare(shared(a), shared(b)) })
}

// capturedRepeat is the part of the paths that counts from 0 or 1 within each task.
func (p *plan) capturedRepeat() *column {
	for _, c := range p.table.columns {
		if p.task != nil && c.captured && !p.isTaken(c) && isCounter(c) && !determines(p.rows, given(p.task), c) {
			return c
		}
	}
	return nil
}

func isCounter(c *column) bool {
	return c.every(func(v scalar.Value) bool {
		n, err := strconv.Atoi(v.Text)
		return err == nil && n <= len(c.values())
	})
}
