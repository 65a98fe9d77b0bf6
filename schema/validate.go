package schema

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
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
	c := checker{file: file, doc: doc, opts: opts}
	c.document()
	return c.found
}

const longestID = 200

var (
	// Ids become file names and parts of addresses.
	idPattern      = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9._-]*$`)
	addressPattern = regexp.MustCompile(`^(https?://|[^:]*([/?#]|$))`)
	whiskerPattern = regexp.MustCompile(`^ci[0-9]{1,2}(\.[0-9]+)?$`)

	chartKinds  = []string{DotRange, Bar, GroupedBar, StackedBar, Line}
	sourceKinds = []string{"run", "reconstruction", "citation"}
	polarities  = []string{"lower", "higher"}
	columnUnits = append([]string{units.Text}, units.Numeric...)
)

type checker struct {
	file      string
	doc       *Document
	opts      Options
	misshapen map[path]bool // objects whose faults of shape are reported already; more about them would be noise
	found     Diagnostics
}

func (c *checker) pos(at path) Pos {
	if pos, ok := c.doc.positions[string(at)]; ok {
		return pos
	}
	return Pos{File: c.file}
}

func (c *checker) fail(at path, code, message, hint string, related ...diag.Related) {
	c.found.Error(c.pos(at), code, at.says(message), hint, related...)
}

func (c *checker) warn(at path, code, message, hint string) {
	c.found.Warn(c.pos(at), code, at.says(message), hint)
}

func (c *checker) document() {
	if !c.misshapen[""] {
		if c.doc.Schema != Version {
			c.fail("schema", diag.CodeWrongSchema, fmt.Sprintf("is %q", c.doc.Schema), "only "+Version+" can be read")
		}
		if _, err := time.Parse(time.RFC3339, c.doc.GeneratedAt); err != nil {
			c.fail("generatedAt", diag.CodeInvalidDate, fmt.Sprintf("%q is not a real date and time", c.doc.GeneratedAt), "write it like 2026-10-07T00:00:00Z")
		}
		c.address("url", c.doc.URL)
	}
	sources := names{}
	for i := range c.doc.Sources {
		source, at := &c.doc.Sources[i], path("sources").at(i)
		if c.identified(at, source.ID, sources) {
			c.source(at, source)
		}
	}
	if len(c.misshapen) == 0 || c.pos("study").Line > 0 {
		c.study("study", &c.doc.Study, sources)
	}
}

func (c *checker) source(at path, source *Source) {
	c.oneOf(at+".kind", source.Kind, sourceKinds)
	if source.Date != "" {
		c.date(at+".date", source.Date)
	}
	c.address(at+".url", source.URL)
	for i, address := range source.Data {
		c.address((at + ".data").at(i), address)
	}
}

func (c *checker) study(at path, study *Study, sources names) {
	if !c.misshapen[at] && !c.misshapen[""] {
		c.heading(at, study)
		c.resolve(at+".sourceIds", study.SourceIDs, sources, "source")
	}
	stats, charts, tables := names{}, names{}, names{}
	for i := range study.Stats {
		if at := (at + ".stats").at(i); c.identified(at, study.Stats[i].ID, stats) {
			c.stat(at, &study.Stats[i])
		}
	}
	for i := range study.Charts {
		if at := (at + ".charts").at(i); c.identified(at, study.Charts[i].ID, charts) {
			c.chart(at, &study.Charts[i])
			c.resolve(at+".sourceIds", study.Charts[i].SourceIDs, sources, "source")
		}
	}
	for i := range study.Tables {
		if at := (at + ".tables").at(i); c.identified(at, study.Tables[i].ID, tables) {
			c.table(at, &study.Tables[i])
		}
	}
	if study.Hero != nil && !c.misshapen[at+".hero"] {
		c.resolve(at+".hero.statIds", study.Hero.StatIDs, stats, "stat")
	}
}

func (c *checker) heading(at path, study *Study) {
	c.id(at+".slug", study.Slug)
	if study.Title == "" {
		c.fail(at+".title", diag.CodeInvalidValue, "is empty", "give the study a title")
	}
	dated := c.date(at+".date", study.Date)
	if study.Updated != "" && c.date(at+".updated", study.Updated) && dated && study.Updated < study.Date {
		c.warn(at+".updated", diag.CodeInvalidDate, fmt.Sprintf("%s is before the study's date, %s", study.Updated, study.Date), "correct one of the two")
	}
}

// names maps each name in a list to the path where it first stands.
type names map[string]path

// identified checks an object's id, and reports whether the object is whole enough for further checks.
func (c *checker) identified(at path, id string, taken names) bool {
	if c.misshapen[at] {
		taken[id] = at + ".id"
		return false
	}
	c.id(at+".id", id)
	c.unique(at+".id", id, taken, diag.CodeDuplicateID)
	return true
}

func (c *checker) id(at path, id string) {
	if len(id) > longestID || !idPattern.MatchString(id) {
		c.fail(at, diag.CodeInvalidID, fmt.Sprintf("%q cannot be part of a file name or an address", id),
			fmt.Sprintf("use up to %d of the letters a to z, digits, -, _ and ., starting with a letter or digit", longestID))
	}
}

func (c *checker) unique(at path, name string, taken names, code string) {
	if first, ok := taken[name]; ok {
		c.fail(at, code, fmt.Sprintf("%q is used twice; the first is %s", name, first), "rename one of them", diag.Related{Pos: c.pos(first), Message: "first used here"})
		return
	}
	taken[name] = at
}

func (c *checker) resolve(at path, ids []string, known names, noun string) {
	for i, id := range ids {
		if _, ok := known[id]; !ok {
			c.fail(at.at(i), "unknown-"+noun, fmt.Sprintf("no %s has the id %q", noun, id), diag.Suggest(id, slices.Sorted(maps.Keys(known))))
		}
	}
}

func (c *checker) oneOf(at path, word string, known []string) bool {
	ok := slices.Contains(known, word)
	if !ok {
		key := at[strings.LastIndex(string(at), ".")+1:]
		c.fail(at, diag.CodeInvalidValue, fmt.Sprintf("%q is not a known %s", word, key), diag.Suggest(word, known))
	}
	return ok
}

func (c *checker) date(at path, date string) bool {
	_, err := time.Parse(time.DateOnly, date)
	if err != nil {
		c.fail(at, diag.CodeInvalidDate, fmt.Sprintf("%q is not a real date", date), "write a day of the calendar as YYYY-MM-DD")
	}
	return err == nil
}

func (c *checker) address(at path, address string) {
	if !addressPattern.MatchString(address) {
		c.fail(at, diag.CodeInvalidURL, fmt.Sprintf("%q is not a web address", address), "start it with https://, or give a path on the same site")
	}
}
