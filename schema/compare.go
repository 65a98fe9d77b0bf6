package schema

// The kinds of Difference.
const (
	Changed = "changed"
	Removed = "removed"
	Added   = "added"
)

// Difference is one number or text cell in which two documents differ.
type Difference struct {
	Kind     string
	Name     string
	Old, New *Number // Old is nil for one that was added, and New for one that was removed
}

// Compare lists what changed or went, in the old document's order, and then what is new. It looks at figures,
// their units and table cells, not at titles or prose, and takes no notice of order.
func Compare(old, new *Document) []Difference {
	// Both documents must name a table's rows by the same columns, or a new row could rename the rest.
	widths := map[string]int{}
	for _, doc := range []*Document{old, new} {
		for i := range doc.Study.Tables {
			table := &doc.Study.Tables[i]
			widths[table.ID] = max(widths[table.ID], namingWidth(table))
		}
	}
	before, after := lister{doc: old, texts: true, widths: widths}, lister{doc: new, texts: true, widths: widths}
	before.list()
	after.list()
	return differences(before.numbers, after.numbers)
}

func differences(before, after []Number) []Difference {
	unmatched := make(map[Key]*Number, len(after))
	for i := range after {
		unmatched[after[i].Key] = &after[i]
	}
	var found []Difference
	for i := range before {
		was, is := &before[i], unmatched[before[i].Key]
		delete(unmatched, was.Key)
		switch {
		case is == nil && !was.describes():
			found = append(found, Difference{Kind: Removed, Name: was.Name, Old: was})
		case is == nil || was.equals(is):
		case was.describes() && was.Key.Label == displayText && len(found) > 0 && found[len(found)-1].Old.sameFigure(was):
			// The display moved with a number that is listed already.
		default:
			found = append(found, Difference{Kind: Changed, Name: was.Name, Old: was, New: is})
		}
	}
	for i := range after {
		if is := &after[i]; unmatched[is.Key] != nil && !is.describes() {
			found = append(found, Difference{Kind: Added, Name: is.Name, New: is})
		}
	}
	return found
}

// describes reports whether n is a display or a unit, which comes and goes with the numbers that it describes.
func (n *Number) describes() bool { return n.Key.Part == PartText && n.Key.Label != "" }

func (n *Number) sameFigure(other *Number) bool {
	return n.Key.Kind == other.Key.Kind && n.Key.ID == other.Key.ID
}

func (n *Number) equals(other *Number) bool {
	if n.Key.Part == PartText {
		return n.Text == other.Text
	}
	return n.Value == other.Value && n.Of == other.Of
}
