package audit

// moments is Welford's running mean and sum of squared deviations.
type moments struct {
	n             int
	mean, squares float64
}

func (m *moments) add(value float64) {
	m.n++
	deviation := value - m.mean
	m.mean += deviation / float64(m.n)
	m.squares += deviation * (value - m.mean)
}

// taskSample sums up values that are grouped by task.
type taskSample struct {
	all          moments
	tasks        int     // those with a value
	within       float64 // the squared deviations of values from their task's mean
	squaredSizes float64 // the sum of each task's number of values, squared
}

func (s *taskSample) addTask(task moments) {
	if task.n == 0 {
		return
	}
	s.tasks++
	s.within += task.squares
	s.squaredSizes += float64(task.n) * float64(task.n)
}

// variance is a one-way analysis of variance, pooled over samples. It splits the variation of values into that
// between tasks and that within them.
type variance struct {
	between, within               float64 // sums of squares
	betweenDegrees, withinDegrees int     // their degrees of freedom
	weightedSize                  float64 // over betweenDegrees, the effective number of values in a task
}

func (v *variance) add(s taskSample) {
	v.between += max(0, s.all.squares-s.within)
	v.within += s.within
	v.betweenDegrees += s.tasks - 1
	v.withinDegrees += s.all.n - s.tasks
	v.weightedSize += float64(s.all.n) - s.squaredSizes/float64(s.all.n)
}

// correlation is the intraclass correlation: 1 where the repeats of each task are the same, and about 0 where they
// are no more alike than any other values.
func (v *variance) correlation() float64 {
	if v.betweenDegrees == 0 || v.withinDegrees == 0 || v.between+v.within == 0 {
		return 0
	}
	between := v.between / float64(v.betweenDegrees)
	within := v.within / float64(v.withinDegrees)
	taskSize := v.weightedSize / float64(v.betweenDegrees)
	return (between - within) / (between + (taskSize-1)*within)
}
