package measure

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/units"
)

func word(text string) recipe.Word { return recipe.Word{Text: text} }

// setOption gives an option a sound value. An option that names a field names this one.
func setOption(m *recipe.Measure, option *Option, field string) {
	switch {
	case option.Field != nil:
		*option.Field(m) = word(field)
	case option.Count != nil:
		*option.Count(m) = 2
	case option.Fraction != nil:
		*option.Fraction(m) = 0.9
	case option.Ends != nil:
		*option.Ends(m) = recipe.Range{0, 1}
	case option.Limits != nil:
		*option.Limits(m) = recipe.Limits{{Field: word(field), Most: 1}}
	}
}

func TestEveryKindIsComplete(t *testing.T) {
	for _, kind := range Kinds {
		if KindNamed(kind.Name) != kind {
			t.Errorf("two kinds are called %q", kind.Name)
		}
		if !slices.Contains(units.Numeric, kind.Unit) {
			t.Errorf("%s has the unknown unit %q", kind.Name, kind.Unit)
		}
		if kind.describe == nil || kind.estimate == nil {
			t.Errorf("%s lacks a description or an estimator", kind.Name)
		}
		for _, option := range kind.Options {
			if !slices.Contains(Options, option) {
				t.Errorf("%s takes %q, which is not in the table of options", kind.Name, option.Name)
			}
		}
	}
}

func TestARecipeKeepsEachOptionUnderItsName(t *testing.T) {
	for _, option := range Options {
		var m recipe.Measure
		setOption(&m, option, "x")

		stored, err := json.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(stored), `"`+option.Name+`":`) {
			t.Errorf("%q is stored as %s", option.Name, stored)
		}
		if option.Field != nil && !slices.Contains(m.Fields(), word("x")) {
			t.Errorf("the field that %q names is not among the measure's Fields", option.Name)
		}
	}
}

func TestTheEvidenceSchemaHasEveryKind(t *testing.T) {
	var schema struct {
		Defs struct {
			Measure struct {
				Properties map[string]struct{ Enum []string }
			}
		} `json:"$defs"`
	}
	if err := json.Unmarshal(evidence.JSONSchema(), &schema); err != nil {
		t.Fatal(err)
	}

	properties := schema.Defs.Measure.Properties
	wantSameNames(t, "evidence.schema.json's kinds", properties["kind"].Enum, KindNames())
	wantSameNames(t, "evidence.schema.json's intervals", properties["interval"].Enum, recipe.Intervals)
	wantSameNames(t, "evidence.schema.json's rules for missing values", properties["missing"].Enum, recipe.MissingRules)
}

// This reads the script and does not run it, so that a missing kind is caught on a machine without Node.
func TestRecountJSHasEveryKind(t *testing.T) {
	script, err := os.ReadFile(filepath.Join(testenv.Root(t), "templates", "assets", "recount.js"))
	if err != nil {
		t.Fatal(err)
	}
	table := regexp.MustCompile(`(?ms)^const MEASURES = \{$(.*?)^\};`).FindSubmatch(script)
	if table == nil {
		t.Fatal("recount.js has no `const MEASURES = {`")
	}

	// A key is indented by two spaces. Deeper lines are inside an entry.
	var names []string
	for _, key := range regexp.MustCompile(`(?m)^  (\w+)[:(,]`).FindAllSubmatch(table[1], -1) {
		names = append(names, string(key[1]))
	}
	wantSameNames(t, "recount.js's MEASURES", names, KindNames())
}

func wantSameNames(t *testing.T, what string, got, want []string) {
	t.Helper()
	got = slices.Sorted(slices.Values(got))
	want = slices.Sorted(slices.Values(want))
	if !slices.Equal(got, want) {
		t.Errorf("%s are %q, and Go has %q", what, got, want)
	}
}

func TestDescriptions(t *testing.T) {
	x, y := word("x"), word("y")
	for want, m := range map[string]recipe.Measure{
		"the number of rows":                       {Kind: "count"},
		"the number of rows in which “x” is true":  {Kind: "count", Field: x},
		"the number of different values of “x”":    {Kind: "distinct", Field: x},
		"the share of rows in which “x” is true":   {Kind: "rate", Field: x},
		"the sum of “x” divided by the sum of “y”": {Kind: "rate", Field: x, Of: y},
		"the sum of “y” divided by the sum of “x”": {Kind: "sum", Field: y, Per: x},
		"the sum of “x”":                           {Kind: "sum", Field: x},
		"the mean of “x”":                          {Kind: "mean", Field: x, Cluster: y},
		"the median of “x”":                        {Kind: "median", Field: x},
		"the 0.9 quantile of “x”":                  {Kind: "quantile", Field: x, Q: 0.9},
		"the smallest value of “x”":                {Kind: "min", Field: x},
		"the largest value of “x”":                 {Kind: "max", Field: x},

		"the share of the values of “y” that have a row in which “x” is true": {
			Kind: "rate", Field: x, Any: y,
		},
		"the part of the sum of “x” that falls on the 3 values of “y” with the largest sums": {
			Kind: "share", Field: x, By: y, Top: 3,
		},
		"the chance that “x” is true in at least one of 1 attempt at a task, averaged by “y”": {
			Kind: "passAt", Field: x, K: 1, Task: y,
		},
		"the chance that “x” is true in each of 2 attempts at a task, averaged by “y”": {
			Kind: "passAll", Field: x, K: 2, Task: y,
		},
	} {
		if got := Describe(m); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOptionsChangeTraits(t *testing.T) {
	if !TraitsOf(recipe.Measure{Kind: "sum"}).Tally || TraitsOf(recipe.Measure{Kind: "sum", Per: word("y")}).Tally {
		t.Error("a sum is a tally only without `per`")
	}
	if TraitsOf(recipe.Measure{Kind: "mean"}).Share || !TraitsOf(recipe.Measure{Kind: "mean", Bounded: true}).Share {
		t.Error("a mean is a share only where it is bounded")
	}
	rate := TraitsOf(recipe.Measure{Kind: "rate"})
	if !rate.OutcomePerRow || TraitsOf(recipe.Measure{Kind: "rate", Of: word("y")}).OutcomePerRow {
		t.Error("a rate has one outcome in a row only without `of`")
	}
	if rate.CountsGroups || !TraitsOf(recipe.Measure{Kind: "rate", Any: word("y")}).CountsGroups {
		t.Error("a rate counts groups only with `any`")
	}
	if got := TraitsOf(recipe.Measure{Kind: "mode", Bounded: true}); got != (Traits{}) {
		t.Errorf("an unknown kind has the traits %+v", got)
	}
}
