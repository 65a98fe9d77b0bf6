package charts

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

var (
	costAxis   = Axis{Label: "Cost", Unit: "usd", Scale: Log, Polarity: schema.LowerIsBetter, Whisker: "ci95"}
	solvedAxis = Axis{Label: "Solved", Unit: "rate", Polarity: schema.HigherIsBetter, Whisker: "ci95"}
)

// madeUpScatter has points that score more as they cost more, though not always.
func madeUpScatter(names []string, series ...string) Scatter {
	random := rand.New(rand.NewPCG(1, 2))
	s := Scatter{Heading: Heading{Title: "Made-up values", Subtitle: "To try the layout"}, X: costAxis, Y: solvedAxis}
	for i, name := range names {
		effort := random.Float64()
		cost := math.Pow(10, 3*effort-3)
		solved := math.Round(50*effort+40*random.Float64()) / 100
		pt := ScatterPoint{
			Label:     name,
			X:         &Value{Number: cost, Lo: new(0.8 * cost), Hi: new(1.25 * cost), N: new(50.0)},
			Y:         &Value{Number: solved, Lo: new(0.85 * solved), Hi: new(solved + 0.08), N: new(50.0)},
			Highlight: i == 1,
		}
		pt.Y.Mark.Href = fmt.Sprintf("#point-%d", i)
		if len(series) > 0 {
			pt.Series = series[i%len(series)]
		}
		s.Points = append(s.Points, pt)
	}
	return withFrontier(s)
}

// withFrontier marks the points that no other beats, with x lower and y higher.
func withFrontier(s Scatter) Scatter {
	for i, pt := range s.Points {
		s.Points[i].Frontier = lists.All(s.Points, func(other ScatterPoint) bool {
			same := other.X.Number == pt.X.Number && other.Y.Number == pt.Y.Number
			return same || other.X.Number > pt.X.Number || other.Y.Number < pt.Y.Number
		})
	}
	return s
}

// scatterAt has a point without intervals at each pair of x and y.
func scatterAt(x, y Axis, pairs ...[2]float64) Scatter {
	s := madeUpScatter(numbered("Model %d", len(pairs)))
	s.X, s.Y = x, y
	for i, pair := range pairs {
		s.Points[i].X.Number, s.Points[i].Y.Number = pair[0], pair[1]
		for _, v := range []*Value{s.Points[i].X, s.Points[i].Y} {
			v.Lo, v.Hi, v.N = nil, nil, nil
		}
	}
	return withFrontier(s)
}

func unixDay(year int, month time.Month, day int) float64 {
	return float64(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix())
}

// scatterExhibits are the cases that a scatter must draw well.
func scatterExhibits() []exhibit {
	makers := numbered("Maker %d", 6)
	long := numbered("organisation/a-model-with-a-very-long-name-instruct-2026-%d (high effort)", 37)
	cjk := []string{"記憶なし", strings.Repeat("長期記憶を使った場合", 6), "手册 📘", "작은 모델", "大型模型"}
	gain := Axis{Label: "Gain", Unit: "points"}
	released := Axis{Label: "Released", Scale: Dates}
	tokens := Axis{Label: strings.Repeat("Tokens that were read and written ", 4), Unit: "tokens", Scale: Log}
	dates := [][2]float64{{unixDay(2024, 3, 4), 0.2}, {unixDay(2025, 2, 24), 0.5}, {unixDay(2025, 11, 18), 0.4}}

	cases := map[string]Scatter{
		"plain":     madeUpScatter([]string{"Large model", "Small model", "Medium model"}),
		"38":        madeUpScatter(numbered("model-%d-high", 38), makers...),
		"150":       madeUpScatter(numbered("model-%d-high", 150), makers...),
		"long":      madeUpScatter(append(long, strings.Repeat("WM", 30))),
		"cjk":       madeUpScatter(cjk, cjk[3:]...),
		"hostile":   madeUpScatter(hostile, hostile[:3]...),
		"single":    madeUpScatter(long[:1]),
		"empty":     madeUpScatter(nil),
		"four":      fourModels(),
		"identical": scatterAt(costAxis, solvedAxis, slices.Repeat([][2]float64{{0.5, 1}}, 7)...),
		"zeros":     scatterAt(gain, solvedAxis, [2]float64{0, 0}, [2]float64{0, 0}),
		"negative":  scatterAt(gain, gain, [2]float64{-0.4, -0.1}, [2]float64{0, 0}, [2]float64{0.3, 0.25}),
		"free":      scatterAt(costAxis, solvedAxis, [2]float64{0, 0.1}, [2]float64{0.02, 0.3}, [2]float64{3, 0.7}),
		"all-free":  scatterAt(costAxis, solvedAxis, [2]float64{0, 0.1}, [2]float64{-1, 0.3}),
		"logs":      scatterAt(costAxis, tokens, [2]float64{1e-6, 12}, [2]float64{1, 4e5}, [2]float64{900, 3e9}),
		"dates":     scatterAt(released, solvedAxis, dates...),
		"dates-up":  scatterAt(costAxis, released, [2]float64{0.2, dates[0][0]}, [2]float64{0.3, dates[1][0]}),
	}
	return lists.Map(slices.Sorted(maps.Keys(cases)), func(name string) exhibit {
		s := cases[name]
		s.ID = name + "-scatter"
		return exhibit{s.Drawing(), Options{Notice: "These values are made up."}}
	})
}
