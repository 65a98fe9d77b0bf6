package diag

// Doubt is a warning as the study's page tells it. A warning that has one is published as a finding, and can be
// acknowledged. The warning's own message and hint stay in the terminal, so they may name whatever helps the author.
type Doubt struct {
	// Message is for the reader, in full sentences. It holds no path and no value of a row.
	Message string
	// Details may quote values that Field has in counted rows. They are dropped unless that field is published.
	Details []string
	Field   string

	// Data names the data set. It can be left out of a warning that points into one of the set's files.
	Data string
	// Kind and ID name a stat, chart or table as a schema.Place does, where the doubt is about one and not about a
	// data set. Message then goes on from "In “its title”, ".
	Kind, ID string
}

// TellReader gives the warning that was added last its doubt.
func (l List) TellReader(doubt Doubt) { l[len(l)-1].Doubt = &doubt }
