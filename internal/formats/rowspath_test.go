package formats

import (
	"slices"
	"testing"
)

func TestParseRowsPath(t *testing.T) {
	want := []Step{
		{Key: "runs", Index: -1},
		{Key: "{model}", Index: -1, Every: true, Capture: "model"},
		{Key: "2", Index: 2},
		{Key: "*", Index: -1, Every: true},
		{Key: "{a}{b}", Index: -1},
	}
	if got := ParseRowsPath("runs.{model}.2.*.{a}{b}"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
