package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// everyEvalAggregate is the totals of one model's run.
type everyEvalAggregate struct {
	Run     string               `json:"evaluation_id"`
	Results []*everyEvalResult   `json:"evaluation_results"`
	Samples everyEvalSamplesLink `json:"detailed_evaluation_results"`

	file *file
}

type everyEvalResult struct {
	ID      string          `json:"evaluation_result_id"`
	Name    string          `json:"evaluation_name"`
	Metric  everyEvalMetric `json:"metric_config"`
	Details struct {
		Score       *float64 `json:"score"`
		Uncertainty struct {
			Samples *float64 `json:"num_samples"`
		} `json:"uncertainty"`
	} `json:"score_details"`
	Generation struct {
		Arguments map[string]any `json:"generation_args"`
	} `json:"generation_config"`
}

type everyEvalMetric struct {
	ID          string `json:"metric_id"`
	Name        string `json:"metric_name"`
	Kind        string `json:"metric_kind"`
	Description string `json:"evaluation_description"`
	Unit        string `json:"metric_unit"`
	Most        any    `json:"max_score"` // may be the text "Infinity"
}

// The schema does not say how a result comes from its samples, so its metric's names have to.
var (
	meanMetric = lazy.Compile(
		`(?i)(^|[^a-z])(acc|accuracy|exact.match|em|mean|average|(pass|success).rate)($|[^a-z])`)
	otherMetric = lazy.Compile(
		`(?i)(^|[^a-z])(std|stderr|var|median|macro|weighted|balanced|auc|auroc|elo|perplexity|pass.at)($|[^a-z])|@`)
)

func checkEveryEval(aggregates []*everyEvalAggregate, sampled []*everyEvalFile) {
	index := indexEveryEvalSamples(sampled)
	isChecked := map[*everyEvalFile]bool{}
	for _, aggregate := range aggregates {
		files := index.find(aggregate)
		aggregate.check(files)
		for _, samples := range files {
			isChecked[samples] = true
		}
	}
	for _, samples := range sampled {
		if !isChecked[samples] {
			samples.file.reading.notes.add("Some samples came without their aggregate file, " +
				"so missing rows would go unseen.")
		}
	}
}

func (a *everyEvalAggregate) check(files []*everyEvalFile) {
	reading := a.file.reading
	claims := reading.checker(a.file.name).uncheckedIf(len(files) == 0, "No samples file goes with it.")
	if len(files) == 0 {
		reading.notes.add(a.file.name + " has no samples, so none of its results is counted.")
	}
	lacksRows := a.Samples.check(claims, files)
	claims = claims.uncheckedIf(lacksRows, "Rows are missing, so it cannot be recomputed.")

	var groups []*everyEvalGroup
	for _, samples := range files {
		groups = append(groups, samples.groups...)
	}
	// Some converters give the samples an id of their own.
	if own := lists.Where(groups, func(g *everyEvalGroup) bool { return g.Run == a.Run }); len(own) > 0 {
		groups = own
	}

	results := lists.Without(a.Results, func(r *everyEvalResult) bool { return r == nil })
	for _, rivals := range lists.GroupBy(results, func(r *everyEvalResult) *everyEvalGroup { return r.find(groups) }) {
		checkEveryEvalResults(claims, rivals, rivals[0].find(groups))
	}
}

// find gives the only group that can be the samples of a result, or nil.
func (r *everyEvalResult) find(groups []*everyEvalGroup) *everyEvalGroup {
	tests := []func(g *everyEvalGroup) bool{
		func(g *everyEvalGroup) bool { return g.Result == r.ID && g.Name == r.Name },
		func(g *everyEvalGroup) bool { return g.Result == r.ID && r.ID != "" },
		func(g *everyEvalGroup) bool { return g.Result == "" && g.Name == r.Name },
		// Converters write "accuracy on gaia for scorer match" over samples that are named "gaia".
		func(g *everyEvalGroup) bool { return g.Result == "" && strings.Contains(r.Name+" ", " on "+g.Name+" ") },
	}
	for _, fits := range tests {
		if fitting := lists.Where(groups, fits); len(fitting) == 1 {
			return fitting[0]
		}
	}
	return nil
}

// checkEveryEvalResults checks the results that point to one group. Its samples hold the scores of only one of them.
func checkEveryEvalResults(claims checker, rivals []*everyEvalResult, group *everyEvalGroup) {
	if group == nil {
		for _, result := range rivals {
			claims.uncheckedIf(true, "No samples are known to be of this result.").
				check(result.title(), result.Details.Score, math.NaN())
		}
		return
	}

	group.arm.settings = settings{}
	group.arm.settings.add("generation", rivals[0].Generation.Arguments)

	agreeing := lists.Where(rivals, func(r *everyEvalResult) bool { return r.replay(group).agrees })
	for _, result := range rivals {
		isSurelyOwn := len(rivals) == 1 && (group.Result != "" || group.Name == result.Name)
		isOwn := isSurelyOwn || (len(agreeing) == 1 && agreeing[0] == result)
		const reason = "The samples do not say of which metric their scores are."
		result.check(claims.uncheckedIf(!isOwn, reason), group)
	}
}

