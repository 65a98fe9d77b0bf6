package fieldname

import "testing"

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"usage.totalCost": "usage total cost",
		"NPassed":         "n passed",
		"LLMName":         "llm name",
		"taskIDs":         "task ids",
		"PASS_RATE":       "pass rate",
	} {
		if got := Split(name).String(); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}
