// Package charts draws a [schema.Chart], a [Scatter] or a [Heatmap]. Each gives a [Drawing], which can be part of a
// page, a picture, a CSV, or options for the interactive view. All of those take the same [Options], whose zero value
// works. A page also needs the stylesheet and scripts in [Assets].
//
// # How a chart is drawn
//
// Take a bar chart of two models' pass rates under three conditions.
//
// First it becomes a plot (plot.go), which settles what it means: the three categories in one order, the points of
// each with their printed numbers, and a colour and symbol for each model. Nothing has a place yet.
//
// The chart's kind then lays the plot out (kind_bar.go). It makes the scales that it needs (scale.go), here one
// numeric scale from 0% to 100%. A scale turns a value into a share from 0 to 1 and does not know which way it points,
// so a kind may use one across, one upwards, or one to choose a colour. From shares the kind makes marks (marks.go)
// and axes (axis.go). Kinds whose categories run down the page share a frame (rows.go), and may leave it to lanes.go to
// give each point a line of its own.
//
// The result is a list of shapes (shape.go). A page's width is known only to the reader's screen, so a horizontal
// position is a share of the plot's width plus some pixels. Last, the templ files write the shapes on a surface
// (surface.go): with percentages and CSS classes for a page, or with pixels and colours for a picture.
//
// Explore is drawn in the browser, by ECharts. The kind gives it axes and series on the same scales (explore.go), and
// the modules in explore/ add the controls.
//
// # A scatter
//
// A scatter has no categories, and so a plot of its own (scatter_plot.go). Its points spread with the page, but their
// names do not, so names are placed once for each of a few ranges of width (scatter_layout.go). For one range, each
// name lists the spots around its point that are clear of all points at every width in it (name_spots.go). The names
// then choose in turn, and one that finds no free spot may move another aside (names.go).
//
// A [Heatmap] also becomes a plot, with its rows as the categories and its columns as the series (heatmap.go). Its one
// scale chooses colours (shades.go), and on a page it is a table.
//
// # Adding a kind
//
// Write a file like kind_dot_range.go and list its value in kinds.go. No other Go file tests a kind's name. Tests then
// ask for its entries in the document's JSON schema and in explore.js, and draw it with every awkward chart they have.
package charts
