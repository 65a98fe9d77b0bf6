package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats/xmlscan"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// junitTally counts some tests in the ways that runners do.
type junitTally struct {
	tests    int
	marked   junitMarks // the tests that have each mark
	elements junitMarks // the marks themselves, of which a test can have several

	// What makes a runner's totals count more, or less, than the tests that it lists.
	hasReruns, hasSeveralMarks bool
}

func (t *junitTally) add(test *junitTest) {
	m := test.marks
	t.tests++
	t.elements.add(m)
	t.marked.add(junitMarks{min(m.failures, 1), min(m.errors, 1), min(m.skipped, 1), min(m.disabled, 1)})
	t.hasReruns = t.hasReruns || test.reruns > 0
	t.hasSeveralMarks = t.hasSeveralMarks || m.failures+m.errors+m.skipped > 1
}

// junitTotal is an attribute of a suite. JUnit XML has no standard, so each has the readings that runners give it,
// the usual one first.
type junitTotal struct {
	name     string
	readings func(t *junitTally, stated map[string]*float64) []int
}

var junitTotals = []junitTotal{
	{"tests", func(t *junitTally, _ map[string]*float64) []int {
		// Jest lists a file that could not be loaded as an error, but as no test.
		return []int{t.tests, t.tests - t.marked.skipped - t.marked.disabled, t.tests - t.marked.errors}
	}},
	{"failures", func(t *junitTally, stated map[string]*float64) []int {
		if stated["errors"] == nil {
			return []int{t.marked.failures, t.elements.failures, t.marked.failures + t.marked.errors}
		}
		return []int{t.marked.failures, t.elements.failures}
	}},
	{"errors", func(t *junitTally, stated map[string]*float64) []int {
		if stated["failures"] == nil {
			return []int{t.marked.errors, t.elements.errors, t.marked.failures + t.marked.errors}
		}
		return []int{t.marked.errors, t.elements.errors}
	}},
	{"skipped", func(t *junitTally, _ map[string]*float64) []int {
		return []int{t.marked.skipped, t.marked.skipped + t.marked.disabled}
	}},
	{"disabled", func(t *junitTally, stated map[string]*float64) []int {
		if stated["skipped"] == nil {
			return []int{t.marked.disabled, t.marked.disabled + t.marked.skipped}
		}
		return []int{t.marked.disabled}
	}},
}

func statedJUnitTotals(tag *xmlscan.Tag) map[string]*float64 {
	var stated map[string]*float64
	for _, total := range junitTotals {
		count, err := strconv.ParseUint(strings.TrimSpace(tag.Get(total.name)), 10, 32)
		if err != nil {
			continue
		}
		if stated == nil {
			stated = map[string]*float64{}
		}
		stated[total.name] = new(float64(count))
	}
	return stated
}

// close takes the testcase elements directly in a suite, and gives its tests.
func (s *junitSuite) close(listed []*junitTest) []*junitTest {
	tests := listed
	merged := mergeListings(listed)
	if s.name == "pytest" || s.isOfRecentPytest() || orZero(s.stated["tests"]) == float64(len(merged)) {
		tests = merged
	}

	for _, test := range tests {
		s.own.add(test)
		for outer := s; outer != nil; outer = outer.parent {
			outer.all.add(test)
		}
	}
	return tests
}

// isOfRecentPytest goes by the name that versions with subtests give to the root.
func (s *junitSuite) isOfRecentPytest() bool {
	return s.parent != nil && s.parent.name == "pytest tests"
}

// mergeListings makes one test of those that pytest lists again: after a failure, for an error in the teardown; and
// after a try that it reran, which has no mark and so looks like a pass. It leaves the listed tests as they are.
func mergeListings(listed []*junitTest) []*junitTest {
	var tests []*junitTest
	placeOf := map[string]int{}
	for _, test := range listed {
		place, seen := placeOf[test.task]
		if !seen || !tests[place].goesOnIn(test) {
			placeOf[test.task] = len(tests)
			tests = append(tests, test)
			continue
		}

		merged := *tests[place]
		if merged.marks == (junitMarks{}) {
			merged.reruns++
		}
		merged.marks.add(test.marks)
		merged.errorType = test.errorType
		merged.seconds = plus(merged.seconds, test.seconds)
		tests[place] = &merged
	}
	return tests
}

func (t *junitTest) goesOnIn(next *junitTest) bool {
	isTeardown := t.status() == junitFailed && next.status() == statusError
	return t.model == next.model && (isTeardown || t.marks == junitMarks{})
}

// junitCount is one total of one suite, beside ours.
type junitCount struct {
	printed, recounted float64
	doubt              string
}

func (s *junitSuite) count(total junitTotal) junitCount {
	count := junitCount{printed: *s.stated[total.name]}
	readings := total.readings(&s.all, s.stated)
	if s.own.tests > 0 {
		readings = append(readings, total.readings(&s.own, s.stated)...)
	}
	if slices.Contains(readings, int(count.printed)) {
		count.recounted = count.printed
		return count
	}

	count.recounted = float64(readings[0])
	switch {
	case s.all.hasReruns:
		count.doubt = "Runners differ on how they count tests that were run again."
	case s.all.hasSeveralMarks:
		count.doubt = "Runners differ on how they count a test with several outcomes."
	case total.name == "tests" && count.printed > count.recounted && s.isOfRecentPytest():
		count.doubt = "pytest also counts subtests, but lists only " + units.Plural(s.all.tests, "test") + "."
	}
	return count
}

// check gives the root its own claims. A file can have thousands of other suites, so theirs are summed, but for those
// that are disputed.
func (r *junitReport) check() {
	claims := r.file.reading.checker(r.file.name)
	for _, total := range junitTotals {
		var inner []junitCount
		for i, suite := range r.suites {
			if suite.stated[total.name] == nil {
				continue
			}
			count := suite.count(total)
			switch {
			case i == 0:
				count.enter(claims, total.name)
			case count.printed != count.recounted && count.doubt == "":
				count.enter(claims.about(cmp.Or(suite.name, fmt.Sprint("suite ", i))), total.name)
			default:
				inner = append(inner, count)
			}
		}

		for _, alike := range lists.GroupBy(inner, func(c junitCount) string { return c.doubt }) {
			sumJUnitCounts(alike).enter(claims, total.name+" in "+units.Plural(len(alike), "suite"))
		}
	}
}

func sumJUnitCounts(counts []junitCount) junitCount {
	sum := junitCount{doubt: counts[0].doubt}
	for _, count := range counts {
		sum.printed += count.printed
		sum.recounted += count.recounted
	}
	return sum
}

func (c junitCount) enter(claims checker, name string) {
	disputed := claims.uncheckedIf(c.doubt != "", c.doubt).checkWithRemark(name, &c.printed, c.recounted, "")
	if disputed && name == "tests" && c.printed > c.recounted {
		claims.reading.result.RowsMissing = true
	}
}
