package charts

// NumberLine sets the categories of a line at their numbers, where they would else be evenly spaced. The other kinds
// leave it out.
type NumberLine struct {
	Title string // what the numbers are, such as "Steps"; may be empty
	Log   bool

	// At is the number of each category, by its label. A category that has none, or that a log axis cannot show, is
	// named under the plot and keeps its place in the list of numbers.
	At map[string]float64
}
