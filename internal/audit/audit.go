package audit

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/study"
)

// Input is a computed study.
type Input struct {
	Study   *study.Study
	Sets    map[string]*measure.Set
	Figures *figures.Result
	Typed   []prose.Typed

	Dir      string                    // the study's folder, as diagnostics spell it
	Titles   map[evidence.Place]string // of each stat, chart and table, with their live numbers filled in
	Warnings diag.List                 // those of earlier steps that have a Doubt; the audit reports them again
}

// auditor gives a check the study, and collects what it finds. Each check has its own.
type auditor struct {
	input         Input
	allData       []*dataSet
	realData      []*dataSet // those whose rows are real attempts: not made up, and no mere list of reported scores
	hasMadeUpRows bool

	adopted []*finding     // made of warnings, before any check
	earlier []plannedCheck // those before this one

	current  *dataSet // the one that a check is examining, if any
	coverage coverage // of that check

	findings []*finding
	diags    diag.List // faults of the definition that checks met
}

// Run audits a study.
func Run(in Input) ([]evidence.Finding, []evidence.Check, diag.List) {
	a := &auditor{input: in}
	for _, def := range in.Study.Data {
		data := newDataSet(def, in)
		a.allData = append(a.allData, data)
		switch {
		case !ExaminesRows(in.Study, def):
			a.hasMadeUpRows = true
		case len(data.figures) > 0 || !in.Study.ReportsScoresIn(def):
			a.realData = append(a.realData, data)
		}
	}
	a.reportGuesses()
	a.adoptWarnings()

	results := make([]evidence.Check, len(checks))
	findings, diags := a.findings, a.diags
	for i, done := range a.runChecks() {
		results[i] = done.result
		findings = append(findings, done.findings...)
		diags = append(diags, done.diags...)
	}

	published, warnings := publishFindings(findings, in.Study.Acknowledged)
	return published, results, append(diags, warnings...)
}

// ExaminesRows reports whether checks look at a data set's rows. Made-up rows mean nothing beyond their totals.
func ExaminesRows(s *study.Study, data *study.DataSet) bool {
	return s.Provenance(data.Source, data) != evidence.Reconstruction
}

// examine gives a check all that it can look at.
func (a *auditor) examine(c check) {
	if c.examineStudy != nil {
		c.examineStudy(a)
		return
	}

	for _, data := range a.realData {
		a.current = data
		if data.set.Attempts.Len() == 0 {
			a.notChecked("No row is counted.", "")
			continue
		}
		c.examineRows(a, data)
	}
	a.current = nil

	switch {
	case len(a.allData) == 0:
		a.notChecked("There are no rows.", "")
	case len(a.realData) == 0:
		a.notChecked("The rows are a reconstruction.", "")
	case a.hasMadeUpRows:
		a.notChecked("Reconstructed rows were not examined.", "")
	}
}
