package attempts

import (
	"strings"
	"testing"
)

func TestNAInCSV(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"among numbers", "x,y\n1.5,a\nNA,b\n\"NA\",c\n", "1.5 | null | null"},
		{"mostly NA, with decimal commas", "x;y\nNA;a\nNA;b\n0,5;c\n", "null | null | 0.5"},
		{"among truth values", "x,y\nTRUE,a\nNA,b\n", "true | null"},
		{"among verdicts", "x,y\nT,a\nNA,b\nF,c\n", `"T" | null | "F"`},
		{"errors of a spreadsheet", "x,y\n1,a\n#N/A,b\n#DIV/0!,c\n<NA>,d\n", "1 | null | null | null"},
		{"Namibia", "x,y\nDE,1\nNA,NA\n", `"DE" | "NA"`},
		{"Namibia alone", "x,y\nNA,1\nNA,2\n", `"NA" | "NA"`},
		{"Namibia beside an error", "x,y\nDE,1\nNA,2\n#N/A,3\n", `"DE" | "NA" | null`},
		{"Namibia as R quotes it", "\"x\",\"y\"\n\"DE\",1\n\"NA\",2\nNA,3\n", `"DE" | "NA" | null`},
		{"an empty column of R", "x,y\nNA,1\nNA,NA\n", "null | null"},
	} {
		set := study{files: one(c.text), data: `"naIsMissing":true`, needs: "x"}.mustLoad(t)
		if got := dump(set.Rows, "x"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestWordsOfAMeasuredField(t *testing.T) {
	for cells, want := range map[string]string{
		"C I":                "true | false",
		"PASS pass FAIL NA":  "true | true | false | null",
		"WAHR WAHR":          "true | true",
		"2.5 #N/A NA":        "2.5 | null | null",
		"yes no":             `"yes" | "no"`,
		"ok ok":              `"ok" | "ok"`,
		"failed failed":      `"failed" | "failed"`,
		"C I P":              `"C" | "I" | "P"`,
		"true false PASS":    `"true" | "false" | "PASS"`,
		"PASS FAIL error NA": `"PASS" | "FAIL" | "error" | "NA"`,
	} {
		text := "x\n" + strings.ReplaceAll(cells, " ", "\n") + "\n"
		set := study{files: one(text), data: `"measured":["x"]`, needs: "x"}.mustLoad(t)
		if got := dump(set.Rows, "x"); got != want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func TestAnOlderRecipeKeepsItsWords(t *testing.T) {
	set := study{files: one("x,y\n1,PASS\nNA,FAIL\n"), needs: "x,y"}.mustLoad(t)
	if got := dump(set.Rows, "x,y"); got != `"1" "PASS" | "NA" "FAIL"` {
		t.Errorf("got %s", got)
	}
}

func TestRowNames(t *testing.T) {
	for name, text := range map[string]string{
		"write.table":          "\"x\" \"y\"\n\"a\" 1 \"p q\"\n\"b\" 2 \"r\"\n",
		"write.table, commas":  "\"x\",\"y\"\n\"a\",1,\"p q\"\n\"b\",2,\"r\"\n",
		"write.csv and pandas": ",x,y\na,1,p q\nb,2,r\n",
	} {
		set := study{files: one(text), needs: "rowname,x,y"}.mustLoad(t)
		if got := dump(set.Rows, "rowname,x,y"); got != `"a" 1 "p q" | "b" 2 "r"` {
			t.Errorf("%s: got %s", name, got)
		}
	}
	for text, want := range map[string]string{"x\ty\n1\t7\t8\n2\t9\t0\n": "7 | 9", "x\ty\n1\t7\t\n2\t9\t\n": "1 | 2"} {
		if got := dump(study{files: one(text), needs: "x"}.mustLoad(t).Rows, "x"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOtherShortHeadersAreErrors(t *testing.T) {
	for name, text := range map[string]string{
		"decimal commas":    "x,y\n1,0,5\n2,0,7\n",
		"a repeated name":   "\"x\"\t\"y\"\n\"a\"\t1\t2\n\"a\"\t3\t4\n",
		"one row too long":  "x\ty\n1\t2\t3\n4\t5\n",
		"words, not quoted": "x\ty\na\t1\t2\nb\t3\t4\n",
	} {
		req := study{files: one(text), needs: "x"}.request(t)
		_, faults := Load(t.Context(), req)
		if got := printed(req, faults); !strings.Contains(got, "the header has 2 cells, and this row has 3") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
