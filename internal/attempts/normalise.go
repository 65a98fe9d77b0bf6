package attempts

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// mostVersions is how many different numbers a column can hold and still be taken for labels such as 3.10.
const mostVersions = 100

// selection is some rows of a table, in order.
type selection struct {
	n    int
	rows []uint32 // nil for the first n
}

func (s selection) at(i int) int {
	if s.rows == nil {
		return i
	}
	return int(s.rows[i])
}

func (s *selection) add(row int) { s.n, s.rows = s.n+1, append(s.rows, uint32(row)) }

// form is the one type that a column's values take.
type form struct {
	kind     scalar.Kind
	spelling map[string]string // in text, the one spelling of each value that has several
}

// census is what kinds of value a column holds.
type census struct {
	bools, numbers, words bool
	notTruth              bool            // a number other than 0 and 1
	truthWords            map[string]bool // each spelling
	unusual               bool            // text that is a number but not in its shortest form
	spellings             map[float64]string
	version, respelt      bool
}

var (
	numberLike  = regexp.MustCompile(`^-?(0|[1-9]\d*)?(\.\d+)?([eE][-+]\d+)?$`) // not 007, nor a commit such as 12e4
	versionLike = regexp.MustCompile(`^([1-9]\d*\.[1-9]|0\.[12])0$`)
)

// isProtected reports whether text spells a number in a way that may matter to it as a label.
func isProtected(text string) bool {
	text = strings.TrimSpace(text)
	n, ok := scalar.ParseNumber(text)
	return ok && (!isPlainNumber(text, n) || versionLike.MatchString(text))
}

func isPlainNumber(text string, n float64) bool {
	return numberLike.MatchString(text) && (math.Abs(n) < largestExact || strings.ContainsAny(text, ".eE"))
}

// canonical is the same for all the spellings that are surely one number or truth value.
func canonical(text string) string {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text)
	}
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	if n, ok := scalar.ParseNumber(text); ok && !isProtected(text) {
		return scalar.OfNumber(n).String()
	}
	return text
}

// form picks the type that makes equal values equal, and leaves as text whatever it would damage as a label.
func (c *cells) form(rows selection) form {
	s := c.census(rows)
	f := form{kind: scalar.Text}
	switch {
	case s.words, len(s.truthWords) > 0 && s.notTruth:
	case len(s.truthWords) > 0 && !s.bools && len(s.spellings) == 0 && !s.numbers && isYesOrNo(s.truthWords):
	case (s.bools || len(s.truthWords) > 0) && !s.notTruth:
		f.kind = scalar.Bool
	case s.version && len(s.spellings) <= mostVersions:
	case s.numbers, s.bools, s.respelt, !s.unusual, len(s.spellings) > mostVersions:
		f.kind = scalar.Number
	}
	if f.kind == scalar.Text {
		f.spelling = c.respellings()
	}
	return f
}

// respellings folds, among words, the spellings of one number or truth value. A spelling that stands alone is kept.
func (c *cells) respellings() map[string]string {
	spellings, onlyTruth := map[string]map[string]bool{}, true
	add := func(v expression.Value) {
		text := v.Spelling()
		n, isValue := scalar.OfText(text).AsNumber()
		if !isValue {
			return
		}
		key := canonical(text)
		if onlyTruth = onlyTruth && (n == 0 || n == 1); spellings[key] == nil {
			spellings[key] = map[string]bool{}
		}
		spellings[key][text] = true
	}
	for _, entry := range c.entries {
		if entry.Kind == expression.Text {
			add(entry)
		}
	}
	met := map[expression.Value]bool{}
	for row := range c.n {
		if v := c.value(row); (v.Kind == expression.Bool || v.Kind == expression.Number) && !met[v] {
			met[v] = true
			add(v)
		}
	}
	respelt := map[string]string{}
	truths := onlyTruth && (spellings["true"] != nil || spellings["false"] != nil)
	for key, texts := range spellings {
		digit := truths && (key == "0" || key == "1")
		if digit {
			key = strconv.FormatBool(key == "1")
		}
		for text := range texts {
			if len(texts) > 1 || digit || (truths && len(spellings["0"])+len(spellings["1"]) > 0) {
				respelt[text] = key
			}
		}
	}
	return respelt
}

