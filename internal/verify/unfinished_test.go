package verify

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/recount/recount/internal/diag"
)

// A build may have moved every study in, and not yet the pages and scripts around them.
func TestAnUnfinishedSiteIsNotVerified(t *testing.T) {
	site := smallSite(t, "raw")
	writeFile(t, site, "index.html", []byte(`<!doctype html><meta name="recount" content="unfinished">`))
	server := serveUnderRepo(site, nil, new(atomic.Int32))
	defer server.Close()

	for _, target := range []string{site, server.URL + "/repo/"} {
		problems := Site(t.Context(), target, Limits{Timeout: time.Minute, Bytes: 1 << 20}, func(Study) {})
		if len(problems) != 1 || problems[0].Code != diag.CodeUnfinishedSite {
			t.Errorf("%s: %v", target, problems)
		}
	}
}
