// Package audit looks for what is wrong with a study whose arithmetic is right. Its rows, figures and typed
// numbers go in; findings come out, with a list of what passed and what could not be checked.
// Every check takes time linear, or n log n, in the rows.
package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

const (
	mostDetails        = 40
	mostDetailsPrinted = 5
)

// check is one kind of fault. Its run reports findings, and says whether there was anything to look at.
type check struct {
	code, title string
	needs       string // why it could not run
	ofRows      bool   // it looks below the published totals
	run         func(*auditor) bool
}

var checks = []check{
	{diag.CodeShortCell, "Every task and condition has its planned attempts", "No data set has a design with a task or a condition.", true, (*auditor).shortCells},
	{diag.CodeDuplicateRows, "No attempt is counted twice", "", true, (*auditor).duplicateRows},
	{diag.CodeUnevenExclusions, "Errors, exclusions and missing values fall evenly", "No data set has a design with a condition.", true, (*auditor).unevenExclusions},
	{diag.CodeBlockedOrder, "Conditions were interleaved", "No data set has a design with a condition, and either times or conditions that share a file.", true, (*auditor).blockedOrder},
	{diag.CodePooledVsPaired, "Pooled differences agree with the pairs", "No comparison is paired and asserts a direction.", true, (*auditor).pooledVersusPaired},
	{diag.CodeSingleTask, "No direction rests on one task", "No comparison is paired over tasks and asserts a direction.", true, (*auditor).singleTask},
	{diag.CodeCorrelatedRepeats, "Intervals allow for repeats that agree", "No data set has a design with a task.", true, (*auditor).correlatedRepeats},
	{diag.CodeMixedPool, "Figures pool and compare like with like", "No data set has a design with a task or with experiments.", true, (*auditor).mixedPool},
	{diag.CodeOutlier, "No value is implausible", "No figure measures a quantity of which a design groups four or more values.", true, (*auditor).outliers},
	{diag.CodeSmallN, "No estimate rests on one or two values", "No figure is computed from rows.", false, (*auditor).smallN},
	{diag.CodeTypedNumber, "Numbers typed into the text are figures of the study", "", false, (*auditor).typedNumbers},
}

// Codes lists the codes of findings.
func Codes() []string {
	codes := make([]string, len(checks))
	for i, c := range checks {
		codes[i] = c.code
	}
	return codes
}

// Input is a computed study.
type Input struct {
	Study   *study.Study
	Sets    map[string]*measure.Set
	Figures *figures.Result
	Typed   []prose.Typed
}

type auditor struct {
	Input
	real     []dataSet // those whose rows are not made up
	code     string    // of the check being run
	findings []finding
	diags    diag.List
}

// dataSet is a definition with its rows and the figures taken from them.
type dataSet struct {
	*study.DataSet
	*measure.Set
	figures []*figures.Figure
	labels  *figures.Labels
}

// finding is what is published, with places for the author.
type finding struct {
	evidence.Finding
	pos     diag.Pos
	related []diag.Related
	hidden  bool // its rows are withheld, so it may show none of their values
}

// Run audits a study.
func Run(in Input) ([]evidence.Finding, []evidence.Check, diag.List) {
	a := &auditor{Input: in}
	for _, def := range in.Study.Data {
		if in.Study.Provenance(def.Source, def) != evidence.Reconstruction {
			data := dataSet{DataSet: def, Set: in.Sets[def.Name], labels: in.Figures.Labels}
			data.figures = slices.DeleteFunc(slices.Clone(in.Figures.Figures), func(f *figures.Figure) bool { return f.Recipe == nil || f.Recipe.Data != def.Name })
			a.real = append(a.real, data)
		}
	}
	results := make([]evidence.Check, len(checks))
	for i, c := range checks {
		results[i] = a.run(c)
	}
	published, diags := a.acknowledge()
	return published, results, append(a.diags, diags...)
}

func (a *auditor) run(c check) evidence.Check {
	result, before := evidence.Check{Code: c.code, Title: c.title, Status: evidence.NotChecked}, len(a.findings)
	a.code = c.code
	switch {
	case c.ofRows && len(a.Study.Data) == 0:
		result.Detail = "There are no rows."
	case c.ofRows && len(a.real) == 0:
		result.Detail = "The rows are a reconstruction."
	case !c.run(a):
		result.Detail = c.needs
	case len(a.findings) > before:
		result.Status = evidence.Found
	default:
		result.Status = evidence.Passed
	}
	if c.ofRows && len(a.real) < len(a.Study.Data) && result.Status != evidence.NotChecked {
		result.Detail = "Reconstructed rows were not examined."
	}
	return result
}

