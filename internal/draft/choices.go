package draft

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
