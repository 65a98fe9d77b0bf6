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
		residual := sum - float64(sizes[i]*mean) // the conversion keeps any processor from fusing the two steps
		if math.Abs(residual) > noise*math.Abs(sum) {
			varies = true
		}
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
func ClusteredMeanInterval(sums, sizes []float64, level float64) Spread {
	mean, se := Clustered(sums, sizes)
	return studentSpread(mean, se, len(sums), level)
}

// ClusteredRateInterval is Wilson's interval on the effective n: the number of independent trials that would
// give the same standard error. That is never more than the trials made, and is the number of clusters where
// there is no variance. There is no interval for fewer than two clusters.
func ClusteredRateInterval(sums, sizes []float64, level float64) Spread {
	return effectiveWilson(sums, sizes, Sum(sizes), level)
}

// TaskRateInterval is ClusteredRateInterval for the plain mean of one rate for each task, such as pass@k.
// attempts is the number of trials behind them all.
func TaskRateInterval(rates []float64, attempts, level float64) Spread {
	ones := slices.Repeat([]float64{1}, len(rates))
	return effectiveWilson(rates, ones, attempts, level)
}

func effectiveWilson(sums, sizes []float64, trials, level float64) Spread {
	rate, se := Clustered(sums, sizes)
	clusters := len(sums)
	if clusters < 2 || !isProportion(rate) {
		return Spread{Basis: clusters}
	}

	effective := effectiveTrials(rate, se, clusters, trials)
	return Spread{SE: se, CI: Wilson(rate*effective, effective, level), HasCI: true, Basis: clusters}
}

// effectiveTrials is the effective n of a rate, as ClusteredRateInterval describes it.
func effectiveTrials(rate, se float64, clusters int, trials float64) float64 {
	if se == 0 {
		return float64(clusters)
	}
	return min(rate*(1-rate)/(se*se), trials)
}
