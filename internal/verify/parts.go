package verify

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/units"
)

// A site may have been built on another kind of processor, whose last bits differ.
const (
	relativeTolerance = 1e-9
	absoluteTolerance = 1e-15
)

func near(a, b float64) bool {
	return math.Abs(a-b) <= relativeTolerance*max(math.Abs(a), math.Abs(b))+absoluteTolerance
}

// parts are the numbers and texts of one thing, without those that it lacks. Each is under its name in messages.
type parts map[string]any

// addNumber adds nothing where value is nil.
func (p parts) addNumber(name string, value *float64) {
	if value != nil {
		p[name] = *value
	}
}

func (p parts) addCount(name string, count int) {
	p[name] = float64(count)
}

// addInterval adds both bounds. With the prefix "the 90%", the first is "the 90% lower bound".
func (p parts) addInterval(prefix string, ci *[2]float64) {
	if ci != nil {
		p[prefix+" lower bound"] = ci[0]
		p[prefix+" upper bound"] = ci[1]
	}
}

// differences lists what is published otherwise than it should be, or gives "".
func differences(published, want parts) string {
	either := maps.Clone(published)
	maps.Copy(either, want)

	var list []string
	for _, name := range slices.Sorted(maps.Keys(either)) {
		got, wanted := published[name], want[name]
		if !samePart(got, wanted) {
			list = append(list, fmt.Sprintf("%s is %s, and should be %s", name, show(got), show(wanted)))
		}
	}
	return strings.Join(list, "; ")
}

func samePart(published, want any) bool {
	if published == want {
		return true
	}
	publishedText, isText := published.(string)
	wantedText, wantsText := want.(string)
	if isText && wantsText {
		return units.SameText(publishedText, wantedText)
	}
	a, aIsNumber := published.(float64)
	b, bIsNumber := want.(float64)
	return aIsNumber && bIsNumber && near(a, b)
}

// show prints a value for a message, as JSON where it can.
func show(value any) string {
	if value == nil {
		return "absent"
	}
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}
