package templates_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

// A page is a view, filled in with text that is ready to print, and the template that takes it.
func ExampleArticle() {
	about := &view.Article{
		Page:    view.Page{Site: "Our benchmarks", Title: "About us", Home: "../"},
		Heading: "Questions & answers",
		Blocks:  []view.Block{{HTML: "<p>We publish <em>every</em> attempt.</p>"}},
	}
	var html strings.Builder
	if err := templates.Article(about).Render(context.Background(), &html); err != nil {
		log.Fatal(err)
	}

	for _, pattern := range []string{`<title>.*</title>`, `<h1>.*</h1>`, `<div class="prose">.*?</div>`} {
		fmt.Println(regexp.MustCompile(pattern).FindString(html.String()))
	}
	// Output:
	// <title>About us</title>
	// <h1>Questions &amp; answers</h1>
	// <div class="prose"><p>We publish <em>every</em> attempt.</p></div>
}

func ExampleFlag() {
	if err := templates.Flag("directional").Render(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: <abbr class="flag" title="Directional: rests on one or two values">†</abbr>
}
