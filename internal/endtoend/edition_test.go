package endtoend

import "testing"

func TestAnUnknownEditionIsRefused(t *testing.T) {
	for _, edition := range []string{"3", "0", "two", "[2]"} {
		got := buildStudy(t, "edition: "+edition+"\ndata: {runs: {files: raw/r.csv}}", "r.csv", "ok\n1\n")
		got.wantFailure("study.yaml:3", "an edition from 1 to 2", "write `edition: 2`")
	}
}
