package prose

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

const deepestMarkdown = 100

// Source is a Markdown file and its place on the site.
type Source struct {
	File string // as diagnostics name it
	Text string
	Dir  string // its folder within the content, with slashes, for links to other .md files
	Root string // from its page to the site's root: "", "../", "../../"
}

// article is one Markdown file on its way to HTML.
type article struct {
	Article
	Source
	bytes      []byte
	lineStarts []int
	live       *Live // nil for a page, in which {{braces}} are plain text
	diags      *diag.List
}

// Page renders a Markdown page. Its first heading, if of the first level, is its title.
func Page(source Source, diags *diag.List) *Article {
	return (&article{Source: source, diags: diags}).render()
}

// Notes renders a study's narrative, with live numbers and placed figures.
func (l *Live) Notes(source Source) *Article {
	return (&article{Source: source, live: l, diags: &l.Diags}).render()
}

func (a *article) render() *Article {
	a.bytes, a.Links, a.lineStarts = []byte(a.Text), map[string]diag.Pos{}, []int{0}
	for i, b := range a.bytes {
		if b == '\n' {
			a.lineStarts = append(a.lineStarts, i+1)
		}
	}
	if !a.withinLimits() {
		return &a.Article
	}
	markdown := newMarkdown(a.live != nil)
	root := markdown.Parser().Parse(text.NewReader(a.bytes))
	a.inlines(root)
	a.headings(root)
	var html bytes.Buffer
	flush := func() {
		if html.Len() > 0 {
			a.Blocks = append(a.Blocks, Block{HTML: html.String()})
			html.Reset()
		}
	}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if placed, ok := node.FirstChild().(*liveNode); ok && placed.block != (Block{}) {
			flush()
			a.Blocks = append(a.Blocks, placed.block)
			continue
		}
		if node.Kind() == ast.KindParagraph {
			plain := strings.TrimSpace(a.plain(node))
			if comment, ok := node.FirstChild().(*ast.RawHTML); ok && plain == "" && isComment(comment, a.bytes) {
				continue
			}
			if a.Summary == "" {
				a.Summary = plain
			}
		}
		_ = markdown.Renderer().Render(&html, a.bytes, node) // a bytes.Buffer does not fail
	}
	flush()
	return &a.Article
}

// withinLimits refuses lines of nested quotes and lists, on which the parser takes quadratic time.
func (a *article) withinLimits() bool {
	for _, start := range a.lineStarts {
		line, _, _ := strings.Cut(a.Text[start:], "\n")
		lead := line[:len(line)-len(strings.TrimLeft(line, ">-*+ \t"))]
		if lead != line && strings.Count(lead, ">")+len(strings.Fields(lead)) > deepestMarkdown {
			a.diags.Error(a.pos(start), diag.CodeLimit, fmt.Sprintf("the Markdown is nested more than %d deep", deepestMarkdown), "flatten it")
			return false
		}
	}
	return true
}

func (a *article) pos(offset int) diag.Pos {
	line := sort.SearchInts(a.lineStarts, max(offset, 0)+1)
	return diag.Pos{File: a.File, Line: line, Col: max(offset, 0) - a.lineStarts[line-1] + 1}
}

// inlines settles live numbers and links, and collects typed numbers from all but code.
func (a *article) inlines(root ast.Node) {
	var links []ast.Node
	var run strings.Builder
	runStart := 0
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the callback returns no error
		if piece, ok := node.(*ast.Text); ok {
			if entering {
				if run.Len() == 0 {
					runStart = piece.Segment.Start
				}
				run.Write(piece.Value(a.bytes))
			}
			if entering || (!piece.SoftLineBreak() && !piece.HardLineBreak()) {
				return ast.WalkContinue, nil
			}
		}
		if a.live != nil && run.Len() > 0 {
			a.live.noteTyped(run.String(), a.pos(runStart))
		}
		run.Reset()
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Link, *ast.Image, *ast.AutoLink:
			if entering {
				links = append(links, node)
			}
		case *liveNode:
			if entering {
				a.settle(node)
			}
		}
		return ast.WalkContinue, nil
	})
	for _, link := range links {
		a.link(link)
	}
}

func (a *article) settle(node *liveNode) {
	pos, parent := a.pos(node.offset), node.Parent()
	kind, id, _ := strings.Cut(strings.Trim(node.whole, "{} "), " ")
	alone := parent.Kind() == ast.KindParagraph && parent.ChildCount() == 1 && parent.Parent().Kind() == ast.KindDocument
	if id = strings.TrimSpace(id); !alone || id == "" || (kind != "chart" && kind != "table") {
		var figure *evidence.Figure
		node.span, figure = a.live.resolve(node.whole, pos)
		node.flag = flagHTML[figure.Flag(node.span.Part)]
		return
	}
	known := a.live.Charts
	if node.block = (Block{Chart: id}); kind == "table" {
		known, node.block = a.live.Tables, Block{Table: id}
	}
	if !slices.Contains(known, id) && !slices.Contains(a.live.Failed, id) {
		a.diags.Error(pos, diag.CodeUnknownFigure, fmt.Sprintf("no %s has the id %q", kind, id), diag.Suggest(id, known))
	}
	if first, placed := a.live.placed[node.block]; placed {
		a.diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("%s %s is placed twice", kind, id), "place it once, and link to it elsewhere", diag.Related{Pos: first, Message: "first placed here"})
	}
	if a.live.placed == nil {
		a.live.placed = map[Block]diag.Pos{}
	}
	a.live.placed[node.block] = pos
}

// headings takes a page's title, makes the rest start at the second level, and gives each an id.
func (a *article) headings(root ast.Node) {
	if first, ok := root.FirstChild().(*ast.Heading); ok && first.Level == 1 && a.live == nil {
		a.Title = a.plain(first)
		root.RemoveChild(root, first)
	}
	var open []int // the levels, as written, of the sections that a heading is in
	used := map[string]int{}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok {
			continue
		}
		for len(open) > 0 && open[len(open)-1] >= heading.Level {
			open = open[:len(open)-1]
		}
		open = append(open, heading.Level)
		heading.Level = min(6, len(open)+1)
		title := a.plain(heading)
		id := slug(title)
		for base := id; used[id] > 0; used[base]++ {
			id = fmt.Sprintf("%s-%d", base, used[base])
		}
		used[id]++
		heading.SetAttributeString("id", []byte(id))
		a.Headings = append(a.Headings, Heading{Level: heading.Level, ID: id, Text: title})
	}
}

func slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.NewReplacer("'", "", "’", "", ".", "").Replace(title)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "section"
	}
	return strings.Join(words, "-")
}
