package content

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

const (
	yamlFence = "---"
	tomlFence = "+++"
)

var (
	// settingLine matches a key of YAML or TOML, or the heading of a TOML table.
	settingLine = lazy.Compile(`^(?:["']?[\w.-]+["']? *(?::(?:\s|$)|=)|\w+:|\[+[\w.]+\]+\s*$)`)
	// releasedFrontMatter is the one form that the first release read. The faults of any other are advisory.
	releasedFrontMatter = lazy.Compile(`(?s)^---[ \t]*\n\w+:.*?\n---[ \t]*(?:\n|$)`)
)

// frontMatter is the block of settings that Markdown written for other generators starts with.
type frontMatter struct {
	pos      diag.Pos // of its first fence
	fence    string
	settings string // after as many blank lines as stand above them in the file
	isClosed bool
}

// cutFrontMatter leaves blank lines in the place of the front matter, so that the body's line numbers hold. front is
// nil where there is none.
func cutFrontMatter(file, text string) (front *frontMatter, body string) {
	lines := strings.Split(text, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return !isBlank(line) })
	if start < 0 {
		return nil, text
	}
	fence := strings.TrimRight(lines[start], " \t")
	if fence != yamlFence && fence != tomlFence {
		return nil, text
	}

	below := lines[start+1:]
	length, isClosed := measureSettings(below, fence)
	settings := below[:length]
	if !slices.ContainsFunc(settings, settingLine.MatchString) && (length > 0 || !isClosed) {
		return nil, text // it is a rule above the text
	}

	front = &frontMatter{pos: diag.Pos{File: file, Line: start + 1}, fence: fence, isClosed: isClosed}
	front.settings = strings.Repeat("\n", start+1) + strings.Join(settings, "\n") + "\n"
	end := start + 1 + length
	if isClosed {
		end++
	}
	clear(lines[:end])
	return front, strings.Join(lines, "\n")
}

// measureSettings counts the lines up to the closing fence. Where there is none, or text comes first and so that fence
// is a rule, the settings end at the first line that is no setting.
func measureSettings(lines []string, fence string) (length int, isClosed bool) {
	end := slices.IndexFunc(lines, func(line string) bool {
		line = strings.TrimRight(line, " \t")
		return line == fence || line == "..."
	})
	if end >= 0 && !holdsText(lines[:end]) {
		return end, true
	}
	for length < len(lines) && isSetting(lines[length]) {
		length++
	}
	return length, false
}

// holdsText reports whether the lines before a fence have a paragraph of Markdown. A line that starts with # is a
// comment if a setting follows it, or if no blank line parts it from the fence.
func holdsText(lines []string) bool {
	lastSetting := -1
	for i, line := range lines {
		if isSetting(line) {
			lastSetting = i
		}
	}
	for i, line := range lines {
		opensParagraph := !isBlank(line) && (i == 0 || isBlank(lines[i-1]))
		if !opensParagraph || isSetting(line) {
			continue
		}
		isComment := strings.HasPrefix(line, "#") && (i < lastSetting || !slices.ContainsFunc(lines[i:], isBlank))
		if !isComment {
			return true
		}
	}
	return false
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// isSetting is true of a line that has a key, or goes on with the value of one.
func isSetting(line string) bool {
	goesOn := strings.HasPrefix(line, " ") || strings.HasPrefix(line, "- ")
	return settingLine.MatchString(line) || (goesOn && !isBlank(line))
}

// readFrontMatter gives the title and description that a page starts with, and the rest of the page.
func readFrontMatter(file, text string, diags *diag.List) (title, description recipe.Word, body string) {
	front, body := cutFrontMatter(file, text)
	if front == nil {
		return title, description, body
	}
	if front.fence == tomlFence {
		diags.Advise(front.pos, diag.CodeFrontMatter, "front matter in TOML is not read, and is left off the page",
			"write it in YAML between two --- lines, as `title: About`; its keys are title and description")
		return title, description, body
	}
	if !front.isClosed {
		diags.Advise(front.pos, diag.CodeFrontMatter, "this front matter is not closed",
			"put a --- line after its last key")
	}

	var faults diag.List
	root := yamldoc.Parse(file, front.settings, &faults)
	read := yamldoc.Reader{Diags: &faults}
	if !root.IsNull() && read.Object(root, "a page's front matter", "title", "description") {
		title = readWord(read, root.Get("title"))
		description = readWord(read, root.Get("description"))
	}
	if !releasedFrontMatter.MatchString(text) {
		faults.Soften()
	}
	diags.Add(faults)
	return title, description, body
}

func readWord(read yamldoc.Reader, n *yamldoc.Node) recipe.Word {
	if n == nil {
		return recipe.Word{}
	}
	return recipe.Word{Text: read.Text(n), Pos: n.Pos}
}

// WithoutFrontMatter is the text of a study's notes, which have no settings of their own.
func WithoutFrontMatter(file, text string, diags *diag.List) string {
	front, body := cutFrontMatter(file, text)
	if front != nil && !isBlank(front.settings) {
		diags.Advise(front.pos, diag.CodeFrontMatter, "notes.md takes no front matter, so this is left off the page",
			"move the title, description, date and tags to study.yaml, and delete this block")
	}
	return body
}
