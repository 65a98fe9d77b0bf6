package stats

import "math"

// cancelled is how small a sum may be, against the sizes of its terms, and still be binary noise around zero.
const cancelled = 1e-12

// Net is Sum, except that terms which cancel give exactly 0: 0.1 + 0.2 - 0.3 has no sign.
func Net(values []float64) float64 {
	sum, largest := Sum(values), 0.0
	for _, v := range values {
		largest = max(largest, math.Abs(v))
	}
	if math.Abs(sum) <= cancelled*largest {
		return 0
	}
	return sum
}
