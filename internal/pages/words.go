package pages

import (
	"fmt"
	"strings"
	"time"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

const reconstructionKind = "reconstruction" // of a source

// provenances go from the most to the least that a reader can check.
var provenances = []struct {
	kind        evidence.Provenance
	short, long string
	predicate   string // ends "12 numbers were ..."
}{
	{evidence.Recomputed, "Recomputed", "Recomputed from published rows", "recomputed from rows that you can download"},
	{evidence.Withheld, "Recomputed, rows withheld", "Recomputed from withheld rows", "recomputed from rows that are not published"},
	{evidence.Reconstruction, "Reconstruction", "From a reconstruction, not the original rows", "computed from a reconstruction, not the original rows"},
	{evidence.Reported, "Reported", "Reported, not recomputed", "reported by a source, and not recomputed"},
}

// tally counts figures by their provenance.
type tally map[evidence.Provenance]int

func tallyOf(rep *report.Report) tally {
	counts := tally{}
	for i := range rep.Evidence.Figures {
		counts[rep.Evidence.Figures[i].Provenance]++
	}
	return counts
}

func (t tally) labels(long bool) []view.Provenance {
	var labels []view.Provenance
	for _, p := range provenances {
		if t[p.kind] > 0 {
			labels = append(labels, provenanceLabel(p.kind, long))
		}
	}
	return labels
}

func provenanceLabel(kind evidence.Provenance, long bool) view.Provenance {
	label := view.Provenance{Kind: string(kind)}
	for _, p := range provenances {
		if p.kind == kind && long {
			label.Text = p.long
		} else if p.kind == kind {
			label.Text = p.short
		}
	}
	return label
}

// sentences says how many figures have each provenance.
func (t tally) sentences() string {
	var said []string
	for _, p := range provenances {
		switch count := t[p.kind]; {
		case count == 1:
			said = append(said, "One figure was "+p.predicate+".")
		case count > 1 && len(t) == 1:
			said = append(said, fmt.Sprintf("All %s were %s.", units.Plural(count, "figure"), p.predicate))
		case count > 1:
			said = append(said, fmt.Sprintf("%s were %s.", units.Plural(count, "figure"), p.predicate))
		}
	}
	return strings.Join(said, " ")
}

// blurb describes a study wherever it is seen without its page, so any warning comes first.
func blurb(rep *report.Report) string {
	study := &rep.Document.Study
	text := study.Description
	if text == "" {
		text = study.Question
	}
	if rep.Evidence.Notice != "" {
		return strings.TrimSpace("A reconstruction, from rows made up to agree with published totals. " + text)
	}
	return text
}

func lastChanged(rep *report.Report) string {
	return day(max(rep.Document.Study.Date, rep.Document.Study.Updated))
}

// day drops the time from a timestamp.
func day(date string) string { return date[:min(len(date), len(time.DateOnly))] }

func dateOf(date string) view.Date {
	parsed, err := time.Parse(time.DateOnly, day(date))
	if err != nil {
		return view.Date{ISO: date, Text: date}
	}
	return view.Date{ISO: day(date), Text: parsed.Format("2 January 2006")}
}

func count(n int) string { return units.Number(float64(n)) }

func fileSize(bytes int64) string {
	size := float64(bytes)
	for _, unit := range []string{"kB", "MB", "GB"} {
		if size /= 1000; bytes >= 1000 && (size < 999.95 || unit == "GB") {
			return units.Fixed(size, 1) + " " + unit
		}
	}
	return units.Plural(int(bytes), "byte")
}

// joined puts a separator between those parts that are not empty.
func joined(separator string, parts ...string) string {
	var given []string
	for _, part := range parts {
		if part != "" {
			given = append(given, part)
		}
	}
	return strings.Join(given, separator)
}

func plain(text string) view.Text { return view.Text{{Text: text}} }
