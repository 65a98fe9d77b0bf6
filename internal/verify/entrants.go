package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// reportedDifference holds the entrants that have no rows against the reported set.
func (b *publishedBoard) reportedDifference() string {
	for i, entrant := range b.Entrants {
		if entrant.Status != evidence.EntrantReported {
			continue
		}
		entry := b.entryOf(entrant)
		if len(entry) != 1 {
			return entrant.Name + " has no rows, and no one row among the reported scores"
		}
		if !b.isAsPrinted(b.scores[i], entry[0]) {
			return fmt.Sprintf("the score of %s is not the one reported", entrant.Name)
		}
	}
	if b.Reported == nil {
		return ""
	}

	by := b.Recipe.By.Text
	if field, lacks := firstAbsentField(b.entries, []string{by}); lacks {
		return fmt.Sprintf("the reported scores have no field %q", field)
	}
	listed := map[int32]bool{}
	for _, entrant := range b.Entrants {
		for _, row := range b.entryOf(entrant) {
			listed[row] = true
		}
	}
	for _, row := range b.entries.Select(b.Reported.Where) {
		if !listed[row] {
			return b.names.Of(by, b.entries.Column(by).Value(int(row))) + " has a reported score, and is not listed"
		}
	}
	return ""
}

// entryOf lists an entrant's rows in the reported set, which may write the number 7 as the text "7".
func (b *publishedBoard) entryOf(entrant evidence.Entrant) []int32 {
	if b.entries == nil || b.entries.Column(b.Recipe.By.Text) == nil {
		return nil
	}
	column := b.entries.Column(b.Recipe.By.Text)
	value, isListed := column.Match(entrant.Value.String(), entrant.Value)
	isOthers := func(row int32) bool { return !isListed || column.Value(int(row)) != value }
	return slices.DeleteFunc(slices.Clone(b.entries.Select(b.Reported.Where)), isOthers)
}

func (b *publishedBoard) isAsPrinted(score *evidence.Figure, entry int32) bool {
	column := b.entries.Column(b.Reported.Value)
	if column == nil || column.Value(int(entry)).Kind == scalar.Missing {
		return score.Value == nil
	}
	printed, err := units.Parse(column.Value(int(entry)).String())
	if err != nil || score.Value == nil {
		return false
	}
	return near(*score.Value, b.Reported.Score(printed).Value)
}

// fieldsDifference holds what columns and filters copy against the rows of each entrant.
func (b *publishedBoard) fieldsDifference() string {
	for i, entrant := range b.Entrants {
		published, want := parts{}, parts{}
		for _, field := range slices.Concat(b.Filters, slices.Sorted(maps.Values(b.Fields))) {
			if len(b.valuesOf(entrant, field)) > 1 {
				return fmt.Sprintf("%s has several values of %q", entrant.Name, field)
			}
		}
		for _, field := range b.Filters {
			published["the filter "+field] = entrant.Filters[field]
			want["the filter "+field] = b.valuesOf(entrant, field)[0]
		}
		for _, column := range evidence.ColumnsOf(b.table, b.Fields) {
			published["the column "+column.Key] = b.table.Rows[i][column.Key]
			want["the column "+column.Key] = b.cellOf(column, b.valuesOf(entrant, b.Fields[column.Key])[0])
		}
		if found := differences(published, want); found != "" {
			return fmt.Sprintf("for %s, %s", entrant.Name, found)
		}
	}
	return ""
}

// valuesOf lists the values that an entrant has in a field. There is at least one, which may be missing.
func (b *publishedBoard) valuesOf(entrant evidence.Entrant, field string) []scalar.Value {
	has := func(frame *measure.Frame) bool { return frame != nil && frame.Column(field) != nil }
	if entrant.Status != evidence.EntrantReported && has(b.attempts) {
		return b.attempts.Distinct(b.attempts.Select(b.Recipe.ScoreOf(entrant.Value).Where), field)
	}
	if entry := b.entryOf(entrant); len(entry) > 0 && has(b.entries) {
		return b.entries.Distinct(entry, field)
	}
	return []scalar.Value{{}}
}

// cellOf is the cell that shows a value of an entrant.
func (b *publishedBoard) cellOf(column schema.Column, value scalar.Value) any {
	isLink := slices.Contains(b.Links, column.Key)
	if value.Kind == scalar.Missing || (isLink && strings.TrimSpace(value.String()) == "") {
		return nil
	}
	if isLink {
		return value.String()
	}
	number, isNumber := value.AsNumber()
	if isNumber && column.Unit != units.Text {
		return evidence.CopiedNumber(number, b.Decimals.Format(column))
	}
	return b.names.Of(b.Fields[column.Key], value)
}
