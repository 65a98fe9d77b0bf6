package profile

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Role is an axis of a design.
type Role int

// The roles: what is attempted, what attempts are compared by, and what numbers the tries.
const (
	AsTask Role = iota
	AsFactor
	AsRepeat
)

// Leaning is the points that a field has for each role, before any design is tried.
type Leaning [3]float64

func (l Leaning) plus(other Leaning) Leaning {
	for r := range l {
		l[r] += other[r]
	}
	return l
}

// Leaning is what the field's name, its values and its origin suggest together.
func (c *Column) Leaning() Leaning {
	return c.NameLeaning().plus(c.valueLeaning()).plus(ofOrigin[c.Origin])
}

// NameLeaning is what the field's name alone suggests.
func (c *Column) NameLeaning() Leaning {
	subject := c.Subject()
	isCount := c.Says("count", "total", "per") || (c.Says("n", "num") && strings.HasSuffix(subject, "s"))
	cued, isCued := cueOf(subject)
	head, isHeadCued := cueOf(strings.Join(lists.First(c.Words, 1), ""))
	switch {
	case isCount:
		return ofCountName
	case isCued && c.Mentions(graderWords...):
		return ofGraderName
	case isCued:
		return cued
	case c.IsAftermath():
		return ofAftermathName
	case isHeadCued && (head[AsFactor] > 0 || !guess.IsCategory(subject)): // prompt_style, but not task_type
		return Leaning{head[AsTask] / 2, head[AsFactor] / 2, head[AsRepeat] / 2}
	case guess.IsCategory(subject):
		return ofCategoryName
	case subject == "" && c.Says("name", "label", "title", "display"):
		return ofBareName
	case subject != "" && guess.IsOwnID(c.Name):
		return ofOwnIDName
	case c.Says("id", "idx", "index", "slug"):
		return ofIDName
	}
	return Leaning{}
}

// MayNameTask reports whether the name speaks for the task, as "id" does and "file" does not.
func (c *Column) MayNameTask() bool { return c.NameLeaning()[AsTask] > Plausible }

func cueOf(subject string) (l Leaning, ok bool) {
	for _, cue := range nameCues {
		if slices.Contains(strings.Fields(cue.subjects), subject) {
			return cue.leaning, true
		}
	}
	return Leaning{}, false
}

// IsCued reports whether a subject, such as "model" or "trial", speaks for some role.
func IsCued(subject string) bool {
	_, ok := cueOf(subject)
	return ok
}

func (c *Column) valueLeaning() Leaning {
	stem := stemOf(lists.Map(lists.First(c.Values(), mostLookedAt), scalar.Value.String))
	switch {
	case c.holdsEndings():
		return ofEndings
	case c.IsCounter():
		return ofCounter
	case c.IsTruth():
		return ofTruths
	case stem != "" && !c.HoldsModels():
		cued, _ := cueOf(stem)
		if cued[AsRepeat] > cued[AsTask] {
			cued[AsFactor] = repeatAsFactor
		}
		return cued.plus(ofSeries)
	case c.mostlyMatches(stampValue):
		return ofStamps
	case c.HoldsHashes():
		return ofHashes
	case c.IsWhole():
		return ofWholeNumbers
	case c.IsNumber():
		return ofNumbers
	case c.IsFreeText():
		return ofFreeText
	case c.HoldsModels():
		return ofModels
	case slices.ContainsFunc(c.Values(), IsBaseline):
		return ofConditions
	}
	return ofOtherWords
}
