package endtoend

import "testing"

func TestWarningsAreFindingsOnThePage(t *testing.T) {
	s := studyCase(t, "warnings-stay-in-terminal")
	s.wantFinding("similar-labels", "“a” and “A”").wantFinding("not-an-attempt", "is counted as an attempt")
	wantPhrases(t, s.file("index.html"), "yet count as two", "is counted as an attempt")
}
