package report

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// recompute goes as far as it can after a fault, so that one run reports as many as possible.
func (r *run) recompute(ctx context.Context, def *study.Study) {
	sets := r.load(ctx, def)
	if ctx.Err() != nil {
		r.diags.Error(r.pos, diag.CodeInterrupted, "the work was interrupted", "")
		return
	}
	r.setAsideFaulty(def, sets)
	result, diags := figures.Compute(def, sets)
	r.diags.Add(diags)
	if r.diags.HasErrors() {
		r.live.Failed = def.Declared
	}
	agreement := r.checkPublished(def, result)
	r.assemble(def, result)
	if r.diags.HasErrors() {
		return
	}
	findings, checks, diags := audit.Run(audit.Input{Study: def, Sets: sets, Figures: result, Typed: r.live.Typed})
	r.diags.Add(diags)
	e := r.Evidence
	e.Findings, e.Claims = append(e.Findings, findings...), append(result.Claims(), e.Claims...)
	e.Labels, e.Listings = result.Labels.ByField, result.Listings
	e.Checks = slices.Concat(claimChecks(e.Claims, agreement), checks)
	e.Figures = make([]evidence.Figure, len(result.Figures))
	for i, f := range result.Figures {
		e.Figures[i] = f.Figure
	}
	for _, c := range result.Comparisons {
		e.Comparisons = append(e.Comparisons, c.Comparison)
	}
	r.noteDisputes()
	r.publishData(def, sets)
	r.validate(def)
}

// noteDisputes tells those who read data.json alone, which has no other place for it.
func (r *run) noteDisputes() {
	const mostNoted = 20
	var notes []string
	for _, claim := range r.Evidence.Claims {
		if claim.Status == evidence.Disputed {
			notes = append(notes, fmt.Sprintf("Disputed: %s is %s by the rows, and was printed as %s. %s", claim.Name, claim.Recomputed, claim.Printed, claim.Reason))
		}
	}
	if len(notes) > mostNoted {
		notes = append(notes[:mostNoted], fmt.Sprintf("Disputed: %d more, listed in evidence.json.", len(notes)-mostNoted))
	}
	r.Document.Study.Caveats = append(r.Document.Study.Caveats, notes...)
}

// assemble writes the document, with its text filled in.
func (r *run) assemble(def *study.Study, result *figures.Result) {
	r.live.Figures = make(map[string]*evidence.Figure, len(result.Named))
	for name, f := range result.Named {
		r.live.Figures[name] = &f.Figure
	}
	p, text := &r.Prose, r.live.Text
	p.Description, p.Question, p.Answer = text(def.Description), text(def.Question), text(def.Answer)
	s := schema.Study{
		Slug: r.Slug, Title: text(def.Title).String(), SEOTitle: text(def.SEOTitle).String(),
		Description: p.Description.String(), Question: p.Question.String(), Answer: p.Answer.String(),
		Date: def.Date, Updated: def.LatestDate(), Tags: def.Tags, Related: def.Related,
		Stats: result.Stats, Charts: result.Charts, Tables: result.Tables,
	}
	for _, item := range def.Method {
		p.Method = append(p.Method, text(item))
		s.Method = append(s.Method, p.Method[len(p.Method)-1].String())
	}
	for _, item := range def.Caveats {
		p.Caveats = append(p.Caveats, text(item))
		s.Caveats = append(s.Caveats, p.Caveats[len(p.Caveats)-1].String())
	}
	for _, source := range def.Sources {
		if s.SourceIDs = append(s.SourceIDs, source.ID); def.IsMadeUp(source.ID) && r.Evidence.Notice == "" {
			r.Evidence.Notice = evidence.ReconstructionNotice
			s.Caveats = append(s.Caveats, evidence.ReconstructionNotice)
		}
	}
	for _, erratum := range def.Errata {
		s.Caveats = append(s.Caveats, erratumCaveat(erratum.Date, r.live.History(erratum.Note)))
	}
	history := &r.Evidence.Corrections
	for _, item := range def.Withdrawn {
		history.Withdrawn = append(history.Withdrawn, evidence.Withdrawal{Claim: r.live.History(item.Claim), Reason: r.live.History(item.Reason)})
	}
	for _, item := range def.Planned {
		history.Planned = append(history.Planned, r.live.History(item))
	}
	if len(def.Hero) > 0 {
		s.Hero = &schema.Hero{StatIDs: recipe.Texts(def.Hero)}
	}
	r.Document = &schema.Document{Schema: schema.Version, GeneratedAt: r.generatedAt(def.LatestDate()), URL: r.address(r.home()), Study: s, Sources: def.Sources}
	r.Categories = result.Categories
	r.nameFigures(result, r.fillTitles(def))
	for _, c := range result.Comparisons {
		r.describeComparison(c)
	}
	r.notes()
}

