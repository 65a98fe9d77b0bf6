package figures_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// Wilson's interval for 6 of 15, from statsmodels, is 0.19824 to 0.64253.
var sixOfFifteen = "ok,printed\n" + strings.Repeat("1,40.0\n", 6) + strings.Repeat("0,40.0\n", 9)

func rateExpecting(expect string) string {
	return dataWithoutDesign + oneStat("measure: {rate: ok}, expect: "+expect)
}

func TestExpectationsInTheLongForm(t *testing.T) {
	const everyPart = "{value: [40%, 6/15], n: 15, ci: [0.198, 64.3%], halfWidth: 0.222, se: 0.126}"
	claims := studytest.Must(t, rateExpecting(everyPart), sixOfFifteen).Evidence.Claims
	if len(claims) != 7 {
		t.Errorf("%+v", claims)
	}

	_, diags := studytest.Run(t, rateExpecting("{ci: [0.2, 0.65]}"), sixOfFifteen)
	studytest.Fails(t, diags, "the upper bound of stat s is 0.643")
}

func TestExpectationsInRows(t *testing.T) {
	percentages := rateExpecting("{field: printed, scale: 100}")
	studytest.Must(t, percentages, sixOfFifteen)

	_, diags := studytest.Run(t, percentages, sixOfFifteen+"1,52.8\n")
	studytest.Fails(t, diags, "rows.csv:17: error", "but 52.8% was expected", "but 40.0% was expected")

	_, diags = studytest.Run(t, rateExpecting("{field: printed}"), "ok,printed\n1,0.700\n1,0.700\n0,0.700\n")
	studytest.Fails(t, diags, "but 0.700 was expected")
}

func TestADisputedExpectationIsPublished(t *testing.T) {
	rep := studytest.Must(t, rateExpecting("{value: 52.8%, disputed: From another run.}"), sixOfFifteen)
	claim := rep.Evidence.Claims[0]
	if claim.Status != evidence.Disputed || claim.Printed != "52.8%" || claim.Recomputed != "40.0% (6/15)" {
		t.Errorf("%+v", claim)
	}
	if !studytest.Figure(t, rep, claim.Figure).Disputed {
		t.Error("the figure is not marked as disputed")
	}
}
