package charts

import (
	"reflect"
	"strconv"
)

// A page gets two layouts, and a container query in charts.css shows the one that fits.
const (
	narrowestChart = 256
	wideChart      = 560  // from here on labels stand beside the plot, not above each row
	labelShare     = 0.34 // the most of a chart's width that those labels take
	labelPadding   = 14
)

// responsive is a drawing for narrow charts and one for wide ones.
type responsive struct{ narrow, wide drawing }

func (r responsive) same() bool { return reflect.DeepEqual(r.narrow, r.wide) }

// These classes tell charts.css the width of a gutter, in steps.
func narrowGutterClass(gutter float64) string { return "rc-n" + strconv.Itoa(int(gutter/gutterStep)) }
func wideGutterClass(gutter float64) string   { return "rc-w" + strconv.Itoa(int(gutter/gutterStep)) }
