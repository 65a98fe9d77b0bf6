package harness

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

// subject is what a run put to the test, as far as the other fields of its rows tell.
type subject struct{ benchmark, agent, model string }

// arm is a subject under the settings of one run.
type arm struct {
	subject
	settings settings // nil where the file does not record them
	label    string   // for the settings field of the run's rows
}

const defaultLabel = "default"

// labelArms names the settings in which some runs of one subject differ, as "effort=high" does. Every run gets a label
// of those settings, so that two models at one effort can be compared. Where no runs differ, none gets any.
func labelArms(arms []*arm) {
	keys := tellingKeys(lists.Where(arms, func(a *arm) bool { return a.settings != nil }))
	if len(keys) == 0 {
		return
	}
	for _, a := range arms {
		a.label = a.settings.label(keys)
	}
}

// tellingKeys are the settings that differ within some subject. One that shows only as a hash is left out where the
// others tell the same runs apart, as when a prompt follows from `style=cot`.
func tellingKeys(arms []*arm) []string {
	isOpaque := map[string]bool{}
	for _, a := range arms {
		for key, value := range a.settings {
			isOpaque[key] = isOpaque[key] || strings.HasPrefix(value, hashMark)
		}
	}

	subjects := countArms(arms, nil)
	var telling, opaque []string
	for _, key := range sortedKeys(isOpaque) {
		if isOpaque[key] {
			opaque = append(opaque, key)
		} else if countArms(arms, []string{key}) > subjects {
			telling = append(telling, key)
		}
	}
	for _, key := range opaque {
		withKey := append(slices.Clip(telling), key)
		if countArms(arms, withKey) > countArms(arms, telling) {
			telling = withKey
		}
	}
	return telling
}

// countArms counts the arms that differ in their subject or in some settings.
func countArms(arms []*arm, keys []string) int {
	type identity struct {
		subject
		values string
	}
	seen := map[identity]bool{}
	for _, a := range arms {
		seen[identity{a.subject, a.settings.valuesOf(keys)}] = true
	}
	return len(seen)
}

func (s settings) valuesOf(keys []string) string {
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = s[key]
	}
	return strings.Join(values, "\n")
}

// label spells out the first few of some settings, and gives a hash for the rest.
func (s settings) label(keys []string) string {
	const mostSpelledOut = 3 // a label has to fit beside a bar
	var parts []string
	for _, key := range keys {
		if s[key] != "" {
			parts = lists.AppendOnce(parts, settingName(key)+"="+s[key])
		}
	}

	if len(parts) == 0 {
		return defaultLabel
	}
	if len(parts) > mostSpelledOut {
		rest := strings.Join(parts[mostSpelledOut-1:], "\n")
		parts = append(parts[:mostSpelledOut-1], shortHash(rest))
	}
	return strings.Join(parts, ", ")
}
