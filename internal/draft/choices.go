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
// Only Pass and By take more than one.
type Said map[Part][]string

// Question is a choice that the data does not settle.
type Question struct {
	Part    Part
	Text    string   // such as "Which field says whether an attempt passed?"
	Options []Option // the draft's own guess first
}

// Option is one answer to a question.
type Option struct {
	Name   string // such as "grade" or "model, prompt"
	Values string // such as "C, I" or "30 values: t0, t1, t2 and 27 more"
	Figure string // what it would give, such as "a 8/10, b 3/10"
}

// Every choice is made by points, which names, values and the shape of the rows each give or take.
const (
	clearLead   = 2    // a choice that leads by less is in doubt
	certain     = 1000 // outweighs all evidence
	mostOptions = 4
)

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

func (n *notes) doubt(part Part, why string, answers []answer) {
	isKnown := slices.ContainsFunc(n.doubts, func(d doubt) bool { return d.part == part })
	if !isKnown {
		n.doubts = append(n.doubts, doubt{part: part, why: why, answers: lists.First(answers, mostOptions)})
	}
}

func (s Said) with(part Part, words []string) Said {
	more := Said{}
	maps.Copy(more, s)
	more[part] = words
	return more
}

var questions = map[Part]string{
	Rows:    "Which rows are the attempts?",
	Outcome: "Which field says how an attempt went?",
	Pass:    "Which values are passes?",
	Task:    "Which field names the task?",
	By:      "What is compared?",
}

// settle plans the study, and again after each answer that the author gives. The questions are those left open.
func settle(ctx context.Context, files *survey, req Request) (*plan, []Question) {
	said := req.Said
	asked := map[Part]bool{}
	for {
		p := files.plan(said)
		var open []Question
		isAnswered := false
		for _, d := range p.doubts {
			question := files.question(p, d)
			if req.Ask != nil && !asked[d.part] && ctx.Err() == nil {
				asked[d.part] = true
				var picked int
				picked, isAnswered = req.Ask(question)
				if isAnswered {
					said = said.with(d.part, d.answers[picked].said())
					break
				}
			}
			open = append(open, question)
		}
		if !isAnswered {
			return p, open
		}
	}
}

// question plans the study by each answer, to show the figures that it would give.
func (s *survey) question(p *plan, d doubt) Question {
	question := Question{Part: d.part, Text: questions[d.part]}
	for i, a := range d.answers {
		tried := p
		if i > 0 {
			tried = s.plan(p.said.with(d.part, a.said()))
		}
		figure := tried.preview(tried.rows)
		if d.part == Task {
			figure = tried.previewTasks()
		}
		question.Options = append(question.Options, Option{Name: a.String(), Values: a.values, Figure: figure})
	}
	return question
}

// saidFields are those that the author named for a part.
func (p *plan) saidFields(part Part) (fields []*column) {
	all := p.data.table.columns
	for _, name := range lists.Except(p.said[part], None) {
		named := cmp.Or(lists.Find(all, func(c *column) bool { return c.name == name }), p.data.table.get(name))
		fields = append(fields, lists.Given(named)...)
	}
	return fields
}

// refuse stops the draft for what the author said of a part.
func (p *plan) refuse(part Part, fault, hint string) {
	message := fmt.Sprintf("--%s %s: %s", part, strings.Join(p.said[part], ","), fault)
	p.problems.Add(failure(p.data.files[0].path, diag.CodeUnknownField, message, hint))
}

// checkSaid refuses a field that the rows do not have.
func (p *plan) checkSaid(parts ...Part) {
	for _, part := range parts {
		said := lists.Except(p.said[part], None)
		if len(p.saidFields(part)) < len(said) {
			p.refuse(part, "the rows have no such field", diag.Suggest(said[len(said)-1], names(p.data.table.columns)))
		}
	}
}
