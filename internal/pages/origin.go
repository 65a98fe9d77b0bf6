package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/pages/view"
)

const mostDisputesBelow = 5

// origin gathers where the numbers of one chart or table came from, and what is in doubt about them.
type origin struct {
	*numbers
	sources              []string
	provenance           tally
	figures, directional int
	claims               []view.Claim
	concerns             []int // findings
}

func (n *numbers) newOrigin(sources ...string) *origin {
	return &origin{numbers: n, sources: slices.Clone(sources), provenance: tally{}}
}

func (o *origin) add(f *evidence.Figure) {
	if f == nil {
		return
	}
	o.addSource(f.Source, f.Provenance)
	o.figures++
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
		Disputes: o.claims, Findings: o.findingLinks(o.concerns, ""),
	}
	if len(o.claims) > mostDisputesBelow {
		frame.Disputes = o.claims[:mostDisputesBelow]
		frame.Remarks = []string{fmt.Sprintf("‡ %s of these numbers are disputed. The Checks section has both values of each.", count(len(o.claims)))}
	}
	if o.directional > 0 && o.directional == o.figures {
		frame.Remarks = append(frame.Remarks, "† Directional: every value here rests on only one or two observations.")
	} else if o.directional > 0 {
		frame.Remarks = append(frame.Remarks, fmt.Sprintf("† Directional: only one or two observations stand behind %s of these values, as marked in the table.", count(o.directional)))
	}
	return frame
}
