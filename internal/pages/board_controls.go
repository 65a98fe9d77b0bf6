package pages

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/templates/view"
)

const boardStylesheet = "board-controls.css"

// withBoardStylesheet adds the style of the controls where a study has a board. The author's stylesheet stays last.
func (s *studyPages) withBoardStylesheet(stylesheets []string) []string {
	if len(s.report.Evidence.Leaderboards) == 0 {
		return stylesheets
	}
	return slices.Insert(stylesheets, 1, toRoot(s.dir+address.IndexPage)+assets().dir+boardStylesheet)
}

// boardData is the type Board of templates/assets/board-types.js. With it, searching and filtering need no download.
type boardData struct {
	ID        string             `json:"id"`
	Noun      string             `json:"noun"`
	Entrants  []evidence.Entrant `json:"entrants"`
	Filters   []menuData         `json:"filters,omitempty"`
	Breakdown []menuData         `json:"breakdown,omitempty"`
	Polarity  map[string]string  `json:"polarity,omitempty"`
	Direction string             `json:"direction"` // the polarity of the score
	Rows      *evidence.Download `json:"rows,omitempty"`
}

type menuData struct {
	Field   string         `json:"field"`
	Title   string         `json:"title"`
	Order   []scalar.Value `json:"order,omitempty"`
	Choices []menuChoice   `json:"choices,omitempty"`
}

type menuChoice struct {
	Value scalar.Value `json:"value"`
	Label string       `json:"label"`
	Count int          `json:"count"`
}

func (b board) controls(e *evidence.Evidence) view.BoardControls {
	data := boardData{
		ID:        b.Table,
		Noun:      b.Noun,
		Entrants:  b.Entrants,
		Filters:   lists.Map(b.Filters, func(field string) menuData { return b.filterMenu(field, e) }),
		Polarity:  b.Polarity,
		Direction: b.Recipe.Polarity,
		Rows:      publishedRows(e, b.Recipe.Data),
	}
	controls := view.BoardControls{Noun: b.Noun, Searchable: len(b.Entrants) > 1}
	if data.Rows == nil {
		controls.Withheld = b.lostWithRows()
	} else {
		controls.Comparable = len(b.Entrants)-b.count(evidence.EntrantReported) > 1
		data.Breakdown = lists.Map(b.Breakdown, func(field string) menuData { return menuOf(field, e) })
	}

	controls.Filters = lists.Map(data.Filters, func(menu menuData) string { return menu.Title })
	controls.Breakdown = lists.Map(data.Breakdown, func(menu menuData) string { return "Tasks by " + menu.Title })
	controls.Data = data
	return controls
}

// publishedRows is nil for a data set whose rows are withheld.
func publishedRows(e *evidence.Evidence, name string) *evidence.Download {
	at := slices.IndexFunc(e.Data, func(set evidence.DataSet) bool { return set.Name == name })
	if at < 0 || e.Data[at].Rows == nil {
		return nil
	}
	return &e.Data[at].Rows.JSONL
}

func (b board) lostWithRows() string {
	if len(b.Breakdown) > 0 {
		return "The rows are withheld, so you cannot choose tasks or compare two " + b.Noun + "."
	}
	return "The rows are withheld, so you cannot compare two " + b.Noun + "."
}

// menuOf is a menu without its choices, titled by the words of the field's name: "task size" for taskSize.
func menuOf(field string, e *evidence.Evidence) menuData {
	return menuData{
		Field: field,
		Title: cmp.Or(fieldname.Split(field).String(), field),
		Order: lists.Map(e.Labels[field], func(label evidence.Label) scalar.Value { return label.Value }),
	}
}

// filterMenu takes its title from the column that shows the field, if one does.
func (b board) filterMenu(field string, e *evidence.Evidence) menuData {
	menu := menuOf(field, e)
	menu.Title = study.Heading(menu.Title)
	for _, column := range b.table.Columns {
		if b.Fields[column.Key] == field {
			menu.Title = cmp.Or(column.Label, menu.Title)
		}
	}

	names := e.Names()
	valueOf := func(entrant evidence.Entrant) scalar.Value { return entrant.Filters[field] }
	for _, alike := range lists.GroupBy(b.Entrants, valueOf) {
		value := valueOf(alike[0])
		menu.Choices = append(menu.Choices, menuChoice{Value: value, Label: names.Of(field, value), Count: len(alike)})
	}
	return menu
}
