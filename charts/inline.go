package charts

import (
	"reflect"
	"strconv"
)

// A page gets two layouts, and a container query in charts.css shows the one that fits.
const (
	narrowestChart = 256
	wideChart      = 560 // from here on labels stand beside the plot, not above each row
	labelShare     = 0.34
	labelPadding   = 14
)

// responsive is a drawing for narrow charts and one for wide ones.
type responsive struct{ narrow, wide drawing }

func (r responsive) same() bool { return reflect.DeepEqual(r.narrow, r.wide) }

// pageRows is a chart of rows as a page has it.
type pageRows struct {
	class string
	rows  []responsive
	axis  responsive
}

func (p *plot) pageRows() pageRows {
	narrow, wide := p.layOutRows(narrowestChart), p.layOutRows(wideChart-p.labelWidth(wideChart))
	page := pageRows{class: "rc-rows " + gutterClass("n", narrow.gutter) + " " + gutterClass("w", wide.gutter)}
	if p.keyedBars() {
		page.class += " rc-keyed"
	}
	if p.ruled() {
		page.class += " rc-ruled"
	}
	for i := range p.categories {
		page.rows = append(page.rows, responsive{narrow.rows[i], wide.rows[i]})
	}
	page.axis = responsive{
		p.scale.axis(p.inset(), narrow.width, narrow.gutter),
		p.scale.axis(p.inset()+labelPadding, wide.width, wide.gutter),
	}
	return page
}

func (p *plot) pageCategoryAxis() responsive {
	return responsive{p.categoryAxis(narrowestChart - p.lineInset()), p.categoryAxis(wideChart - p.lineInset())}
}

func gutterClass(layout string, gutter float64) string {
	return "rc-" + layout + strconv.Itoa(int(gutter/gutterStep))
}
