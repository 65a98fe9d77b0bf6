package prose

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

const (
	deepestMarkdown = 100
	livePriority    = 50 // ahead of all of goldmark's own inline parsers
)

// Source is a Markdown file and its place on the site.
type Source struct {
	File string // as diagnostics name it
	Text string
	Dir  string // its folder within the content, with slashes, for links to other .md files
	Root string // from its page to the site's root: "", "../", "../../"

	Title, Summary recipe.Word // from a page's front matter, in place of those that its text gives
}

// converter turns one Markdown file into an Article.
type converter struct {
	source     Source
	lineStarts diag.Lines // in source.Text
	markdown   []byte     // source.Text without its comments
	shifts     []shift
	references resolver // nil where {{braces}} are plain text
	live       *Live    // nil for a page
	diags      *diag.List

	article *Article
}

// Page renders a Markdown page without its live numbers. Its first heading, if of the first level, is its title.
func Page(source Source, diags *diag.List) *Article {
	return newConverter(source, diags).convert()
}

// Notes renders a study's narrative, with live numbers and placed figures.
func (l *Live) Notes(source Source) *Article {
	c := newConverter(source, &l.Diags)
	c.live = l
	c.references = l
	return c.convert(liveInlines)
}

var liveInlines = util.Prioritized(liveParser{}, livePriority)

func newConverter(source Source, diags *diag.List) *converter {
	return &converter{
		source:     source,
		lineStarts: diag.LinesOf(source.Text),
		diags:      diags,
		article:    &Article{File: source.File},
	}
}

func (c *converter) convert(moreInlines ...util.PrioritizedValue) *Article {
	if !c.checkNesting() {
		return c.article
	}
	c.cutComments(newMarkdown(moreInlines...).Parser())
	dialect := newMarkdown(moreInlines...)
	dialect.Parser().AddOptions(parser.WithASTTransformers(
		util.Prioritized(droppedFinder{c}, droppedPriority),
		util.Prioritized(footnoteOrder{}, orderPriority),
	))
	root := dialect.Parser().Parse(text.NewReader(c.markdown))
	c.dropSeparators(root)
	c.resolveInlines(root)
	title := c.fillUnmarked(c.source.Title.Text, c.source.Title.Pos)
	if c.live == nil {
		c.takeTitle(root, title)
	}
	c.outline(root)
	c.renderBlocks(root, dialect.Renderer())
	c.article.Title = cmp.Or(title, c.article.Title)
	c.article.Summary = cmp.Or(c.fillUnmarked(c.source.Summary.Text, c.source.Summary.Pos), c.article.Summary)
	return c.article
}

// renderBlocks writes the HTML, which is cut wherever the author placed a chart or a table.
func (c *converter) renderBlocks(root ast.Node, htmlRenderer renderer.Renderer) {
	article := c.article
	var pending bytes.Buffer
	flush := func() {
		if pending.Len() > 0 {
			article.Blocks = append(article.Blocks, Block{HTML: pending.String()})
			pending.Reset()
		}
	}

	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		live, startsLive := node.FirstChild().(*liveNode)
		if startsLive && live.block != (Block{}) {
			flush()
			article.Blocks = append(article.Blocks, live.block)
			continue
		}
		if node.Kind() == ast.KindParagraph && article.Summary == "" {
			article.Summary = strings.TrimSpace(c.plainText(node))
		}
		article.Figures = append(article.Figures, liveFigures(node)...)
		_ = htmlRenderer.Render(&pending, c.markdown, node) // a bytes.Buffer does not fail
	}
	flush()
}

// liveFigures lists the figure of each live number that a node links.
func liveFigures(node ast.Node) []string {
	if live, isLive := node.(*liveNode); isLive && live.span.Figure != "" {
		return []string{live.span.Figure}
	}
	var figures []string
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		figures = append(figures, liveFigures(child)...)
	}
	return figures
}

// checkNesting refuses lines of deeply nested quotes and lists, on which the parser takes quadratic time.
func (c *converter) checkNesting() (ok bool) {
	for _, start := range c.lineStarts {
		line, _, _ := strings.Cut(c.source.Text[start:], "\n")
		words := strings.TrimLeft(line, ">-*+ \t")
		markers := strings.TrimSuffix(line, words)
		depth := strings.Count(markers, ">") + len(strings.Fields(markers))
		if words != "" && depth > deepestMarkdown {
			message := fmt.Sprintf("the Markdown is nested more than %d deep", deepestMarkdown)
			c.diags.Error(c.posInFile(start), diag.CodeLimit, message, "flatten it")
			return false
		}
	}
	return true
}

// pos is where the author wrote a byte of c.markdown.
func (c *converter) pos(offset int) diag.Pos { return c.posInFile(c.offsetInFile(max(offset, 0))) }

func (c *converter) posInFile(offset int) diag.Pos {
	line, start := c.lineStarts.At(offset)
	return diag.Pos{File: c.source.File, Line: line, Col: offset - start + 1}
}

func unescape(markdown []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(markdown)))
}

// plainText is a node's text without its markup.
func (c *converter) plainText(root ast.Node) string {
	return c.textWith(root, func(number *liveNode) string { return number.span.Text })
}

// textWith is plainText with the caller's words for each live number.
func (c *converter) textWith(root ast.Node, wordsOf func(*liveNode) string) string {
	var out strings.Builder
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			value := node.Value(c.markdown)
			if node.IsRaw() {
				out.Write(value)
			} else {
				out.WriteString(unescape(value))
			}
			if endsLine(node) {
				out.WriteByte(' ')
			}
		case *ast.String:
			out.Write(node.Value)
		case *ast.AutoLink:
			out.Write(node.Label(c.markdown))
		case *ast.RawHTML:
			if !isComment(node, c.markdown) {
				out.Write(node.Segments.Value(c.markdown))
			}
		case *liveNode:
			out.WriteString(wordsOf(node))
		default:
			out.WriteString(c.textWith(node, wordsOf))
		}
	}
	return out.String()
}