func (r *everyEvalResult) title() string {
	metric := cmp.Or(r.Metric.Name, r.Metric.ID, r.ID)
	if metric == "" && len(strings.Fields(r.Metric.Description)) == 1 {
		metric = r.Metric.Description
	}
	if metric == "" || metric == r.Name {
		metric = "score"
	}
	return metric + " of " + r.Name
}

func (r *everyEvalResult) check(claims checker, group *everyEvalGroup) {
	// With several tries of each sample, or some that ended in errors, the count may be of either.
	tasks := map[any]bool{}
	for _, attempt := range group.rows {
		tasks[attempt.task] = true
	}
	stated := r.Details.Uncertainty.Samples
	counts := []int{len(group.rows), len(tasks), len(group.scores(false))}
	count := counts[max(0, slices.Index(counts, int(orZero(stated))))]
	claims.checkCount("samples behind "+r.title(), stated, count)

	lacksRows := orZero(stated) > float64(count)
	if lacksRows && claims.doubt == "" {
		claims.reading.result.RowsMissing = true
	}

	replayed := r.replay(group)
	reason := "The metric is not known to be a mean over samples. Their mean is " + show(replayed.mean) + "."
	claims.
		uncheckedIf(lacksRows, "Rows are missing, so it cannot be recomputed.").
		uncheckedIf(math.IsNaN(replayed.mean), "The samples have no scores.").
		uncheckedIf(!replayed.agrees && !r.Metric.isMean(), reason).
		checkWithRemark(r.title(), r.Details.Score, replayed.mean, replayed.remark)
}

func (m *everyEvalMetric) names() string { return strings.Join([]string{m.ID, m.Name, m.Kind}, " ") }

func (m *everyEvalMetric) isNoMean() bool {
	return otherMetric.MatchString(m.names() + " " + m.Description)
}

// isMean takes a metric of which nothing is said for a mean.
func (m *everyEvalMetric) isMean() bool {
	said := cmp.Or(strings.TrimSpace(m.names()), m.Description)
	return !m.isNoMean() && (said == "" || meanMetric.MatchString(said))
}

func (g *everyEvalGroup) scores(withErrors bool) (scores []float64) {
	for _, attempt := range g.rows {
		if attempt.score != nil && (withErrors || !attempt.errored) {
			scores = append(scores, *attempt.score)
		}
	}
	return scores
}

// everyEvalReplay is the mean of a result's samples, by the reading that agrees with it if one does.
type everyEvalReplay struct {
	mean   float64
	agrees bool
	remark string
}

func (r *everyEvalResult) replay(group *everyEvalGroup) everyEvalReplay {
	scores := group.scores(true)
	scale := 1.0
	isPercent := r.Metric.Unit == "percent" || r.Metric.Most == 100.0
	if isPercent && !slices.ContainsFunc(scores, func(score float64) bool { return score > 1 }) {
		scale = 100
	}

	all := everyEvalReplay{mean: scale * stats.Mean(scores)}
	if r.Details.Score == nil || r.Metric.isNoMean() {
		return all
	}
	readings := []everyEvalReplay{all}
	if sound := group.scores(false); len(sound) < len(scores) {
		without := everyEvalReplay{mean: scale * stats.Mean(sound)}
		without.remark = "It leaves out the samples with errors. With them it is " + show(all.mean) + "."
		readings[0].remark = "It counts the samples with errors. Without them it is " + show(without.mean) + "."
		readings = append(readings, without)
	}

	for _, reading := range readings {
		if reading.reaches(*r.Details.Score, scale) {
			return reading
		}
	}
	return all
}

// reaches allows for rounding, as leaderboards do it, to a hundredth of the scale or finer.
func (r *everyEvalReplay) reaches(printed, scale float64) bool {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(printed, 'f', -1, 64), ".")
	step := min(math.Pow10(-len(decimals)), scale/100)
	isRounded := !agree(printed, r.mean) && math.Abs(printed-r.mean) <= step/2+absoluteTolerance
	if isRounded {
		r.remark = strings.TrimSpace(fmt.Sprintf("It is rounded from %s. %s", show(r.mean), r.remark))
		r.mean = printed
	}
	r.agrees = agree(printed, r.mean)
	return r.agrees
}
