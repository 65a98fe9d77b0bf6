package stats

// Intraclass measures how far the values in a cluster agree, by a one-way analysis of variance that is pooled over
// samples. The zero value has none.
type Intraclass struct {
	between, within               float64 // sums of squares
	betweenDegrees, withinDegrees int     // their degrees of freedom
	weightedSize                  float64 // over betweenDegrees, the effective number of values in a cluster
}

// Add takes in one sample, as the values of each of its clusters. No cluster is empty, and there is at least one.
func (c *Intraclass) Add(clusters [][]float64) {
	var all moments
	var within, squaredSizes float64
	for _, values := range clusters {
		own := momentsOf(values)
		all.merge(own)
		within += own.squares
		squaredSizes += float64(own.n) * float64(own.n)
	}

	c.between += max(0, all.squares-within)
	c.within += within
	c.betweenDegrees += len(clusters) - 1
	c.withinDegrees += all.n - len(clusters)
	c.weightedSize += float64(all.n) - squaredSizes/float64(all.n)
}

// Correlation is 1 where the values in each cluster are the same, and about 0 where they are no more alike than any
// others. It is 0 too where there is nothing to tell it by.
func (c *Intraclass) Correlation() float64 {
	if c.betweenDegrees == 0 || c.withinDegrees == 0 || c.between+c.within == 0 {
		return 0
	}
	between := c.between / float64(c.betweenDegrees)
	within := c.within / float64(c.withinDegrees)
	size := c.weightedSize / float64(c.betweenDegrees)
	return (between - within) / (between + (size-1)*within)
}

// moments is the mean of some values, and the sum of their squared deviations from it.
type moments struct {
	n             int
	mean, squares float64
}

// momentsOf measures from the first value, so that equal values have no deviation at all, however they round.
func momentsOf(values []float64) moments {
	first, offsets := values[0], 0.0
	for _, value := range values {
		offsets += value - first
	}
	m := moments{n: len(values), mean: first + offsets/float64(len(values))}
	for _, value := range values {
		m.squares += (value - m.mean) * (value - m.mean)
	}
	return m
}

// merge takes in other values, by the formula of Chan, Golub and LeVeque.
func (m *moments) merge(other moments) {
	shareOfOther := float64(other.n) / float64(m.n+other.n)
	gap := other.mean - m.mean
	m.squares += other.squares + gap*gap*float64(m.n)*shareOfOther
	m.mean += gap * shareOfOther
	m.n += other.n
}
