package audit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// Lost rows and deterministic models look a little like retries and copies.
func TestLostRowsAndDeterministicModelsAreRarelyAccused(t *testing.T) {
	const studies, mostAccused = 300, 3
	accused := map[string]int{}
	for seed := range uint64(studies) {
		random := rand.New(rand.NewPCG(seed, 3))
		study := runsCase{rows: runsCSV(oneOf(random, runColumns, outcomeColumns), soundRuns(random))}
		study.data = oneOf(random, numberedDesign, unnumberedDesign)
		e := study.audit(t)
		for _, code := range []string{"repeated-attempt", "copied-run", "selective-retry"} {
			for _, finding := range findingsWithCode(e, code) {
				accused[code]++
				t.Logf("seed %d: %s", seed, finding.Message)
			}
		}
	}
	for code, count := range accused {
		if count > mostAccused {
			t.Errorf("%d of %d sound studies raise %s", count, studies, code)
		}
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func soundRuns(random *rand.Rand) []madeRun {
	luck := oneOf(random, 0, 0.3, 1, 1)
	repeats := pick(luck < 1, oneOf(random, 1, 3, 5), oneOf(random, 1, 2, 3, 5, 8))
	lost := oneOf(random, 0, 0.02, 0.1, 0.3)
	models := oneOf(random, "a", "a b", "a b c d", "a b c d e f g h i j k l")
	tasks := oneOf(random, 6, 12, 30, 80)

	hardness := map[string]float64{} // of a task, or for a model
	draw := func(key string, spread float64) float64 {
		if _, known := hardness[key]; !known {
			hardness[key] = spread * random.NormFloat64()
		}
		return hardness[key]
	}
	return changed(madeRuns(models, tasks, repeats), func(r *madeRun) bool {
		noise := luck * math.Log(1/random.Float64()-1)
		r.ok = draw(r.model, 1.5)+draw(fmt.Sprint(r.task), 2)+noise > 0
		return random.Float64() >= lost
	})
}
