package expression

import "regexp"

// MaxSteps is what the expressions of one row may cost. Visiting an element is one step, and so is making or
// searching bytesPerStep of text.
const (
	MaxSteps     = 2_000_000
	bytesPerStep = 128
)

var (
	tooCostly = Faultf("the expression costs too much")
	tooDeep   = Faultf("the value nests too deeply")
)

// Env is one row, and the scratch space to evaluate it. Each thread has its own.
type Env struct {
	Inputs    []Value    // by the index in Program.Inputs; the caller fills it for each row
	Probes    []Probe    // by the index in Program.Members
	Sightings []Sighting // by the index in Program.TextTests

	locals  []Value // computed fields, `let` variables and the elements of loops
	built   []collection
	splits  splits
	steps   int
	pattern *regexp.Regexp // the last one compiled from a row's text

	spareColumns [][]float64 // for the operands of a ColumnFunc

	assumed      []int
	denied       int
	loopWasEmpty bool // the last loop to end had no elements
}

// Probe tells whether a name such as .passed was ever looked for in an object, and ever found.
type Probe struct {
	Sought, Found bool
	Example       string // the JSON of an object that lacked it
}

// Exhausted reports whether the last row cost more than MaxSteps. Its results then mean nothing.
func (e *Env) Exhausted() bool { return e.steps > MaxSteps }

// spend charges the row for some work. A caller may ignore the result, since Exhausted tells of it in the end.
func (e *Env) spend(steps int) (affordable bool) {
	e.steps += steps
	return e.steps <= MaxSteps
}

// spendOnText charges the row for making or searching so many bytes of text.
func (e *Env) spendOnText(bytes int) (affordable bool) {
	return e.spend(bytes / bytesPerStep)
}
