package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/templates/view"
)

// mostBelowFigure caps each kind of caution under a chart or table.
const mostBelowFigure = 3

// origin gathers where the numbers of one chart or table came from, and what is in doubt about them.
type origin struct {
	*numbers
	sources              []string
	provenance           tally
	figures, directional int
	claims               []view.Claim
	sharedNotes          []string           // those of every figure
	incomplete           []*evidence.Figure // with rows that lack a value
	concerns             []int              // findings
}

func (n *numbers) newOrigin(sources ...string) *origin {
	return &origin{numbers: n, sources: slices.Clone(sources), provenance: tally{}}
}

func (o *origin) add(f *evidence.Figure) {
	if f == nil {
		return
	}
	o.addSource(f.Source, f.Provenance)
	if o.figures++; o.figures == 1 {
		o.sharedNotes = slices.Clone(f.Notes)
	}
	o.sharedNotes = slices.DeleteFunc(o.sharedNotes, func(note string) bool { return !slices.Contains(f.Notes, note) })
	if f.Missing > 0 {
		o.incomplete = append(o.incomplete, f)
	}
	if f.Directional {
		o.directional++
	}
	o.claims = append(o.claims, o.disputes(f)...)
	o.concerns = append(o.concerns, o.findings[f.ID]...)
}

func (o *origin) addSource(id string, provenance evidence.Provenance) {
	o.provenance[provenance]++
	if !slices.Contains(o.sources, id) {
		o.sources = append(o.sources, id)
	}
}

func (o *origin) titles() string {
	var titles []string
	for _, source := range o.Document.Sources {
		if slices.Contains(o.sources, source.ID) {
			titles = append(titles, source.Title)
		}
	}
	return strings.Join(titles, "; ")
}

func (o *origin) madeUp() bool {
	for _, source := range o.Document.Sources {
		if source.Kind == reconstructionKind && slices.Contains(o.sources, source.ID) {
			return true
		}
	}
	return o.provenance[evidence.Reconstruction] > 0
}

// notice is the doubts that must travel with a picture or a CSV file.
func (o *origin) notice() string {
	var doubts []string
	if o.madeUp() {
		doubts = append(doubts, evidence.ReconstructionNotice)
	}
	if len(o.claims) > 0 {
		doubts = append(doubts, "Disputed: some of these values were printed elsewhere as other numbers. The study's page has both.")
	}
	if o.directional > 0 {
		doubts = append(doubts, fmt.Sprintf("Directional: only one or two observations stand behind %s of these values.", count(o.directional)))
	}
	return strings.Join(doubts, " ")
}

// line credits a picture that is seen without its page.
func (o *origin) line() string {
	parts := []string{o.titles()}
	for _, label := range o.provenance.labels(true) {
		parts = append(parts, label.Text)
	}
	return joined(" · ", parts...)
}

func (o *origin) frame(anchor, title string) view.Frame {
	frame := view.Frame{
		Anchor: anchor, Self: "#" + anchor, Title: title, Source: o.titles(), Provenance: o.provenance.labels(true),
		Remarks: o.remarks(), Disputes: o.claims, Findings: o.findingLinks(o.concerns, ""),
	}
	if len(o.claims) > mostBelowFigure {
		frame.Disputes = o.claims[:mostBelowFigure]
		frame.Remarks = append(frame.Remarks, fmt.Sprintf("‡ %s of these numbers are disputed. The Checks section has both values of each.", count(len(o.claims))))
	}
	return frame
}

// remarks tell what a reader should know of these numbers without opening each.
func (o *origin) remarks() []string {
	remarks := slices.Clone(o.sharedNotes)
	if len(o.incomplete) > mostBelowFigure {
		remarks = append(remarks, fmt.Sprintf("Some rows lack a value in %s of these numbers. Each opens to show how they count.", count(len(o.incomplete))))
	} else {
		for _, f := range o.incomplete {
			if own := slices.DeleteFunc(slices.Clone(f.Notes), func(note string) bool { return slices.Contains(o.sharedNotes, note) }); len(own) > 0 {
				remarks = append(remarks, f.Name+". "+strings.Join(own, " "))
			}
		}
	}
	if o.directional > 0 && o.directional == o.figures {
		remarks = append(remarks, "† Directional: every value here rests on only one or two observations.")
	} else if o.directional > 0 {
		remarks = append(remarks, fmt.Sprintf("† Directional: only one or two observations stand behind %s of these values, as marked in the table.", count(o.directional)))
	}
	return remarks
}
