package main

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// describeCoverage counts a study's checks by how they went, and then has a line for each thing that the author can
// add to have more checked.
func describeCoverage(checks []evidence.Check) []string {
	counts := map[string]int{}
	var remedies []string
	codesByRemedy := map[string][]string{}
	for _, check := range checks {
		counts[check.Status]++
		for _, remedy := range check.Remedies {
			if codesByRemedy[remedy] == nil {
				remedies = append(remedies, remedy)
			}
			codesByRemedy[remedy] = append(codesByRemedy[remedy], check.Code)
		}
	}

	lines := []string{fmt.Sprintf("%d passed, %d with findings, %d not checked",
		counts[evidence.Passed], counts[evidence.Found], counts[evidence.NotChecked])}
	for _, remedy := range remedies {
		codes := codesByRemedy[remedy]
		lines = append(lines, fmt.Sprintf("to check %s, %s", diag.Enumerate(codes, len(codes)), remedy))
	}
	return lines
}
