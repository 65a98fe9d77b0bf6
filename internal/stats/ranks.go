package stats

// Rank is an entrant's place, and the best and worst that the data allows. Those two are 0 where nothing was tested.
type Rank struct{ Place, Best, Worst int }

// Ranks gives each score its place, where higher is better. Scores that tie share one.
func Ranks(scores []float64) []Rank {
	ranks := make([]Rank, len(scores))
	for i, own := range scores {
		ranks[i].Place = 1
		for _, other := range scores {
			if Difference(other, own) > 0 {
				ranks[i].Place++
			}
		}
	}
	return ranks
}

// RanksWithRanges is Ranks with a confidence set for each, after Mogstad, Romano, Shaikh and Wilhelm (2023).
// pairP gives the two-sided p-value between two entrants, and is asked once for each pair.
func RanksWithRanges(scores []float64, pairP func(a, b int) float64, level float64) []Rank {
	// Each entrant's p-values against the others, in their order.
	pValues := make([][]float64, len(scores))
	for a := range scores {
		for b := a + 1; b < len(scores); b++ {
			p := pairP(a, b)
			pValues[a] = append(pValues[a], p)
			pValues[b] = append(pValues[b], p)
		}
	}

	ranks := Ranks(scores)
	for i := range ranks {
		better, worse := countClear(scores, i, Holm(pValues[i]), 1-level)
		ranks[i].Best = 1 + better
		ranks[i].Worst = len(scores) - worse
	}
	return ranks
}

// countClear counts the entrants that are clearly better and clearly worse than one. corrected has its p-value
// against each of the others.
func countClear(scores []float64, entrant int, corrected []float64, alpha float64) (better, worse int) {
	for i, p := range corrected {
		other := i
		if other >= entrant {
			other++
		}
		if p >= alpha {
			continue
		}
		if lead := Difference(scores[other], scores[entrant]); lead > 0 {
			better++
		} else if lead < 0 {
			worse++
		}
	}
	return better, worse
}
