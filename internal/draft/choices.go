package draft

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/units"
)

// Part is a part that some field plays in a study. Its text is the name of the flag that sets it.
type Part string

// The parts, in the order in which they are decided.
const (
	Rows    Part = "rows"
	Outcome Part = "outcome"
	Pass    Part = "pass"
	Score   Part = "score"
	Task    Part = "task"
	By      Part = "by"
	Repeat  Part = "repeat"
)

// None is what an author says of a part that no field plays.
const None = "none"

// Said is what the author has said of each part: a path for Rows, values for Pass, and else the names of fields.
// Pass and By can have several, and so can Outcome, for the columns of a wide table.
type Said map[Part][]string

func (s Said) with(part Part, words []string) Said {
	more := Said{}
	maps.Copy(more, s)
	more[part] = words
	return more
}

// Question is a choice that the data does not settle.
type Question struct {
	Part    Part
	Text    string   // such as "Which field names the task?"
	Options []Option // the draft's own guess first
}

// Option is one answer to a question.
type Option struct {
	Name   string // such as "grade" or "model, prompt"
	Values string // such as "C, I" or "t0, t1, t2, t3 and 26 more"
	Figure string // what it would give, such as "a 8/10, b 3/10"
}

const mostOptions = 4

var questions = map[Part]string{
	Rows:    "Which rows are the attempts?",
	Outcome: "Which field says how an attempt went?",
	Pass:    "Which values are passes?",
	Task:    "Which field names the task?",
	By:      "What is compared?",
}

// doubt is a choice that the points left open.
type doubt struct {
	part    Part
	why     string   // for the page's reader
	answers []answer // the one that was taken first
}

// answer is what an author could say to settle a doubt.
type answer struct {
	words  []string // none for no field
	values string
}

func (a answer) said() []string {
	if len(a.words) == 0 {
		return []string{None}
	}
	return a.words
}

func (a answer) String() string { return strings.Join(a.said(), ", ") }

func rowsAnswer(d *survey.DataSet) answer {
	return answer{words: []string{d.Name()}, values: d.Contents()}
}

// doubt notes a doubt, unless there is one of that part already.
func (p *plan) doubt(part Part, why string, answers ...answer) {
	if !p.isInDoubt(part) {
		p.doubts = append(p.doubts, doubt{part: part, why: why, answers: lists.First(answers, mostOptions)})
	}
}

func (p *plan) isInDoubt(part Part) bool {
	return slices.ContainsFunc(p.doubts, func(d doubt) bool { return d.part == part })
}

// settle plans the study, and again after each answer that the author gives. The questions are those left open.
func settle(ctx context.Context, files *survey.Survey, req Request) (*plan, []Question) {
	asked := map[Part]bool{}
	ask := func(question Question) (picked int, ok bool) {
		if req.Ask == nil || asked[question.Part] || ctx.Err() != nil {
			return 0, false
		}
		asked[question.Part] = true
		return req.Ask(question)
	}

	p := makePlan(files, req.Said)
	var open []Question
	for len(open) < len(p.doubts) {
		d := p.doubts[len(open)]
		question := p.question(d, files)
		if picked, ok := ask(question); ok {
			p = makePlan(files, p.said.with(d.part, d.answers[picked].said()))
			open = nil
		} else {
			open = append(open, question)
		}
	}
	return p, open
}

// question plans the study by each answer, to show the figures that it would give.
func (p *plan) question(d doubt, files *survey.Survey) Question {
	question := Question{Part: d.part, Text: questions[d.part]}
	for i, a := range d.answers {
		tried := p
		if i > 0 {
			tried = makePlan(files, p.said.with(d.part, a.said()))
		}
		option := Option{Name: a.String(), Values: a.values}
		if d.part == Task {
			option.Figure = tried.previewTasks()
		} else {
			option.Figure = tried.preview(tried.rows)
		}
		question.Options = append(question.Options, option)
	}
	return question
}

// preview gives the main figure of the first setups among some rows, such as "a 8/10, b 3/10".
func (p *plan) preview(rows []int32) string {
	main, ok := p.mainMeasure()
	if !ok || !p.isJudged() {
		return "no figure"
	}
	return diag.Enumerate(lists.Map(profile.Split(rows, p.factors...), func(rows []int32) string {
		sum, count := p.total(main, rows)
		figure := fmt.Sprintf("%.4g", sum/count)
		if main.kind.Traits.CountsOutcomes {
			figure = fmt.Sprintf("%s/%s", scalar.OfNumber(sum), scalar.OfNumber(count))
		}
		return strings.TrimSpace(p.spokenName(rows[0]) + " " + figure)
	}), mostHeadlines)
}

func (p *plan) previewTasks() string {
	if p.task == nil {
		return "every attempt counts as independent"
	}
	tasks := units.Plural(p.count(p.task), "task")
	text := fmt.Sprintf("%s, and up to %s at each", tasks, units.Plural(p.mostRepeats, "attempt"))
	if p.reruns > 0 {
		text += ", after dropping " + units.Plural(p.reruns, "row") + " as reruns"
	}
	return text
}

// saidFields are those that the author named for a part.
func (p *plan) saidFields(part Part) (fields []*profile.Column) {
	for _, name := range lists.Except(p.said[part], None) {
		isNamed := func(c *profile.Column) bool { return c.Name == name }
		named := cmp.Or(p.column(isNamed), p.data.Table.Get(name))
		fields = append(fields, lists.Given(named)...)
	}
	return fields
}

// refuse stops the draft for what the author said of a part.
func (p *plan) refuse(part Part, fault, hint string) {
	message := fmt.Sprintf("--%s %s: %s", part, strings.Join(p.said[part], ","), fault)
	p.Fail(p.data.FirstFile(), diag.CodeUnknownField, message, hint)
}

// checkSaid refuses a field that the rows do not have.
func (p *plan) checkSaid(parts ...Part) {
	for _, part := range parts {
		said := lists.Except(p.said[part], None)
		if len(p.saidFields(part)) < len(said) {
			hint := diag.Suggest(said[len(said)-1], profile.Names(p.data.Table.Columns))
			p.refuse(part, "the rows have no such field", hint)
		}
	}
}
