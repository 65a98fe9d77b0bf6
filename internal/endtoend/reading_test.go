package endtoend

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// editedCase builds a folder of testdata/cases/studies with more keys in its study.yaml.
func editedCase(t *testing.T, name, keys string) site {
	t.Helper()
	files := map[string]string{}
	for path, text := range testenv.Tree(t, filepath.Join("testdata", "cases", "studies", name)) {
		files["studies/s/"+path] = text
	}
	files["studies/s/study.yaml"] += "\n" + keys + "\n"
	return buildContent(t, testenv.Files(t, files))
}

func TestAStrayQuoteStopsTheBuild(t *testing.T) {
	studyCase(t, "stray-quote").wantFailure("r.tsv:2: error", "[stray-quote]", "multiline: false")

	rows, err := os.ReadFile(filepath.Join("testdata", "cases", "studies", "stray-quote", "raw", "r.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	const yaml = "data: {runs: {files: raw/r.tsv, multiline: false}}\nstats: [{id: a, label: A, measure: {rate: ok}}]"
	buildStudy(t, yaml, "r.tsv", string(rows)).wantStats("60% (3/5)")
}

func TestIDsLikeNumbersStayApart(t *testing.T) {
	studyCase(t, "ids-like-numbers").wantStats("91.7% (110/120)").wantNoFinding("similar-labels")
}

func TestNullAmongErrorMessages(t *testing.T) {
	studyCase(t, "null-in-error-column").wantFinding("missing-as-text", "1 row")
}

func TestAttemptsThatRanNoChecks(t *testing.T) {
	studyCase(t, "no-checks-ran").wantFinding("empty-list", "2 rows")
}

func TestARowOfTotalsInEachFile(t *testing.T) {
	if found := studyCase(t, "total-row").findings("not-an-attempt"); len(found) != 2 {
		t.Errorf("%+v", found)
	}
}

func TestFourSlips(t *testing.T) {
	first := studyCase(t, "four-slips").
		wantFinding("unmatched-value", "“pass”", "no value of “model”").
		wantFinding("ambiguous-number", "“tokens”").
		wantFinding("file-order", "3 rows")
	if first.problems.FailsStrict() {
		t.Errorf("edition 1 fails a strict build:\n%s", first.printed())
	}

	second := editedCase(t, "four-slips", "edition: 2").wantNoFinding("file-order")
	if got := second.stat("rerun-order").Display; got != "100% (3/3)" || !second.problems.FailsStrict() {
		t.Errorf("edition 2 gives %s, and:\n%s", got, second.printed())
	}
}

func TestAModelWithAndWithoutARoutersPrefix(t *testing.T) {
	auditCase(t, "model-alias").wantFinding("similar-labels", "“acme/large-2” and “router/acme/large-2”")
}

func TestADraftKeepsTasksThatLookLikeSomethingElse(t *testing.T) {
	for name, rows := range map[string]string{
		"numbered":    "task,passed\n1.1,true\n1.2,true\n1.9,false\n1.10,true\n",
		"named total": "task,passed,error\nadd,true,\nsort,false,boom\nparse,true,\ntotal,true,\n",
	} {
		s := buildDraft(t, testenv.Files(t, map[string]string{"runs.csv": rows})).built()
		data := s.evidence.Data[0]
		if data.Count != 4 || data.Recipe.Dedupe != nil || len(s.findings("not-an-attempt")) > 0 {
			t.Errorf("%s: %+v\n%s", name, data, s.printed())
		}
	}
}
