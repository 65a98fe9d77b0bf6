package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/privacy"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/secrets"
	"github.com/recount/recount/internal/study"
)

const (
	valuesInSample = 3
	longestSampled = 48 // characters of one value

	rawRowsSampled   = 100 // whole rows are slow to read
	rawFieldsSampled = 40  // a row may have a key for each task
)

// Sample is a few values of a text column that would be public, for the author to look over.
type Sample struct {
	Data   string   `json:"data"`
	Column string   `json:"column"`
	Values []string `json:"values"`
	More   bool     `json:"more"`          // it has other values too
	Raw    bool     `json:"raw,omitempty"` // it is public only as a part of the raw files
}

// sampleData lists what each data set would show in text.
func (r *run) sampleData(ctx context.Context, def *study.Study, sets map[string]*measure.Set) {
	for i, data := range def.Data {
		if data.Publish == recipe.PublishNone {
			r.sampleFilters(data)
			continue
		}

		var paths []string
		for _, file := range r.report.Evidence.Data[i].Files {
			paths = append(paths, file.Path)
		}
		r.addSample(Sample{Data: data.Name, Column: evidence.FileColumn}, paths)
		for _, field := range data.Named {
			r.addSample(Sample{Data: data.Name, Column: field.Text}, privacy.Texts(sets[data.Name].Rows, field.Text))
		}
		if data.Publish == recipe.PublishRaw {
			r.sampleRawFiles(ctx, data)
		}
	}
}

// sampleFilters lists the values of withheld rows that figures select by, since their recipes name them.
func (r *run) sampleFilters(data *study.DataSet) {
	byField := textsByField{}
	for _, figure := range r.report.Evidence.Figures {
		if figure.Recipe == nil || figure.Recipe.Data != data.Name {
			continue
		}
		byField.addFilter(figure.Recipe.Where)
		byField.addFilter(figure.Recipe.Baseline)
	}
	for _, field := range data.Named {
		r.addSample(Sample{Data: data.Name, Column: field.Text}, byField.of(field.Text))
	}
}

// sampleRawFiles lists the fields of the first rows that no figure names. Of too many, it keeps the longest texts.
func (r *run) sampleRawFiles(ctx context.Context, data *study.DataSet) {
	byField := textsByField{}
	visit := func(_ attempts.Origin, row map[string]any) {
		for key, value := range row {
			byField.addNested(key, value)
		}
	}
	attempts.Walk(ctx, r.folder.dir, &data.Data, rawRowsSampled, visit) // any fault was reported on the first reading

	longest := map[string]int{}
	for _, field := range data.Named {
		delete(byField, field.Text)
	}
	for field := range byField {
		longest[field] = len(slices.MaxFunc(byField.of(field), byLength))
	}
	fields := slices.Sorted(maps.Keys(byField))
	slices.SortStableFunc(fields, func(a, b string) int { return cmp.Compare(longest[b], longest[a]) })
	for _, field := range fields[:min(len(fields), rawFieldsSampled)] {
		r.addSample(Sample{Data: data.Name, Column: field, Raw: true}, byField.of(field))
	}
}

// textsByField gathers the different texts of each field.
type textsByField map[string]map[string]bool

func (t textsByField) of(field string) []string { return slices.Sorted(maps.Keys(t[field])) }

func (t textsByField) add(field, text string) {
	if _, spellsNumber := scalar.OfText(text).AsNumber(); spellsNumber || text == "" {
		return
	}
	if t[field] == nil {
		t[field] = map[string]bool{}
	}
	t[field][text] = true
}

func (t textsByField) addFilter(filter recipe.Filter) {
	for field, values := range filter {
		for _, value := range values {
			t.add(field, value.Text)
		}
	}
}

// addNested adds the texts at any depth of a value, under paths such as messages.*.content.
func (t textsByField) addNested(path string, value any) {
	switch value := value.(type) {
	case string:
		t.add(path, value)
	case []any:
		for _, element := range value {
			t.addNested(path+".*", element)
		}
	case map[string]any:
		for key, member := range value {
			t.addNested(path+"."+key, member)
		}
	}
}

// addSample picks from a column's different texts. It adds nothing that an earlier data set has shown.
func (r *run) addSample(sample Sample, texts []string) {
	if len(texts) == 0 {
		return
	}
	for _, text := range mostTelling(texts) {
		sample.Values = append(sample.Values, sampledText(sample.Column, text))
	}
	sample.More = len(texts) > len(sample.Values)
	sample.Column = secrets.Mask(sample.Column)

	isSame := func(other Sample) bool {
		return other.Column == sample.Column && slices.Equal(other.Values, sample.Values)
	}
	if !slices.ContainsFunc(r.report.Samples, isSame) {
		r.report.Samples = append(r.report.Samples, sample)
	}
}

// personal matches a mail address or a home folder.
var personal = lazy.Compile(`[\w.+-]+@[\w-]+\.\pL|/(?:home|Users)/|\\Users\\`)

func looksPersonal(text string) bool {
	return strings.ContainsAny(text, `@/\`) && personal.MatchString(text)
}

func byLength(a, b string) int { return cmp.Compare(len(a), len(b)) }

// mostTelling picks the first text that looks personal, the longest, which may be a prompt, and then the first ones.
func mostTelling(texts []string) []string {
	if len(texts) <= valuesInSample {
		return texts
	}
	var picked []string
	if i := slices.IndexFunc(texts, looksPersonal); i >= 0 {
		picked = append(picked, texts[i])
	}
	for _, text := range append([]string{slices.MaxFunc(texts, byLength)}, texts[:valuesInSample]...) {
		if len(picked) < valuesInSample && !slices.Contains(picked, text) {
			picked = append(picked, text)
		}
	}
	return picked
}

// sampledText is a value on one line, cut short around anything personal. One with a secret is not shown at all.
func sampledText(column, text string) string {
	if published := asPublished(column, text); secrets.Mask(published) != published || secrets.Mask(text) != text {
		return "(looks like a secret)"
	}
	if at := personal.FindStringIndex(text); at != nil && at[1] > longestSampled {
		text = "…" + text[at[0]:]
	}

	isBlank := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }
	line := []rune(strings.Join(strings.FieldsFunc(text, isBlank), " "))
	if len(line) > longestSampled {
		return string(line[:longestSampled-1]) + "…"
	}
	return string(line)
}
