package charts_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/schema"
)

var passRates = schema.Chart{
	ID:      "passed",
	Title:   "Tasks passed",
	Kind:    schema.Bar,
	Unit:    "rate",
	Whisker: "ci95",
	Series: []schema.Series{{
		Name: "Pass rate",
		Points: []schema.Point{
			{Label: "No memory", Value: 0.4, Lo: new(0.2), Hi: new(0.64), N: new(15.0)},
			{Label: "Handbook", Value: 0.8, Lo: new(0.55), Hi: new(0.93), N: new(15.0)},
		},
	}},
}

// A picture needs no stylesheet, and has a tooltip for each point.
func ExampleWriteSVG() {
	var svg bytes.Buffer
	if err := charts.WriteSVG(&svg, passRates, charts.Options{Source: "Source: our own runs"}); err != nil {
		log.Fatal(err)
	}

	var picture struct {
		Title    string   `xml:"title"`
		Tooltips []string `xml:"g>g>title"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &picture); err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Title)
	fmt.Println(strings.Join(picture.Tooltips, "\n"))
	// Output:
	// Tasks passed
	// No memory: 40% n=15, 95% interval 20% to 64%
	// Handbook: 80% n=15, 95% interval 55% to 93%
}

// On a page, each point can lead to the rows behind it.
func ExampleInline() {
	opts := charts.Options{
		Mark: func(_, point int) charts.Mark {
			return charts.Mark{Href: fmt.Sprintf("rows.html#%d", point)}
		},
	}
	var html strings.Builder
	if err := charts.Inline(passRates, opts).Render(context.Background(), &html); err != nil {
		log.Fatal(err)
	}

	for _, link := range regexp.MustCompile(`<a [^>]*>`).FindAllString(html.String(), -1) {
		fmt.Println(link)
	}
	// Output:
	// <a href="rows.html#0">
	// <a href="rows.html#1">
}

func ExampleWriteCSV() {
	if err := charts.WriteCSV(os.Stdout, passRates, charts.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// series,label,value,lo,hi,n,unit
	// Pass rate,No memory,0.4,0.2,0.64,15,rate
	// Pass rate,Handbook,0.8,0.55,0.93,15,rate
}

func ExampleCheck() {
	fmt.Println(charts.Check(passRates))
	fmt.Println(charts.Check(schema.Chart{ID: "shares", Kind: "pie"}))
	// Output:
	// <nil>
	// chart "shares" is of the unknown kind "pie"
}

func ExampleTraitsOf() {
	fmt.Println(charts.TraitsOf(schema.StackedBar).Stacked)
	fmt.Println(charts.TraitsOf(schema.Line).Stacked)
	// Output:
	// true
	// false
}

func ExampleScatter() {
	value := func(number float64) *charts.Value { return &charts.Value{Number: number} }
	scatter := charts.Scatter{
		X: charts.Axis{Label: "Cost", Unit: "usd", Scale: charts.Log, Polarity: schema.LowerIsBetter},
		Y: charts.Axis{Label: "Solved", Unit: "rate", Polarity: schema.HigherIsBetter},
		Points: []charts.ScatterPoint{
			{Label: "Small model", X: value(0.02), Y: value(0.4), Frontier: true},
			{Label: "Large model", X: value(1.5), Y: value(0.3)},
		},
	}
	if err := scatter.Drawing().WriteCSV(os.Stdout, charts.Options{}); err != nil {
		fmt.Println(err)
	}
	// Output:
	// series,label,x,x_lo,x_hi,x_n,x_unit,y,y_lo,y_hi,y_n,y_unit,frontier
	// ,Small model,0.02,,,,usd,0.4,,,,rate,yes
	// ,Large model,1.5,,,,usd,0.3,,,,rate,no
}
