package prose

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// longText is Markdown of some parts, each of which is written many times. In a part, # is the number of the time.
type longText struct {
	name  string
	parts []string
}

var longTexts = []longText{
	{"footnotes", []string{"Text[^#].\n\n", "[^#]: A note.\n"}},
	{"footnotes-in-turn", []string{"Text[^#].\n\n[^#]: A note.\n\n"}},
	{"footnotes-in-a-line", []string{"Text[^#] ", "\n\n[^#]: A note."}},
	{"footnotes-unknown", []string{"Text[^x#].\n\n", "[^#]: A note.\n"}},
	{"one-footnote", []string{"Text[^a].\n\n", "[^a]: A note.\n"}},
	{"comments", []string{"Text <!-- to do # -->\n\n"}},
	{"comments-with-code", []string{"Text <!-- see `a#` -->\n\n"}},
	{"comments-with-lists", []string{"<!--\n- to do #\n-->\n\nText.\n\n"}},
	{"comments-with-a-backtick", []string{"Text <!-- it`s # --> and `code`.\n\n"}},
	{"comments-in-a-paragraph", []string{"Text <!-- it`s # -->\n"}},
	{"comments-in-a-list", []string{"- Text <!-- it`s # -->\n"}},
	{"comments-in-a-line", []string{"Text <!-- # --> "}},
	{"comments-in-code", []string{"`<!--` and #\n\n"}},
	{"headings-alike", []string{"Results\n---\n\nText.\n\n"}},
	{"links", []string{"See [this](/page-#/) and https://example.org/#.\n\n"}},
	{"links-in-a-line", []string{"[this](/page-#/) "}},
	{"links-in-a-paragraph", []string{"[this](https://example.org/#)\n"}},
	{"links-unsafe", []string{"[this](ftp://example.org/#)\n"}},
	{"definitions", []string{"See [this][#].\n\n", "[#]: https://example.org/#\n"}},
	{"brackets", []string{"a[#] and\n"}},
	{"pictures", []string{"![A chart](chart-#.png)\n\n"}},
	{"live-numbers", []string{"It passed {{passed}}.\n\n"}},
	{"live-numbers-in-a-line", []string{"{{passed.fraction}} "}},
	{"live-numbers-unknown", []string{"{{failed#}}\n"}},
	{"typed-numbers-in-a-line", []string{"#% and "}},
	{"table-rows", []string{"| # | {{passed}} | `a` |\n|-|-|-|\n"}},
	{"tables", []string{"| a | b |\n|-|-|\n| # | 2 |\n\n"}},
	{"list-items", []string{"- item *#*\n"}},
	{"emphasis", []string{"*a* **b** ~~#~~\n"}},
	{"emphasis-unclosed", []string{"*a_ b#\n"}},
	{"tags", []string{"Vec<T> and <b>#</b>\n"}},
	{"code", []string{"`a#` and\n"}},
	{"fences", []string{"```\n#\n```\n\n"}},
	{"quotations", []string{"> line #\n"}},
}

func (l longText) repeated(times int) string {
	var text strings.Builder
	for _, part := range l.parts {
		for i := range times {
			text.WriteString(strings.ReplaceAll(part, "#", strconv.Itoa(i)))
		}
	}
	return text.String()
}

// BenchmarkLongMarkdown shows whether time grows in step with length: then ns/item is the same at both sizes.
func BenchmarkLongMarkdown(b *testing.B) {
	passed := &evidence.Figure{ID: "s-passed", Display: "40%"}
	passed.Value, passed.K, passed.N = new(0.4), new(6.0), new(15.0)
	for _, long := range longTexts {
		for _, times := range []int{8000, 32000} {
			b.Run(fmt.Sprintf("%s/%d", long.name, times), func(b *testing.B) {
				source := Source{File: "notes.md", Text: long.repeated(times)}
				for b.Loop() {
					live := Live{Figures: map[string]*evidence.Figure{"passed": passed}}
					live.Notes(source)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*times), "ns/item")
			})
		}
	}
}
