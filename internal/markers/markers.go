// Package markers finds the stretches of someone's Markdown that `site sync` keeps, and puts new text in them.
//
//	The short prompt passed <!-- recount: prompts short -->53%<!-- /recount --> of its tasks.
//
// It knows nothing of studies, and never changes a byte outside a pair of markers.
package markers

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/units"
)

// Closing ends every region.
const Closing = "<!-- /recount -->"

// These match the inside of a comment.
var (
	opensRegion  = lazy.Compile(`(?is)^\s*recount\s*:(.*)$`)
	closesRegion = lazy.Compile(`(?i)^\s*/\s*recount\s*$`)
	holdsMarker  = lazy.Compile(`(?i)^\s*recount\s*:|<!--\s*/?\s*recount\b`)
)

// File is a text and its regions, in order.
type File struct {
	Name    string
	Regions []Region

	text source
}

// Region is what stands between two markers.
type Region struct {
	Request
	Pos diag.Pos // of the opening marker

	opening, closing comment
	inHTML           bool // where Markdown is not rendered
	amongTags        bool // in HTML that began before the marker
}

// Parse reads a file of Markdown, or of HTML if its name says so. The file is nil if any diagnostic is an error.
func Parse(name, text string) (*File, diag.List) {
	p := &pairing{file: &File{Name: name, text: newSource(name, text)}}
	p.file.text.checkLimits(&p.diags)
	if p.diags.HasErrors() {
		return nil, p.diags
	}

	p.layout = layoutOf(p.file.text, &p.diags)
	if p.diags.HasErrors() {
		return nil, p.diags
	}

	for _, found := range p.layout.comments(text) {
		p.take(found)
		if len(p.file.Regions) > mostRegions {
			message := "the file has more than " + units.Integer(mostRegions) + " pairs of markers"
			p.diags.Error(p.file.Regions[mostRegions].Pos, diag.CodeLimit, message, "split the file")
			return nil, p.diags
		}
	}
	p.refuseUnclosed()
	if p.diags.HasErrors() {
		return nil, p.diags
	}
	return p.file, p.diags
}

// pairing matches each opening marker with the closing one that follows.
type pairing struct {
	file   *File
	layout layout
	open   *Region // nil between regions
	diags  diag.List
}

func (p *pairing) take(found comment) {
	pos := p.file.text.pos(found.start)
	opening := opensRegion.FindStringSubmatch(found.inside)
	isRunOn := !found.isClosed || strings.Contains(found.inside, commentOpening)
	switch {
	case isRunOn && holdsMarker.MatchString(found.inside):
		hint := "end it with --> before the next marker; comments cannot be nested"
		p.diags.Error(pos, diag.CodeUnclosedMarker, "this comment does not end where it should", hint)
		p.open = nil
	case opening != nil:
		p.refuseUnclosed()
		request := parseRequest(opening[1], pos, &p.diags)
		p.open = &Region{Request: request, Pos: pos, opening: found, inHTML: p.layout.html.holds(found.start)}
		p.open.amongTags = p.open.inHTML && !p.layout.startsBlock[found.start]
	case closesRegion.MatchString(found.inside):
		p.close(found, pos)
	}
}

func (p *pairing) close(closing comment, pos diag.Pos) {
	if p.open == nil {
		hint := "remove it, or open it with a marker such as <!-- recount: SLUG table ID -->"
		p.diags.Error(pos, diag.CodeBadMarker, "this marker closes nothing", hint)
		return
	}

	region := *p.open
	region.closing = closing
	p.open = nil
	p.checkPlace(region)
	p.file.Regions = append(p.file.Regions, region)
}

func (p *pairing) refuseUnclosed() {
	if p.open != nil {
		hint := "put " + Closing + " where its text ends, outside any code"
		p.diags.Error(p.open.Pos, diag.CodeUnclosedMarker, "this marker is never closed", hint)
		p.open = nil
	}
}

var spansParagraphs = lazy.Compile(`\S\s*\n[ \t\r>]*\n\s*\S`)

// checkPlace refuses a region in which new text would swallow the author's, or would not be rendered.
func (p *pairing) checkPlace(region Region) {
	text := p.file.text
	standsAlone := text.standsAlone(region)
	switch {
	case region.Kind == Table && !standsAlone && !text.isHTML:
		hint := "put each of its two markers on a line of its own"
		p.diags.Error(region.Pos, diag.CodeBadMarker, "a table cannot be placed inside a line of text", hint)
	case region.Kind == Number && spansParagraphs.MatchString(text.between(region)):
		closedOn := text.pos(region.closing.start).Line
		message := fmt.Sprintf("this number's marker is not closed until line %d, in another paragraph", closedOn)
		p.diags.Error(region.Pos, diag.CodeUnclosedMarker, message, "put "+Closing+" right after the number")
	case !standsAlone && p.layout.startsBlock[region.opening.start]:
		message := "Markdown treats a line that starts with a marker as HTML, so its links and emphasis will not show"
		p.diags.Warn(region.Pos, diag.CodeBadMarker, message, "put a word before the marker, on the same line")
	}
}
