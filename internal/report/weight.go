package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
)

// This file holds a study to what `site verify` reads of one by default.

// burden is some files that a verifier reads, and what in the study makes them so large.
type burden struct {
	what   string // such as `the rows of "runs"`
	bytes  int64
	pos    diag.Pos
	remedy string

	countExactly func() int64 // set where bytes is an estimate
}

// weigh adds to the burden of that name.
func (r *run) weigh(more burden) {
	at := slices.IndexFunc(r.burdens, func(b burden) bool { return b.what == more.what })
	if at < 0 {
		r.burdens = append(r.burdens, more)
		return
	}
	r.burdens[at].bytes += more.bytes
}

// checkWeight comes last, and is given the sizes of data.json and evidence.json.
func (r *run) checkWeight(documentBytes, evidenceBytes int64) {
	const worthNaming = 1 << 20
	numbers := burden{what: "its numbers", bytes: documentBytes + evidenceBytes, pos: r.pos}
	if numbers.bytes > worthNaming {
		numbers.pos, numbers.remedy = r.largestFigure()
		r.report.LargestFigure = numbers.remedy
	}
	all := append([]burden{numbers}, r.burdens...)
	most := cmp.Or(r.opts.VerifyLimit, evidence.DefaultStudyBytes)
	if totalBytes(all) > most {
		replaceEstimates(all) // one long row in a sample counts many times over
	}

	total := totalBytes(all)
	needed := max(total, evidence.StudyBytesFor(evidenceBytes))
	switch {
	case documentBytes > evidence.MostDocumentBytes:
		message := tooLarge(address.DocumentFile, documentBytes, evidence.MostDocumentBytes)
		r.refuseWeight(numbers, message, noLimitHelps)
	case evidenceBytes > evidence.MostDocumentBytes && r.bytesBesideFigures() > evidence.MostDocumentBytes:
		rest := burden{pos: r.pos, remedy: "join its data files into fewer, or split the study"}
		const what = address.EvidenceFile + " without its numbers"
		r.refuseWeight(rest, tooLarge(what, r.bytesBesideFigures(), evidence.MostDocumentBytes), noLimitHelps)
	case evidenceBytes > evidence.MostEvidenceBytes(most):
		r.refuseWeight(numbers, tooLarge(address.EvidenceFile, evidenceBytes, evidence.MostEvidenceBytes(most)), needed)
	case total > most:
		largest := slices.MaxFunc(all, func(a, b burden) int { return cmp.Compare(a.bytes, b.bytes) })
		cause := fmt.Sprintf("; %s take %s", largest.what, inMegabytes(largest.bytes))
		r.refuseWeight(largest, tooLarge("the study", total, most)+cause, needed)
	}
}

func totalBytes(burdens []burden) (total int64) {
	for _, b := range burdens {
		total += b.bytes
	}
	return total
}

func replaceEstimates(burdens []burden) {
	for i, b := range burdens {
		if b.countExactly != nil {
			burdens[i].bytes = b.countExactly()
		}
	}
}

func tooLarge(what string, bytes, most int64) string {
	const wording = "%s comes to %s, and `site verify` reads at most %s"
	return fmt.Sprintf(wording, what, inMegabytes(bytes), inMegabytes(most))
}

// wholeMegabytes rounds up, and counts as --max-mb does.
func wholeMegabytes(bytes int64) int { return int((bytes + 1<<20 - 1) >> 20) }

func inMegabytes(bytes int64) string { return units.Integer(wholeMegabytes(bytes)) + " MB" }

// noLimitHelps is for a size that --max-mb does not raise.
const noLimitHelps = 0

// refuseWeight takes the limit under which the study would verify after all, or noLimitHelps.
func (r *run) refuseWeight(cause burden, message string, needed int64) {
	if r.rules.StopsOnUnverifiable {
		r.diags.Error(cause.pos, diag.CodeUnverifiable, message, cause.remedy)
		return
	}

	hint := cause.remedy
	if needed != noLimitHelps {
		withMargin := needed + needed/10 // a check may have estimated the rows
		hint += fmt.Sprintf("; or tell readers to verify with --max-mb %d", wholeMegabytes(withMargin))
	}
	r.diags.Advise(cause.pos, diag.CodeUnverifiable, message, hint)
}

func (r *run) bytesBesideFigures() int64 {
	rest := *r.report.Evidence
	rest.Figures = []evidence.Figure{}
	text, _ := json.Marshal(rest) // the whole has been marshalled
	return int64(len(text) + len("\n"))
}

// largestFigure finds the figure that has the most numbers, and says how to have fewer.
func (r *run) largestFigure() (pos diag.Pos, remedy string) {
	e := r.report.Evidence
	counts := map[evidence.Place]int{}
	var largest evidence.Place
	for i := range e.Figures {
		place := e.Figures[i].Place.Whole()
		counts[place]++
		if counts[place] > counts[largest] {
			largest = place
		}
	}
	if len(counts) == 0 {
		return r.pos, "split the study"
	}

	subject := largest.Subject()
	advice := "narrow it with `where`, or split the study"
	isIt := func(c evidence.Comparison) bool { return evidence.TablePlace(c.ID) == largest }
	switch {
	case slices.ContainsFunc(e.Comparisons, isIt):
		subject = "comparison " + largest.ID
		if !r.rules.ListsTasksInFiles {
			advice = "with `edition: 2`, the tasks of a comparison go in a small CSV file"
		}
	case largest == evidence.TablePlace(largest.ID) && e.PlotIn(largest.ID) != nil:
		subject = evidence.ChartPlace(largest.ID).Subject()
	}
	share := units.Integer(counts[largest]) + " of " + units.Integer(len(e.Figures))
	remedy = fmt.Sprintf("%s has the most numbers, %s; %s", subject, share, advice)
	return cmp.Or(r.definedAt[largest], r.pos), remedy
}
