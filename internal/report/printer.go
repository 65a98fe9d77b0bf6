package report

import (
	"fmt"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// printer prints the numbers of one document as its page did. A document does not always tell how that was: a cell of
// 0.8333 reads 83% of 6 attempts and 83.3% of 600. So a release records such numbers as they were printed.
type printer struct {
	file     string
	document *schema.Document

	displays map[evidence.Place]schema.Number // of the stats
	trials   map[evidence.Place]float64       // the n of each stat and point
	recorded map[storedNumber]string
	// similar has today's figure for each number of a release that recorded none. It was likely printed the same way.
	similar map[schema.Key]*evidence.Figure
}

// storedNumber is a number of a document, by its JSON path.
type storedNumber struct {
	path  string
	value float64
}

func newPrinter(file string, doc *schema.Document, shown []schema.ShownNumber) *printer {
	p := &printer{
		file:     file,
		document: doc,
		displays: map[evidence.Place]schema.Number{},
		trials:   map[evidence.Place]float64{},
		recorded: map[storedNumber]string{},
	}
	for i, stat := range doc.Study.Stats {
		path := fmt.Sprintf("study.stats[%d].display", i)
		display := schema.Number{Key: schema.Key{Part: schema.PartText}, Path: path, Text: stat.Display}
		p.displays[evidence.StatPlace(stat.ID)] = display
	}
	for _, number := range schema.Numbers(doc) {
		if number.Key.Part == schema.PartN {
			p.trials[number.Place()] = number.Value
		}
	}
	for _, number := range shown {
		p.recorded[storedNumber{number.Path, number.Value}] = number.Text
	}
	return p
}

// currentPrinter is that of the study as it is now.
func currentPrinter(rep *Report) *printer {
	return newPrinter(address.DocumentFile, rep.Document, shownNumbers(rep))
}

func (r *run) printerOf(frozen *release) *printer {
	p := newPrinter(frozen.name, frozen.document, frozen.document.ShownNumbers)
	if len(p.recorded) > 0 {
		return p
	}

	figures := r.report.Evidence.FiguresByPlace()
	p.similar = map[schema.Key]*evidence.Figure{}
	for _, number := range schema.Numbers(r.report.Document) {
		p.similar[number.Key] = figures[number.Place()]
	}
	return p
}

func (p *printer) printing(number *schema.Number) evidence.Printing {
	return evidence.Printing{File: p.file, Path: number.Path, Shown: p.show(number)}
}

func (p *printer) show(number *schema.Number) string {
	if text, isRecorded := p.recorded[storedNumber{number.Path, number.Value}]; isRecorded {
		return text
	}
	if text, isTold := p.toldByDocument(number); isTold {
		return text
	}

	format := p.format(number)
	isExact := number.Key.Part == schema.PartValue && format.RoundsCountsOnce()
	if format.IsTie(number.Value) && !isExact {
		format = format.InFull(number.Value) // a digit more than was seen, and not one that may be wrong
	}
	return format.Show(number.Value)
}

// toldByDocument prints a number that needs no format: text, an n, or a stat's value.
func (p *printer) toldByDocument(number *schema.Number) (text string, ok bool) {
	part := number.Key.Part
	switch {
	case part == schema.PartText || part == schema.PartFraction || number.Unit == units.Text:
		return number.Text, true
	case part == schema.PartN:
		return units.Number(number.Value), true
	case part == schema.PartValue:
		display := p.displays[number.Place()].Text
		return display, display != ""
	}
	return "", false
}

func (p *printer) format(number *schema.Number) units.Format {
	format := units.Format{Unit: number.Unit}
	if f := p.similar[number.Key]; f != nil && f.Unit == number.Unit {
		format = f.Format()
	}
	if n, isKnown := p.trials[number.Place()]; isKnown {
		format.N = n
	}
	return format
}

// shownNumbers lists the numbers of a study whose printing its document alone does not tell.
func shownNumbers(rep *Report) []schema.ShownNumber {
	unaided := newPrinter(address.DocumentFile, rep.Document, nil)
	figures := rep.Evidence.FiguresByPlace()

	var shown []schema.ShownNumber
	for _, number := range schema.Numbers(rep.Document) {
		if _, isTold := unaided.toldByDocument(&number); isTold {
			continue
		}
		text := textOnPage(number, figures[number.Place()])
		lacksItsN := number.Key.Kind == schema.InTable && number.Unit == units.Rate
		if lacksItsN || text != unaided.show(&number) {
			shown = append(shown, schema.ShownNumber{Path: number.Path, Value: number.Value, Text: text})
		}
	}
	return shown
}

// textOnPage prints a value or a bound from its exact figure. A cell that lists a row's own value has none.
func textOnPage(number schema.Number, f *evidence.Figure) string {
	if f == nil {
		return units.Format{Unit: number.Unit}.Show(number.Value)
	}

	low, high := f.Bounds()
	switch {
	case number.Key.Part == schema.PartValue:
		text, _ := f.Part(evidence.PartValue)
		return text
	case f.CI == nil: // a reported point with one bound
		return f.Format().Show(number.Value)
	case number.Key.Part == schema.PartLo:
		return f.Format().Show(*low)
	}
	return f.Format().Show(*high)
}
