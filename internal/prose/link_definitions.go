package prose

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/recount/recount/internal/lazy"
)

const (
	linkDefinitionsPriority = 100 // that of goldmark's own
	linesInBatch            = 200
)

var startsDefinition = lazy.Compile(`^ *\[[^\]]+\]:`)

// linkDefinitions hands goldmark a long run of `[name]: address` in batches, since its time on one is quadratic.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	done := 0
	for end := linesInBatch; end < len(lines); end++ {
		if end-done < linesInBatch || !startsDefinition.Match(lines[end].Value(reader.Source())) {
			continue
		}
		if !takeDefinitions(paragraph, lines[done:end], reader, context) {
			break
		}
		done = end
	}
	paragraph.Lines().SetSliced(done, len(lines))
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
}

// takeDefinitions reads some of a paragraph's lines, and reports whether they were all definitions. If not, it is no
// harm that those among them are read again: the first of a name counts.
func takeDefinitions(of *ast.Paragraph, lines []text.Segment, reader text.Reader, context parser.Context) bool {
	batch := ast.NewParagraph()
	batch.Lines().AppendAll(lines)
	parent := of.Parent()
	parent.InsertBefore(parent, of, batch)
	parser.LinkReferenceParagraphTransformer.Transform(batch, reader, context)
	if batch.Parent() == nil {
		return true
	}
	parent.RemoveChild(parent, batch)
	return false
}