// fillTitles fills in the text of stats, charts and tables, and gives each one's title.
func (r *run) fillTitles(def *study.Study) map[evidence.Place]string {
	titles, p := map[evidence.Place]string{}, &r.Prose
	for _, stat := range def.Stats {
		titles[evidence.Place{Kind: evidence.InStat, ID: stat.ID}], p.StatNotes[stat.ID] = stat.Label, r.live.Text(stat.Note)
	}
	for _, chart := range def.Charts {
		titles[evidence.Place{Kind: evidence.InChart, ID: chart.ID}] = r.live.Text(chart.Title).String()
		p.ChartSubtitles[chart.ID], p.ChartNotes[chart.ID] = r.live.Text(chart.Subtitle), r.live.Text(chart.Note)
		r.live.Charts = append(r.live.Charts, chart.ID)
	}
	table := func(id string, title recipe.Word) {
		titles[evidence.Place{Kind: evidence.InTable, ID: id}], r.live.Tables = r.live.Text(title).String(), append(r.live.Tables, id)
	}
	for _, t := range def.Tables {
		table(t.ID, t.Title)
	}
	for _, c := range def.Comparisons {
		table(c.ID, c.Title)
		r.live.Charts = append(r.live.Charts, c.ID)
	}
	s := &r.Document.Study
	for i := range s.Stats {
		s.Stats[i].Note = p.StatNotes[s.Stats[i].ID].String()
	}
	for i := range s.Charts {
		c := &s.Charts[i]
		c.Title, c.Subtitle, c.Note = titles[evidence.Place{Kind: evidence.InChart, ID: c.ID}], p.ChartSubtitles[c.ID].String(), p.ChartNotes[c.ID].String()
	}
	for i := range s.Tables {
		s.Tables[i].Title = titles[evidence.Place{Kind: evidence.InTable, ID: s.Tables[i].ID}]
	}
	return titles
}

func (r *run) nameFigures(result *figures.Result, titles map[evidence.Place]string) {
	for _, f := range result.Figures {
		f.Name = figureName(titles[evidence.Place{Kind: f.Place.Kind, ID: f.Place.ID}], f.Coordinates...)
	}
	for _, c := range result.Comparisons {
		c.Title = titles[evidence.Place{Kind: evidence.InTable, ID: c.ID}]
	}
}

func figureName(title string, coordinates ...string) string {
	if len(coordinates) == 0 {
		return title
	}
	return title + ": " + strings.Join(coordinates, ", ")
}

func (r *run) checkPublished(def *study.Study, result *figures.Result) *figures.Agreement {
	name := def.Published.File
	if name.IsZero() {
		return nil
	}
	theirs, _, faults := r.readDocument(name.Text, name.Pos, schema.Options{HasEvidence: true})
	if theirs == nil {
		r.diags.Add(faults)
		return nil
	}
	// Their document may contradict itself and still be compared: that is what the comparison is for.
	agreement, diags := result.CheckPublished(def.Published, theirs)
	if r.diags.HasErrors() { // figures that failed are not "unchecked"
		diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	r.diags.Add(diags)
	return &agreement
}

// claimChecks sums up how our figures stand to those printed elsewhere.
func claimChecks(claims []evidence.Claim, published *figures.Agreement) []evidence.Check {
	tallies := map[string]*figures.Agreement{evidence.FromExpect: {}, evidence.FromHarness: {}}
	for _, claim := range claims {
		switch tally := tallies[claim.Origin]; {
		case tally == nil:
		case claim.Status == evidence.Matched:
			tally.Matched++
		case claim.Status == evidence.Disputed:
			tally.Disputed++
		default:
			tally.Unchecked++
		}
	}
	tallies[evidence.FromPublished] = published
	var checks []evidence.Check
	for _, origin := range []struct{ code, title string }{
		{evidence.FromPublished, "The rows give the numbers of the published document"},
		{evidence.FromExpect, "The rows give the figures that were printed elsewhere"},
		{evidence.FromHarness, "The rows give the harness's own totals"},
	} {
		tally := tallies[origin.code]
		if tally == nil || *tally == (figures.Agreement{}) {
			continue
		}
		check := evidence.Check{Code: origin.code, Title: origin.title, Status: evidence.Passed}
		check.Detail = fmt.Sprintf("%s of %s matched", units.Number(float64(tally.Matched)), units.Plural(tally.Matched+tally.Disputed+tally.Unchecked, "number"))
		if tally.Matched == 0 {
			check.Status = evidence.NotChecked
		}
		if tally.Disputed > 0 {
			check.Status, check.Detail = evidence.Found, fmt.Sprintf("%s, %d disputed", check.Detail, tally.Disputed)
		}
		if tally.Unchecked > 0 {
			check.Detail += fmt.Sprintf(", %d unchecked", tally.Unchecked)
		}
		check.Detail += "."
		checks = append(checks, check)
	}
	return checks
}

var figurePath = regexp.MustCompile(`^study\.(stats|charts|tables)\[(\d+)\]`)

// validate holds our own document to the rules for anyone's, and points at the definition of a figure that breaks one.
func (r *run) validate(def *study.Study) {
	positions := map[string][]diag.Pos{}
	for _, stat := range def.Stats {
		positions["stats"] = append(positions["stats"], stat.Pos)
	}
	for _, chart := range def.Charts {
		positions["charts"] = append(positions["charts"], chart.Pos)
	}
	for _, table := range def.Tables {
		positions["tables"] = append(positions["tables"], table.Pos)
	}
	for _, comparison := range def.Comparisons {
		positions["tables"] = append(positions["tables"], comparison.Pos)
	}
	for _, d := range schema.Validate(r.pos.File, r.Document, schema.Options{HasEvidence: true}) {
		d.Pos = r.pos
		if path := figurePath.FindStringSubmatch(d.Message); path != nil {
			if index, err := strconv.Atoi(path[2]); err == nil && index < len(positions[path[1]]) {
				d.Pos = positions[path[1]][index]
			}
		}
		r.diags = append(r.diags, d)
	}
}
