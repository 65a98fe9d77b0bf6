package prose

import (
	"bytes"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark's own footnotes take quadratic time: it searches their list for each mark, and sorts it by insertion. So
// it only reads their definitions and writes their HTML, and this file finds and orders them.

// These priorities are those of goldmark's extension.
const (
	footnoteBlockPriority = 999
	markPriority          = 101 // ahead of links
	orderPriority         = 999
	footnotePriority      = 500
)

const longestFootnoteName = 999

// footnoteExtension leaves the definitions where they stand, for footnoteOrder.
type footnoteExtension struct{}

func (footnoteExtension) Extend(markdown goldmark.Markdown) {
	definitions := footnoteParser{extension.NewFootnoteBlockParser()}
	markdown.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(definitions, footnoteBlockPriority)),
		parser.WithInlineParsers(util.Prioritized(markParser{}, markPriority)),
	)
	html := util.Prioritized(extension.NewFootnoteHTMLRenderer(), footnotePriority)
	markdown.Renderer().AddOptions(renderer.WithNodeRenderers(html))
}

// footnotes are those of one text.
type footnotes struct {
	list   ast.Node             // of all the definitions, or nil
	byName map[string]*footnote // the first of each name
	cited  []*footnote          // in the order of their first marks
}

type footnote struct {
	definition *extensionast.Footnote
	marks      int
}

var footnotesKey = parser.NewContextKey()

func footnotesOf(context parser.Context) *footnotes {
	none := func() any { return &footnotes{byName: map[string]*footnote{}} }
	return context.ComputeIfAbsent(footnotesKey, none).(*footnotes)
}

// footnoteParser notes each definition that goldmark's parser has put in its list.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Close(node ast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(node, reader, context)
	definition := node.(*extensionast.Footnote)
	notes := footnotesOf(context)
	if notes.list == nil {
		notes.list = definition.Parent()
		// goldmark puts the list where the first definition ends. Within another, it would come to hold itself.
		if isInside(notes.list, extensionast.KindFootnote) {
			root := notes.list.OwnerDocument()
			root.AppendChild(root, notes.list)
		}
	}
	if name := string(definition.Ref); notes.byName[name] == nil {
		notes.byName[name] = &footnote{definition: definition}
	}
}

// markParser reads [^name]. It takes an exclamation mark before that too, or the two would start a picture.
type markParser struct{}

func (markParser) Trigger() []byte { return []byte("![") }

func (markParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, at := block.PeekLine()
	rest, isMark := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("!")), []byte("[^"))
	if !isMark {
		return nil
	}
	name, isClosed := footnoteName(rest)
	notes := footnotesOf(context)
	note := notes.byName[string(name)]
	if !isClosed || note == nil {
		return nil
	}

	block.Advance(len(line) - len(rest) + len(name) + len("]"))
	if line[0] == '!' {
		parent.AppendChild(parent, ast.NewTextSegment(at.WithStop(at.Start+1)))
	}
	if note.marks == 0 {
		notes.cited = append(notes.cited, note)
		note.definition.Index = len(notes.cited)
	}
	mark := extensionast.NewFootnoteLink(note.definition.Index)
	mark.RefIndex = note.marks
	note.marks++
	return mark
}

// footnoteName is the start of a text, up to the first closing bracket that is not escaped.
func footnoteName(rest []byte) (name []byte, isClosed bool) {
	for i := 0; i < min(len(rest), longestFootnoteName); i++ {
		switch rest[i] {
		case '\\':
			i++
		case ']':
			return rest[:i], true
		}
	}
	return nil, false
}

// footnoteOrder moves the footnotes that are cited to the end of a text, each with a link back to each of its marks.
type footnoteOrder struct{}

func (footnoteOrder) Transform(root *ast.Document, _ text.Reader, context parser.Context) {
	notes := footnotesOf(context)
	list := notes.list
	if list == nil {
		return
	}
	list.Parent().RemoveChild(list.Parent(), list)
	list.RemoveChildren(list)
	for _, note := range notes.cited {
		note.addBacklinks()
		list.AppendChild(list, note.definition)
	}
	if list.HasChildren() {
		root.AppendChild(root, list)
	}
}

func (note *footnote) addBacklinks() {
	var end ast.Node = note.definition
	if last := end.LastChild(); last != nil && ast.IsParagraph(last) {
		end = last
	}
	for i := range note.marks {
		backlink := extensionast.NewFootnoteBacklink(note.definition.Index)
		backlink.RefIndex = i
		end.AppendChild(end, backlink)
	}
}
