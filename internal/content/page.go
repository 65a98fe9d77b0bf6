package content

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/yamldoc"
)

const homePage = "index.md"

// addPage renders a Markdown file. name is its path in the content folder.
func (l *loader) addPage(name, onDisk string) {
	text, ok := l.readText(onDisk)
	if !ok {
		return
	}
	front, body := l.splitFrontMatter(onDisk, text)
	slug := strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index")

	source := prose.Source{File: onDisk, Text: body, Dir: path.Dir(name)}
	if name != homePage {
		source.Root = strings.Repeat("../", 1+strings.Count(slug, "/"))
	}
	article := prose.Page(source, &l.diags)
	article.Summary = cmp.Or(front.description, article.Summary)
	article.Title = cmp.Or(front.title, article.Title)
	if article.Title == "" && path.Base(slug) != "index" {
		article.Title = path.Base(slug)
	}

	if name == homePage {
		l.site.Home = article
	} else if l.checkPathIsFree(slug, onDisk) {
		l.site.Pages = append(l.site.Pages, Page{Slug: slug, Article: article})
	}
}

// frontMatter is the YAML that pages written for other generators start with.
type frontMatter struct{ title, description string }

var frontMatterPattern = regexp.MustCompile(`(?s)^---[ \t]*\n(\w+:.*?\n)---[ \t]*(?:\n|$)`)

// splitFrontMatter leaves blank lines in the place of the front matter, so that the body's line numbers hold.
func (l *loader) splitFrontMatter(file, text string) (front frontMatter, body string) {
	found := frontMatterPattern.FindStringSubmatch(text)
	if found == nil {
		return frontMatter{}, text
	}
	withFences, yaml := found[0], found[1]

	root := yamldoc.Parse(file, "\n"+yaml, &l.diags)
	read := yamldoc.Reader{Diags: &l.diags}
	read.Object(root, "a page's front matter", "title", "description")
	front.title = read.Text(root.Get("title"))
	front.description = read.Text(root.Get("description"))

	blankLines := strings.Repeat("\n", strings.Count(withFences, "\n"))
	return front, blankLines + text[len(withFences):]
}
