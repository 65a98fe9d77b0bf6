package leaders

import (
	"strconv"
	"testing"
)

// passing makes setups that each pass the first so many of 30 tasks.
func passing(hasTasks bool, passes ...int) []Setup {
	const tasks = 30
	var setups []Setup
	for _, count := range passes {
		setup := Setup{Value: float64(count) / tasks, Scores: make([]float64, tasks)}
		for task := range tasks {
			if task < count {
				setup.Scores[task] = 1
			}
			if hasTasks {
				setup.Tasks = append(setup.Tasks, strconv.Itoa(task))
			}
		}
		setups = append(setups, setup)
	}
	return setups
}

// On 30 tasks, a lead of 4 has t = 2.11 and p = 0.043, which three rivals make 0.13. One of 7 has p = 0.006.
func TestSentence(t *testing.T) {
	const (
		lead = "The highest rate is that of “a” at 24."
		tie  = "The highest rate is a tie between “a” at 24 and “b” at 24."
		trio = "The highest rate is a tie between “a” at 24, “b” at 24 and “c” at 24."
	)
	for _, c := range []struct {
		hasTasks bool
		passes   []int
		want     string
	}{
		{true, []int{24, 24, 23, 12}, tie + " The data does not separate them from “c” at 23."},
		{true, []int{24, 24, 5, 12}, tie + " The rest are clearly lower, with none above “d” at 12."},
		{true, []int{24, 17, 5, 12}, lead + " The rest are clearly lower, with none above “b” at 17."},
		{true, []int{24, 20, 5, 12}, lead + " The data does not separate it from “b” at 20."},
		{true, []int{24, 21, 23, 22}, lead + " The data does not separate it from several others, " +
			"such as “c” at 23 and “d” at 22."},
		{true, []int{24, 24, 24, 23}, trio + " The data does not separate them from some of the others."},
		{true, []int{24, 24, 24, 2}, trio},
		{true, []int{30, 30, 30, 30}, "Several tie for the highest rate. The chart has them all."},
		{false, []int{24, 17, 5, 2}, lead + " The data does not separate it from “b” at 17."}, // Fisher's p: 0.095
		{false, []int{24, 0, 0, 0}, lead + " The rest are clearly lower, with none above “b” at 0."},
	} {
		describe := func(setup int) (string, string) { return string(rune('a' + setup)), strconv.Itoa(c.passes[setup]) }
		if got := Find(passing(c.hasTasks, c.passes...)).Sentence("rate", describe); got != c.want {
			t.Errorf("%v:\n got %s\nwant %s", c.passes, got, c.want)
		}
	}
}

func TestValuesThatDifferByRoundingTie(t *testing.T) {
	tenth := 0.1
	top := Find([]Setup{{Value: 0.3, Scores: []float64{0.3}}, {Value: tenth + 0.2, Scores: []float64{0.3}}})
	if len(top.Tied) != 2 {
		t.Errorf("got %+v, want a tie", top)
	}
}
