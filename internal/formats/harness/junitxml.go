package harness

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/formats/xmlscan"
)

// A file's tests are kept until its end. This much holds about half a million.
const (
	junitMostKept    = 128 << 20
	junitElementCost = 200 // bytes, besides its attributes
)

// junitReport is one file.
type junitReport struct {
	file    *file
	scanner *xmlscan.Scanner
	kept    int // bytes, roughly

	suites []*junitSuite // each before those inside it
	tests  []*junitTest
}

// junitSuite is a testsuite or testsuites element.
type junitSuite struct {
	parent *junitSuite
	name   string
	model  string
	stated map[string]*float64 // by the name of one of junitTotals

	own, all junitTally // without and with the suites inside it
}

func isJUnitSuite(element string) bool { return element == "testsuite" || element == "testsuites" }

func (s *junitSuite) inheritedModel() string {
	if s.model != "" || s.parent == nil {
		return s.model
	}
	return s.parent.inheritedModel()
}

func parseJUnit(f *file) (*junitReport, error) {
	text, err := textfile.Open(io.NewSectionReader(f.source.ReaderAt, 0, f.source.Size))
	if err != nil {
		return nil, err
	}
	defer text.Close()

	report := &junitReport{file: f, scanner: xmlscan.New(text)}
	return report, explainXML(report.readRoots())
}

// readRoots takes several, since reports are often joined end to end.
func (r *junitReport) readRoots() error {
	for {
		tag, err := r.scanner.Next()
		isEnd := errors.Is(err, io.EOF)
		switch {
		case isEnd && r.scanner.IsBlank():
			return emptyFile()
		case isEnd && len(r.suites) == 0:
			return r.file.wrongFormat(1, "it holds no XML")
		case isEnd:
			return nil
		case err != nil:
			return err
		case !isJUnitSuite(tag.Name):
			const reason = "it is XML whose root is <%.40s>, where JUnit has <testsuites> or <testsuite>"
			return r.file.wrongFormat(tag.Line, fmt.Sprintf(reason, tag.Name))
		}
		if err := r.readSuite(&tag, nil); err != nil {
			return err
		}
	}
}

// children calls read with each element inside the one that has just started; read must consume it.
func (r *junitReport) children(read func(child *xmlscan.Tag) error) error {
	for {
		tag, err := r.scanner.Next()
		if err != nil || tag.IsEnd {
			return cmp.Or(err, r.file.reading.ctx.Err())
		}
		if err := read(&tag); err != nil {
			return err
		}
	}
}

func (r *junitReport) skip(*xmlscan.Tag) error { return r.children(r.skip) }

// keep accounts for an element that stays in memory.
func (r *junitReport) keep(tag *xmlscan.Tag) error {
	r.kept += junitElementCost
	for _, attribute := range tag.Attributes {
		r.kept += len(attribute.Name.Local) + len(attribute.Value)
	}
	if r.kept <= junitMostKept {
		return nil
	}
	return &fault{
		line:    tag.Line,
		code:    diag.CodeTooLarge,
		message: fmt.Sprintf("the tests of this file take more than %d MiB", junitMostKept>>20),
		hint:    "split the report into several files",
	}
}

func (r *junitReport) readSuite(tag *xmlscan.Tag, parent *junitSuite) error {
	if err := r.keep(tag); err != nil {
		return err
	}
	suite := &junitSuite{parent: parent, name: tag.Get("name"), stated: statedJUnitTotals(tag)}
	r.suites = append(r.suites, suite)

	var listed []*junitTest
	var readChild func(child *xmlscan.Tag) error
	readChild = func(child *xmlscan.Tag) error {
		switch {
		case isJUnitSuite(child.Name):
			return r.readSuite(child, suite)
		case child.Name == "testcase":
			test := &junitTest{suite: suite, line: child.Line}
			listed = append(listed, test)
			return r.readTest(child, test)
		case isModelProperty(child):
			suite.model = child.Get("value")
			return cmp.Or(r.keep(child), r.skip(child))
		}
		return r.children(readChild) // so that no test is lost inside an element that is not known
	}
	if err := r.children(readChild); err != nil {
		return err
	}

	r.tests = append(r.tests, suite.close(listed)...)
	return nil
}

