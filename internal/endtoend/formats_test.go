package endtoend

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// The files in these tests are made up. Each run has ten tasks, of which the first so many pass.

func tenTasks(separator string, task func(i int) string) string {
	tasks := make([]string, 10)
	for i := range tasks {
		tasks[i] = task(i)
	}
	return strings.Join(tasks, separator)
}

func junitRun(passes int) string {
	tests := tenTasks("\n", func(i int) string {
		if i < passes {
			return fmt.Sprintf(`<testcase classname="c" name="test_%d" time="0.00%d"/>`, i, i)
		}
		return fmt.Sprintf(`<testcase classname="c" name="test_%d"><failure message="PRIVATE"/></testcase>`, i)
	})
	const layout = `<testsuite tests="11" failures="%d">%s<testcase name="x"><skipped/></testcase></testsuite>`
	return fmt.Sprintf(layout, 10-passes, tests)
}

func deepEvalRun(model string, passes int) string {
	cases := tenTasks(",\n", func(i int) string {
		return fmt.Sprintf(`{"name": "test_case_%d", "input": "PRIVATE %[1]d?", "success": %v, "metricsData": `+
			`[{"name": "R", "success": %[2]v, "score": 0.5, "reason": "PRIVATE"}]}`, i, i < passes)
	})
	const layout = `{"testCases": [%s], "hyperparameters": {"model": %q}, "testPassed": %d}`
	return fmt.Sprintf(layout, cases, model, passes)
}

func everyEvalSamples(model string, passes int) string {
	return tenTasks("\n", func(i int) string {
		return fmt.Sprintf(`{"evaluation_id": %q, "model_id": %[1]q, "evaluation_name": "b", "sample_id": "s%d", `+
			`"input": {"raw": "PRIVATE"}, "evaluation": {"score": %v, "is_correct": %[3]v}}`, model, i, i < passes)
	})
}

func TestDraftsOfDeepEvalJUnitAndEveryEvalEver(t *testing.T) {
	const aggregate = `{"evaluation_id": "north",
		"evaluation_results": [{"evaluation_name": "b", "score_details": {"score": 0.8}}]}`
	for name, files := range map[string]map[string]string{
		"junit by file":   {"north.xml": junitRun(8), "south.xml": junitRun(3), "pom.xml": "<project/>"},
		"junit by folder": {"north/junit.xml": junitRun(8), "south/junit.xml": junitRun(3)},
		"deepeval":        {"20260101_120000": deepEvalRun("north", 8), "20260101_130000": deepEvalRun("south", 3)},
		"deepeval, hidden": {
			"a/.deepeval/.latest_test_run.json": `{"testRunData": ` + deepEvalRun("north", 8) + "}",
			"b/.deepeval/.latest_test_run.json": `{"testRunData": ` + deepEvalRun("south", 3) + "}",
		},
		"every eval ever": {
			"north/1.json":          aggregate,
			"north/1_samples.jsonl": everyEvalSamples("north", 8),
			"south/2_samples.jsonl": everyEvalSamples("south", 3),
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := buildDraft(t, testenv.Files(t, files)).wantNoFinding("unconfirmed").wantNoFinding("outlier")
			s.wantOnPage("north", "8/10", "south", "3/10")
			s.wantNowhere("PRIVATE")
		})
	}
}

func TestAStudyThatNamesNoFormatReadsTheseFilesByTheirOwnFields(t *testing.T) {
	const study = "data:\n  attempts: {files: raw/a.json%s}\nmeasures:\n  ok: {rate: %s}\n" +
		"stats:\n  - {id: a, label: Rate, measure: ok}"

	samples := everyEvalSamples("north", 8)
	buildStudy(t, fmt.Sprintf(study, "", "evaluation.is_correct"), "a.json", samples).wantStats("80% (8/10)")
	named := fmt.Sprintf(study, ", format: every-eval-ever", "passed")
	buildStudy(t, named, "a.json", samples).wantStats("80% (8/10)")

	run := deepEvalRun("north", 3)
	buildStudy(t, fmt.Sprintf(study, ", rows: testCases", "success"), "a.json", run).wantStats("30% (3/10)")
	wholeRun := strings.Replace(fmt.Sprintf(study, "", "testPassed"), "rate:", "sum:", 1)
	buildStudy(t, wholeRun, "a.json", run).wantStats("3.000")
}
