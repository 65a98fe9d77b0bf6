package verify

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
)

const (
	oneStat    = "stats: [{id: ok, label: Passed, measure: {rate: ok}}]\n"
	comparison = "comparisons: [{id: c, title: New, measure: {rate: ok}, where: {side: new}, versus: {side: old}}]\n"
	largeTable = "tables:\n  - {id: sides, title: Sides, by: side, columns: [{label: OK, measure: {rate: ok}}]}\n" +
		"  - {id: all, title: All, by: [task, side], columns: [{label: OK, measure: {rate: ok}}]}\n"
)

// heavyStudy has 1,000 tasks on two sides. The name of each task, and a field that nothing reads, have some padding.
type heavyStudy struct {
	edition          int
	publish, figures string
	inTask, inLog    int
}

func (s heavyStudy) content(t *testing.T) string {
	var rows strings.Builder
	rows.WriteString("task,side,ok,log\n")
	for i := range 2000 {
		side := []string{"old", "new"}[i%2]
		fmt.Fprintf(&rows, "t%d%s,%s,%t,%s\n",
			i/2, strings.Repeat("x", s.inTask), side, i%3 == 0, strings.Repeat("x", s.inLog))
	}
	const head = "edition: %d\ntitle: Made up\ndate: 2026-01-01\n" +
		"data: {runs: {files: runs.csv, publish: %s, design: {task: task, condition: side}}}\n"
	return testenv.Files(t, map[string]string{
		"studies/s/runs.csv":   rows.String(),
		"studies/s/study.yaml": fmt.Sprintf(head, s.edition, s.publish) + s.figures,
	})
}

func onWeight(found diag.List) diag.List {
	return lists.Where(found, func(d diag.Diagnostic) bool { return d.Code == diag.CodeUnverifiable })
}

func TestABuildStopsAtTheByteAtWhichVerifyDoes(t *testing.T) {
	const padding = 3000 // enough for the rows to be gzipped
	content := heavyStudy{edition: 2, publish: "raw", figures: comparison, inTask: padding}.content(t)
	site := buildSite(t, content)

	isRead := regexp.MustCompile(`/(rows|raw|tasks)/|/(data|evidence)\.json$`)
	var read int64
	for path, text := range testenv.Tree(t, site) {
		if strings.HasSuffix(path, ".gz") {
			text = unzipped(t, []byte(text))
		}
		if isRead.MatchString(path) {
			read += int64(len(text))
		}
	}

	for limit, fits := range map[int64]bool{read: true, read - 1: false} {
		_, problems := verifySite(t, site, Limits{Timeout: ample.Timeout, Bytes: limit})
		opts := build.Options{Content: content, VerifyLimit: limit}
		summary, found := build.Write(t.Context(), opts, filepath.Join(t.TempDir(), "public"))
		if (problems == "") != fits || (summary != nil) != fits {
			t.Errorf("with %d bytes for %d, verify says %q and the build %q", limit, read, problems, asLines(found))
		}
	}
}

func TestCheckServeAndBuildNameWhatMakesAStudyTooLarge(t *testing.T) {
	for want, study := range map[string]heavyStudy{
		`4: the rows of "runs" take 4 MB`:                   {2, "fields", oneStat, 900, 0},
		`4: the raw files of "runs" take 2 MB`:              {2, "raw", oneStat, 0, 1000},
		"7: table all has the most numbers, 2,000 of 2,002": {2, "fields", largeTable, 0, 0},
		"5: comparison c has the most numbers":              {1, "fields", comparison, 0, 0},
	} {
		opts := build.Options{Content: study.content(t), VerifyLimit: 1 << 20}
		_, checked := build.Check(t.Context(), opts)
		_, served := build.NewSession(opts).Update(t.Context(), nil)
		summary, built := build.Write(t.Context(), opts, filepath.Join(t.TempDir(), "public"))
		if isBuilt := summary != nil; isBuilt != (study.edition == 1) {
			t.Errorf("%s: whether edition %d is built is %t", want, study.edition, isBuilt)
		}

		line, words, _ := strings.Cut(want, ": ")
		for _, found := range []diag.List{onWeight(checked), onWeight(served), onWeight(built)} {
			if len(found) != 1 || fmt.Sprint(found[0].Line) != line || found.FailsStrict() && study.edition == 1 {
				t.Fatalf("%s: got %+v", want, found)
			}
			wantAll(t, found[0].Message+" "+found[0].Hint, words, "`site verify` reads at most 1 MB")
		}
	}
}

func TestLargeEvidenceMeetsItsSchemaAFigureAtATime(t *testing.T) {
	honest := string(readFile(t, buildSite(t, heavyStudy{2, "fields", largeTable, 0, 0}.content(t)), evidencePath))
	const mostBytes = 50_000
	must(t, meetsSchemaInPieces([]byte(honest), mostBytes))

	for _, change := range []struct{ old, replacement, want string }{
		{`"figures":[{`, `"figures":[{},{`, "in figure 1, "},
		{`"id":"t-all-1-3"`, `"id":3`, "in figure 3, "},
		{`"study":"s"`, `"study":1`, "/study"},
		{`"checks":[`, `"checks":[1,`, "/checks/0"},
		{`"figures":[{`, `"figures":1,"others":[{`, "no list of figures"},
		{`"study":"s`, `"study":"` + strings.Repeat("s", mostBytes), "bytes besides its figures"},
		{`"id":"t-all-1-3`, `"id":"` + strings.Repeat("t", mostBytes), "figure 3 has over"},
	} {
		changed := strings.Replace(honest, change.old, change.replacement, 1)
		wantAll(t, fmt.Sprint(meetsSchemaInPieces([]byte(changed), mostBytes)), change.want)
	}
}

func TestLargeEvidenceOfALaterVersionIsNamedAsSuch(t *testing.T) {
	site := buildSite(t, heavyStudy{2, "fields", oneStat, 0, 0}.content(t))
	figures := `"figures":[{"new":"` + strings.Repeat("x", 17<<20) + `"}]`
	for _, c := range []struct{ text, code string }{
		{`{"schema":"later@9",` + figures + `}`, diag.CodeUnknownVersion},
		{`{` + figures + `,"schema":"later@9"}`, diag.CodeUnknownVersion},
		{`{` + figures + `}`, diag.CodeBadEvidence},
	} {
		writeFile(t, site, evidencePath, []byte(c.text))
		studies, problems := verifySite(t, site, ample)
		if len(studies) != 1 || len(studies[0].Problems) != 1 || studies[0].Problems[0].Code != c.code {
			t.Errorf("%.30s: want %s, got %.300s", c.text, c.code, problems)
		}
	}
}
