package jsonfile

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// plan is what a Job wants of any JSON file. It does not change, so parsers can share it.
type plan struct {
	job         *formats.Job
	alwaysLines bool

	paths    *jsonscan.Paths
	verbatim []int // indexes in job.Paths

	// In the `rows` path "run.rows.*.checks", the keys are run and rows, and the rest is for each element of the array
	// that they lead to. A path whose first other step is an index or a capture has no such array.
	steps    []formats.Step
	hasArray bool
	keys     []formats.Step
	rest     []formats.Step

	// beforeValue makes a row of a single value, as {"passed": does of true. It is "" without the data set's `value`.
	beforeValue string
	valueRemark string
	tables      tablePlan

	outers     []outer
	outerPaths *jsonscan.Paths
}

// outer is a path such as outer.eval.name, which is read from the nearest enclosing object that has eval.
type outer struct {
	name  string // eval.name
	path  int    // its index in Job.Paths
	first int    // the index in plan.outerPaths of eval
	whole int    // and of eval.name
}

func newPlan(job *formats.Job) *plan {
	p := &plan{
		job:      job,
		paths:    jsonscan.NewPaths(job.PathNames()),
		verbatim: job.VerbatimPaths(),
		steps:    formats.ParseRowsPath(job.Data.Rows.Text),
	}
	for i, path := range job.Paths {
		if path.Quiet {
			p.paths.AllowRepeats(i)
		}
	}
	p.findArray()
	p.planValues()
	p.planTables()
	if len(p.steps) > 0 {
		p.findOuters()
	}
	return p
}

func (p *plan) findArray() {
	keys := slices.IndexFunc(p.steps, func(step formats.Step) bool { return step.Every || step.Index >= 0 })
	if keys < 0 {
		p.hasArray = true
		p.keys = p.steps
	} else if p.steps[keys].Key == "*" {
		p.hasArray = true
		p.keys = p.steps[:keys]
		p.rest = p.steps[keys:]
	}
}

// readWhole keeps the parser from entering a document to stream its array.
func (p *plan) readWhole() { p.hasArray, p.keys, p.rest = false, nil, nil }

func (p *plan) findOuters() {
	var names []string
	indexOf := func(name string) int {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		return slices.Index(names, name)
	}
	for i, path := range p.job.Paths {
		if name, ok := strings.CutPrefix(path.Name, formats.OuterPrefix); ok {
			first := indexOf(firstKey(name))
			p.outers = append(p.outers, outer{name: name, path: i, first: first, whole: indexOf(name)})
		}
	}
	p.outerPaths = jsonscan.NewPaths(names)
}

func firstKey(path string) string {
	key, _, _ := strings.Cut(path, ".")
	return key
}
