package privacy

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// Texts lists the different texts that a table has in a field, if it has the field.
func Texts(table *attempts.Table, field string) []string {
	column := table.Column(field)
	if column == nil || column.IsNumeric() {
		return nil
	}
	_, levels := column.Levels()
	isWord := func(level scalar.Value) bool {
		_, isNumber := level.AsNumber()
		return level.Kind == scalar.Text && !isNumber
	}
	if !slices.ContainsFunc(levels, isWord) {
		return nil
	}

	all := make([]string, 0, len(levels))
	for _, level := range levels {
		if level.Kind == scalar.Text {
			all = append(all, level.Text)
		}
	}
	return all
}

// namingFields are the fields that say which attempt a row is.
func namingFields(data *study.DataSet) []string {
	fields := slices.Concat(data.Named, data.Key)
	if data.Dedupe != nil {
		fields = append(fields, data.Dedupe.By...)
	}
	if data.Group != nil {
		fields = append(fields, data.Group.By...)
	}
	return slices.Compact(slices.Sorted(slices.Values(recipe.Texts(fields))))
}

// addExcludedValues hides what only the excluded rows have.
func (s *Screen) addExcludedValues(data *study.DataSet, set *measure.Set) {
	if set.Excluded == nil {
		return
	}
	for _, field := range namingFields(data) {
		isOnlyExcluded := map[string]bool{}
		for _, text := range Texts(set.Excluded, field) {
			isOnlyExcluded[text] = true
		}
		for _, text := range Texts(set.Attempts.Table, field) {
			delete(isOnlyExcluded, text)
		}
		for text := range isOnlyExcluded {
			s.lexicon.hide(text, term{isExcluded: true, reach: reachOf(text), shownAs: withheld})
		}
	}
}

func (s *Screen) addWithheldValues(data *study.DataSet, set *measure.Set) {
	if data.Publish != recipe.PublishNone {
		return
	}
	for _, field := range namingFields(data) {
		for _, text := range Texts(set.Attempts.Table, field) {
			s.lexicon.hide(text, term{reach: reachOf(text), shownAs: withheld})
		}
	}
}

// addEntries numbers the parts of a file that a harness gives totals for. They go by a model or a prompt, which may be
// private though no column shows it.
func (s *Screen) addEntries(data *study.DataSet, set *measure.Set) {
	if data.Publish != recipe.PublishNone && set.Excluded == nil {
		return
	}
	numbered := map[string]bool{}
	for _, claim := range set.Claims {
		entry := claim.Entry
		if entry == "" || numbered[entry] {
			continue
		}
		numbered[entry] = true
		shownAs := fmt.Sprintf("entry %d", len(numbered))
		isExcluded := s.lexicon.namesExcluded(entry)
		s.lexicon.hide(entry, term{isExcluded: isExcluded, reach: reachOf(entry), shownAs: shownAs})
	}
}

// keepPublic tells the lexicon what the site shows in any case. On many rows that is slow, so it is done once, and
// not before something is private.
func (s *Screen) keepPublic(in Input) {
	if s.knowsPublic || s.lexicon.isEmpty() {
		return
	}
	s.knowsPublic = true
	for _, title := range in.Titles {
		s.lexicon.keep(title)
	}
	for _, data := range in.Study.Data {
		s.keepDataSet(data, in.Sets[data.Name])
	}
	for i := range in.Figures {
		s.keepFilters(&in.Figures[i])
	}
	for _, labels := range in.Labels {
		for _, label := range labels {
			s.lexicon.keep(label.Label)
		}
	}
}

func (s *Screen) keepDataSet(data *study.DataSet, set *measure.Set) {
	s.lexicon.keep(data.Name)
	for _, exclusion := range data.Exclude {
		s.lexicon.keep(exclusion.Reason)
	}
	for _, field := range data.Named {
		s.lexicon.keep(field.Text)
		if data.Publish == recipe.PublishNone {
			continue
		}
		for _, text := range Texts(set.Rows, field.Text) {
			s.lexicon.keep(text)
		}
	}
}

// keepFilters keeps the values that a figure's recipe selects by, which are public even if the rows are not.
func (s *Screen) keepFilters(figure *evidence.Figure) {
	if figure.Recipe == nil {
		return
	}
	for _, filter := range []recipe.Filter{figure.Recipe.Where, figure.Recipe.Baseline} {
		for _, values := range filter {
			for _, value := range values {
				s.lexicon.keep(value.Text)
			}
		}
	}
}
