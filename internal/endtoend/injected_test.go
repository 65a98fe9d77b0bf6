package endtoend

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

var firstSeed = flag.Uint64("seed", 0, "the first seed of the injected faults and of the sound studies")

const (
	injectionsOfEach = 10  // for each fault and data set
	mostTries        = 200 // to find rows that can have a fault
)

// The fates of an injected fault.
const (
	found  = "found"
	missed = "missed"
)

func TestInjectedFaultsAreFound(t *testing.T) {
	testenv.Shared(t, "datasets", "nonobench", "runs.csv")
	fates := map[string]int{}
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) { injectEverywhere(t, fault, fates) })
	}

	injected := fates[found] + fates[missed]
	t.Logf("of %d injected faults: %v", injected, fates)
	if 100*fates[found] < 95*injected {
		t.Error("under 95% were found")
	}
}

// injectEverywhere puts a fault into each data set that can have it, and counts what becomes of it.
func injectEverywhere(t *testing.T, fault fault, fates map[string]int) {
	t.Helper()
	anyInjected := false
	for _, source := range realRows {
		injected := 0
		for seed := *firstSeed; seed < *firstSeed+mostTries && injected < injectionsOfEach; seed++ {
			spoilt := source.experiment(t, rand.New(rand.NewPCG(seed, 1)))
			if !fault.inject(spoilt) {
				continue
			}
			injected++
			anyInjected = true
			t.Run(fmt.Sprintf("%s/%d", source.name, seed), func(t *testing.T) { fates[fateOf(t, fault, spoilt)]++ })
		}
	}
	if !anyInjected {
		t.Error("no rows could have this fault")
	}
}

// fateOf fails the test where a fault is missed and its check passed.
func fateOf(t *testing.T, fault fault, spoilt *trial) string {
	t.Helper()
	checked := spoilt.check(t)
	if said, breaksKey := keyErrors[fault.name]; breaksKey && checked.evidence == nil {
		// The key that the design implies stops the build first. Without that key, the audit must still find the fault.
		checked.wantFailure("[duplicate-key]", said)
		spoilt.steps += ", key: []"
		checked = spoilt.check(t)
	}
	checked.built()
	for _, code := range append([]string{fault.code}, fault.alsoFoundAs...) {
		if len(checked.findings(code)) > 0 {
			return found
		}
	}

	checks := checked.evidence.Checks
	own := checks[slices.IndexFunc(checks, func(c evidence.Check) bool { return c.Code == fault.code })]
	t.Logf("missed (drafted: %t); %s is %s: %s", spoilt.drafted, own.Code, own.Status, own.Detail)
	if own.Status == evidence.Passed {
		t.Error("the fault is left under a passed check")
	}
	return missed
}
