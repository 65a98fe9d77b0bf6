package templates_test

import (
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

func htmlOf(t *testing.T, component templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := component.Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

var twoAccounts = []view.Account{
	{ID: "passed", Name: "Passed <first>", Display: "75%", Notes: []string{"Few & small."}},
	{ID: "cost", Name: "Cost", Display: "$2", Facts: []view.Fact{{Label: "Count", Value: view.Text{{Text: "n = 4"}}}}},
}

func TestAccountsAreTheSameAsValuesAndAsHTML(t *testing.T) {
	pageOf := func(group view.AccountGroup) string {
		return htmlOf(t, templates.Accounts(&view.Accounts{Groups: []view.AccountGroup{group}}))
	}
	var rendered []string
	for _, account := range twoAccounts {
		rendered = append(rendered, htmlOf(t, templates.Account(&account)))
	}

	ofValues := pageOf(view.AccountGroup{Accounts: twoAccounts})
	ofHTML := pageOf(view.AccountGroup{Rendered: rendered})
	if ofValues != ofHTML || !strings.Contains(ofValues, "Passed &lt;first&gt;") {
		t.Errorf("values give\n%s\nand HTML gives\n%s", ofValues, ofHTML)
	}
}

func TestAPageOfAccountsClaimsPartsOnlyWhenToldOfThem(t *testing.T) {
	for _, hasParts := range []bool{false, true} {
		page := &view.Accounts{Groups: []view.AccountGroup{{Accounts: twoAccounts}}, HasParts: hasParts}
		if claims := strings.Contains(htmlOf(t, templates.Accounts(page)), "data-parts"); claims != hasParts {
			t.Errorf("HasParts is %t, and whether the page claims parts is %t", hasParts, claims)
		}
	}
}
