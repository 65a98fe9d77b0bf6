package prose

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/recount/recount/internal/diag"
)

// droppedPriority is ahead of footnoteOrder, which removes those that nothing refers to.
const droppedPriority = 1

// droppedFinder advises of the text that Markdown's rules leave off a page.
type droppedFinder struct{ converter *converter }

func (f droppedFinder) Transform(root *ast.Document, _ text.Reader, _ parser.Context) {
	visit := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *extensionast.Footnote:
			f.converter.adviseIfUnused(node)
		case *extensionast.TableRow:
			f.converter.adviseOfExtraCells(node)
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(root, visit) // visit returns no error
}

func (c *converter) adviseIfUnused(footnote *extensionast.Footnote) {
	if footnote.Index < 0 {
		message := fmt.Sprintf("nothing refers to this footnote [^%.40s], so it is left off the page", footnote.Ref)
		hint := fmt.Sprintf("write [^%.40s] in the text, and give each footnote its own name", footnote.Ref)
		c.diags.Advise(c.pos(footnote.Pos()), diag.CodeDroppedText, message, hint)
	}
}

func (c *converter) adviseOfExtraCells(row *extensionast.TableRow) {
	last := row.LastChild()
	if last == nil || last.Lines().Len() == 0 {
		return // the row has too few
	}
	end := last.Lines().At(0).Stop
	rest, _, _ := bytes.Cut(c.markdown[end:], []byte("\n"))
	if extra := bytes.Trim(rest, "| \t"); len(extra) > 0 {
		message := fmt.Sprintf("this row has more cells than the table has headings, so %.40q is left out", extra)
		c.diags.Advise(c.pos(end), diag.CodeDroppedText, message, `add a heading, or write \| for a bar inside a cell`)
	}
}
