package mdtable

import (
	"bytes"
	"sort"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/mdlimit"
)

const (
	afterTables  = 300 // the priority of a step that follows goldmark's own for tables
	longestProse = 2000
)

var (
	tableTag     = lazy.Compile(`(?i)</?(table|t[rdh])\b|<!--|-->`)
	embeddedFile = lazy.Compile(`;base64,[A-Za-z0-9+/=]+`)
)

// withoutEmbeddedFiles drops the bytes of pictures that are written into the text, which make very long lines.
func withoutEmbeddedFiles(source []byte) []byte { return embeddedFile.ReplaceAll(source, nil) }

// page is a Markdown file as HTML, so that one reader serves for both kinds of table, and for Markdown within HTML.
// It is never shown.
type page struct {
	html         bytes.Buffer
	origins      []origin
	brokenTables []int // the line of each row of dashes that made no table

	meter      mdlimit.Meter
	markdown   goldmark.Markdown
	source     []byte
	lineStarts diag.Lines
}

// origin says that the HTML from an offset on comes from one line of the source.
type origin struct{ offset, line int }

func render(source []byte) *page {
	p := &page{source: source, lineStarts: diag.LinesOf(source), meter: mdlimit.Meter{Marks: mdlimit.AllMarks}}
	p.markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote),
		goldmark.WithParserOptions(parser.WithParagraphTransformers(util.Prioritized(p, afterTables))),
		goldmark.WithParserOptions(p.meter.AheadOfOthers()),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)

	p.addChildren(p.markdown.Parser().Parse(text.NewReader(source)))
	return p
}

// lineAt is the line of the source that an offset of the HTML comes from.
func (p *page) lineAt(offset int) int {
	after := sort.Search(len(p.origins), func(i int) bool { return p.origins[i].offset > offset })
	if after == 0 {
		return 1
	}
	return p.origins[after-1].line
}

func (p *page) sourceLine(offset int) int {
	line, _ := p.lineStarts.At(offset)
	return line
}

// mark says that what is written next comes from an offset of the source.
func (p *page) mark(offset int) {
	p.origins = append(p.origins, origin{offset: p.html.Len(), line: p.sourceLine(offset)})
}

func (p *page) addChildren(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		p.add(child)
	}
}

func (p *page) add(node ast.Node) {
	switch node := node.(type) {
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		p.html.WriteString("<p></p>") // so that the paragraph before it is no caption
	case *ast.HTMLBlock:
		p.addHTML(node)
	case *extensionast.Table:
		p.addTable(node)
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		p.addRendered(node)
	default:
		p.addChildren(node)
	}
}

func (p *page) addRendered(node ast.Node) {
	if node.Lines().Len() > 0 {
		p.mark(node.Lines().At(0).Start)
	}
	_ = p.markdown.Renderer().Render(&p.html, p.source, node) // a Buffer does not fail
}

func (p *page) addHTML(block *ast.HTMLBlock) {
	lines := block.Lines().Sliced(0, block.Lines().Len())
	if block.HasClosure() {
		lines = append(lines, block.ClosureLine)
	}
	for _, line := range lines {
		p.mark(line.Start)
		p.html.Write(line.Value(p.source))
	}
}

func (p *page) addTable(table *extensionast.Table) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		if first := row.FirstChild(); first != nil && first.Lines().Len() > 0 {
			p.mark(first.Lines().At(0).Start)
		}
		if row == table.FirstChild() {
			p.html.WriteString("<table>")
		}
		p.html.WriteString("<tr>")
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			p.addRendered(cell)
		}
	}
	p.html.WriteString("</table>")
}

// Transform sees each paragraph that made no table. It notes a row of dashes between headings and a row. It also
// empties long prose, which is no caption and can take the parser minutes.
func (p *page) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	for i := 1; i < lines.Len()-1; i++ {
		line := lines.At(i)
		if mdlimit.IsDelimiterRow(line.Value(p.source)) {
			p.brokenTables = append(p.brokenTables, p.sourceLine(line.Start))
			break
		}
	}
	if words := lines.Value(p.source); len(words) > longestProse && !tableTag.Match(words) {
		first := lines.At(0)
		lines.Clear()
		lines.Append(first.WithStop(first.Start))
	}
}
