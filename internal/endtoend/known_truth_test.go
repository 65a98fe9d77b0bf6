package endtoend

import (
	"fmt"
	"slices"
)

// faultOf is nil where a draft has the right figures and the right task.
func (s *knownStudy) faultOf(drafted draftedSite) error {
	if err := drafted.differenceFromAll(s.readings()); err != nil {
		return err
	}
	if !s.hasRightTask(drafted) {
		return fmt.Errorf("design.task is %q", drafted.evidence.Data[0].Recipe.Design.Task.Text)
	}
	return nil
}

// hasRightTask accepts the task's own values, or an id made from it or from its prompt. Where names mean nothing, any
// field that tells the tasks apart is as good.
func (s *knownStudy) hasRightTask(drafted draftedSite) bool {
	values := drafted.taskValues()
	if len(values) != len(s.tasks) {
		return false
	}
	isOwn := func(task knownTask) bool { return slices.Contains(values, fmt.Sprint(task.id)) }
	if s.meaningless || !slices.ContainsFunc(s.tasks, func(task knownTask) bool { return !isOwn(task) }) {
		return true
	}

	data := drafted.evidence.Data[0].Recipe
	source := data.Design.Task.Text
	for _, formula := range data.Fields {
		if formula.Name == data.Design.Task.Text {
			source = formula.Expr.Text
		}
	}
	return hasWord(source, s.name(roleTask)) || hasWord(source, s.name(rolePrompt))
}

// readings lists the sets of figures that a careful person might publish. An error can count as a failure or be left
// out, but is never a score of 0. Tests can be counted as all or nothing, or as a share.
func (s *knownStudy) readings() [][]rightFigure {
	rateOfGraded := func(rows []*knownRow) rightFigure { return passRate(graded(rows)) }
	ways := []func([]*knownRow) rightFigure{passRate, rateOfGraded}
	switch s.outcome {
	case outcomeTests:
		ways = append(ways, meanScore, shareOfTests)
	case outcomeScore:
		ways = []func([]*knownRow) rightFigure{meanScore}
	}

	readings := make([][]rightFigure, len(ways))
	for i, way := range ways {
		for _, rows := range splitBy(s.rows, roleModel, roleVariant) {
			figure := way(rows)
			figure.labels = s.labelsOf(rows[0])
			readings[i] = append(readings[i], figure)
		}
	}
	return readings
}

func (s *knownStudy) labelsOf(row *knownRow) []string {
	if len(s.setups) == 1 {
		return nil
	}
	var labels []string
	for _, role := range s.factors {
		labels = append(labels, row.cells.text(role))
	}
	return labels
}

// ownTotal is the figure that the authors print beside some rows.
func (s *knownStudy) ownTotal(rows []*knownRow) float64 {
	if s.outcome == outcomeScore {
		return roundTo(meanScore(rows).mean, 4)
	}
	return roundTo(float64(passRate(rows).k)/float64(len(rows)), 4)
}

func graded(rows []*knownRow) []*knownRow {
	return slices.DeleteFunc(slices.Clone(rows), func(row *knownRow) bool { return row.errored })
}

func passRate(rows []*knownRow) rightFigure {
	rate := rightFigure{n: len(rows)}
	for _, row := range graded(rows) {
		if row.passed {
			rate.k++
		}
	}
	return rate
}

func meanScore(rows []*knownRow) rightFigure {
	scored := graded(rows)
	sum := 0.0
	for _, row := range scored {
		sum += row.score
	}
	return rightFigure{mean: sum / float64(max(1, len(scored)))}
}

func shareOfTests(rows []*knownRow) rightFigure {
	var passed, run float64
	for _, row := range graded(rows) {
		passed += row.score * float64(row.task.tests)
		run += float64(row.task.tests)
	}
	return rightFigure{mean: passed / run}
}
