package endtoend

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// knownLayout is how rows are split into files, and nested within each.
type knownLayout struct {
	format  string
	path    []string // the roles that name folders, and last the file
	levels  []knownLevel
	wrapped bool // the rows are under a key, beside a title
	wide    bool // a column for each setup
}

// knownLevel is an object keyed by a role's values, or a list with an object for each.
type knownLevel struct {
	role  string
	keyed bool
}

var (
	keyedByModel, keyedByTask = knownLevel{roleModel, true}, knownLevel{roleTask, true}
	listOfModels, listOfTasks = knownLevel{roleModel, false}, knownLevel{roleTask, false}
)

var knownLayouts = []knownLayout{
	{format: "csv"}, {format: "csv"}, {format: "csv"}, {format: "jsonl"}, {format: "jsonl"}, {format: "jsonl"},
	{format: "json"}, {format: "json", wrapped: true}, {format: "json", wrapped: true},
	{format: "csv", wide: true}, {format: "csv", wide: true},
	{format: "json", levels: []knownLevel{keyedByModel}},
	{format: "json", levels: []knownLevel{keyedByTask}, wrapped: true},
	{format: "json", levels: []knownLevel{keyedByModel, keyedByTask}},
	{format: "json", levels: []knownLevel{keyedByTask, keyedByModel}},
	{format: "json", levels: []knownLevel{listOfModels, listOfTasks}, wrapped: true},
	{format: "json", levels: []knownLevel{listOfModels, keyedByTask}},
	{format: "json", levels: []knownLevel{listOfTasks, keyedByModel}, wrapped: true},
	{format: "jsonl", levels: []knownLevel{listOfTasks}},
	{format: "csv", path: []string{roleModel}},
	{format: "jsonl", path: []string{roleModel}},
	{format: "json", path: []string{roleModel}, wrapped: true},
	{format: "json", path: []string{roleModel}, levels: []knownLevel{keyedByTask}},
	{format: "json", path: []string{roleTask}},
	{format: "jsonl", path: []string{roleModel, roleRepeat}},
	{format: "json", path: []string{roleModel, roleTask}},
	{format: "json", path: []string{roleModel, roleTask, roleRepeat}},
}

func (l knownLayout) String() string {
	return fmt.Sprintf("%s (path %v, levels %+v, wrapped %t, wide %t)", l.format, l.path, l.levels, l.wrapped, l.wide)
}

// splits reports whether a role names files or levels.
func (l knownLayout) splits(role string) bool {
	hasRole := func(level knownLevel) bool { return level.role == role }
	return slices.Contains(l.path, role) || slices.ContainsFunc(l.levels, hasRole)
}

// fieldsOfLevel has the fields that an entry in a list of models or tasks holds for all of its rows.
var fieldsOfLevel = map[string][]string{
	roleModel: {roleModel, roleVariant, roleMaker, roleSize, rolePrice},
	roleTask:  {roleTask, roleCategory, rolePrompt, roleExpected},
}

// withFactors puts both factors in the model's place, where there are two.
func (s *knownStudy) withFactors(roles ...string) []string {
	at := slices.Index(roles, roleModel)
	if at < 0 {
		return roles
	}
	return slices.Concat(roles[:at], s.factors, roles[at+1:])
}

func (s *knownStudy) files() map[string]string {
	if s.layout.wide {
		return map[string]string{s.name("file") + ".csv": s.asTable(s.wideRecords())}
	}

	files := map[string]string{}
	inPath := s.withFactors(s.layout.path...)
	for _, rows := range splitBy(s.rows, inPath...) {
		files[s.pathOf(rows[0], inPath)] = s.fileOf(rows, inPath)
	}
	if s.saving.totals && !s.layout.wrapped {
		files[s.name("summary")+".json"] = asJSON(s.summary(s.rows))
	}
	return files
}

