package harness_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
)

func TestAnEmptyPromptfooEval(t *testing.T) {
	const noRows = `{"evalId": "e", "results": {"version": 3, "results": [], "stats": {"successes": %d}}}`
	as := settings{format: harness.Promptfoo}
	empty, stripped, full := fmt.Sprintf(noRows, 0), fmt.Sprintf(noRows, 2), promptfooRun(1, "{}", "1:a=pass")

	got := read(t, as, "empty.json", empty, "full.json", full).clean()
	got.wantRows("task passed", "a true")
	got.wantNote("empty.json is an eval that ran no tests")

	read(t, as, "empty.json", empty).wantProblem(diag.CodeWrongFormat, 1, "no rows")
	read(t, as, "stripped.json", stripped, "full.json", full).wantProblem(diag.CodeWrongFormat, 1, "no rows")
}
