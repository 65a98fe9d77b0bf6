package build

import "testing"

// KeepOneReport makes the sessions of a test behave as those of a very large site do.
func KeepOneReport(t *testing.T) {
	usual := usualCacheLimit
	usualCacheLimit = cacheLimit{reports: 1}
	t.Cleanup(func() { usualCacheLimit = usual })
}

// ReportsKept counts the reports that are in memory.
func (s *Session) ReportsKept() int { return len(s.reports.kept) }
