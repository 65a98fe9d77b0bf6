package mdlimit

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// From each mark, such as a backtick or a bracket, the parser may search its whole paragraph. So a mark is charged for
// the bytes and lines of that, and at least what it costs to keep.
const (
	mostSteps       = 300_000_000
	stepsALine      = 100
	leastStepsAMark = 1000
)

// TooMuchMarkup is what to say of a text that has spent its Meter.
const (
	TooMuchMarkup = "the text up to here has too many backticks, brackets, tags or marks of emphasis to be read"
	MarkupHint    = "break long paragraphs up with blank lines, and put logs in a fenced block of code"
)

// AllMarks is the Marks of a parser that reads code, tags, links and emphasis.
const AllMarks = "`<[]*_~"

// Meter bounds the work within paragraphs, headings and cells. Once it is spent, all further markup is read as text.
type Meter struct {
	// Marks has the characters that the other parsers act on.
	Marks string
	// Matters says whether a block needs to be parsed at all. It may be nil.
	Matters func(block []byte) bool

	steps   int64
	spentAt int

	block        ast.Node // the last that had a mark
	blockSteps   int
	blockMatters bool
}

// Spent reports whether the limit was passed, and at which offset of the text.
func (m *Meter) Spent() (offset int, isSpent bool) { return m.spentAt, m.steps > mostSteps }

// AheadOfOthers is the option that has a parser ask the meter about each mark first.
func (m *Meter) AheadOfOthers() parser.Option {
	return parser.WithInlineParsers(util.Prioritized(m, 0))
}

// Trigger lists the marks.
func (m *Meter) Trigger() []byte { return []byte(m.Marks) }

// Parse leaves a mark to the other parsers, or else takes the rest of its line as text.
func (m *Meter) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if block != m.block {
		m.enter(block, reader.Source())
	}
	_, rest := reader.PeekLine()
	if m.blockMatters && m.steps <= mostSteps {
		m.steps += int64(max(m.blockSteps, leastStepsAMark))
		m.spentAt = rest.Start
		return nil
	}
	reader.Advance(rest.Len())
	return ast.NewTextSegment(rest)
}

func (m *Meter) enter(block ast.Node, source []byte) {
	lines := block.Lines()
	whole := source[lines.At(0).Start:lines.At(lines.Len()-1).Stop]
	m.block, m.blockSteps = block, len(whole)+stepsALine*lines.Len()
	m.blockMatters = m.Matters == nil || m.Matters(whole)
}
