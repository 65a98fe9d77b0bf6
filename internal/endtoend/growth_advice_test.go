package endtoend

import (
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestARefusedChangeSaysWhatGrowsAllows(t *testing.T) {
	const study = growsByModel + boardAndMore
	for advice, lines := range map[string][]string{
		"these are gone: birch": {"ash 1110", "beech 0010"},
		"`task` under `grows`":  {"ash 11101", "birch 00101"},
	} {
		s := frozenWith(t, study, twoModels...)
		s.change(study, lines...)
		_, diags := s.run()
		studytest.Fails(t, diags, advice)
	}
}