func (s *knownStudy) pathOf(row *knownRow, roles []string) string {
	var parts []string
	for _, role := range roles {
		part := row.cells.text(role)
		if role == roleRepeat {
			part = s.name(roleRepeat) + "_" + part
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 || s.saving.folders {
		parts = append(parts, s.name("file"))
	}
	return path.Join(parts...) + "." + s.layout.format
}

func (s *knownStudy) fileOf(rows []*knownRow, inPath []string) string {
	said := inPath
	if s.saving.repeatsPath && !s.layout.wrapped {
		said = nil
	}
	if s.layout.format == "csv" {
		return s.asTable(s.records(rows, said))
	}

	content := s.nest(rows, s.layout.levels, said)
	if s.layout.format == "jsonl" {
		var text strings.Builder
		for _, line := range content.([]orderedObject) {
			text.WriteString(asJSON(line) + "\n")
		}
		return text.String()
	}
	if !s.layout.wrapped {
		return asJSON(content)
	}

	document := orderedObject{{s.name("title"), "made-up-bench"}}
	if s.saving.repeatsPath {
		document = append(document, s.record(rows[0], inPath)...)
	}
	switch {
	case s.saving.totals && len(inPath) > 0:
		document = append(document, s.totals(rows)...)
	case s.saving.totals:
		document = append(document, member{s.name("summary"), s.summary(rows)})
	}
	return asJSON(append(document, member{s.name("rows"), content}))
}

// nest arranges rows in levels, less the roles that are said further out.
func (s *knownStudy) nest(rows []*knownRow, levels []knownLevel, said []string) any {
	switch {
	case len(levels) == 0 && s.isOneAttempt():
		return s.records(rows, said)[0]
	case len(levels) == 0:
		return s.records(rows, said)
	case levels[0].keyed:
		return s.keyed(rows, s.withFactors(levels[0].role), levels[1:], said)
	}

	var list []orderedObject
	for _, group := range splitBy(rows, s.withFactors(levels[0].role)...) {
		list = append(list, s.entry(group, levels, said))
	}
	return list
}

// isOneAttempt reports whether the innermost level of the layout always holds a single row.
func (s *knownStudy) isOneAttempt() bool {
	return s.layout.splits(roleTask) && (len(s.setups) == 1 || s.layout.splits(roleModel)) &&
		(s.repeats == 1 || s.layout.splits(roleRepeat))
}

func (s *knownStudy) keyed(rows []*knownRow, keys []string, inner []knownLevel, said []string) any {
	if len(keys) == 0 {
		return s.nest(rows, inner, said)
	}
	var byKey orderedObject
	for _, group := range splitBy(rows, keys[0]) {
		content := s.keyed(group, keys[1:], inner, slices.Concat(said, keys[:1]))
		byKey = append(byKey, member{group[0].cells.text(keys[0]), content})
	}
	return byKey
}

// entry is one model or task in a list of them.
func (s *knownStudy) entry(rows []*knownRow, levels []knownLevel, said []string) orderedObject {
	own, inner := fieldsOfLevel[levels[0].role], levels[1:]
	if len(inner) == 0 && s.isOneAttempt() {
		return s.records(rows, said)[0]
	}

	entry := s.record(rows[0], own)
	if s.saving.totals {
		entry = append(entry, s.totals(rows)...)
	}
	key := "list of runs"
	if len(inner) > 0 {
		key = "list of " + inner[0].role
	}
	return append(entry, member{s.name(key), s.nest(rows, inner, slices.Concat(said, own))})
}

func (s *knownStudy) totals(rows []*knownRow) orderedObject {
	return orderedObject{{s.name("count"), len(rows)}, {s.name("total"), s.ownTotal(rows)}}
}

func (s *knownStudy) summary(rows []*knownRow) []orderedObject {
	var summary []orderedObject
	for _, group := range splitBy(rows, s.factors...) {
		summary = append(summary, append(s.record(group[0], s.factors), s.totals(group)...))
	}
	return summary
}

// wideRecords has a row for each task and repeat, and perhaps a last row of averages.
func (s *knownStudy) wideRecords() []orderedObject {
	column := func(row *knownRow) string { return strings.Join(s.labelsOf(row), " ") }
	var records []orderedObject
	for _, ofTask := range splitBy(s.rows, roleTask) {
		byRepeat := make([]orderedObject, s.repeats)
		for _, row := range ofTask {
			if byRepeat[row.repeat] == nil {
				byRepeat[row.repeat] = s.record(row, []string{roleTask, roleRepeat, roleCategory, rolePrompt})
			}
			byRepeat[row.repeat] = append(byRepeat[row.repeat], member{column(row), row.cells[roleOutcome]})
		}
		records = append(records, slices.DeleteFunc(byRepeat, func(r orderedObject) bool { return r == nil })...)
	}
	if !s.saving.totals {
		return records
	}

	averages := orderedObject{{s.name(roleTask), "Average"}}
	for _, rows := range splitBy(s.rows, s.factors...) {
		averages = append(averages, member{column(rows[0]), s.ownTotal(graded(rows))})
	}
	return append(records, averages)
}
