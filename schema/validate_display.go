package schema

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// display holds a stat's text against its value and n. The stat must have a value.
func (c *checker) display(at path, stat *Stat) {
	printed, err := units.Parse(stat.Display)
	if stat.Display == "" || stat.Display == units.NoValue {
		c.wrongDisplay(at, stat, printed, units.WrongValue)
		return
	}
	if err != nil {
		const format = "%q cannot be read as a figure, so it was not held against the value %v"
		message := fmt.Sprintf(format, stat.Display, *stat.Value)
		c.warn(at, diag.CodeDisplayUnchecked, message, "write it like 40% (6/15), $17.49 or 21.9 s")
		return
	}

	actual := units.Actual{Value: *stat.Value, Unit: stat.Unit, N: stat.N, Precision: units.UnitDecimals}
	if c.opts.HasEvidence {
		actual.Precision = units.AnyDecimals
	}
	if verdict := printed.Check(actual); verdict != units.Match {
		c.wrongDisplay(at, stat, printed, verdict)
	}
}

func (c *checker) wrongDisplay(at path, stat *Stat, printed units.Printed, verdict units.Verdict) {
	var reason string
	switch verdict {
	case units.WrongUnit:
		reason = "is not in the unit " + stat.Unit
	case units.WrongValue:
		reason = fmt.Sprintf("disagrees with the value, %v", *stat.Value)
	case units.WrongN:
		reason = fmt.Sprintf("disagrees with n, %v", *stat.N)
	case units.ContradictsItself:
		reason = "disagrees with itself: its fraction is " + units.Number(printed.K/printed.N)
	}
	message := fmt.Sprintf("%q %s", stat.Display, reason)
	c.fail(at, diag.CodeDisplayMismatch, message, "print the display from the same rows as the value and n")
}
