package charts

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/schema"
)

var galleryDir = flag.String("gallery", "", "also write the test charts to this `folder`, to look at")

var hostile = []string{
	`</script><img src=x onerror=alert(1)>`,
	`__f__alert(1)__f__`,
	`{{x}} {a} {x|y} {c}`,
	`=SUM(A1)`,
	"a\x00b & \"c\" ]]>",
}

// madeUp fills a grid with values between lo and hi that follow no pattern.
func madeUp(unit string, series, labels []string, lo, hi float64) schema.Chart {
	chart := schema.Chart{Title: "Made-up values", Subtitle: "To try the layout", Unit: unit}
	for s, name := range series {
		var points []schema.Point
		for c, label := range labels {
			share := math.Round(50+50*math.Sin(float64(3*s+c*c+1))) / 100
			points = append(points, schema.Point{
				Label:     label,
				Value:     lo + share*(hi-lo),
				N:         new(15.0),
				Highlight: c == 1,
			})
		}
		chart.Series = append(chart.Series, schema.Series{Name: name, Points: points})
	}
	return chart
}

func madeUpWithIntervals(unit string, series, labels []string, lo, hi float64) schema.Chart {
	chart := madeUp(unit, series, labels, lo, hi)
	chart.Whisker = "ci95"
	for _, series := range chart.Series {
		for i := range series.Points {
			pt := &series.Points[i]
			pt.Lo = new(max(lo, pt.Value-0.2*(hi-lo)))
			pt.Hi = new(min(hi, pt.Value+0.15*(hi-lo)))
		}
	}
	return chart
}

// highlightingSeries highlights all the points of one series, and no others.
func highlightingSeries(chart schema.Chart, which int) schema.Chart {
	for s, series := range chart.Series {
		for i := range series.Points {
			series.Points[i].Highlight = s == which
		}
	}
	return chart
}

func numbered(format string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf(format, i+1)
	}
	return names
}

// awkwardCharts are the cases that each kind must draw well, by name.
func awkwardCharts() map[string]*schema.Chart {
	two := []string{"Large model", "Small model"}
	four := []string{"No memory", "Curated, 11 lines", "Handbook", "Stop hook only"}
	long := []string{
		"A condition whose label runs on for all of sixty characters.",
		strings.Repeat("WM", 30),
		"organisation/repository__some_long_task_identifier-123456789",
	}
	cjkSeries := []string{"大型模型", "작은 모델"}
	cjkLabels := []string{"記憶なし", strings.Repeat("長期記憶を使った場合", 6), "手册 📘"}
	cases := map[string]*schema.Chart{
		"plain":    new(madeUpWithIntervals("rate", two, four, 0, 1)),
		"long":     new(madeUpWithIntervals("tokens", long[:2], long, 0, 123456789)),
		"forty":    new(madeUp("seconds", two[:1], numbered("task-%d", 40), 1, 300)),
		"eight":    new(madeUpWithIntervals("usd", numbered("Model %d", 8), four[:3], 0, 0.4)),
		"twelve":   new(madeUp("count", numbered("Outcome %d", 12), four[:2], 0, 100)),
		"cjk":      new(madeUpWithIntervals("score", cjkSeries, cjkLabels, 0, 1)),
		"negative": new(madeUpWithIntervals("points", two, four, -0.6, 0.4)),
		"below":    new(madeUp("change", two[:1], four, -0.9, -0.5)),
		"zeros":    new(madeUp("count", two, four[:2], 0, 0)),
		"single":   new(madeUp("ratio", two[:1], long[:1], 1.6, 1.6)),
		"tiny":     new(madeUpWithIntervals("usd", two, four[:2], 0.000011, 0.000013)),
		"gaps":     new(madeUp("count", append(two, "Third"), four, 0, 100)),
		"hostile":  new(madeUpWithIntervals("rate", hostile[:3], hostile, 0, 1)),
		"stressed": new(highlightingSeries(madeUpWithIntervals("rate", numbered("Model %d", 3), four, 0, 1), 1)),
		"empty":    new(madeUp("rate", two, nil, 0, 1)),
	}

	cases["plain"].Polarity = "higher"
	cases["eight"].Polarity = "lower"
	gaps := cases["gaps"].Series
	gaps[0].Points = slices.Delete(gaps[0].Points, 0, 1)
	gaps[1].Points = slices.Delete(gaps[1].Points, 2, 3)
	gaps[2].Points[1].Value = 0
	for _, series := range cases["long"].Series {
		series.Points[0].N = new(1454.0)
		series.Points[1].N = new(1454.0)
	}
	for _, name := range []string{"long", "cjk", "hostile"} {
		points := cases[name].Series[0].Points
		cases[name].Title = strings.Repeat(points[0].Label+" ", 2) + points[1].Label
	}
	return cases
}

