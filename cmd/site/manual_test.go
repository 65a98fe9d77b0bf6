package main

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/recount/recount/internal/testenv"
)

const manualIndex = "docs/README.md"

var (
	droppedFromAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
	pageNamedInSource  = regexp.MustCompile(`\bdocs/[\w/-]+\.md(#[\w-]+)?`)
	sourceExtensions   = []string{"", ".go", ".templ", ".js", ".mjs", ".css", ".json", ".yaml", ".yml", ".toml", ".md"}
)

// manualPages lists the README, CONTRIBUTING.md and the pages under docs/.
func manualPages(t *testing.T, repository fs.FS) []string {
	t.Helper()
	pages := []string{"README.md", "CONTRIBUTING.md"}
	err := fs.WalkDir(repository, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func renderedPage(t *testing.T, repository fs.FS, name string) *goquery.Document {
	t.Helper()
	source, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(source, &html); err != nil {
		t.Fatal(err)
	}
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html.String()))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page *goquery.Document) (anchors []string) {
	uses := map[string]int{}
	for _, heading := range page.Find("h1, h2, h3, h4, h5, h6").EachIter() {
		words := droppedFromAnchors.ReplaceAllString(strings.ToLower(heading.Text()), "")
		anchor := strings.ReplaceAll(words, " ", "-")
		if uses[anchor] == 0 {
			anchors = append(anchors, anchor)
		} else {
			anchors = append(anchors, fmt.Sprintf("%s-%d", anchor, uses[anchor]))
		}
		uses[anchor]++
	}
	return anchors
}

// localLinks gives the targets of a page's links and pictures, as paths from the repository's root, with any #anchor.
func localLinks(t *testing.T, repository fs.FS, name string) (targets []string) {
	t.Helper()
	for _, element := range renderedPage(t, repository, name).Find("a, img").EachIter() {
		link, err := url.Parse(element.AttrOr("href", element.AttrOr("src", "")))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if link.IsAbs() {
			continue
		}
		target := name
		if link.Path != "" {
			target = path.Join(path.Dir(name), link.Path)
		}
		if link.Fragment != "" {
			target += "#" + link.Fragment
		}
		targets = append(targets, target)
	}
	return targets
}

// deadTargets picks those that name no file, or no heading of their file.
func deadTargets(t *testing.T, repository fs.FS, targets []string) (dead []string) {
	t.Helper()
	for _, target := range targets {
		file, anchor, _ := strings.Cut(target, "#")
		_, err := fs.Stat(repository, file)
		if err != nil || anchor != "" && !slices.Contains(anchorsOf(renderedPage(t, repository, file)), anchor) {
			dead = append(dead, target)
		}
	}
	return dead
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	repository := os.DirFS(testenv.Root(t))
	for _, page := range manualPages(t, repository) {
		for _, target := range deadTargets(t, repository, localLinks(t, repository, page)) {
			t.Errorf("%s links to %s, which is not there", page, target)
		}
	}
}

// A release archive has the manual and the licence, and no source.
func TestManualLinksStayInsideAnArchive(t *testing.T) {
	repository := os.DirFS(testenv.Root(t))
	packed := []string{"LICENSE", "README.md", "CONTRIBUTING.md", "docs"}
	for _, page := range manualPages(t, repository) {
		for _, target := range localLinks(t, repository, page) {
			file, _, _ := strings.Cut(target, "#")
			top, _, _ := strings.Cut(file, "/")
			if !slices.Contains(packed, top) {
				t.Errorf("%s links to %s, which no archive has", page, target)
			}
		}
	}
}

func TestManualDeadLinksAreFound(t *testing.T) {
	repository := fstest.MapFS{
		"docs/b.md": {Data: []byte("# `site new`: what's it for?\n## Again\n## Again\n```\n# Comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n[1](#top) [2](b.md#site-new-whats-it-for) [3](b.md#again-1) " +
			"[4](https://example.org/x.md) `[5](code.md)` [6](b.md#comment) ![7](../gone.png) [8](#again)")},
	}
	got := deadTargets(t, repository, localLinks(t, repository, "docs/a.md"))
	want := []string{"docs/b.md#comment", "gone.png", "docs/a.md#again"}
	if !slices.Equal(got, want) {
		t.Errorf("dead links are %q, want %q", got, want)
	}
}

// A page may be listed by the README.md of its own folder, as the harnesses are.
func TestManualIndexListsEveryPage(t *testing.T) {
	repository := os.DirFS(testenv.Root(t))
	pages := manualPages(t, repository)
	listed := append(localLinks(t, repository, manualIndex), manualIndex, "README.md")
	for _, page := range pages {
		folderIndex := path.Join(path.Dir(page), "README.md")
		if slices.Contains(listed, page) {
			continue
		}
		if !slices.Contains(pages, folderIndex) || !slices.Contains(localLinks(t, repository, folderIndex), page) {
			t.Errorf("%s does not list %s", manualIndex, page)
		}
	}
}

func TestManualPagesNamedInSourceExist(t *testing.T) {
	repository := os.DirFS(testenv.Root(t))
	// Tests and their data make up paths, and stored sites name the pages of their own release.
	skipped := []string{".git", ".cache", "node_modules", "testdata", "docs", "bin", "dist", "public"}
	named := 0
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "tools/dist" && slices.Contains(skipped, entry.Name()) {
			return fs.SkipDir
		}
		isSource := slices.Contains(sourceExtensions, path.Ext(name)) && !strings.HasSuffix(name, "_test.go")
		if !entry.Type().IsRegular() || !isSource {
			return nil
		}
		source, err := fs.ReadFile(repository, name)
		targets := pageNamedInSource.FindAllString(string(source), -1)
		named += len(targets)
		for _, target := range deadTargets(t, repository, targets) {
			t.Errorf("%s names %s, which is not there", name, target)
		}
		return err
	})
	if err != nil || named == 0 {
		t.Errorf("found %d pages named in source: %v", named, err)
	}
}
