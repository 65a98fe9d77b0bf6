package endtoend

import (
	"math"
	"strings"
	"testing"
)

// Student's t on 2 degrees of freedom is 4.3027. Both sides have se = 0.1, so a's interval is 0.9 ± 0.43 and b's
// 0.1 ± 0.43. The differences are 1, 1 and 0.4, which gives 0.8 ± 0.86.
const rangeRows = "model,task,score\na,t1,1\na,t2,1\na,t3,0.7\nb,t1,0\nb,t2,0\nb,t3,0.3\n"

func rangeStudy(measure string) string {
	return `data: {runs: {files: raw/runs.csv, design: {task: task, condition: model}}}
measures: {score: ` + measure + `}
stats:
  - {id: a, label: A, measure: score, where: {model: a}}
  - {id: b, label: B, measure: score, where: {model: b}}
charts: [{id: scores, kind: dot-range, title: Scores, by: model, measure: score}]
comparisons: [{id: gap, title: Gap, measure: score, where: {model: a}, versus: {model: b}}]`
}

func TestIntervalsAreCutToTheRange(t *testing.T) {
	for measure, want := range map[string][3][2]float64{
		"{mean: score}":                   {{0.47, 1.33}, {-0.33, 0.53}, {-0.06, 1.66}},
		"{mean: score, range: [0, 1]}":    {{0.47, 1}, {0, 0.53}, {-0.06, 1}},
		"{mean: score, range: [0, null]}": {{0.47, 1.33}, {0, 0.53}, {-0.06, 1.66}},
	} {
		s := buildStudy(t, rangeStudy(measure), "runs.csv", rangeRows).built()
		got := [3][2]float64{*s.stat("a").CI, *s.stat("b").CI}
		for _, figure := range s.evidence.Figures {
			if figure.ID == s.evidence.Comparisons[0].Figure {
				got[2] = *figure.CI
			}
		}
		for i := range want {
			if math.Abs(got[i][0]-want[i][0]) > 0.005 || math.Abs(got[i][1]-want[i][1]) > 0.005 {
				t.Errorf("%s: the intervals are %v, want %v", measure, got, want)
			}
		}
	}
}

func TestAChartOfAScoreFromOneToFiveHasNoZero(t *testing.T) {
	const rows = "model,task,score\na,t1,5\na,t2,5\na,t3,3\nb,t1,1\nb,t2,1\nb,t3,3\n"
	s := buildStudy(t, rangeStudy("{mean: score, range: [1, 5]}"), "runs.csv", rows).built()
	picture := s.file("charts/scores.svg")
	wantPhrases(t, picture, ">1<", ">5<")
	if strings.Contains(picture, ">0<") || strings.Contains(picture, ">6<") {
		t.Errorf("the axis leaves the range:\n%s", picture)
	}
}

func TestFaultyRanges(t *testing.T) {
	for measure, phrases := range map[string][]string{
		"{mean: score, range: [0, 0.9]}": {"runs.csv:2", `"score" is 1 here, outside the measure's range of [0, 0.9]`},
		"{mean: score, range: [1, 0]}":   {"from a smaller number to a larger"},
		"{mean: score, range: [0, 0]}":   {"from a smaller number to a larger"},
		"{mean: score, range: [0, top]}": {"expected a number or null"},
		"{mean: score, range: 1}":        {"expected the two ends of a range"},
		"{median: score, range: [0, 1]}": {"`range` does not go with `median`"},
	} {
		buildStudy(t, rangeStudy(measure), "runs.csv", rangeRows).wantFailure(phrases...)
	}
}
