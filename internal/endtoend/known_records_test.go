package endtoend

import (
	"encoding/csv"
	"slices"
	"strings"
)

// knownHabits are the small choices of whoever saved a study.
type knownHabits struct {
	totals      bool // the authors' own figures stand beside the attempts
	folders     bool // model/results.json, and not model.json
	repeatsPath bool // a file says again what its path says
	boxes       bool // related fields are inside an object
	omitsNull   bool
	pythonBools bool // True and False, in CSV
}

func (s *knownStudy) chooseHabits() {
	s.saving = knownHabits{
		totals: s.chance(0.3), folders: s.chance(0.4), repeatsPath: s.chance(0.4),
		boxes: s.layout.format != "csv" && s.chance(0.35), omitsNull: s.chance(0.5), pythonBools: s.chance(0.5),
	}
	if s.chance(0.5) {
		s.roles = some(s.random, s.roles, 1)
	}
}

// boxOfRole names the object that a field may be inside.
var boxOfRole = map[string]string{
	roleCost: "usage", roleTokens: "usage", roleLatency: "usage", roleCached: "usage",
	roleOutcome: "grading", roleTests: "grading", roleMaxScore: "grading", roleJudge: "grading", roleLint: "grading",
	roleModel: "settings", roleVariant: "settings", roleMaker: "settings", roleSize: "settings",
	roleCategory: "about", roleTime: "about", roleHost: "about",
}

// orderedObject is a JSON object, or a line of a table, that keeps the order of its keys.
type orderedObject []member

type member struct {
	key   string
	value any
}

func (o orderedObject) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = asJSON(m.key) + ":" + asJSON(m.value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// withInside adds a member to the object under a key.
func (o orderedObject) withInside(key string, inner member) orderedObject {
	at := slices.IndexFunc(o, func(m member) bool { return m.key == key })
	if at < 0 {
		return append(o, member{key, orderedObject{inner}})
	}
	o[at].value = append(o[at].value.(orderedObject), inner)
	return o
}

// record has those of some roles that the study has, under their names.
func (s *knownStudy) record(row *knownRow, roles []string) orderedObject {
	record := orderedObject{}
	for _, role := range s.roles {
		if !slices.Contains(roles, role) || row.cells[role] == nil && s.saving.omitsNull {
			continue
		}
		field := member{s.name(role), row.cells[role]}
		if s.saving.boxes && boxOfRole[role] != "" {
			record = record.withInside(s.name(boxOfRole[role]), field)
		} else {
			record = append(record, field)
		}
	}
	return record
}

// records has every field of the rows that is not said further out.
func (s *knownStudy) records(rows []*knownRow, said []string) []orderedObject {
	unsaid := slices.DeleteFunc(slices.Clone(s.roles), func(role string) bool { return slices.Contains(said, role) })
	records := make([]orderedObject, len(rows))
	for i, row := range rows {
		records[i] = s.record(row, unsaid)
	}
	return records
}

func (s *knownStudy) asTable(records []orderedObject) string {
	var header []string
	for _, m := range slices.Concat(records...) {
		if !slices.Contains(header, m.key) {
			header = append(header, m.key)
		}
	}

	table := [][]string{header}
	for _, record := range records {
		line := make([]string, len(header))
		for _, m := range record {
			line[slices.Index(header, m.key)] = s.asCell(m.value)
		}
		table = append(table, line)
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(table) // a Builder does not fail
	return text.String()
}

func (s *knownStudy) asCell(value any) string {
	switch {
	case value == nil:
		return ""
	case value == true && s.saving.pythonBools:
		return "True"
	case value == false && s.saving.pythonBools:
		return "False"
	}
	return strings.Trim(asJSON(value), `"`)
}
