package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// mostBelowFigure caps each kind of caution under a chart or table.
const mostBelowFigure = 3

// origin gathers where the numbers of one chart or table came from, and what is in doubt about them.
type origin struct {
	document *schema.Document
	numbers  *numbers

	sources     []string
	provenance  tally
	added       []*evidence.Figure
	directional int // of those added
	disputes    []view.Claim
	hasDispute  map[view.Claim]bool
	sharedNotes []string           // those of every figure
	incomplete  []*evidence.Figure // with rows that lack a value
	findings    []int              // their indexes
}

func (s *studyPages) newOrigin(sources ...string) *origin {
	return &origin{
		document:   s.report.Document,
		numbers:    s.numbers,
		sources:    slices.Clone(sources),
		provenance: tally{},
		hasDispute: map[view.Claim]bool{},
	}
}

// add takes in one figure, which may be nil.
func (o *origin) add(f *evidence.Figure) {
	if f == nil {
		return
	}
	if len(o.added) == 0 {
		o.sharedNotes = slices.Clone(f.Notes)
	} else {
		notOfThis := func(note string) bool { return !slices.Contains(f.Notes, note) }
		o.sharedNotes = slices.DeleteFunc(o.sharedNotes, notOfThis)
	}

	o.added = append(o.added, f)
	o.addSource(f.Source, f.Provenance)
	if f.Missing > 0 {
		o.incomplete = append(o.incomplete, f)
	}
	if f.Directional {
		o.directional++
	}
	for _, dispute := range o.numbers.disputes(f) {
		if !o.hasDispute[dispute] { // twins share theirs
			o.hasDispute[dispute] = true
			o.disputes = append(o.disputes, dispute)
		}
	}
	o.findings = append(o.findings, o.numbers.findings[f.ID]...)
}

func (o *origin) addSource(id string, provenance evidence.Provenance) {
	o.provenance[provenance]++
	o.sources = lists.AppendOnce(o.sources, id)
}

// sourceTitles names some of a document's sources, in the document's order.
func sourceTitles(doc *schema.Document, ids ...string) string {
	return lists.Join(caption.SourcesOf(doc, ids...), "; ", func(source schema.Source) string { return source.Title })
}

func (o *origin) isReconstruction() bool {
	for _, source := range o.document.Sources {
		if source.Kind == schema.SourceReconstruction && slices.Contains(o.sources, source.ID) {
			return true
		}
	}
	return o.provenance[evidence.Reconstruction] > 0
}

// gravestDoubts are those that leave none of the numbers standing.
func (o *origin) gravestDoubts() []string {
	var doubts []string
	if o.numbers.report.Evidence.IsUnconfirmed() {
		doubts = append(doubts, evidence.UnconfirmedNotice)
	}
	if o.isReconstruction() {
		doubts = append(doubts, evidence.ReconstructionNotice)
	}
	return doubts
}

// notice is the column of that name in a CSV file.
func (o *origin) notice() string {
	doubts := o.gravestDoubts()
	if len(o.disputes) > 0 {
		doubts = append(doubts, disputeNoticeInCSV)
	}
	if o.directional > 0 {
		doubts = append(doubts, o.directionalClause()+".")
	}
	return strings.Join(doubts, " ")
}

func (o *origin) directionalClause() string {
	const wording = "Directional: only one or two observations stand behind %s of these values"
	return fmt.Sprintf(wording, units.Integer(o.directional))
}

func (o *origin) frame(anchor, title string) view.Frame {
	return view.Frame{
		Anchor:     anchor,
		Self:       "#" + anchor,
		Title:      title,
		Source:     sourceTitles(o.document, o.sources...),
		Sources:    sourceLinks(caption.SourcesOf(o.document, o.sources...)),
		Provenance: o.provenance.labels(longLabel),
		Remarks:    o.remarks(),
		Disputes:   lists.First(o.disputes, mostBelowFigure),
		Findings:   o.numbers.findingLinks(o.findings, ""),
	}
}

// remarks tell what a reader should know of these numbers without opening each.
func (o *origin) remarks() []string {
	remarks := slices.Concat(o.sharedNotes, o.missingValueRemarks())
	if directional := o.directionalRemark("as marked in the table"); directional != "" {
		remarks = append(remarks, directional)
	}

	if len(o.disputes) > mostBelowFigure {
		const wording = "‡ %s of these numbers are disputed. The Checks section has both values of each."
		remarks = append(remarks, fmt.Sprintf(wording, units.Integer(len(o.disputes))))
	}
	return remarks
}

// directionalRemark is "" where no figure is directional. marked tells how to find those that are.
func (o *origin) directionalRemark(marked string) string {
	switch o.directional {
	case 0:
		return ""
	case len(o.added):
		return "† Directional: every value here rests on only one or two observations."
	}
	return "† " + o.directionalClause() + ", " + marked + "."
}

func (o *origin) missingValueRemarks() []string {
	return o.missingValues("Select one to see how those rows count.")
}

// missingValues gives the notes of each figure whose rows lack values. Where those are many, it counts them, and
// whereToLook follows.
func (o *origin) missingValues(whereToLook string) []string {
	if len(o.incomplete) > mostBelowFigure {
		const wording = "For %s of these numbers, some rows lack a value. %s"
		return []string{fmt.Sprintf(wording, units.Integer(len(o.incomplete)), whereToLook)}
	}

	var remarks []string
	for _, f := range o.incomplete {
		var own []string
		for _, note := range f.Notes {
			if !slices.Contains(o.sharedNotes, note) {
				own = append(own, note)
			}
		}
		if len(own) > 0 {
			remarks = append(remarks, f.Name+". "+strings.Join(own, " "))
		}
	}
	return remarks
}
