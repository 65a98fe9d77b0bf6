package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"
)

// reference is testdata/statistics.json: values from SciPy and statsmodels.
type reference struct {
	Wilson, ClopperPearson []struct {
		K, N, Level float64
		CI          Interval
	}
	RateDifference []struct {
		A, B, Newcombe [2]float64
		FisherP        float64
	}
	SignTest []struct {
		Wins, Losses int
		P            float64
	}
	Summaries []struct {
		Values            []float64
		Mean, Median, P90 float64
		MeanCI            Interval
		MedianCI          *Interval
	}
	ClusteredMean []struct {
		Task         []int
		Passed       []float64
		Mean, Stderr float64
	}
	PairedMean []struct {
		Baseline, Treated []float64
		Difference, P     float64
		CI                Interval
	}
	Holm    struct{ P, Adjusted []float64 }
	Repeats []struct {
		N, Passed, K      int
		PassAtK, PassAllK float64
	}
	Source string
}

func loadReference(t *testing.T) reference {
	t.Helper()
	file, err := os.Open("testdata/statistics.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields() // so that no part of the file goes unchecked
	var ref reference
	if err := decoder.Decode(&ref); err != nil {
		t.Fatal(err)
	}
	return ref
}

// near holds got to 1e-9 of want, both absolutely and relatively. statsmodels leaves 3e-17 where 0 is meant.
func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	isNear := math.Abs(got-want) <= 1e-9*min(1, math.Abs(want))+1e-16
	if !isNear {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func nearInterval(t *testing.T, what string, got, want Interval) {
	t.Helper()
	near(t, what+" lower", got[0], want[0])
	near(t, what+" upper", got[1], want[1])
}

func TestRatesMatchReference(t *testing.T) {
	ref := loadReference(t)
	for _, c := range ref.Wilson {
		nearInterval(t, fmt.Sprint("Wilson ", c), Wilson(c.K, c.N, c.Level), c.CI)
	}
	for _, c := range ref.ClopperPearson {
		nearInterval(t, fmt.Sprint("ClopperPearson ", c), ClopperPearson(c.K, c.N, 0.95), c.CI)
	}
	for _, c := range ref.Repeats {
		near(t, fmt.Sprint("PassAtK ", c), PassAtK(c.N, c.Passed, c.K), c.PassAtK)
		near(t, fmt.Sprint("PassAllK ", c), PassAllK(c.N, c.Passed, c.K), c.PassAllK)
	}
}

func TestSummariesMatchReference(t *testing.T) {
	for _, c := range loadReference(t).Summaries {
		name := fmt.Sprint(len(c.Values), " values: ")
		near(t, name+"mean", Mean(c.Values), c.Mean)
		nearInterval(t, name+"mean", MeanInterval(c.Values, 0.95).CI, c.MeanCI)

		median, ci, hasCI := Quantile(c.Values, 0.5, 0.95)
		near(t, name+"median", median, c.Median)
		if hasCI != (c.MedianCI != nil) || (hasCI && ci != *c.MedianCI) {
			t.Errorf("%smedian interval %v, %v; want %v", name, ci, hasCI, c.MedianCI)
		}

		p90, _, _ := Quantile(c.Values, 0.9, 0.95)
		near(t, name+"p90", p90, c.P90)
	}
}

func TestClusteredMeansMatchReference(t *testing.T) {
	for _, c := range loadReference(t).ClusteredMean {
		clusters := c.Task[len(c.Task)-1] + 1
		sums, sizes := make([]float64, clusters), make([]float64, clusters)
		for i, task := range c.Task {
			sums[task] += c.Passed[i]
			sizes[task]++
		}
		mean, se := Clustered(sums, sizes)
		near(t, "clustered mean", mean, c.Mean)
		near(t, "clustered error", se, c.Stderr)
	}
}

func TestComparisonsMatchReference(t *testing.T) {
	ref := loadReference(t)
	for _, c := range ref.RateDifference {
		got := RateDifference(c.A[0], c.A[1], c.B[0], c.B[1], 0.95)
		nearInterval(t, fmt.Sprint("Newcombe ", c), got.CI, c.Newcombe)
		near(t, fmt.Sprint("Fisher ", c), got.P, c.FisherP)
	}
	for _, c := range ref.SignTest {
		near(t, fmt.Sprint("SignTest ", c), SignTest(c.Wins, c.Losses), c.P)
	}
	for _, c := range ref.PairedMean {
		differences := make([]float64, len(c.Treated))
		for i := range differences {
			differences[i] = Difference(c.Treated[i], c.Baseline[i])
		}
		got := PairedT(differences, 0.95)
		near(t, "paired difference", got.Difference, c.Difference)
		near(t, "paired p", got.P, c.P)
		nearInterval(t, "paired", got.CI, c.CI)
	}
	for i, got := range Holm(ref.Holm.P) {
		near(t, fmt.Sprint("Holm ", i), got, ref.Holm.Adjusted[i])
	}
}
