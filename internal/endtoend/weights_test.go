package endtoend

import "testing"

func TestWeightsAsOfPointToWeight(t *testing.T) {
	studyCase(t, "weights-as-of").wantFailure(`"w" is not a whole number`, "weight: w")
}
