package endtoend

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// knownStudy is made-up rows of a known design, saved as someone might save them.
type knownStudy struct {
	seed        uint64
	random      *rand.Rand
	meaningless bool // the names of its fields say nothing
	bland       bool // its models are called a, b, c or the like

	layout   knownLayout
	factors  []string // roleModel, and perhaps roleVariant
	setups   []knownSetup
	tasks    []knownTask
	repeats  int
	numbered bool // rows say which repeat they are
	outcome  string

	rows   []*knownRow
	roles  []string          // of the fields that rows have, in their order
	names  map[string]string // by role
	style  func(words []string) string
	saving knownHabits
}

type knownSetup struct {
	model, variant any
	family         int // the same for all setups of a model
	skill          float64
}

type knownTask struct {
	id           any
	index, tests int
	difficulty   float64
}

// knownRow is one attempt: what happened, and the cells that record it, by role.
type knownRow struct {
	setup           knownSetup
	task            knownTask
	repeat          int
	passed, errored bool
	score           float64
	cells           attempt
}

// newKnownStudy gives meaningless names to the odd seeds.
func newKnownStudy(seed uint64) *knownStudy {
	s := &knownStudy{seed: seed, random: rand.New(rand.NewPCG(seed, 3)), meaningless: seed%2 == 1}
	s.layout = pick(s.random, knownLayouts...)
	s.chooseStyle()
	s.repeats = pick(s.random, 1, 1, 1, 1, 2, 3, 3, 4, 5)
	if s.layout.splits(roleRepeat) {
		s.repeats = max(2, s.repeats)
	}
	s.numbered = s.layout.splits(roleRepeat) || s.repeats > 1 && s.chance(0.65)

	s.chooseSetups()
	s.chooseTasks()
	s.makeRows()
	s.addDesignFields()
	s.addOutcome()
	s.addDecoys()
	s.chooseHabits()
	return s
}

func (s *knownStudy) String() string {
	var fields []string
	for _, role := range s.roles {
		fields = append(fields, fmt.Sprintf("%s=%q", role, s.name(role)))
	}
	return fmt.Sprintf("seed %d: %s; %d setups of %v, %d tasks, %d repeats, %d rows; the outcome is %s; fields: %s",
		s.seed, s.layout, len(s.setups), s.factors, len(s.tasks), s.repeats, len(s.rows), s.outcome,
		strings.Join(fields, " "))
}

func (s *knownStudy) chance(share float64) bool { return s.random.Float64() < share }

func (s *knownStudy) chooseSetups() {
	count := pick(s.random, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
	if s.layout.wide {
		count = max(2, count)
	}
	s.factors = []string{roleModel}
	variants := []any{nil}
	if count >= 4 && s.chance(0.4) {
		s.factors = append(s.factors, roleVariant)
		variants = s.variantLabels()
		count = max(2, count/len(variants))
	}

	effect := s.random.NormFloat64() / 2
	for family, model := range s.modelLabels(count) {
		skill := 0.3 + 0.8*s.random.NormFloat64()
		for i, variant := range variants {
			s.setups = append(s.setups, knownSetup{model, variant, family, skill + effect*float64(i)})
		}
	}
}

func (s *knownStudy) chooseTasks() {
	count := 6 + s.random.IntN(pick(s.random, 15, 35, 55))
	for i, id := range s.taskLabels(count) {
		s.tasks = append(s.tasks, knownTask{id, i, 2 + s.random.IntN(12), 1.3 * s.random.NormFloat64()})
	}
}

// makeRows leaves out a few attempts and has a few end in an error, but keeps a graded one of each task.
func (s *knownStudy) makeRows() {
	missing, errors := pick(s.random, 0, 0, 0.02, 0.05), pick(s.random, 0, 0, 0, 0.05)
	for i, setup := range s.setups {
		for _, task := range s.tasks {
			for repeat := range s.repeats {
				isKept := repeat == 0 && task.index%len(s.setups) == i
				if !isKept && s.chance(missing) {
					continue
				}
				row := &knownRow{setup: setup, task: task, repeat: repeat, cells: attempt{}}
				row.errored = !isKept && s.chance(errors)
				s.rows = append(s.rows, row)
			}
		}
	}

	switch pick(s.random, "setup", "setup", "task", "repeat", "chance") {
	case "task":
		slices.SortStableFunc(s.rows, func(a, b *knownRow) int { return cmp.Compare(a.task.index, b.task.index) })
	case "repeat":
		slices.SortStableFunc(s.rows, func(a, b *knownRow) int { return cmp.Compare(a.repeat, b.repeat) })
	case "chance":
		s.rows = some(s.random, s.rows, 1)
	}
}

// add gives every row a field.
func (s *knownStudy) add(role string, value func(row *knownRow) any) {
	s.roles = append(s.roles, role)
	s.name(role)
	for _, row := range s.rows {
		row.cells[role] = value(row)
	}
}

func (s *knownStudy) addDesignFields() {
	s.add(roleTask, func(row *knownRow) any { return row.task.id })
	if len(s.setups) > 1 || s.layout.splits(roleModel) || s.chance(0.5) {
		s.add(roleModel, func(row *knownRow) any { return row.setup.model })
	}
	if len(s.factors) > 1 {
		s.add(roleVariant, func(row *knownRow) any { return row.setup.variant })
	}
	if s.numbered {
		first := s.random.IntN(2)
		s.add(roleRepeat, func(row *knownRow) any { return first + row.repeat })
	}
}

// splitBy groups rows by the values of some roles, as they first come.
func splitBy(rows []*knownRow, roles ...string) [][]*knownRow {
	var groups [][]*knownRow
	places := map[string]int{}
	for _, row := range rows {
		key := ""
		for _, role := range roles {
			key += row.cells.text(role) + "\n"
		}
		if _, seen := places[key]; !seen {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], row)
	}
	return groups
}

func roundTo(value float64, decimals int) float64 {
	return math.Round(value*math.Pow10(decimals)) / math.Pow10(decimals)
}
