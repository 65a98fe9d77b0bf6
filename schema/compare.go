package schema

import "github.com/recount/recount/internal/units"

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

	// Detail is the end of Name, which tells the number from the others in its stat, chart or table:
	// ", Sonnet: lower bound". It can follow a title, to name the number for a reader.
	Detail string
}

// Compare lists what changed or went, in the old document's order, and then what is new. It looks at figures,
// their units and table cells, not at titles or prose, and takes no notice of order.
func Compare(old, new *Document) []Difference {
	widths := sharedNamingWidths(old, new)
	before := lister{doc: old, withTexts: true, namingWidths: widths}
	before.list()
	after := lister{doc: new, withTexts: true, namingWidths: widths}
	after.list()

	unmatched := make(map[Key]*Number, len(after.numbers))
	for i := range after.numbers {
		unmatched[after.numbers[i].Key] = &after.numbers[i]
	}

	var found []Difference
	for i := range before.numbers {
		was := &before.numbers[i]
		is := unmatched[was.Key]
		delete(unmatched, was.Key)

		if is == nil && !was.isDescription() {
			found = append(found, Difference{Kind: Removed, Name: was.Name, Old: was, Detail: before.details[i]})
		}
		if is != nil && !was.equals(is) && !isDisplayOfLast(was, found) {
			changed := Difference{Kind: Changed, Name: was.Name, Old: was, New: is, Detail: before.details[i]}
			found = append(found, changed)
		}
	}
	for i := range after.numbers {
		is := &after.numbers[i]
		if unmatched[is.Key] != nil && !is.isDescription() {
			found = append(found, Difference{Kind: Added, Name: is.Name, New: is, Detail: after.details[i]})
		}
	}
	return found
}

// sharedNamingWidths says how many columns name the rows of each table. All documents must use the same columns,
// or a new row could rename the rest.
func sharedNamingWidths(docs ...*Document) map[string]int {
	widths := map[string]int{}
	for _, doc := range docs {
		for i := range doc.Study.Tables {
			table := &doc.Study.Tables[i]
			widths[table.ID] = max(widths[table.ID], namingWidth(table))
		}
	}
	return widths
}

// isDisplayOfLast reports whether number is the display of the stat that the last difference is in.
// Such a display moved with a number that is listed already.
func isDisplayOfLast(number *Number, found []Difference) bool {
	isDisplay := number.isDescription() && number.Key.Label == displayLabel
	if !isDisplay || len(found) == 0 {
		return false
	}
	last := found[len(found)-1]
	return last.Old.Place().Whole() == number.Place().Whole()
}

func (n *Number) equals(other *Number) bool {
	if n.Key.Part == PartText {
		return units.SameText(n.Text, other.Text)
	}
	return n.Value == other.Value && n.Of == other.Of
}
