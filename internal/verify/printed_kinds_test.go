package verify

import (
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// This file finds the numbers that a site prints, and says which a recount may leave uncovered. It has its own parser
// and its own rules, so that a fault in recount.js cannot excuse itself.

// printedNumber is a change to one digit of a number, at first its last.
type printedNumber struct {
	Path   string `json:"path"`
	Offset int    `json:"offset"`
	Digit  byte   `json:"digit"`
	kind   string // of docs/reference/verifying.md's "What is not covered"; "" for a number that must be caught
	place  string // the file and the elements around it
	start  int    // the offset of its first digit
}

var (
	// An entity such as &#39; is matched so that it can be passed over.
	numberOrEntity   = regexp.MustCompile(`&#\w+;|\d+(?:[.,]\d{3})*(?:\.\d+)?`)
	printedAttribute = regexp.MustCompile(` (?:title|aria-label|content)="([^"]*)"`)
)

// excuse is a place where numbers are of some kind. Its pattern is matched with the way to a number: the file, the
// elements around it as in "/p.note#id", a "|", and the text before it in its element or line.
type excuse struct {
	kind    string
	pattern *regexp.Regexp
}

func excuses(kind string, patterns ...string) []excuse {
	var all []excuse
	for _, pattern := range patterns {
		all = append(all, excuse{kind, regexp.MustCompile(pattern)})
	}
	return all
}

var notCovered = slices.Concat(
	excuses("grading", `^benchmarks/raw/`),
	excuses("typed",
		`^about/`,
		`/div\.notes/div\.prose/(p|h2[^/]*)\|`,
		`/div\.source/`,
		`/p\.meta credit/`,
		`data\.json\| +"note": "From `,
	),
	excuses("pictures",
		`/div\.rc-axis/`,
		`/text\.rc-tick\|`,
		`/div\.rc-lines[^/]*/svg[^/]*/text[^/]*\|`,
		`\.svg/svg@13/g/text(@12)?\|`, // ticks and footnotes are small, and the legend has the usual size
		`explore\.js\|.*"ticks":\[[^\]]*$`,
		`explore\.js\|.*\},"series":`,
		`explore\.js\|.*"(shades|numberLine)":`,
	),
	excuses("incidentals",
		`/p\.meta[^/]*(/span)?/time\|`,
		`/a\.corrected\|`,
		`/nav\.contents/`,
		`/h2\.label\|`,
		`/div\.data-set[^/]*/(p\.meta|details)/`,
		`#study\.downloads/.*\|.*@$`,
		`#study\.cite/`,
		`\.bib\|`,
		`\.tex\|(%|\\label)`,
		`^sitemap\.xml`,
		`^feed\.xml.*/(id|updated|published)\|`,
		`\|.*"(date\w*|updated|generatedAt|schema)": ?"[^"]*$`,
	),
)

func kindOf(way string) string {
	for _, each := range notCovered {
		if each.pattern.MatchString(way) {
			return each.kind
		}
	}
	return ""
}

// numbersIn lists the numbers that a reader sees in a file. It has none for the files that only programs read.
func numbersIn(t *testing.T, name, text string) []printedNumber {
	isForPrograms := strings.HasPrefix(name, "assets/") || strings.HasPrefix(name, "schema/")
	if isForPrograms || name == "favicon.svg" || path.Base(name) == "evidence.json" {
		return nil
	}

	file := &printedFile{name: name, text: text}
	switch path.Ext(name) {
	case ".html", ".svg", ".xml":
		file.addMarkup(t)
	case ".csv", ".jsonl", ".json", ".js", ".bib", ".txt", ".md", ".tex":
		if strings.Contains(name, "/tables/") {
			text = unprintedInTables.ReplaceAllStringFunc(text, blank)
			text = blankFineDigits(text)
		}
		start := 0
		for line := range strings.Lines(unprinted.ReplaceAllStringFunc(text, blank)) {
			file.add("", start, line)
			start += len(line)
		}
	}
	return file.numbers
}

// This key of data.json is no number, and these values of explore.js only say how to draw.
var unprinted = regexp.MustCompile(`"(symbol|colour|band)":("[^"]*"|[\d.]+)|"interval90":`)

// These only say how LaTeX sets a table.
var unprintedInTables = regexp.MustCompile(`[\d.]+(em|pt)\}|\\char34`)

// blankFineDigits takes the digits that the recount's tolerance allows to differ from each unrounded number.
func blankFineDigits(text string) string {
	const coarse = 8 // characters
	return regexp.MustCompile(`\d+\.\d+`).ReplaceAllStringFunc(text, func(number string) string {
		kept := min(len(number), coarse)
		return number[:kept] + blank(number[kept:])
	})
}

func blank(text string) string { return strings.Repeat(" ", len(text)) }

type printedFile struct {
	name, text string
	numbers    []printedNumber
}

// add takes in the numbers of a piece of the file, which starts at an offset within some elements.
func (f *printedFile) add(elements string, start int, piece string) {
	for _, at := range numberOrEntity.FindAllStringIndex(piece, -1) {
		last := piece[at[1]-1]
		if last == ';' {
			continue
		}
		f.numbers = append(f.numbers, printedNumber{
			Path:   f.name,
			Offset: start + at[1] - 1,
			Digit:  '0' + (last-'0'+1)%10,
			kind:   kindOf(f.name + elements + "|" + piece[:at[0]]),
			place:  f.name + elements,
			start:  start + at[0],
		})
	}
}

func (f *printedFile) addMarkup(t *testing.T) {
	decoder := xml.NewDecoder(strings.NewReader(f.text))
	decoder.Strict = false
	if path.Ext(f.name) == ".html" {
		decoder.AutoClose = xml.HTMLAutoClose
	}

	var open []string
	for start := 0; ; start = int(decoder.InputOffset()) {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return
		}
		must(t, err)
		source := f.text[start:decoder.InputOffset()]

		switch token := token.(type) {
		case xml.StartElement:
			f.addAttributes(strings.Join(open, "")+elementName(token), start, source)
			if !slices.Contains(decoder.AutoClose, token.Name.Local) {
				open = append(open, elementName(token))
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			f.add(strings.Join(open, ""), start, source)
		}
	}
}

// addAttributes takes in tooltips, labels for screen readers and descriptions for link previews.
func (f *printedFile) addAttributes(elements string, start int, tag string) {
	if strings.Contains(tag, `name="viewport"`) {
		return
	}
	for _, at := range printedAttribute.FindAllStringSubmatchIndex(tag, -1) {
		f.add(elements, start+at[2], tag[at[2]:at[3]])
	}
}

// elementName is as in "/p.note#id", and for the text of a picture, "/text@12" with the size of its type.
func elementName(element xml.StartElement) string {
	name := "/" + element.Name.Local
	for _, attribute := range element.Attr {
		if sign, ok := signsOfAttributes[attribute.Name.Local]; ok {
			name += sign + attribute.Value
		}
	}
	return name
}

var signsOfAttributes = map[string]string{"class": ".", "id": "#", "font-size": "@"}
