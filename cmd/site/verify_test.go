package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/faulty"
)

func TestVerifySaysWhatItReadAndWhenItCouldNotRun(t *testing.T) {
	server := faulty.Serve(t, filepath.Join("testdata", "compatibility", "v1", "site"))
	wantSaid := func(wantStatus int, wants ...string) {
		t.Helper()
		var out strings.Builder
		status := run(t.Context(), []string{"verify", server.URL}, &out, &out)
		for _, want := range wants {
			if status != wantStatus || !strings.Contains(out.String(), want) {
				t.Errorf("want exit %d and %q, got exit %d:\n%s", wantStatus, want, status, out.String())
			}
		}
	}

	wantSaid(0, "evidence.json, data.json, releases/2026-01-01.json, rows/runs.jsonl", "charts and tables were not "+
		"read")
	server.Break("rows/runs.jsonl", faulty.Faults["refused"])
	wantSaid(1, "could not run")
}
