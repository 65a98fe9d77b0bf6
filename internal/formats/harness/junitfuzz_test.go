package harness_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/lists"
)

// plainElement is any element, as encoding/xml reads a whole document.
type plainElement struct {
	XMLName    xml.Name
	Attributes []xml.Attr     `xml:",any,attr"`
	Children   []plainElement `xml:",any"`
}

// plainCount is what a report lists, by a reading that knows no runner's habits.
type plainCount struct {
	tests, unmarked int
	names           map[string]bool
	hasStatus       bool // in an attribute
}

func (c *plainCount) add(element plainElement) {
	if element.XMLName.Local != "testcase" {
		for _, child := range element.Children {
			c.add(child)
		}
		return
	}

	c.tests++
	isMark := func(e plainElement) bool {
		return slices.Contains([]string{"failure", "error", "skipped"}, e.XMLName.Local)
	}
	if !slices.ContainsFunc(element.Children, isMark) {
		c.unmarked++
	}
	named := func(name string) int {
		return slices.IndexFunc(element.Attributes, func(a xml.Attr) bool { return a.Name.Local == name })
	}
	if at := named("name"); at >= 0 && !strings.Contains(element.Attributes[at].Value, ":") {
		c.names[strings.TrimSpace(element.Attributes[at].Value)] = true
	}
	c.hasStatus = c.hasStatus || named("status") >= 0 || named("result") >= 0
}

func countPlainly(report string) (count plainCount, isXML bool) {
	count.names = map[string]bool{}
	for decoder := xml.NewDecoder(strings.NewReader(report)); ; {
		var root plainElement
		if err := decoder.Decode(&root); err != nil {
			return count, errors.Is(err, io.EOF)
		}
		count.add(root)
	}
}

// FuzzJUnit holds any text to an error that says where and what to do, or else to the tests that it lists: none is
// lost or made up, and none passes that is marked otherwise.
func FuzzJUnit(f *testing.F) {
	for _, seed := range []string{
		"<testsuite tests='2' failures='1'>\n<testcase name='a' time='1,5'/>\n" +
			"<testcase classname='c' name='b'><failure>x</failure></testcase></testsuite>",
		"<?xml version='1.0'?><testsuites><testsuite name='pytest'><testcase name='a'><error type='E'/></testcase>" +
			"<testcase name='a'><skipped/></testcase></testsuite><x><testcase name='b'/></x></testsuites>",
		"<testsuite><properties><property name='model' value='m'/></properties><testcase name='a' status='notrun'>" +
			"<flakyFailure/><system-out><![CDATA[<testcase/>]]></system-out></testcase></testsuite>\n<testsuite/>",
		"<!DOCTYPE a [<!ENTITY b 'c'>]><testsuite name='&b;'><!-- <testcase/> --><testc",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, report string, raw bool) {
		got := read(t, settings{format: harness.JUnit, raw: raw}, "r.xml", report)
		isPlainText := utf8.ValidString(report) && !strings.Contains(report, "\x00")
		isInFile := func(line int) bool { return line >= 1 && (!isPlainText || line <= 1+strings.Count(report, "\n")) }
		for _, problem := range got.problems {
			if problem.Severity == diag.Error && isPlainText && (!isInFile(problem.Line) || problem.Hint == "") {
				t.Fatalf("%+v lacks a line or a hint", problem)
			}
		}
		if got.problems.HasErrors() {
			return
		}
		hasLine := func(row object) bool { return isInFile(int(row["line"].(float64))) }
		if len(got.rows) == 0 || !lists.All(got.rows, hasLine) {
			t.Fatalf("no error, and the rows %v", got.rows)
		}

		want, isXML := countPlainly(report)
		passed := lists.Count(got.rows, func(row object) bool { return row["passed"] == true })
		if isXML && (len(got.rows) > want.tests || passed > want.unmarked) {
			t.Fatalf("%d of %d rows pass, where the report has %+v", passed, len(got.rows), want)
		}
		noneAlike := len(want.names) == want.tests && !want.names[""] && !strings.Contains(report, "class")
		if isXML && noneAlike && (len(got.rows) != want.tests || (!want.hasStatus && passed != want.unmarked)) {
			t.Fatalf("%d of %d rows pass, where the report has %+v", passed, len(got.rows), want)
		}
	})
}
