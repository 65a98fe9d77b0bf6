package build

import "sync"

// meter adds up the progress of parts that run at once.
type meter struct {
	report func(stage string, share float64)
	stage  string
	mu     sync.Mutex
	shares []float64
	sum    float64
}

func newMeter(report func(string, float64), stage string, parts int) *meter {
	return &meter{report: report, stage: stage, shares: make([]float64, parts)}
}

func (m *meter) set(part int, share float64) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sum += share - m.shares[part]
	m.shares[part] = share
	m.report(m.stage, m.sum/float64(len(m.shares)))
}
