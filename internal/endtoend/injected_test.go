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

func TestInjectedFaultsAreFound(t *testing.T) {
	testenv.Shared(t, "datasets", "nonobench", "runs.csv")
	var injected, found int
	for _, fault := range faults {
		before := injected
		for _, source := range realRows {
			made := 0
			for seed := *firstSeed; seed < *firstSeed+mostTries && made < injectionsOfEach; seed++ {
				spoilt := source.experiment(t, rand.New(rand.NewPCG(seed, 1)))
				if !fault.inject(spoilt) {
					continue
				}
				made++
				t.Run(fmt.Sprintf("%s/%s/%d", fault.name, source.name, seed), func(t *testing.T) {
					injected++
					if isFound(t, fault, spoilt) {
						found++
					}
				})
			}
		}
		if injected == before {
			t.Errorf("no rows could have %s", fault.name)
		}
	}

	t.Logf("%d of %d injected faults were found", found, injected)
	if 100*found < 95*injected {
		t.Error("that is under 95%")
	}
}

// isFound fails the test where a fault is missed and its check passed.
func isFound(t *testing.T, fault fault, spoilt *trial) bool {
	t.Helper()
	checked := spoilt.check(t).built()
	for _, code := range append([]string{fault.code}, fault.alsoFoundAs...) {
		if len(checked.findings(code)) > 0 {
			return true
		}
	}

	checks := checked.evidence.Checks
	own := checks[slices.IndexFunc(checks, func(c evidence.Check) bool { return c.Code == fault.code })]
	t.Logf("missed (drafted: %t); %s is %s: %s", spoilt.drafted, own.Code, own.Status, own.Detail)
	if own.Status == evidence.Passed {
		t.Error("the fault is left under a passed check")
	}
	return false
}