// gallery has each awkward case in each kind.
func gallery() []schema.Chart {
	cases := awkwardCharts()
	var all []schema.Chart
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		for _, kind := range Kinds() {
			chart := *cases[name]
			chart.ID = name + "-" + kind
			chart.Kind = kind
			all = append(all, chart)
		}
	}
	return all
}

// exhibit is a chart of any sort in the gallery.
type exhibit struct {
	Drawing
	opts Options
}

func exhibitOf(chart schema.Chart) exhibit { return exhibit{Of(chart), linked(chart)} }

func exhibits() []exhibit {
	return slices.Concat(
		lists.Map(gallery(), exhibitOf),
		numberLineExhibits(),
		heatmapExhibits(),
		scatterExhibits(),
	)
}

func linked(chart schema.Chart) Options {
	return Options{
		Palette: NewPalette([]schema.Chart{chart}),
		Source:  "Source: none. https://example.org/benchmarks/gallery/",
		Notice:  "These values are made up.",
		Mark: func(series, point int) Mark {
			id := fmt.Sprintf("%s/%d/%d", chart.ID, series, point)
			return Mark{Href: "#" + id, Figure: id}
		},
	}
}

func renderInline(t testing.TB, chart schema.Chart, opts Options) string {
	t.Helper()
	var out bytes.Buffer
	must(t, Inline(chart, opts).Render(t.Context(), &out))
	return out.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	galleryHead = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Charts</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="charts.css"><link rel="stylesheet" href="page.css"><main><h1>Charts</h1>`

	galleryCSS = `:root { color-scheme: light dark }
body { margin: 32px; max-width: 800px; font: 12px sans-serif; background: light-dark(#fff, #14171c) }`
)

// writeGallery writes index.html with every chart inline, pictures.html with every picture, and explore.html.
func writeGallery(t *testing.T) string {
	t.Helper()
	files := map[string]string{
		"index.html":    galleryHead,
		"pictures.html": galleryHead,
		"explore.html":  galleryHead + `<script src="echarts.min.js"></script><script src="explore.js"></script>`,
		"page.css":      galleryCSS,
	}
	for _, name := range []string{"charts.css", "echarts.min.js", "explore.js"} {
		data, err := fs.ReadFile(Assets(), name)
		must(t, err)
		files[name] = string(data)
	}

	for _, chart := range exhibits() {
		section := func(page, body string) {
			files[page] += fmt.Sprintf(`<section id="%s"><h2>%[1]s</h2>%s</section>`, chart.ID, body)
		}
		var inline, picture bytes.Buffer
		must(t, chart.Inline(chart.opts).Render(t.Context(), &inline))
		must(t, chart.WriteSVG(&picture, chart.opts))
		options, err := chart.ExploreOptions(chart.opts)
		must(t, err)
		section("index.html", inline.String())
		section("pictures.html", picture.String())
		section("explore.html", `<script type="application/json">`+string(options)+`</script>`)
		files[chart.ID+".svg"] = picture.String()
	}

	if *galleryDir != "" {
		must(t, os.MkdirAll(*galleryDir, 0o755))
		for name, text := range files {
			must(t, os.WriteFile(filepath.Join(*galleryDir, name), []byte(text), 0o644))
		}
	}
	return testenv.Files(t, files)
}