// find starts a finding of the current check. The pointer is good until the next one.
func (a *auditor) find(subject string, pos diag.Pos, message, advice string) *finding {
	a.findings = append(a.findings, finding{Finding: evidence.Finding{Code: a.code, Subject: subject, Message: message, Advice: advice}, pos: pos})
	return &a.findings[len(a.findings)-1]
}

func (a *auditor) findIn(data dataSet, subject string, pos diag.Pos, message, advice string) *finding {
	f := a.find(subject, pos, message, advice)
	f.hidden = data.Publish == recipe.PublishNone
	return f
}

// detail adds a line that may hold values of rows.
func (f *finding) detail(format string, args ...any) {
	if !f.hidden && len(f.Details) < mostDetails {
		f.Details = append(f.Details, fmt.Sprintf(format, args...))
	}
}

func (f *finding) row(frame *measure.Frame, row int32, why string) {
	if len(f.related) < mostDetailsPrinted {
		f.related = append(f.related, diag.Related{Pos: frame.Pos(row), Message: why})
	}
	if origin := frame.Origin(int(row)); len(f.Rows) < mostDetails {
		f.Rows = append(f.Rows, evidence.RowRef{File: origin.File, Line: origin.Line})
	}
}

// acknowledge sets the author's reasons beside the findings, and warns of the rest.
func (a *auditor) acknowledge() (published []evidence.Finding, diags diag.List) {
	used := make([]bool, len(a.Study.Acknowledged))
	for _, f := range a.findings {
		for i, ack := range a.Study.Acknowledged {
			if ack.Code.Text == f.Code && (ack.Subject == f.Subject || (ack.Subject == "" && f.Acknowledged == "")) {
				f.Acknowledged, used[i] = ack.Reason, true
			}
		}
		published = append(published, f.Finding)
		message := f.Message
		if details := f.Details; len(details) > 0 && len(f.related) == 0 {
			if len(details) > mostDetailsPrinted {
				details = append(details[:mostDetailsPrinted:mostDetailsPrinted], "and more")
			}
			message += " " + strings.Join(details, "; ") + "."
		}
		if f.Acknowledged != "" {
			diags.Note(f.pos, f.Code, message+" Acknowledged: "+f.Acknowledged)
			continue
		}
		diags.Warn(f.pos, f.Code, message, fmt.Sprintf("%s Or publish a reason: `acknowledge: [{code: %s, subject: %q, reason: ...}]`", f.Advice, f.Code, f.Subject), f.related...)
	}
	for i, ack := range a.Study.Acknowledged {
		if !slices.Contains(Codes(), ack.Code.Text) {
			diags.Error(ack.Code.Pos, diag.CodeUnknownValue, fmt.Sprintf("no finding has the code %q", ack.Code.Text), diag.Suggest(ack.Code.Text, Codes()))
		} else if !used[i] {
			diags.Warn(ack.Code.Pos, diag.CodeStaleAcknowledgement, fmt.Sprintf("no %s finding matches this acknowledgement", ack.Code.Text), "remove it, or correct its `subject`")
		}
	}
	return published, diags
}

// name shows values of fields, unless the rows are withheld.
func (d dataSet) name(fields []string, values []scalar.Value) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		if names[i] = d.labels.Name(field, values[i]); d.Publish == recipe.PublishNone {
			names[i] = "one " + field
		}
	}
	return strings.Join(names, ", ")
}

// experiment is the rows that share the design's `within` fields.
type experiment struct {
	measure.Group
	name string // the data set's, where it has one experiment
}

func (d dataSet) experiments(frame *measure.Frame) []experiment {
	within := recipe.Texts(d.Design.Within)
	var experiments []experiment
	for _, group := range frame.Split(frame.All(), within...) {
		name := d.Name
		if len(within) > 0 {
			name = d.name(within, group.Values)
		}
		experiments = append(experiments, experiment{group, name})
	}
	return experiments
}

// hasConditions reports whether the rows, before any grouping, can be split by experiment and condition.
func (d dataSet) hasConditions() bool {
	return !d.Design.Condition.IsZero() && !slices.ContainsFunc(append(recipe.Given(d.Design.Condition), d.Design.Within...), func(field recipe.Word) bool {
		return d.Attempts.Column(field.Text) == nil
	})
}

func count(n int) string { return units.Number(float64(n)) }