func isModelProperty(tag *xmlscan.Tag) bool {
	return tag.Name == "property" && strings.EqualFold(tag.Get("name"), "model")
}

func (r *junitReport) readTest(tag *xmlscan.Tag, test *junitTest) error {
	if err := r.keep(tag); err != nil {
		return err
	}
	test.task = junitTask(cmp.Or(tag.Get("classname"), tag.Get("class")), tag.Get("name"))
	test.seconds = junitSeconds(tag.Get("time"))
	if r.file.reading.output.wantsRaw {
		test.record = map[string]any{}
		for _, attribute := range tag.Attributes {
			test.record[attribute.Name.Local] = attribute.Value
		}
	}

	err := r.children(func(child *xmlscan.Tag) error { return r.readTestPart(child, test) })
	test.markByAttribute(tag.Get("status"))
	test.markByAttribute(tag.Get("result"))
	return err
}

func (r *junitReport) readTestPart(tag *xmlscan.Tag, test *junitTest) error {
	switch tag.Name {
	case "failure":
		test.marks.failures++
	case "error":
		const longest = 200
		test.marks.errors++
		test.errorType = fmt.Sprintf("%.*s", longest, tag.Get("type"))
	case "skipped":
		test.marks.skipped++
	case "flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun":
		test.reruns++
	case "properties":
		return r.children(func(child *xmlscan.Tag) error { return r.readProperty(child, test) })
	case "testcase", "testsuite":
		return r.file.wrongFormat(tag.Line, "a testcase holds other tests")
	}
	return r.skip(tag)
}

func (r *junitReport) readProperty(tag *xmlscan.Tag, test *junitTest) error {
	isModel := isModelProperty(tag)
	if !isModel && test.record == nil {
		return r.skip(tag)
	}

	if isModel {
		test.model = tag.Get("value")
	}
	if test.record != nil {
		properties, ok := test.record["properties"].(map[string]any)
		if !ok {
			properties = map[string]any{}
			test.record["properties"] = properties
		}
		properties[tag.Get("name")] = tag.Get("value")
	}
	return cmp.Or(r.keep(tag), r.skip(tag))
}

// markByAttribute reads the outcome that GoogleTest, CTest and others give in an attribute, with or without an element.
func (t *junitTest) markByAttribute(status string) {
	if t.marks != (junitMarks{}) {
		return
	}
	switch strings.ToLower(status) {
	case "fail", "failed", "failure":
		t.marks.failures++
	case "error", "errored":
		t.marks.errors++
	case "skip", "skipped", "pending", "ignored", "untested":
		t.marks.skipped++
	case "disabled", "notrun", "suppressed":
		t.marks.disabled++
	}
}

// explainXML gives damaged XML its code and hint, and leaves any other error as it is.
func explainXML(err error) error {
	damaged, ok := errors.AsType[*xmlscan.Fault](err)
	if !ok {
		return err
	}

	explained := &fault{line: damaged.Line, code: diag.CodeBadFormat, message: damaged.Message}
	switch damaged.Damage {
	case xmlscan.Malformed:
		explained.hint = "was the report edited, or written by two runs at once? Run the tests again"
	case xmlscan.DeclaresEntities:
		explained.hint = "no test runner writes them; remove the DOCTYPE and what uses it"
	case xmlscan.CutShort:
		explained.code = diag.CodeCutShort
		explained.hint = "copy it again, or run the tests again"
	case xmlscan.TooLarge:
		explained.code = diag.CodeTooLarge
		explained.hint = "if this is a test's output, tell the runner to leave output out of its report"
	case xmlscan.TooMany:
		explained.code = diag.CodeTooLarge
		explained.hint = "split the report into several files, each with a suite as its root"
	}
	return explained
}
