package report

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

func TestANumberInARowIsWrittenAsJSONWould(t *testing.T) {
	numbers := []float64{0, 0.000001, -0.000001, 0.1 + 0.2, 0.5, 10.05, -100.25, 999999999.999999, 1e9 + 0.5, 3e9}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		digits := random.Int64N(int64(math.Pow10(1+random.IntN(17)))) + 1
		n := float64(digits) / math.Pow10(random.IntN(7))
		numbers = append(numbers, n, -n, math.Nextafter(n, math.Inf(1)))
	}
	for _, n := range numbers {
		want, _ := json.Marshal(n)
		if got := string(appendNumber([]byte("0,"), n)); got != "0,"+string(want) {
			t.Fatalf("wrote %s for %s", got, want)
		}
	}
}
