package endtoend

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

// site is a build of one study. evidence is nil where it failed.
type site struct {
	t        *testing.T
	out      string
	evidence *evidence.Evidence
	problems diag.List
}

// buildStudy builds a study of one raw file.
func buildStudy(t *testing.T, yaml, name, content string) site {
	t.Helper()
	files := map[string]string{
		"studies/s/study.yaml":  "title: A test\ndate: 2026-12-01\n" + yaml + "\n",
		"studies/s/raw/" + name: content,
	}
	return buildContent(t, testenv.Files(t, files))
}

// buildContent builds a content folder whose one study is "s".
func buildContent(t *testing.T, content string) site {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	summary, problems := build.Write(t.Context(), build.Options{Content: content}, out)
	s := site{t: t, out: out, problems: problems}
	if summary != nil {
		published, err := os.ReadFile(filepath.Join(out, "benchmarks", "s", "evidence.json"))
		if err == nil {
			err = json.Unmarshal(published, &s.evidence)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func (s site) printed() string {
	var out strings.Builder
	if err := s.problems.Print(&out, false); err != nil {
		s.t.Fatal(err)
	}
	return out.String()
}

func (s site) built() site {
	s.t.Helper()
	if s.evidence == nil {
		s.t.Fatalf("the build failed:\n%s", s.printed())
	}
	return s
}

func (s site) wantFailure(phrases ...string) {
	s.t.Helper()
	if s.evidence != nil {
		s.t.Fatal("the build passed")
	}
	wantPhrases(s.t, s.printed(), phrases...)
}

func wantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%.3000s", phrase, text)
		}
	}
}

func (s site) stat(id string) evidence.Figure {
	s.t.Helper()
	for _, figure := range s.built().evidence.Figures {
		if figure.Place.Kind == evidence.InStat && figure.Place.ID == id {
			return figure
		}
	}
	s.t.Fatalf("there is no stat %q", id)
	return evidence.Figure{}
}

// wantStats checks how the stats a, b and so on are displayed.
func (s site) wantStats(displays ...string) site {
	s.t.Helper()
	for i, want := range displays {
		if got := s.stat(statID(i)).Display; got != want {
			s.t.Errorf("%s is %q, want %q", statID(i), got, want)
		}
	}
	return s
}

func statID(index int) string { return string(rune('a' + index)) }

func (s site) file(name string) string {
	s.t.Helper()
	return readFile(s.t, filepath.Join(s.built().out, "benchmarks", "s", name))
}

// wantOnPage looks in the text of the study's own page.
func (s site) wantOnPage(phrases ...string) {
	s.t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(s.file("index.html")))
	if err != nil {
		s.t.Fatal(err)
	}
	wantPhrases(s.t, page.Find("body").Text(), phrases...)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decode(t *testing.T, text string, target any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), target); err != nil {
		t.Fatal(err)
	}
}
