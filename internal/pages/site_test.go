package pages_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/testenv"
)

const (
	baseURL  = "https://example.org/repo/"
	toolPage = "benchmarks/tool/index.html"
)

// site is the folder of a built site.
type site string

// scratch holds the sites that tests share.
var scratch string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "recount-pages-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	scratch = dir
	m.Run()
}

func buildSite(t testing.TB, opts build.Options, out string) site {
	t.Helper()
	summary, diags := build.Write(context.Background(), opts, out)
	if summary == nil {
		for _, d := range diags {
			t.Errorf("%s: %s", d.Pos, d.Message)
		}
		t.FailNow()
	}
	return site(out)
}

var built sync.Map

// builtOnce shares a site among the tests that only read it.
func builtOnce(t testing.TB, name, content string) site {
	t.Helper()
	if s, ok := built.Load(name); ok {
		return s.(site)
	}
	s := buildSite(t, build.Options{Content: content, BaseURL: baseURL}, filepath.Join(scratch, name))
	built.Store(name, s)
	return s
}

func fixture(t testing.TB) site { return builtOnce(t, "fixture", filepath.Join("testdata", "content")) }

func shipped(t testing.TB) site {
	return builtOnce(t, "shipped", filepath.Join(testenv.Root(t), "content"))
}

func siteOf(t *testing.T, files map[string]string) site {
	t.Helper()
	return buildSite(t, build.Options{Content: testenv.Files(t, files)}, filepath.Join(t.TempDir(), "public"))
}

func (s site) read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(string(s), filepath.FromSlash(path)))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (s site) page(t testing.TB, path string) *goquery.Selection {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(s.read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Selection
}

func (s site) text(t testing.TB, path string) string {
	t.Helper()
	return string(s.read(t, path))
}

func decodeJSON(t testing.TB, text string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err)
	}
}

// schemaOrgMarkup is the JSON that a page has for search engines.
func schemaOrgMarkup(page *goquery.Selection) string {
	return page.Find(`script[type="application/ld+json"]`).Text()
}

// paths lists the files whose names end in suffix.
func (s site) paths(t testing.TB, suffix string) []string {
	t.Helper()
	var paths []string
	err := fs.WalkDir(os.DirFS(string(s)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s files: %v", suffix, err)
	}
	return paths
}

func id(name string) string { return `[id="` + name + `"]` }

// wantTexts compares the text of each element that a selector matches, with its white space evened out.
func wantTexts(t *testing.T, in *goquery.Selection, selector string, want ...string) {
	t.Helper()
	got := in.Find(selector).Map(func(_ int, s *goquery.Selection) string {
		return strings.Join(strings.Fields(s.Text()), " ")
	})
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", selector, got, want)
	}
}

func wantAttr(t *testing.T, in *goquery.Selection, selector, name, want string) {
	t.Helper()
	if got, _ := in.Find(selector).Attr(name); got != want {
		t.Errorf("%s of %s = %q, want %q", name, selector, got, want)
	}
}

func wantCount(t *testing.T, in *goquery.Selection, selector string, want int) {
	t.Helper()
	if got := in.Find(selector).Length(); got != want {
		t.Errorf("%d elements match %s, want %d", got, selector, want)
	}
}

func wantWithin(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %.600s", what, part, text)
		}
	}
}
