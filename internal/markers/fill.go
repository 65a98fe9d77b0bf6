package markers

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/mdlimit"
)

// newGitHub is Markdown as a code host reads it, with HTML left as it is.
func newGitHub(options ...parser.Option) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Footnote,
		),
		goldmark.WithParserOptions(options...),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
}

// github is for the text that a study gives.
var github = newGitHub()

// Change is a region whose text is no longer right, by its first line that differs.
type Change struct {
	Region   Region
	Pos      diag.Pos
	Old, New string // "" where that side has no such line
}

// Fill gives the file's text with Markdown in each region, one for each.
// A region that already renders the same keeps its bytes, so a formatter may pad a table.
func (f *File) Fill(markdown []string) (text string, changes []Change) {
	var out strings.Builder
	done := 0
	meter := &mdlimit.Meter{Marks: mdlimit.AllMarks} // once it is spent, old text counts as stale
	forOld := newGitHub(meter.AheadOfOthers())
	for i, region := range f.Regions {
		old := f.text.between(region)
		fresh := f.fitted(region, markdown[i])
		if f.rendersAlike(region, old, fresh, forOld) {
			continue
		}
		changes = append(changes, firstChange(region, old, fresh))
		out.WriteString(f.text.text[done:region.opening.end])
		out.WriteString(fresh)
		done = region.closing.start
	}
	out.WriteString(f.text.text[done:])
	return out.String(), changes
}

// ShortenHint is for a file that would pass a limit once filled.
const ShortenHint = "shorten its tables with `top 20`"

// CanBecome reports whether a filled text would be read with the same regions, and so could be kept in its turn.
func (f *File) CanBecome(text string, diags *diag.List) bool {
	filled, faults := Parse(f.Name, text)
	if filled != nil && len(filled.Regions) == len(f.Regions) {
		return true
	}

	if limit := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return d.Code == diag.CodeLimit }); limit >= 0 {
		diags.Error(f.Regions[0].Pos, diag.CodeLimit, "once filled, "+faults[limit].Message, ShortenHint)
		return false
	}
	hint := "start each marker of a table or a chart on a line of its own, with a blank line before it"
	pos := diag.Pos{File: f.Name}
	diags.Error(pos, diag.CodeBadMarker, "once filled, the file's markers would not be read as they are now", hint)
	return false
}

// isBlock reports whether a region's text goes on lines of its own.
func (f *File) isBlock(region Region) bool {
	return region.Kind != Number && f.text.standsAlone(region)
}

// fitted is Markdown in the form that its place needs.
func (f *File) fitted(region Region, markdown string) string {
	markdown = strings.TrimSpace(markdown)
	if !f.isBlock(region) && region.inHTML {
		return renderInline(markdown)
	}
	if !f.isBlock(region) {
		return markdown
	}

	lines := blockLines(region, markdown)
	indent := f.text.indent(region)
	ending := f.text.lineEnding(region)
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(ending + strings.TrimRight(indent+line, " \t"))
	}
	return out.String() + ending + indent
}

// blockLines are HTML among the author's tags. Markdown needs blank lines, which would end that HTML, and turn its
// indented lines into code.
func blockLines(region Region, markdown string) []string {
	switch {
	case !region.amongTags:
		return strings.Split("\n"+markdown+"\n", "\n")
	case markdown == "":
		return nil
	case region.Kind == Chart: // a paragraph of its own would end a <p align="center">
		return []string{renderInline(markdown)}
	}
	return strings.Split(render(markdown), "\n")
}

func (f *File) rendersAlike(region Region, old, fresh string, forOld goldmark.Markdown) bool {
	if old == fresh || !f.isBlock(region) || region.amongTags || isFarLonger(old, fresh) {
		return old == fresh
	}

	// The markers go along, since they decide how the lines next to them are read.
	opening := f.text.before(region.opening.start) + f.text.text[region.opening.start:region.opening.end]
	return renderWith(forOld, opening+old+Closing) == render(opening+fresh+Closing)
}

// isFarLonger spares the parser a text that no formatter made of the fresh one.
func isFarLonger(old, fresh string) bool {
	padding := strings.Count(old, " ") + strings.Count(old, "-")
	return len(old)-padding > 2*len(fresh)
}

func renderInline(markdown string) string {
	return strings.TrimSuffix(strings.TrimPrefix(render(markdown), "<p>"), "</p>")
}

func render(markdown string) string { return renderWith(github, markdown) }

func renderWith(reader goldmark.Markdown, markdown string) string {
	var out strings.Builder
	_ = reader.Convert([]byte(markdown), &out) // a builder cannot fail
	return strings.TrimSpace(out.String())
}

// firstChange passes over lines that differ only in their spacing, unless nothing else does.
func firstChange(region Region, old, fresh string) Change {
	change := Change{Region: region, Pos: region.Pos}
	freshLines := slices.DeleteFunc(strings.Split(fresh, "\n"), func(line string) bool { return wordsOf(line) == "" })
	for i, line := range strings.Split(old, "\n") {
		if wordsOf(line) == "" {
			continue
		}
		if len(freshLines) > 0 && wordsOf(line) == wordsOf(freshLines[0]) {
			freshLines = freshLines[1:]
			continue
		}
		change.Pos.Line += i
		change.Old = strings.Join(strings.Fields(line), " ")
		break
	}
	if len(freshLines) > 0 {
		change.New = strings.TrimSpace(freshLines[0])
	}
	return change
}

// wordsOf is a line without what a formatter may change: its spaces, and a table's rule.
func wordsOf(line string) string {
	if strings.Contains(line, "|") && strings.Trim(line, "|:-> \t\r") == "" {
		return ""
	}
	return strings.TrimLeft(strings.Join(strings.Fields(line), ""), ">")
}
