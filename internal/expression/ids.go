package expression

import "github.com/recount/recount/internal/lazy"

// idLike matches a text that only an id would spell so: "007", "1e3" or "1.10".
var idLike = lazy.Compile(`^(0\d+|\d+[eE]\d+|[1-9]\d*\.\d*[1-9]0+)$`)

// valuesOfIDs gives the numbers that those of the texts spell that look like ids.
func valuesOfIDs(texts []string) (values []float64) {
	for _, text := range texts {
		if value, ok := OfText(text).AsNumber(); ok && idLike.MatchString(text) {
			values = append(values, value)
		}
	}
	return values
}

// CompareUnspelledByValue takes what all the rows showed, and reports whether they must be evaluated again.
//
// task == "1.10" is false of task 1.1 where another row has 1.10. Where none has, the file did not keep the spelling,
// as JSON numbers and spreadsheets do not, and from here on the test compares values.
func (p *Program) CompareUnspelledByValue(sightings []Sighting) (changed bool) {
	for i, sighting := range sightings {
		test := &p.TextTests[i]
		if sighting.metIDValue && !sighting.foundID(test.Texts) {
			test.byValue = true
			changed = true
		}
	}
	return changed
}

func (s *Sighting) foundID(texts []string) bool {
	for i, found := range s.Found {
		if found && idLike.MatchString(texts[i]) {
			return true
		}
	}
	return false
}
