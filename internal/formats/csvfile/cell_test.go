package csvfile

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/csvscan"
)

func TestASimpleNumberIsReadAsAnyOther(t *testing.T) {
	const letters = "00112345678999..,-"
	random := rand.New(rand.NewPCG(1, 2))
	simple := 0
	for range 50_000 {
		cell := make([]byte, 1+random.IntN(18))
		for i := range cell {
			cell[i] = letters[random.IntN(len(letters))]
		}
		for _, marks := range []csvscan.Marks{csvscan.Point, csvscan.Likely, csvscan.Comma, csvscan.Either} {
			got, isSimple := simpleNumber(string(cell), marks)
			if !isSimple {
				continue
			}
			simple++
			want, err := strconv.ParseFloat(string(cell), 64)
			if err != nil || got != want || readCell(string(cell), marks) != expression.OfNumber(want) {
				t.Fatalf("%s with marks %v is %v", cell, marks, got)
			}
		}
	}
	if simple < 10_000 {
		t.Errorf("only %d cells were simple", simple)
	}
}
