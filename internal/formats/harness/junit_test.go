package harness_test

import (
	"fmt"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asJUnit = settings{format: harness.JUnit}

func TestJUnitOutcomes(t *testing.T) {
	report := lines(
		`<testsuite name="s" tests="6" failures="1" errors="1" skipped="1" disabled="1">`,
		`<properties><property name="model" value="m"/></properties>`,
		`<testcase classname="C" name="a" time="1.5"><system-out><![CDATA[<failure/>]]></system-out></testcase>`,
		`<testcase classname="C" name="b"><failure message="PRIVATE">PRIVATE</failure></testcase>`,
		`<testcase classname="C" name="c"><error type="Timeout" message="PRIVATE"/></testcase>`,
		`<testcase classname="C" name="d"><skipped/></testcase>`,
		`<testcase classname="C" name="e" status="notrun"/>`,
		`<testcase classname="f" name="f"><properties><property name="model" value="n"/></properties></testcase>`,
		`</testsuite>`)

	got := read(t, asJUnit, "r.xml", report).clean()
	got.wantRows("line run task model status passed errored error seconds",
		"3 r C::a m passed true false - 1.5",
		"4 r C::b m failed false false - -",
		"5 r C::c m error - true Timeout -",
		"6 r C::d m skipped - false - -",
		"7 r C::e m skipped - false - -",
		"8 r f n passed true false - -")
	got.wantClaim(": tests", evidence.Matched, 6)
	for _, total := range []string{"failures", "errors", "skipped", "disabled"} {
		got.wantClaim(": "+total, evidence.Matched, 1)
	}
}

func TestJUnitRawHasPropertiesButNoMessage(t *testing.T) {
	const report = `<testsuite name="s"><testcase name="a"><failure message="PRIVATE"/>
		<properties><property name="cost" value="2"/></properties></testcase></testsuite>`
	read(t, settings{format: harness.JUnit, raw: true}, "r.xml", report).clean().
		wantRows("raw", "map[name:a properties:map[cost:2] reruns:0 suite:s]")
}

func TestJUnitChecksEveryLevel(t *testing.T) {
	const report = `<testsuites tests="4" failures="1">
		<testsuite name="outer" tests="3"><testcase name="a"/>
			<testsuite name="short" tests="3"><testcase name="b"/><testcase name="c"><failure/></testcase></testsuite>
		</testsuite>
		<testsuite name="long" tests="0"><testcase name="d"/></testsuite></testsuites>`

	got := read(t, asJUnit, "r.xml", report).clean()
	got.wantRows("task benchmark", "b -", "c -", "a -", "d -")
	got.wantClaim("r.xml: tests", evidence.Matched, 4)
	got.wantClaim("r.xml: failures", evidence.Matched, 1)
	got.wantClaim("tests in 1 suite", evidence.Matched, 3)
	// The two mistakes would cancel in a sum.
	got.wantClaim("short: tests", evidence.Disputed, 2)
	got.wantClaim("long: tests", evidence.Disputed, 1)
}

func TestJUnitTestsThatPytestListsAgain(t *testing.T) {
	const listed = `<testcase name="teardown" time="1"><failure/></testcase>
		<testcase name="teardown" time="2"><error/></testcase>
		<testcase name="flaky"/><testcase name="flaky"/>
		<testcase name="never"/><testcase name="never"/><testcase name="never"><failure/></testcase></testsuite>`

	for _, suite := range []string{"pytest", "renamed"} {
		report := fmt.Sprintf(`<testsuite name=%q tests="3" failures="2" errors="1">%s`, suite, listed)
		got := read(t, asJUnit, "r.xml", report).clean()
		got.wantRows("task status passed errored seconds",
			"teardown failed false true 3", "flaky flaky true false -", "never failed false false -")
		got.wantClaim(": tests", evidence.Matched, 3)
		got.wantClaim(": errors", evidence.Matched, 1)
	}
}

func TestJUnitCountsAsEachRunnerDoes(t *testing.T) {
	const unloaded = `<testsuite tests="0" errors="1"><testcase name="a"><error/></testcase></testsuite>`
	read(t, asJUnit, "r.xml", unloaded).clean().wantClaim(": tests", evidence.Matched, 0)

	const errorsOnly = `<testsuite errors="1"><testcase name="a"><failure/></testcase></testsuite>`
	read(t, asJUnit, "r.xml", errorsOnly).clean().wantClaim(": errors", evidence.Matched, 1)

	const subtests = `<testsuites name="pytest tests"><testsuite tests="4">
		<testcase name="a"/></testsuite></testsuites>`
	read(t, asJUnit, "r.xml", subtests).clean().wantUnchecked("tests in 1 suite", "subtests")
}

func TestJUnitRepeatsAreKept(t *testing.T) {
	const report = `<testsuite name="go" tests="3"><testcase name="a"/><testcase name="a"><failure/></testcase>
		<testcase name="a"/></testsuite>`
	read(t, asJUnit, "r.xml", report).clean().wantRows("task repeat passed", "a 1 true", "a 2 false", "a 3 true")

	const retried = `<testsuite><testcase name="a"><failure/></testcase><testcase name="a"/>
		<testcase name="b"/></testsuite>`
	read(t, asJUnit, "r.xml", retried).clean().wantRows("task repeat", "a 1", "a 2", "b 1")

	const parameterised = `<testsuite><testcase name="a"/><testcase name="a"/><testcase name="b"/></testsuite>`
	read(t, asJUnit, "r.xml", parameterised).clean().wantRows("task repeat", "a 1", "a #2 1", "b 1")
}

func TestJUnitSuitesThatShareNames(t *testing.T) {
	const report = `<testsuites><testsuite name="x"><testcase name="a"/></testsuite>
		<testsuite name="y"><testcase name="a"/></testsuite></testsuites>`
	read(t, asJUnit, "r.xml", report).clean().wantRows("benchmark task repeat", "x a 1", "y a 1")
}

func TestJUnitRerunsOfSurefire(t *testing.T) {
	const report = `<testsuite tests="5" failures="1"><testcase name="a"><flakyFailure/><flakyError/></testcase>
		<testcase name="b"><failure/><rerunFailure/></testcase></testsuite>`

	got := read(t, asJUnit, "r.xml", report).clean()
	got.wantRows("task status passed", "a flaky true", "b failed false")
	got.wantClaim(": failures", evidence.Matched, 1)
	got.wantUnchecked(": tests", "run again")
	got.wantNote("status flaky: 1 attempt.")
}

func TestJUnitTimes(t *testing.T) {
	for text, want := range map[string]string{
		"1,234.5": "1234.5", "1,234": "1234", "0,250": "0.25", "1.234,5": "1234.5", "1e-3": "0.001",
		"": "-", "NaN": "-", "-1": "-", "1e999": "-",
	} {
		report := fmt.Sprintf(`<testsuite><testcase name="a" time=%q/></testsuite>`, text)
		read(t, asJUnit, "r.xml", report).clean().wantRows("seconds", want)
	}
}

func TestJUnitEncodings(t *testing.T) {
	for _, c := range []struct {
		declared, name string
		saved          encoding.Encoding
	}{
		{"UTF-8", "größe", unicode.UTF8BOM},
		{"UTF-16", "größe", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-16", "größe", unicode.UTF8},
		{"ISO-8859-1", "größe", charmap.ISO8859_1},
		{"windows-1251", "тест", charmap.Windows1251},
		{"Shift_JIS", "試験", japanese.ShiftJIS},
	} {
		const layout = "<?xml version=\"1.0\" encoding=%q?>\r\n" +
			"<testsuite><testcase name=%q>\x1b[0m</testcase></testsuite>"
		report, err := c.saved.NewEncoder().String(fmt.Sprintf(layout, c.declared, c.name))
		if err != nil {
			t.Fatal(err)
		}
		read(t, asJUnit, "r.xml", report).clean().wantRows("line task", "2 "+c.name)
	}
}

func TestJUnitRefusals(t *testing.T) {
	for _, c := range []struct {
		report, code string
		line         int
		text         string
	}{
		{"<testsuite>\n<testcase name='a'/>\n<testc", "cut-short", 3, "cut short"},
		{"<testsuite>\n<testcase name='a'/>", "cut-short", 2, "cut short"},
		{"<testsuite>\n<testcase></testsuite>\n", "bad-format", 2, "not valid XML"},
		{"\n<!DOCTYPE a [<!ENTITY b 'c'>]><testsuite name='&b;'/>", "bad-format", 2, "entities"},
		{"<?xml version='1.0'?>\n<test-run/>", "wrong-format", 2, "root is <test-run>"},
		{"task,passed\n", "wrong-format", 1, "no XML"},
		{"<testsuites/>", "no-rows", 1, "no testcase"},
	} {
		read(t, asJUnit, "r.xml", c.report).wantProblem(c.code, c.line, c.text)
	}
}

func TestJUnitIsToldByItsRoot(t *testing.T) {
	wantDetected(t, harness.JUnit, "r", "<?xml version='1.0'?>\n<!-- c -->\n<testsuites><testsu")
	wantDetected(t, harness.JUnit, "r.xml", lines("<testsuite><system-out>", codexStart))
	wantDetected(t, nil, "pom.xml", "<project><testsuite/></project>")
}
