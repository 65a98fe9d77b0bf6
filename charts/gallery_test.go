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

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/schema"
)

var galleryDir = flag.String("gallery", "", "also write the test charts to this `folder`, to look at")

var hostile = []string{`</script><img src=x onerror=alert(1)>`, `__f__alert(1)__f__`, `{{x}} {a} {x|y} {c}`, `=SUM(A1)`, "a\x00b & \"c\" ]]>"}

// madeUp fills a grid with values between lo and hi that follow no pattern.
func madeUp(unit string, series, labels []string, lo, hi float64, intervals bool) schema.Chart {
	chart := schema.Chart{Title: "Made-up values", Subtitle: "To try the layout", Unit: unit}
	for s, name := range series {
		var points []schema.Point
		for c, label := range labels {
			share := math.Round(50+50*math.Sin(float64(3*s+c*c+1))) / 100
			p := schema.Point{Label: label, Value: lo + share*(hi-lo), N: new(15.0), Highlight: s == 0 && c == 1}
			if intervals {
				p.Lo, p.Hi = new(max(lo, p.Value-0.2*(hi-lo))), new(min(hi, p.Value+0.15*(hi-lo)))
				chart.Whisker = "ci95"
			}
			points = append(points, p)
		}
		chart.Series = append(chart.Series, schema.Series{Name: name, Points: points})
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

// gallery has each awkward case in each kind.
func gallery() []schema.Chart {
	two, four := []string{"Large model", "Small model"}, []string{"No memory", "Curated, 11 lines", "Handbook", "Stop hook only"}
	long := []string{
		"A condition whose label runs on for all of sixty characters.", strings.Repeat("WM", 30),
		"organisation/repository__some_long_task_identifier-123456789",
	}
	cases := map[string]schema.Chart{
		"plain":    madeUp("rate", two, four, 0, 1, true),
		"long":     madeUp("tokens", long[:2], long, 0, 123456789, true),
		"forty":    madeUp("seconds", two[:1], numbered("task-%d", 40), 1, 300, false),
		"eight":    madeUp("usd", numbered("Model %d", 8), four[:3], 0, 0.4, true),
		"twelve":   madeUp("count", numbered("Outcome %d", 12), four[:2], 0, 100, false),
		"cjk":      madeUp("score", []string{"大型模型", "작은 모델"}, []string{"記憶なし", strings.Repeat("長期記憶を使った場合", 6), "手册 📘"}, 0, 1, true),
		"negative": madeUp("points", two, four, -0.6, 0.4, true),
		"below":    madeUp("change", two[:1], four, -0.9, -0.5, false),
		"zeros":    madeUp("count", two, four[:2], 0, 0, false),
		"single":   madeUp("ratio", two[:1], long[:1], 1.6, 1.6, false),
		"tiny":     madeUp("usd", two, four[:2], 0.000011, 0.000013, true),
		"gaps":     madeUp("count", append(two, "Third"), four, 0, 100, false),
		"hostile":  madeUp("rate", hostile[:3], hostile, 0, 1, true),
		"empty":    madeUp("rate", two, nil, 0, 1, false),
	}
	gaps := cases["gaps"].Series
	gaps[0].Points, gaps[1].Points = gaps[0].Points[1:], append(gaps[1].Points[:2], gaps[1].Points[3])
	gaps[2].Points[1].Value = 0
	for _, series := range cases["long"].Series {
		series.Points[0].N, series.Points[1].N = new(1454.0), new(1454.0)
	}
	var all []schema.Chart
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		for _, kind := range Kinds() {
			chart := cases[name]
			chart.ID, chart.Kind = name+"-"+kind, kind
			chart.Polarity = map[string]string{"plain": "higher", "eight": "lower"}[name]
			if name == "long" || name == "cjk" || name == "hostile" {
				chart.Title = strings.Repeat(chart.Series[0].Points[0].Label+" ", 2) + chart.Series[0].Points[1].Label
			}
			all = append(all, chart)
		}
	}
	return all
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

// writeGallery writes index.html with every chart inline, pictures.html with every picture, and explore.html.
func writeGallery(t *testing.T) string {
	t.Helper()
	const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Charts</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'self'"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="charts.css"><link rel="stylesheet" href="page.css"><main><h1>Charts</h1>`
	files := map[string]string{
		"index.html": head, "pictures.html": head,
		"explore.html": head + `<script src="echarts.min.js"></script><script src="explore.js"></script>`,
		"page.css":     `:root { color-scheme: light dark } body { margin: 32px; max-width: 800px; font: 12px sans-serif; background: light-dark(#fff, #14171c) }`,
	}
	must(t, fs.WalkDir(Assets(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(Assets(), path)
		files[path] = string(data)
		return err
	}))
	for _, chart := range gallery() {
		section := func(page, body string) {
			files[page] += fmt.Sprintf(`<section id="%s"><h2>%[1]s</h2>%s</section>`, chart.ID, body)
		}
		var picture bytes.Buffer
		must(t, WriteSVG(&picture, chart, linked(chart)))
		options, err := ExploreOptions(chart, linked(chart))
		must(t, err)
		section("index.html", renderInline(t, chart, linked(chart)))
		section("pictures.html", picture.String())
		section("explore.html", `<script type="application/json">`+string(options)+`</script>`)
		files[chart.ID+".svg"] = picture.String()
	}
	dir := testenv.Files(t, files)
	if *galleryDir != "" {
		must(t, os.MkdirAll(*galleryDir, 0o755))
		for name, text := range files {
			must(t, os.WriteFile(filepath.Join(*galleryDir, name), []byte(text), 0o644))
		}
	}
	return dir
}
