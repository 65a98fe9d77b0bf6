package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestPointsThatNameEachOthersRowsAreWarnedOf(t *testing.T) {
	const definition = `data: {runs: {files: rows.csv}}
charts:
  - id: c
    title: C
    kind: bar
    measure: {count: rows}
    points: [{label: %s, where: {model: b}}, {label: %s, where: {model: a}}]`
	for labels, isSwapped := range map[[2]string]bool{{"a", "b"}: true, {"b", "a"}: false, {"a won", "b won"}: false} {
		rep, diags := studytest.Run(t, fmt.Sprintf(definition, labels[0], labels[1]), "model,task\na,1\nb,1\nb,2\n")
		text := studytest.Text(diags)
		if rep == nil || diags.FailsStrict() || strings.Contains(text, "[swapped-labels]") != isSwapped {
			t.Errorf("%q:\n%s", labels, text)
		}
	}
}
