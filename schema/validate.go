package schema

import (
	"fmt"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

// Options says what is known about a document from outside it.
type Options struct {
	// HasEvidence is for a document whose methods and decimals are recorded elsewhere, as in Recount's
	// evidence.json. It turns off the warnings that take a rate to be a count with Wilson's interval.
	HasEvidence bool
}

// Validate checks a document that was made in Go by the rules that Parse applies to a file.
// It is safe for concurrent use.
func Validate(file string, doc *Document, opts Options) Diagnostics {
	return ValidateAt(file, doc, opts, nil)
}

// ValidateAt is Validate for a document that was made from a definition. Each diagnostic points at what locate
// gives for the whole stat, chart or table that it is in, or for the zero Place if it is in none.
func ValidateAt(file string, doc *Document, opts Options, locate func(Place) Pos) Diagnostics {
	c := checker{file: file, doc: doc, opts: opts, locate: locate}
	c.document()
	return c.found
}

var (
	sourceKinds = []string{SourceRun, SourceReconstruction, SourceCitation}

	addressPattern = lazy.Compile(`^(https?://|[^:]*([/?#]|$))`)
)

func (c *checker) document() {
	if !c.malformed[rootPath] {
		c.envelope()
	}

	sources := firstUses{}
	for i := range c.doc.Sources {
		c.source(rootPath.key("sources").item(i), &c.doc.Sources[i], sources)
	}

	hasStudy := len(c.malformed) == 0 || c.pos(studyPath).Line > 0
	if hasStudy {
		c.study(&c.doc.Study, sources)
	}
}

// envelope checks the keys around the study and its sources.
func (c *checker) envelope() {
	if c.doc.Schema != Version {
		message := fmt.Sprintf("is %q", c.doc.Schema)
		c.fail(rootPath.key("schema"), diag.CodeWrongSchema, message, "only "+Version+" can be read")
	}
	if _, err := time.Parse(time.RFC3339, c.doc.GeneratedAt); err != nil {
		message := fmt.Sprintf("%q is not a real date and time", c.doc.GeneratedAt)
		c.fail(rootPath.key("generatedAt"), diag.CodeInvalidDate, message, "write it like 2026-10-07T00:00:00Z")
	}
	c.address(rootPath.key("url"), c.doc.URL)
}

func (c *checker) source(at path, source *Source, ids firstUses) {
	c.claimID(at, source.ID, ids)
	if c.malformed[at] {
		return
	}

	c.oneOf(at, "kind", source.Kind, sourceKinds)
	if source.Date != "" {
		c.date(at.key("date"), source.Date)
	}
	c.address(at.key("url"), source.URL)
	for i, address := range source.Data {
		c.address(at.itemOf("data", i), address)
	}
}

func (c *checker) study(study *Study, sources firstUses) {
	if !c.malformed[studyPath] && !c.malformed[rootPath] {
		c.heading(study)
		c.references(studyPath.key("sourceIds"), study.SourceIDs, sources, toSources)
	}

	stats := firstUses{}
	for i := range study.Stats {
		c.stat(statPath(i), &study.Stats[i], stats)
	}
	charts := firstUses{}
	for i := range study.Charts {
		c.chart(chartPath(i), &study.Charts[i], charts, sources)
	}
	tables := firstUses{}
	for i := range study.Tables {
		c.table(tablePath(i), &study.Tables[i], tables)
	}
	c.subject = Place{}

	heroAt := studyPath.key("hero")
	if study.Hero != nil && !c.malformed[heroAt] {
		c.references(heroAt.key("statIds"), study.Hero.StatIDs, stats, toStats)
	}
}

// heading checks the study's slug, title and dates.
func (c *checker) heading(study *Study) {
	c.id(studyPath.key("slug"), study.Slug)
	if study.Title == "" {
		c.fail(studyPath.key("title"), diag.CodeInvalidValue, "is empty", "give the study a title")
	}

	dateIsReal := c.date(studyPath.key("date"), study.Date)
	if study.Updated == "" {
		return
	}
	updatedAt := studyPath.key("updated")
	updatedIsReal := c.date(updatedAt, study.Updated)
	if dateIsReal && updatedIsReal && study.Updated < study.Date {
		message := fmt.Sprintf("%s is before the study's date, %s", study.Updated, study.Date)
		c.warn(updatedAt, diag.CodeInvalidDate, message, "correct one of the two")
	}
}

// date reports whether the date is real.
func (c *checker) date(at path, date string) bool {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		message := fmt.Sprintf("%q is not a real date", date)
		c.fail(at, diag.CodeInvalidDate, message, "write a day of the calendar as YYYY-MM-DD")
		return false
	}
	return true
}

func (c *checker) address(at path, address string) {
	if !addressPattern.MatchString(address) {
		message := fmt.Sprintf("%q is not a web address", address)
		c.fail(at, diag.CodeInvalidURL, message, "start it with https://, or give a path on the same site")
	}
}
