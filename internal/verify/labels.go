package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// checkLabels holds the words that name each figure against the rows that its recipe selects.
func (r *replay) checkLabels() {
	inDocument := r.documentLabels()
	for i := range r.evidence.Figures {
		figure := &r.evidence.Figures[i]
		label := inDocument[columnOf(figure.Place)]
		if !strings.HasSuffix(figure.Name, label) {
			r.figureFault(r.documentFile(), *figure, fmt.Sprintf("it is labelled %q", label))
		}
		if figure.Recipe != nil {
			r.checkAccount(figure)
		}
	}
	for _, swap := range r.evidence.Swaps(inDocument) {
		r.figureFault(r.evidenceFile(), *swap.Figure, swap.Why)
	}
}

// documentLabels has the label of each stat, point and column of data.json.
func (r *replay) documentLabels() map[evidence.Place]string {
	labels := map[evidence.Place]string{}
	study := &r.document.Study
	for _, stat := range study.Stats {
		labels[evidence.StatPlace(stat.ID)] = stat.Label
	}
	for _, chart := range study.Charts {
		for _, series := range chart.Series {
			for _, point := range series.Points {
				labels[evidence.PointPlace(chart.ID, series.Name, point.Label)] = point.Label
			}
		}
	}
	for _, table := range study.Tables {
		for _, column := range table.Columns {
			labels[evidence.ColumnPlace(table.ID, column.Key)] = column.Label
		}
	}
	return labels
}

// checkAccount wants a recipe in words to name the rows that the recipe selects.
func (r *replay) checkAccount(figure *evidence.Figure) {
	for _, selected := range r.names.Selections(figure) {
		if !strings.Contains(figure.Account, "“"+selected.Name+"”") {
			message := fmt.Sprintf("its account does not say that %s is %q", selected.Field, selected.Name)
			r.figureFault(r.evidenceFile(), *figure, message)
		}
	}
}

// sideDifference says how the name of a comparison's side departs from the values that set its rows apart from the
// other side's, or gives "".
func (r *replay) sideDifference(side string, own, other recipe.Filter) string {
	for _, field := range slices.Sorted(maps.Keys(own)) {
		if len(own[field]) == 0 || slices.Equal(own[field], other[field]) {
			continue
		}
		var names []string
		for _, value := range own[field] {
			names = append(names, r.names.Of(field, value))
		}
		name := strings.Join(names, " or ")
		if !strings.Contains(", "+side+", ", ", "+name+", ") {
			return fmt.Sprintf("the side that it calls %q has the rows where %s is %q", side, field, name)
		}
	}
	return ""
}
