package content

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/yamldoc"
)

const defaultTitle = "Benchmark results"

func (l *loader) settings() {
	l.Title = defaultTitle
	path := filepath.Join(l.Dir, "site.yaml")
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return
	}
	text, ok := l.readText(path)
	if !ok {
		return
	}
	root, r := yamldoc.Parse(path, text, &l.diags), yamldoc.Reader{Diags: &l.diags}
	if root.IsNull() || !r.Object(root, "the site's settings", "title", "description", "baseURL", "author", "license", "stylesheet", "logo") {
		return
	}
	l.Settings = Settings{
		Title: cmp.Or(r.Text(root.Get("title")), defaultTitle), Description: r.Text(root.Get("description")),
		Author: r.Text(root.Get("author")), License: r.Text(root.Get("license")),
		Stylesheet: l.staticName(r, root.Get("stylesheet")), Logo: l.staticName(r, root.Get("logo")),
	}
	var err error
	if l.BaseURL, err = ParseBaseURL(r.Text(root.Get("baseURL"))); err != nil {
		l.diags.Error(root.Get("baseURL").Pos, diag.CodeBadURL, err.Error(), "for example https://example.org/results/")
	}
}

func (l *loader) staticName(r yamldoc.Reader, n *yamldoc.Node) string {
	names := make([]string, len(l.Static))
	for i, file := range l.Static {
		names[i] = file.Path
	}
	name := strings.TrimPrefix(strings.TrimPrefix(r.Text(n), "/"), staticFolder+"/")
	if name != "" && !slices.Contains(names, name) {
		l.diags.Error(n.Pos, diag.CodeMissingFile, fmt.Sprintf("there is no %s/%s", staticFolder, name), "put it in the content's static/ folder; "+diag.Suggest(name, names))
		return ""
	}
	return name
}

// ParseBaseURL checks the address of a site and ends it with a slash. An empty one stays empty.
func ParseBaseURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return "", fmt.Errorf("the base URL %q does not start with https:// and a host", text)
	}
	if address.User != nil || strings.ContainsAny(text, "?#") {
		return "", errors.New("a base URL has no user name, query or fragment")
	}
	return strings.TrimRight(address.String(), "/") + "/", nil
}

// frontMatter is the YAML that pages written for other generators start with.
type frontMatter struct{ title, description string }

var frontMatterPattern = regexp.MustCompile(`(?s)^---[ \t]*\n(\w+:.*?\n)---[ \t]*(?:\n|$)`)

// frontMatter blanks those lines in the text that it returns, so that line numbers hold.
func (l *loader) frontMatter(path, text string) (frontMatter, string) {
	found := frontMatterPattern.FindStringSubmatch(text)
	if found == nil {
		return frontMatter{}, text
	}
	root, r := yamldoc.Parse(path, "\n"+found[1], &l.diags), yamldoc.Reader{Diags: &l.diags}
	r.Object(root, "a page's front matter", "title", "description")
	return frontMatter{r.Text(root.Get("title")), r.Text(root.Get("description"))}, strings.Repeat("\n", strings.Count(found[0], "\n")) + text[len(found[0]):]
}

func (f frontMatter) apply(article *prose.Article, name string) {
	article.Summary = cmp.Or(f.description, article.Summary)
	if article.Title = cmp.Or(f.title, article.Title); article.Title == "" && name != "index" {
		article.Title = name
	}
}
