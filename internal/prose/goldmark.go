package prose

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/evidence"
)

// AccountsPage is where a live number leads, from its study's page.
const AccountsPage = "figures/index.html"

const longestReference = 500

// newMarkdown is CommonMark with tables, footnotes and bare links, in which HTML is text: Vec<T> stays visible.
func newMarkdown(live bool) goldmark.Markdown {
	htmlBlocks := parser.NewHTMLBlockParser()
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == htmlBlocks })
	inlines := parser.DefaultInlineParsers()
	if live {
		inlines = append(inlines, util.Prioritized(liveParser{}, 50))
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))),
		// The default alignment is a style attribute, which the content security policy blocks.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough, extension.Linkify, extension.Footnote),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 1))),
	)
}

var kindLive = ast.NewNodeKind("Live")

// liveNode is a {{reference}}: once settled, a span or a placed figure.
type liveNode struct {
	ast.BaseInline
	whole  string
	offset int
	span   Span
	flag   string // HTML
	block  Block
}

func (*liveNode) Kind() ast.NodeKind              { return kindLive }
func (n *liveNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type liveParser struct{}

func (liveParser) Trigger() []byte { return []byte{'{'} }

func (liveParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	whole := leadingReference.Find(line[:min(len(line), longestReference)])
	if whole == nil {
		return nil
	}
	block.Advance(len(whole))
	return &liveNode{whole: string(whole), offset: segment.Start}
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
	span := node.(*liveNode).span
	out, figure := html.EscapeString(span.Text), html.EscapeString(span.Figure)
	marks := fmt.Sprintf(`data-figure="%s" data-part="%s"`, figure, span.Part)
	if figure != "" && insideLink(node) {
		out = fmt.Sprintf(`<span %s>%s</span>`, marks, out)
	} else if figure != "" {
		out = fmt.Sprintf(`<a class="n" href="%s#%s" %s>%s</a>`, AccountsPage, figure, marks, out)
	}
	_, err := w.WriteString(out + node.(*liveNode).flag)
	return ast.WalkContinue, err
}

var flagHTML = map[string]string{
	evidence.FlagDisputed:    `<abbr class="flag" title="Disputed: printed elsewhere with another value">‡</abbr>`,
	evidence.FlagDirectional: `<abbr class="flag" title="Directional: rests on one or two values">†</abbr>`,
}

func insideLink(node ast.Node) bool {
	for ; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

func isComment(node *ast.RawHTML, source []byte) bool {
	return bytes.HasPrefix(node.Segments.Value(source), []byte("<!--"))
}

func renderRawHTML(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if raw := node.(*ast.RawHTML); entering && !isComment(raw, source) {
		_, err := w.Write(util.EscapeHTML(raw.Segments.Value(source)))
		return ast.WalkSkipChildren, err
	}
	return ast.WalkSkipChildren, nil
}

func renderHeading(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	level := max(2, node.(*ast.Heading).Level)
	out := fmt.Sprintf("</h%d>\n", level)
	if entering {
		out = fmt.Sprintf("<h%d>", level)
	}
	if id, ok := node.AttributeString("id"); ok && entering {
		out = fmt.Sprintf(`<h%d id="%s">`, level, id)
	} else if ok {
		out = fmt.Sprintf(` <a class="anchor" href="#%s" aria-label="Link to this section">#</a>`, id) + out
	}
	_, err := w.WriteString(out)
	return ast.WalkContinue, err
}

// plain is a node's text without its markup.
func (a *article) plain(root ast.Node) string {
	var out strings.Builder
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if value := node.Value(a.bytes); node.IsRaw() {
				out.Write(value)
			} else {
				out.WriteString(html.UnescapeString(string(util.UnescapePunctuations(value))))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.String:
			out.Write(node.Value)
		case *ast.AutoLink:
			out.Write(node.Label(a.bytes))
		case *ast.RawHTML:
			if !isComment(node, a.bytes) {
				out.Write(node.Segments.Value(a.bytes))
			}
		case *liveNode:
			out.WriteString(node.span.Text)
		default:
			out.WriteString(a.plain(node))
		}
	}
	return out.String()
}
