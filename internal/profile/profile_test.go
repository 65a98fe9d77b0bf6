package profile

import (
	"slices"
	"testing"
)

// tableOf has one field, with a made-up row for each value.
func tableOf(name string, values ...any) *Table {
	t := NewTable()
	for _, value := range values {
		t.Add(map[string]any{name: value})
	}
	return t
}

func TestFieldsLeanToTheirRoles(t *testing.T) {
	for want, tables := range map[Role][]*Table{
		AsTask:   {tableOf("puzzle_id", "add", "sort"), tableOf("x", "task_1", "task_2")},
		AsFactor: {tableOf("strategy", "plan", "act"), tableOf("x", "gpt-5", "claude")},
		AsRepeat: {tableOf("trial", 1.0, 2.0), tableOf("x", "run_1", "run_2")},
	} {
		for _, table := range tables {
			c := table.Columns[0]
			if l := c.Leaning(); l[want] != slices.Max(l[:]) {
				t.Errorf("%s (%s) has %v, and should have most as role %d", c.Name, c.Describe(), l, want)
			}
		}
	}
}

func TestPlainerNamesMakeLikelierOutcomes(t *testing.T) {
	names := []string{"is_correct", "success", "unit_passed", "x", "cached"}
	points := func(name string) float64 { return tableOf(name, true, false).LikeliestOutcome().Points }
	for i := 1; i < len(names); i++ {
		if points(names[i-1]) <= points(names[i]) {
			t.Errorf("%s does not come before %s", names[i-1], names[i])
		}
	}
}

func TestExpressionsReadAnyName(t *testing.T) {
	for name, want := range map[string]string{"cost": "cost", "a b": `$env["a b"]`, "not": `$env["not"]`} {
		if got := tableOf(name, 1.0).Get(name).Expression(); got != want {
			t.Errorf("%s is read by %s, want %s", name, got, want)
		}
	}
}
