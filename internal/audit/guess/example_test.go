package guess_test

import (
	"fmt"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/fieldname"
)

func ExampleUnit() {
	for _, field := range []string{"usage.totalCost", "usage.output", "max_tokens", "f1"} {
		fmt.Println(field, guess.Unit(fieldname.Split(field)))
	}
	// Output:
	// usage.totalCost usd
	// usage.output tokens
	// max_tokens count
	// f1 score
}