func (c *cells) census(rows selection) census {
	s := census{truthWords: map[string]bool{}, spellings: map[float64]string{}}
	used := make([]bool, firstEntry+len(c.entries))
	for i := 0; i < rows.n && len(c.codes) > 0; i++ {
		used[c.code(rows.at(i))] = true
	}
	for i := 0; i < rows.n && rows.at(i) < len(c.numbers) && !s.notTruth; i++ {
		if n := c.numbers[rows.at(i)]; !math.IsNaN(n) {
			s.numbers, s.notTruth = true, n != 0 && n != 1
		}
	}
	s.bools = used[codeFalse] || used[codeTrue]
	for i, entry := range c.entries {
		if used[firstEntry+i] && entry.Kind == expression.Text && !s.words {
			s.addText(strings.TrimSpace(entry.Text))
		}
	}
	if used[codePadded+2] || s.unusual {
		for i := 0; i < rows.n && len(s.spellings) <= mostVersions; i++ {
			if v := c.value(rows.at(i)); v.Kind == expression.Number {
				s.addSpelling(v.Num, v.Spelling())
			}
		}
	}
	return s
}

func (s *census) addText(text string) {
	if _, ok := scalar.ParseTruth(text); ok {
		s.truthWords[text] = true
		return
	}
	n, ok := scalar.ParseNumber(text)
	if !ok || !isPlainNumber(text, n) {
		s.words = true
		return
	}
	s.notTruth, s.unusual = s.notTruth || (n != 0 && n != 1), s.unusual || scalar.OfNumber(n).String() != text
	s.addSpelling(n, text)
}

func (s *census) addSpelling(n float64, text string) {
	earlier, known := s.spellings[n]
	if earlier == text || len(s.spellings) > mostVersions {
		return
	}
	s.spellings[n], s.respelt = text, s.respelt || known
	// Alone, 0.10 is far likelier a price than a version.
	s.version = s.version || (versionLike.MatchString(text) && (n >= 1 || known)) || versionLike.MatchString(earlier)
}

// isYesOrNo reports whether the words are one spelling each of yes and no, which serve as labels and as outcomes.
func isYesOrNo(words map[string]bool) bool {
	seen := map[string]bool{}
	for word := range words {
		word = strings.ToLower(word)
		if seen[word] || (word != "yes" && word != "no") {
			return false
		}
		seen[word] = true
	}
	return true
}

// apply gives a value the column's type. Only an excluded row can hold a value that does not take it.
func (f form) apply(v expression.Value) scalar.Value {
	if v.IsMissing() || v.Kind > expression.Text {
		return scalar.Value{}
	}
	n, isNumber := v.Num, true
	if v.Kind == expression.Text {
		n, isNumber = scalar.OfText(v.Text).AsNumber()
	}
	switch {
	case isNumber && f.kind == scalar.Bool && (n == 0 || n == 1):
		return scalar.OfBool(n == 1)
	case isNumber && f.kind != scalar.Text:
		return scalar.OfNumber(n)
	}
	text := v.Spelling()
	return scalar.OfText(cmp.Or(f.spelling[text], text))
}

// column copies some rows, of any values.
func (c *cells) column(rows selection, f form) *Column {
	return c.coded(rows, f, make([]uint32, rows.n))
}

// finish makes the column of the rows that gave f, in the memory of c, which is spent.
func (c *cells) finish(rows selection, f form) *Column {
	if f.kind != scalar.Number {
		return c.coded(rows, f, pad(reserve(c.codes, c.n, 0), c.n, codePlain)[:rows.n])
	}
	c.numbers = pad(reserve(c.numbers, c.n, 0), c.n, math.NaN())
	if len(c.codes) > 0 || rows.rows != nil {
		for i := range rows.n {
			if v := f.apply(c.value(rows.at(i))); v.Kind == scalar.Number {
				c.numbers[i] = v.Num
			} else {
				c.numbers[i] = math.NaN()
			}
		}
	}
	return &Column{numeric: true, numbers: c.numbers[:rows.n]}
}

// coded writes codes, which may be c's own: no row is overwritten before it is read.
func (c *cells) coded(rows selection, f form, codes []uint32) *Column {
	column, known := &Column{codes: codes}, map[scalar.Value]uint32{}
	byCode := make([]uint32, firstEntry+len(c.entries)) // one more than the level
	for i := range codes {
		row := rows.at(i)
		code := c.code(row)
		level := byCode[code]
		if level == 0 {
			v := f.apply(c.value(row))
			if level = known[v]; level == 0 {
				column.levels = append(column.levels, v)
				level = uint32(len(column.levels))
				known[v] = level
			}
			if code >= firstEntry || code == codeFalse || code == codeTrue {
				byCode[code] = level
			}
		}
		codes[i] = level - 1
	}
	return column
}
