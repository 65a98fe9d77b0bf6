package charts

import "github.com/recount/recount/internal/units"

// Equivalence is the claim that a chart's first point lies within a margin of zero. A dot-range draws it, and the
// other kinds leave it out.
type Equivalence struct {
	Margin   float64
	Interval [2]float64 // the point's 90% interval, which has to lie inside the margin

	PrintedMargin string // where empty, the margin is formatted by the chart's unit
}

const (
	marginIcon   = "M-4-7v14m8-14v14"
	decisiveIcon = "M-7 0h14"
	decisiveName = "90% interval, which must lie inside the margin"
)

// dotDomain is the domain with room for any claim of equivalence.
func (p *plot) dotDomain() domain {
	d := p.domain()
	if e := p.equivalence; e != nil {
		d.lo = min(d.lo, -e.Margin, e.Interval[0])
		d.hi = max(d.hi, e.Margin, e.Interval[1])
	}
	return d
}

func (e *Equivalence) marginName(unit string) string {
	printed := e.PrintedMargin
	if printed == "" {
		printed = units.Format{Unit: unit}.ShowSize(e.Margin)
	}
	return "Margin of equivalence: ±" + printable(printed)
}

// keys explain the margin, and the interval of a point in some style.
func (e *Equivalence) keys(unit string, style seriesStyle) []legendKey {
	icon := func(path string, with paint) shape { return shape{element: pathElement, paint: with, path: path} }
	return []legendKey{
		{text: decisiveName, icon: icon(decisiveIcon, paint{decisiveRole, style.colour})},
		{text: e.marginName(unit), icon: icon(marginIcon, paint{role: marginRole})},
	}
}

// marginLines stand at both ends of the margin. Their height is as for verticalGrid.
func (e *Equivalence) marginLines(s numericScale, height float64) []shape {
	stroke := paint{role: marginRole}
	return []shape{verticalLine(s.at(-e.Margin), height, stroke), verticalLine(s.at(e.Margin), height, stroke)}
}

// exploredEquivalence is an Equivalence for explore.js.
type exploredEquivalence struct {
	Margin   float64    `json:"margin"`
	Interval [2]float64 `json:"interval"`
	Caption  string     `json:"caption"`
}

func (e *Equivalence) explored(unit string) *exploredEquivalence {
	caption := e.marginName(unit) + " (dashed). Thick line: " + decisiveName + "."
	return &exploredEquivalence{Margin: e.Margin, Interval: e.Interval, Caption: caption}
}
