package prose

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/templates"
)

const longestReference = 500

// newMarkdown is CommonMark with tables, footnotes and bare links, in which HTML is text: Vec<T> stays visible.
func newMarkdown(moreInlines ...util.PrioritizedValue) goldmark.Markdown {
	htmlBlocks := parser.NewHTMLBlockParser()
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool {
		return p.Value == htmlBlocks
	})
	markdownParser := parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithInlineParsers(moreInlines...),
		parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, linkDefinitionsPriority)),
	)
	// The default alignment is a style attribute, which the content security policy blocks.
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))

	return goldmark.New(
		goldmark.WithParser(markdownParser),
		goldmark.WithExtensions(tables, extension.Strikethrough, extension.Linkify, footnoteExtension{}),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 1))),
	)
}

var kindLive = ast.NewNodeKind("Live")

// liveNode is a {{reference}}. Once it is resolved, it has either a span or a block.
type liveNode struct {
	ast.BaseInline
	whole     string // as typed, with its braces
	offset    int
	isWrapped bool // over two lines or more

	span     Span
	accounts string // the address of the page that has its account
	block    Block  // the chart or table that it places
}

func (*liveNode) Kind() ast.NodeKind { return kindLive }

func (n *liveNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// liveParser finds {{references}} in Markdown.
type liveParser struct{}

func (liveParser) Trigger() []byte { return []byte{'{'} }

func (liveParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, start := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}

	// An editor may have wrapped the line inside the braces. goldmark goes back to the start if nothing is found.
	var above []byte
	for ; line != nil && len(above) < longestReference; line, _ = block.PeekLine() {
		typed := slices.Concat(above, line[:min(len(line), longestReference-len(above))])
		if whole := leadingReference.Find(typed); whole != nil {
			block.Advance(len(whole) - len(above))
			return &liveNode{whole: string(whole), offset: start.Start, isWrapped: len(above) > 0}
		}
		above = bytes.ReplaceAll(typed, []byte("\n"), []byte(" "))
		block.AdvanceLine()
	}
	return nil
}

type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindLive, renderLive)
	registry.Register(ast.KindRawHTML, renderRawHTML)
	registry.Register(ast.KindHeading, renderHeading)
	registry.Register(extensionast.KindTable, renderTable)
}

// renderTable lets a table that is too wide for the screen scroll, by keyboard too, so that no word has to break.
func renderTable(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	out := "</table></div>\n"
	if entering {
		out = `<div class="scroller" role="group" tabindex="0" aria-label="Table"><table>`
	}
	_, err := w.WriteString(out)
	return ast.WalkContinue, err
}

func renderLive(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	live := node.(*liveNode)
	if _, err := w.WriteString(live.html()); err != nil {
		return ast.WalkStop, err
	}
	return ast.WalkContinue, templates.Flag(live.span.Flag).Render(context.Background(), w)
}

// html links a live number to its account, unless the author has made it part of another link.
func (n *liveNode) html() string {
	shown := html.EscapeString(n.span.Text)
	study := ""
	if n.span.Study != "" {
		study = fmt.Sprintf(` data-from="%s"`, html.EscapeString(n.span.Study))
	}
	if n.span.Phrase != "" {
		board := html.EscapeString(n.span.Board)
		return fmt.Sprintf(`<span data-board="%s" data-phrase="%s"%s>%s</span>`, board, n.span.Phrase, study, shown)
	}
	figure := html.EscapeString(n.span.Figure)
	if figure == "" {
		return shown
	}
	attributes := fmt.Sprintf(`data-figure="%s" data-part="%s"%s`, figure, n.span.Part, study)
	if isInside(n, ast.KindLink) {
		return fmt.Sprintf(`<span %s>%s</span>`, attributes, shown)
	}
	return fmt.Sprintf(`<a class="n" href="%s#%s" %s>%s</a>`, n.accounts, figure, attributes, shown)
}

func isInside(node ast.Node, kind ast.NodeKind) bool {
	for ; node != nil; node = node.Parent() {
		if node.Kind() == kind {
			return true
		}
	}
	return false
}

func isComment(node *ast.RawHTML, source []byte) bool {
	return bytes.HasPrefix(node.Segments.Value(source), []byte(commentOpening))
}

func renderRawHTML(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	raw := node.(*ast.RawHTML)
	if !entering || isComment(raw, source) {
		return ast.WalkSkipChildren, nil
	}
	_, err := w.Write(util.EscapeHTML(raw.Segments.Value(source)))
	return ast.WalkSkipChildren, err
}

func renderHeading(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	const anchor = ` <a class="anchor" href="#%s" aria-label="Link to this section">#</a>`
	level := max(highestHeading, node.(*ast.Heading).Level)
	id, hasID := node.AttributeString("id")

	var err error
	switch {
	case entering && hasID:
		_, err = fmt.Fprintf(w, `<h%d id="%s">`, level, id)
	case entering:
		_, err = fmt.Fprintf(w, "<h%d>", level)
	case hasID:
		_, err = fmt.Fprintf(w, anchor+"</h%d>\n", id, level)
	default:
		_, err = fmt.Fprintf(w, "</h%d>\n", level)
	}
	return ast.WalkContinue, err
}
