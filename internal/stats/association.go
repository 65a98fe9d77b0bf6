package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Draw is a choice among some items, of which some are marked.
type Draw struct {
	Items, Marked        int
	Chosen, ChosenMarked int
}

// Add counts one more item.
func (d *Draw) Add(marked, chosen bool) {
	isMarked, isChosen := oneIf(marked), oneIf(chosen)
	d.Items++
	d.Marked += isMarked
	d.Chosen += isChosen
	d.ChosenMarked += isMarked & isChosen
}

// oneIf compiles to no branch, which mixed outcomes would mispredict.
func oneIf(truth bool) (n int) {
	if truth {
		n = 1
	}
	return n
}

// IsFree reports whether the choice could have held another number of marked items.
func (d *Draw) IsFree() bool {
	return d.Marked > 0 && d.Marked < d.Items && d.Chosen > 0 && d.Chosen < d.Items
}

// ExcessP is the chance that blind choices would hold at least as many marked items, in all, as these do. For one draw
// it is Fisher's one-sided test, and for large ones that of Cochran, Mantel and Haenszel.
func ExcessP(draws []Draw) float64 {
	const leastNormalVariance = 50 // below it, the sum can be too skewed for the normal curve

	var free []Draw
	var excess, variance float64
	for _, d := range draws {
		if !d.IsFree() {
			continue
		}
		free = append(free, d)
		items, chosen := float64(d.Items), float64(d.Chosen)
		share := float64(d.Marked) / items
		excess += float64(d.ChosenMarked) - chosen*share
		variance += chosen * share * (1 - share) * (items - chosen) / (items - 1)
	}
	if variance < leastNormalVariance {
		return exactExcessP(free)
	}
	const continuity = 0.5
	return distuv.UnitNormal.Survival((excess - continuity) / math.Sqrt(variance))
}

func exactExcessP(draws []Draw) float64 {
	sum := discrete{weights: []float64{1}, total: 1}
	observed := 0
	for _, d := range draws {
		sum = sum.plus(hypergeometric(float64(d.Marked), float64(d.Chosen), float64(d.Items-d.Chosen)))
		observed += d.ChosenMarked
	}
	at := min(max(observed-sum.first, 0), len(sum.weights))
	return math.Min(1, Sum(sum.weights[at:]))
}

// plus is the distribution of the sum of two independent numbers. Its weights are probabilities.
func (d discrete) plus(other discrete) discrete {
	weights := make([]float64, len(d.weights)+len(other.weights)-1)
	for i, own := range d.weights {
		for j, theirs := range other.weights {
			weights[i+j] += own / d.total * theirs / other.total
		}
	}
	return discrete{first: d.first + other.first, weights: weights, total: 1}
}

// BinomialTail is the chance of at least so many successes in some trials, each with the chance p.
func BinomialTail(successes, trials int, p float64) float64 {
	d := binomial(trials, p)
	at := min(max(successes-d.first, 0), len(d.weights))
	return math.Min(1, Sum(d.weights[at:])/d.total)
}
