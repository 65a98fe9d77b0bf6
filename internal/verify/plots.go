package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/schema"
)

// checkPlots holds what scatters, heat maps and lines show besides their figures against the figures and the rows.
func (r *replay) checkPlots(doc *document, rows frames) {
	figures := r.evidence.FiguresByPlace()
	for i := range r.evidence.Plots {
		plot := &r.evidence.Plots[i]
		var found string
		if plot.Traits().InTable {
			for key := range plot.CopiedFields() {
				doc.listedColumns[evidence.ColumnPlace(plot.ID, key)] = true
			}
			found = r.plotDifference(plots.Plotted{Plot: plot, Table: doc.tables[plot.ID], Figures: figures}, rows)
		} else {
			found = r.lineDifference(plot)
		}
		if found != "" {
			r.fault(r.documentFile(), diag.CodeChangedPlot, evidence.ChartPlace(plot.ID).Subject()+": "+found, "")
		}
	}
}

// lineDifference says which point of a line stands at another number than its recipe gives.
func (r *replay) lineDifference(plot *evidence.Plot) string {
	for i := range r.evidence.Figures {
		point := &r.evidence.Figures[i]
		if point.Place.Whole() != evidence.ChartPlace(plot.ID) {
			continue
		}
		published, want := parts{}, parts{}
		name := fmt.Sprintf("the place of %q on its axis", point.Place.Label)
		if at, ok := plot.X.At[point.Place.Label]; ok {
			published[name] = at
		}
		if at, ok := plots.LinePosition(plot.X, point); ok {
			want[name] = at
		}
		if found := differences(published, want); found != "" {
			return found
		}
	}
	return ""
}

// plotDifference says how the table of a scatter or heat map is wrong, or gives "". A frontier needs no rows.
func (r *replay) plotDifference(p plots.Plotted, rows frames) string {
	if len(p.Table.Rows) == 0 {
		return "data.json has no table for it"
	}
	found := r.misplacedFigure(p)
	if frame := rows[p.Plot.Data]; frame == nil {
		r.notChecked("the entrants of "+evidence.ChartPlace(p.Plot.ID).Subject(), "no rows")
	} else {
		found = cmp.Or(found, r.entrantsDifference(p, frame), r.columnsDifference(p, frame))
	}
	return cmp.Or(found, frontierDifference(p))
}

// misplacedFigure wants each measured cell to be a figure of its row's entrant, and of a heat map's column.
func (r *replay) misplacedFigure(p plots.Plotted) string {
	for row := range p.Table.Rows {
		for _, column := range p.ValueColumns() {
			if p.Axis(column.Key).Field != "" {
				continue
			}
			f := p.Figure(row, column.Key)
			isOfColumn := !p.Plot.Traits().Grid || r.selectsOnly(f, p.Plot.Across, column.Label)
			if !isOfColumn || !r.selectsOnly(f, p.Plot.By, p.Name(row)) {
				return fmt.Sprintf("it has no figure of %q for the column %q", p.Name(row), column.Label)
			}
		}
	}
	return ""
}

// selectsOnly reports whether a figure, which may be nil, takes no rows but those whose field has the value of a name.
func (r *replay) selectsOnly(f *evidence.Figure, field, name string) bool {
	if f == nil || f.Recipe == nil {
		return false
	}
	values, isSelected := f.Recipe.Where[field]
	return isSelected && lists.All(values, func(value scalar.Value) bool { return r.names.Of(field, value) == name })
}

// entrantsDifference wants a row for each entrant, with its name, its series and its value on each axis of a field.
func (r *replay) entrantsDifference(p plots.Plotted, frame *measure.Frame) string {
	copied := p.Plot.CopiedFields()
	fields := map[string]string{p.Plot.By: p.Plot.By}
	maps.Copy(fields, copied)
	if p.Plot.Series != "" {
		fields[evidence.SeriesColumn] = p.Plot.Series
	}
	columns, unfit := fittingColumns(p.Table, fields, p.Plot.Where, frame)
	if unfit != "" {
		return unfit
	}

	// An entrant with two values of a field splits in two here, and so fails to match.
	var want []schema.Row
	for _, group := range frame.Split(frame.Select(p.Plot.Where), slices.Sorted(maps.Values(fields))...) {
		cells := schema.Row{}
		for key, field := range fields {
			value := frame.Column(field).Value(int(group.Rows[0]))
			if copied[key] != "" {
				cells[key], _ = plots.FieldCell(value)
			} else {
				cells[key] = r.names.Of(field, value)
			}
		}
		want = append(want, cells)
	}
	return rowsDifference(p.Table.Rows, columns, want)
}

// columnsDifference wants a heat map to have a column for each value of its field.
func (r *replay) columnsDifference(p plots.Plotted, frame *measure.Frame) string {
	if !p.Plot.Traits().Grid {
		return ""
	}
	fields := append(slices.Sorted(maps.Keys(p.Plot.Where)), p.Plot.Across)
	if field, lacks := firstAbsentField(frame, fields); lacks {
		return fmt.Sprintf("the rows have no field %q", field)
	}
	for _, value := range frame.Distinct(frame.Select(p.Plot.Where), p.Plot.Across) {
		name := r.names.Of(p.Plot.Across, value)
		if !slices.ContainsFunc(p.ValueColumns(), func(c schema.Column) bool { return c.Label == name }) {
			return fmt.Sprintf("it has no column for %q", name)
		}
	}
	return ""
}

func frontierDifference(p plots.Plotted) string {
	published, want := parts{}, parts{}
	for row, cell := range p.Frontier() {
		name := fmt.Sprintf("the frontier cell of %q", p.Name(row))
		published[name] = p.Table.Rows[row][evidence.FrontierColumn]
		want[name] = cell
	}
	return differences(published, want)
}
