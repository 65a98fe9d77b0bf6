package audit

import "testing"

func TestEachCheckIsComplete(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range checks {
		if c.code == "" || c.title == "" {
			t.Errorf("a check lacks its code or its title: %+v", c)
		}
		if (c.examineRows == nil) == (c.examineStudy == nil) {
			t.Errorf("%s needs exactly one of examineRows and examineStudy", c.code)
		}
		if seen[c.code] {
			t.Errorf("two checks have the code %s", c.code)
		}
		seen[c.code] = true
	}
}
