package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/xmlscan"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// JUnit is the XML report that most test runners can write. Each test is an attempt.
var JUnit = definition{
	name:        "junit",
	title:       "JUnit XML",
	isOwnXML:    func(head *formats.Head) bool { return isJUnitSuite(xmlscan.Root(head.Bytes)) },
	roundsTimes: true,
	read:        readJUnit,
	draft: formats.DraftHints{
		SetupInPath:       true,
		UnsubmittedStatus: statusSkipped,
		UnsubmittedReason: "The test was skipped",
	},
}.format()

// The statuses of a test, besides statusError.
const (
	junitPassed   = "passed"
	junitFlaky    = "flaky" // it passed, but only when it was run again
	junitFailed   = "failed"
	statusSkipped = "skipped" // it is neither a pass nor a failure
)

// junitMarks counts what a testcase element says of its outcome, or what several do.
type junitMarks struct{ failures, errors, skipped, disabled int }

func (m *junitMarks) add(other junitMarks) {
	m.failures += other.failures
	m.errors += other.errors
	m.skipped += other.skipped
	m.disabled += other.disabled
}

// junitTest is what is kept of a testcase element. Its messages and its output are never kept.
type junitTest struct {
	task    string
	suite   *junitSuite
	line    int
	repeat  int
	seconds *float64
	model   string

	marks     junitMarks
	errorType string
	reruns    int

	record map[string]any // only where `raw` is wanted
}

func readJUnit(r *reading) {
	tests := 0
	r.eachFile(func(f *file) error {
		report, err := parseJUnit(f)
		if err != nil {
			return err
		}
		tests += len(report.tests)
		report.check()
		return report.write()
	})

	if tests == 0 && !r.problems.HasErrors() {
		r.files[0].report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "this JUnit report lists no testcase, so nothing can be recounted",
			hint:    "see whether the runner found any tests",
		})
	}
}

func (t *junitTest) status() string {
	switch {
	case t.marks.failures > 0:
		return junitFailed
	case t.marks.errors > 0:
		return statusError
	case t.marks.skipped+t.marks.disabled > 0:
		return statusSkipped
	case t.reruns > 0:
		return junitFlaky
	}
	return junitPassed
}

func (t *junitTest) testedModel() string { return cmp.Or(t.model, t.suite.inheritedModel()) }

func (t *junitTest) row() row {
	attempt := row{task: t.task, model: t.testedModel(), repeat: t.repeat, seconds: t.seconds, line: t.line}
	if t.marks.errors > 0 {
		attempt.fail(statusError, t.errorType)
	}

	attempt.status = t.status()
	switch attempt.status {
	case junitPassed, junitFlaky:
		attempt.passed = new(true)
	case junitFailed:
		attempt.passed = new(false)
	}
	return attempt
}

func (r *junitReport) write() error {
	needsSuite := r.sharesNamesAcrossSuites()
	r.numberNamesakes()
	for _, test := range r.tests {
		attempt := test.row()
		attempt.run = r.file.run
		if needsSuite {
			attempt.benchmark = test.suite.name
		}
		if attempt.status == junitFlaky {
			r.file.reading.notes.countAttempt("A test that failed and then passed when it was run again counts once, " +
				"as a pass, with the status flaky:")
		}

		raw, err := test.raw()
		if err != nil {
			return err
		}
		if err := r.file.write(&attempt, raw); err != nil {
			return err
		}
	}
	return nil
}

// numberNamesakes tells apart the tests of a suite that have one name. They are repeats if every test is listed that
// often, or if each follows a failure, as a retry does. Otherwise they are cases of a test whose name omits them.
func (r *junitReport) numberNamesakes() {
	type cell struct{ suite, task, model string }
	groups := lists.GroupBy(r.tests, func(t *junitTest) cell { return cell{t.suite.name, t.task, t.testedModel()} })
	isEven := !slices.ContainsFunc(groups, func(group []*junitTest) bool { return len(group) != len(groups[0]) })
	isNoFailure := func(t *junitTest) bool { return t.marks.failures+t.marks.errors == 0 }

	for _, group := range groups {
		areRepeats := isEven || !slices.ContainsFunc(group[:len(group)-1], isNoFailure)
		for i, test := range group {
			test.repeat = 1
			if areRepeats {
				test.repeat += i
			} else if i > 0 {
				test.task += fmt.Sprintf(" #%d", i+1)
			}
		}
	}
}

// sharesNamesAcrossSuites reports whether only the suite tells some tests apart. Otherwise the suite is no part of a
// test's identity, since its name may be that of the run.
func (r *junitReport) sharesNamesAcrossSuites() bool {
	type cell struct{ task, model string }
	suiteOf := map[cell]string{}
	for _, test := range r.tests {
		key := cell{test.task, test.testedModel()}
		if first, seen := suiteOf[key]; seen && first != test.suite.name {
			return true
		}
		suiteOf[key] = test.suite.name
	}
	return false
}

func (t *junitTest) raw() ([]byte, error) {
	if t.record == nil {
		return nil, nil
	}
	t.record["suite"] = t.suite.name
	t.record["reruns"] = t.reruns
	return json.Marshal(t.record, json.Deterministic(true), lenient)
}

// junitTask joins a test's class and name. Jest writes the same text as both.
func junitTask(class, name string) string {
	class = strings.TrimSpace(class)
	name = strings.TrimSpace(name)
	if class == "" || name == "" || class == name {
		return cmp.Or(name, class)
	}
	return class + "::" + name
}

var (
	// Surefire writes 1,234.5 whatever the locale, and leaves out the decimals of a whole number.
	groupedTime = lazy.Compile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	plainTime   = lazy.Compile(`^\d*\.?\d+([eE][-+]?\d+)?$`)
)

// junitSeconds reads a time, or gives nil. A comma that does not group thousands is a decimal mark, as in 0,25.
func junitSeconds(text string) *float64 {
	text = strings.TrimSpace(text)
	switch {
	case groupedTime.MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case strings.Contains(text, ","):
		text = strings.Replace(strings.ReplaceAll(text, ".", ""), ",", ".", 1)
	}

	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !plainTime.MatchString(text) {
		return nil
	}
	return &seconds
}
