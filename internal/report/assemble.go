package report

import (
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// assemble makes the document, and fills in the live numbers of all the study's text.
func (r *run) assemble(def *study.Study, result *figures.Result) {
	r.report.Document = &schema.Document{
		Schema:      schema.Version,
		GeneratedAt: r.generatedAt(def.LatestDate()),
		URL:         r.url(address.Study(r.report.Slug)),
		Study:       r.studyWithoutText(def, result),
		Sources:     def.Sources,
	}
	r.report.Categories = result.Categories
	r.report.Ties.related = def.Related
	if slices.ContainsFunc(r.report.Document.Study.SourceIDs, def.IsMadeUp) {
		r.report.Evidence.Notice = evidence.ReconstructionNotice
	}

	r.offerToText(def, result)
	r.fillProse(def)
	r.fillHistory(def)
	r.fillRemarks(def)
	r.fillTitles(def, result)
	for _, c := range result.Comparisons {
		r.describeComparison(c)
	}
	r.renderNotes()
}

func (r *run) generatedAt(date string) string {
	if r.opts.GeneratedAt.IsZero() {
		return date + "T00:00:00.000Z"
	}
	return r.opts.GeneratedAt.UTC().Format("2006-01-02T15:04:05.000Z")
}

func (r *run) studyWithoutText(def *study.Study, result *figures.Result) schema.Study {
	s := schema.Study{
		Slug:    r.report.Slug,
		Date:    def.Date,
		Updated: def.LatestDate(),
		Tags:    def.Tags,
		Related: recipe.Texts(def.Related),
		Stats:   result.Stats,
		Charts:  result.Charts,
		Tables:  result.Tables,
	}
	for _, source := range def.Sources {
		s.SourceIDs = append(s.SourceIDs, source.ID)
	}
	if len(def.Hero) > 0 {
		s.Hero = &schema.Hero{StatIDs: recipe.Texts(def.Hero)}
	}
	return s
}

// offerToText lists the figures that text can name, and the charts and tables that notes can place.
func (r *run) offerToText(def *study.Study, result *figures.Result) {
	r.live.Figures = make(map[string]*evidence.Figure, len(result.Named))
	for name, f := range result.Named {
		r.live.Figures[name] = &f.Figure
	}
	r.live.Phrases = map[string]prose.Span{}
	for _, board := range result.Leaderboards {
		for name, words := range board.Phrases {
			r.live.Phrases[board.Table+"."+name] = prose.Span{Text: words, Board: board.Table, Phrase: name}
		}
	}
	for _, board := range def.Leaderboards {
		r.live.Boards = append(r.live.Boards, board.ID)
	}
	for _, chart := range def.Charts {
		r.live.Charts = append(r.live.Charts, chart.ID)
	}
	for _, table := range def.AllTables() {
		r.live.Tables = append(r.live.Tables, table.ID)
	}
	for _, c := range def.Comparisons {
		r.live.Charts = append(r.live.Charts, c.ID)
		r.live.Tables = append(r.live.Tables, c.ID)
	}
}

// fillProse fills in the text about the whole study. The page gets it with its numbers marked, and the document plain.
func (r *run) fillProse(def *study.Study) {
	marked := &r.report.Prose
	plain := &r.report.Document.Study

	marked.Description, plain.Description = r.fill(def.Description)
	marked.Question, plain.Question = r.fill(def.Question)
	marked.Answer, plain.Answer = r.fill(def.Answer)
	plain.Title = r.live.Text(def.Title).String()
	plain.SEOTitle = r.live.Text(def.SEOTitle).String()
	marked.Method, plain.Method = r.fillEach(def.Method)
	marked.Caveats, plain.Caveats = r.fillEach(def.Caveats)
}

func (r *run) fill(word recipe.Word) (marked prose.Text, plain string) {
	text := r.live.Text(word)
	return text, text.String()
}

func (r *run) fillEach(words []recipe.Word) (marked []prose.Text, plain []string) {
	for _, word := range words {
		text := r.live.Text(word)
		marked = append(marked, text)
		plain = append(plain, text.String())
	}
	return marked, plain
}

// fillRemarks fills in what the study says of its sources and findings.
func (r *run) fillRemarks(def *study.Study) {
	for i, source := range def.Sources {
		r.report.Document.Sources[i].Note = r.live.Unmarked(def.SourceNotes[source.ID])
	}
	for i, reply := range def.Acknowledged {
		def.Acknowledged[i].Reason = r.live.Unmarked(recipe.Word{Text: reply.Reason, Pos: reply.ReasonPos})
	}
}

// fillHistory records what the study has corrected, withdrawn and planned.
func (r *run) fillHistory(def *study.Study) {
	r.fillErrata(def)

	history := &r.report.Evidence.Corrections
	for _, item := range def.Withdrawn {
		history.Withdrawn = append(history.Withdrawn, evidence.Withdrawal{
			Claim:  r.live.History(item.Claim),
			Reason: r.live.History(item.Reason),
		})
	}
	for _, item := range def.Planned {
		history.Planned = append(history.Planned, r.live.History(item))
	}
}
