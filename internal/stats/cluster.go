package stats

import (
	"math"
	"slices"
)

// Clustered is the mean over all rows and its cluster-robust (CR1) standard error, from each cluster's sum and
// number of rows. se is 0 for fewer than two clusters, or where all have the same mean.
func Clustered(sums, sizes []float64) (mean, se float64) {
	rows := Sum(sizes)
	mean = Sum(sums) / rows
	var squares accumulator
	varies := false
	for i, sum := range sums {
		residual := sum - float64(sizes[i]*mean)
		varies = varies || math.Abs(residual) > noise*math.Abs(sum)
		squares.add(residual * residual)
	}
	clusters := float64(len(sums))
	if clusters < 2 || !varies {
		return mean, 0
	}
	return mean, math.Sqrt(squares.value()*clusters/(clusters-1)) / rows
}

// ClusteredMeanInterval is the t interval on one degree of freedom fewer than there are clusters.
// There is none where the standard error is 0.
func ClusteredMeanInterval(sums, sizes []float64, level float64) (se float64, ci Interval, ok bool) {
	mean, se := Clustered(sums, sizes)
	if !usable(se) {
		return 0, ci, false
	}
	return se, studentInterval(mean, se, float64(len(sums)-1), level), true
}

// ClusteredRateInterval is Wilson's interval on the effective n: the number of independent trials that would
// give the same standard error. That is never more than the trials made, and is the number of clusters where
// there is no variance. There is no interval for fewer than two clusters.
func ClusteredRateInterval(sums, sizes []float64, level float64) (se float64, ci Interval, ok bool) {
	return effectiveWilson(sums, sizes, Sum(sizes), level)
}

// TaskRateInterval is ClusteredRateInterval for the plain mean of one rate for each task, such as pass@k.
// attempts is the number of trials behind them all.
func TaskRateInterval(rates []float64, attempts, level float64) (se float64, ci Interval, ok bool) {
	return effectiveWilson(rates, slices.Repeat([]float64{1}, len(rates)), attempts, level)
}

func effectiveWilson(sums, sizes []float64, trials, level float64) (se float64, ci Interval, ok bool) {
	rate, se := Clustered(sums, sizes)
	if len(sums) < 2 || !(rate >= 0 && rate <= 1) {
		return 0, ci, false
	}
	effective := float64(len(sums))
	if se > 0 {
		effective = min(rate*(1-rate)/(se*se), trials)
	}
	return se, Wilson(rate*effective, effective, level), true
}
