package schema_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/recount/recount/schema"
)

const dataJSON = `{
  "schema": "agent-public-bench@1",
  "generatedAt": "2026-12-01T00:00:00Z",
  "url": "/benchmarks/prompts/",
  "sources": [{"id": "runs", "title": "Made-up runs", "kind": "run"}],
  "study": {
    "slug": "prompts", "title": "Two prompts", "date": "2026-12-01", "sourceIds": ["runs"],
    "stats": [{"id": "passed", "label": "Passed", "value": 0.4, "unit": "rate", "display": "40% (6/15)", "n": 15}],
    "charts": [{
      "id": "cost", "title": "Cost", "kind": "bar", "unit": "usd",
      "series": [{"name": "Mean", "points": [{"label": "Short", "value": 0.12}, {"label": "Long", "value": 0.31}]}]
    }],
    "tables": []
  }
}`

func mustParse(text string) *schema.Document {
	doc, found := schema.Parse("data.json", []byte(text), schema.Options{})
	if found.HasErrors() {
		log.Fatal(found)
	}
	return doc
}

// A document that contradicts itself is returned beside its errors.
func ExampleParse() {
	text := strings.Replace(dataJSON, "40% (6/15)", "44%", 1)

	doc, found := schema.Parse("data.json", []byte(text), schema.Options{})
	fmt.Println(doc.Study.Title)
	for _, d := range found {
		fmt.Printf("line %d: %s [%s]\n", d.Line, d.Message, d.Code)
	}
	// Output:
	// Two prompts
	// line 8: study.stats[0].display: "44%" disagrees with the value, 0.4 [display-mismatch]
}

func ExampleValidate() {
	doc := mustParse(dataJSON)
	doc.Study.SourceIDs = []string{"run"}

	for _, d := range schema.Validate("data.json", doc, schema.Options{}) {
		fmt.Println(d.Message)
		fmt.Println(d.Hint)
	}
	// Output:
	// study.sourceIds[0]: no source has the id "run"
	// did you mean "runs"?
}

func ExampleMarshal() {
	doc := &schema.Document{
		Schema:      schema.Version,
		GeneratedAt: "2026-12-01T00:00:00Z",
		URL:         "/benchmarks/prompts/",
		Study:       schema.Study{Slug: "prompts", Title: "Two prompts", Date: "2026-12-01"},
	}

	data, err := schema.Marshal(doc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// {
	//   "schema": "agent-public-bench@1",
	//   "generatedAt": "2026-12-01T00:00:00Z",
	//   "url": "/benchmarks/prompts/",
	//   "study": {
	//     "slug": "prompts",
	//     "title": "Two prompts",
	//     "date": "2026-12-01",
	//     "sourceIds": [],
	//     "stats": [],
	//     "charts": [],
	//     "tables": []
	//   },
	//   "sources": []
	// }
}

func ExampleEntries() {
	for entry := range schema.Entries(mustParse(dataJSON)) {
		switch entry.Place.Kind {
		case schema.InStat:
			fmt.Println(entry.Stat.Label, entry.Stat.Display)
		case schema.InChart:
			fmt.Println(entry.Chart.Title, entry.Point.Label, entry.Point.Value, entry.Unit)
		}
	}
	// Output:
	// Passed 40% (6/15)
	// Cost Short 0.12 usd
	// Cost Long 0.31 usd
}

func ExampleNumbers() {
	for _, number := range schema.Numbers(mustParse(dataJSON)) {
		fmt.Printf("%s is %s, at %s\n", number.Name, number.Text, number.Path)
	}
	// Output:
	// stat passed is 0.4, at study.stats[0].value
	// stat passed: n is 15, at study.stats[0].n
	// chart cost, Short is 0.12, at study.charts[0].series[0].points[0].value
	// chart cost, Long is 0.31, at study.charts[0].series[0].points[1].value
}

func ExampleCompare() {
	released := mustParse(dataJSON)
	corrected := mustParse(strings.Replace(dataJSON, "0.31", "0.29", 1))

	for _, d := range schema.Compare(released, corrected) {
		fmt.Printf("%s %s from %s to %s\n", d.Name, d.Kind, d.Old.Text, d.New.Text)
	}
	// Output:
	// chart cost, Long changed from 0.31 to 0.29
}
