package draft

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestPartMarksGetNoIntervalOfTrials(t *testing.T) {
	for rows, wantsInterval := range map[string]bool{
		"a,12,20\nb,3,10\n":   true,
		"a,12.5,20\nb,3,10\n": false,
		"a,12,20.5\nb,3,10\n": false,
	} {
		dir := testenv.Files(t, files{"runs.csv": "model,passed,total\n" + rows})
		yaml := mustDraft(t, request(t, dir)).yaml
		if !strings.Contains(yaml, "of: total") || strings.Contains(yaml, "interval: none") == wantsInterval {
			t.Errorf("%q gave:\n%s", rows, yaml)
		}
	}
}
