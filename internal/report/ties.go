package report

import (
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/recipe"
)

// Ties is what joins a study to the rest of its site. It is small, so a site keeps it after letting the report go.
type Ties struct {
	// UnusedAllowances are those of the site that match nothing in this study.
	UnusedAllowances []content.Allowance

	slug               string
	related            []recipe.Word
	enforcesAdvisories bool

	// What the study's text could name, for text outside it.
	figures map[string]*evidence.Figure
	phrases map[string]prose.Span
	boards  []string
}

// finishTies copies the named figures from the evidence. Those of live have not been screened, and refer to rows.
func (r *run) finishTies() {
	ties := &r.report.Ties
	ties.slug = r.report.Slug
	ties.enforcesAdvisories = r.rules.EnforcesAdvisories
	ties.phrases = r.live.Phrases
	ties.boards = r.live.Boards

	published := r.report.Evidence.Figures
	indexOf := make(map[string]int, len(published))
	for i := range published {
		indexOf[published[i].ID] = i
	}
	ties.figures = make(map[string]*evidence.Figure, len(r.live.Figures))
	for name, figure := range r.live.Figures {
		if i, isPublished := indexOf[figure.ID]; isPublished {
			ties.figures[name] = new(published[i])
		}
	}
}

// Live fills in {{references}} as the study's own text does. Each call gives a new one, with no diagnostics yet.
func (t *Ties) Live() *prose.Live {
	return &prose.Live{Figures: t.figures, Phrases: t.phrases, Boards: t.boards}
}

// ForgetNumbers lets go of what Live would give, which is most of the size of the ties.
func (t *Ties) ForgetNumbers() {
	t.figures = nil
	t.phrases = nil
	t.boards = nil
}

// Related lists the slugs that the study names as related.
func (t *Ties) Related() []string { return recipe.Texts(t.related) }
