package endtoend

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func TestAFindingStandsByTheVerdictThatItDoubts(t *testing.T) {
	html := auditCase(t, "judge-failed").file("index.html")
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		t.Fatal(err)
	}
	wantPhrases(t, page.Find(".verdict + .concern").Text(), "grader failures", "90% (18/20)")
}
