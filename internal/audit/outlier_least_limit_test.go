package audit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// madeUpCosts has log-normal values, with a few that are missing or 0, and one that is multiplied by up to 400.
func madeUpCosts(random *rand.Rand) (values []float64, cells [][]int32) {
	spread := 0.05 + random.Float64()
	for range 1 + random.IntN(30) {
		var cell []int32
		for range leastCell + random.IntN(20) {
			cell = append(cell, int32(len(values)))
			values = append(values, math.Exp(spread*random.NormFloat64()))
		}
		cells = append(cells, cell)
	}
	values[random.IntN(len(values))] *= math.Exp(6 * random.Float64())
	values[random.IntN(len(values))] = math.NaN()
	if random.IntN(4) == 0 {
		values[random.IntN(len(values))] = 0
	}
	return values, cells
}

func TestTheLeastLimitExcusesOnlyWhatTheTrueOneWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	excused, kept := 0, 0
	for trial := range 5000 {
		values, cells := madeUpCosts(random)
		m := &amount{}
		m.Values, m.Unit = values, "usd"
		candidates := findFarValues(m, cells, &valuesSeen{})
		if len(candidates) == 0 {
			continue
		}
		chance := outlierChance / float64(len(values))
		if !areWithinLeastLimit(values, cells, candidates, chance) {
			kept++
			continue
		}

		excused++
		logs := logarithms(values)
		distances := distancesInCells(logs, candidates)
		limit := limitOf(intoGaps(logs, cells), chance)
		isBeyond := func(far farValue) bool { return far.value == 0 || distances[far.row] > limit }
		if slices.ContainsFunc(candidates, isBeyond) {
			t.Fatalf("trial %d: an outlier was excused", trial)
		}
	}
	if excused < 100 || kept < 100 {
		t.Errorf("%d trials were excused and %d were not, which tests too little", excused, kept)
	}
}
