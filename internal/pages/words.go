package pages

import (
	"strings"
	"time"

	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

// summary is what a study is about, in its author's words.
func summary(rep *report.Report) prose.Text {
	if len(rep.Prose.Description) == 0 {
		return rep.Prose.Question
	}
	return rep.Prose.Description
}

// blurb describes a study wherever it is seen without its page, so any warning comes first.
func blurb(rep *report.Report) string {
	text := joined(" ", unconfirmedNotice(rep.Evidence), withDisputeSigns(rep, summary(rep)))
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

func fileSize(bytes int64) string {
	if bytes < 1000 {
		return units.Plural(int(bytes), "byte")
	}

	const roundsToThousand = 999.95
	size := float64(bytes) / 1000
	for _, unit := range []string{"kB", "MB"} {
		if size < roundsToThousand {
			return units.Fixed(size, 1) + " " + unit
		}
		size /= 1000
	}
	return units.Fixed(size, 1) + " GB"
}

// countIfAny is a count with its noun, such as "3 findings", or "" for none.
func countIfAny(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return units.Plural(count, noun)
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
