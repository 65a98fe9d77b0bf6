package figures

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"reflect"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// Twins are figures that take the same measure on the same rows, such as a model's rate in a table and in a chart.
// Their filters may be written otherwise, and their intervals may differ.

// outline is what twins have in common that costs nothing to compare.
type outline struct {
	data  string
	rows  int
	value float64
}

func outlineOf(f *Figure) outline {
	o := outline{data: f.Recipe.Data, rows: f.Rows}
	if f.Value != nil {
		o.value = *f.Value
	}
	return o
}

// MarkTwins marks as disputed every twin of a figure that is, unless the twin matched what its own source printed.
func (r *Result) MarkTwins(sets map[string]*measure.Set) {
	suspects := map[outline]bool{}
	for _, f := range r.Figures {
		if f.Disputed && f.Recipe != nil {
			suspects[outlineOf(f)] = true
		}
	}

	hasMatched := map[*Figure]bool{}
	for _, pending := range r.claims {
		hasMatched[pending.figure] = hasMatched[pending.figure] || pending.claim.Status == evidence.Matched
	}

	families := map[fingerprint][]*Figure{}
	for _, f := range r.Figures {
		isSettled := hasMatched[f] && !f.Disputed
		if f.Recipe != nil && !isSettled && suspects[outlineOf(f)] {
			key := fingerprintOf(*f.Recipe, sets[f.Recipe.Data].Frame)
			families[key] = append(families[key], f)
		}
	}
	for _, twins := range families {
		shareDisputes(twins)
	}
}

// fingerprint is the same for twins alone.
type fingerprint [sha256.Size]byte

func fingerprintOf(r recipe.Figure, frame *measure.Frame) fingerprint {
	m := r.Measure
	m.Level, m.Interval, m.Cluster, m.Bounded = 0, "", recipe.Word{}, false
	m.Range = recipe.Range{}
	bare := recipe.Figure{Data: r.Data, Measure: m, As: r.As, PairBy: r.PairBy}
	if task := r.TestedOver(); !task.IsZero() {
		bare.Test = r.Test // a mean over tasks is not the difference of all attempts
	}

	// A recipe always encodes, and a hash takes any bytes.
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(bare)
	_ = binary.Write(hash, binary.LittleEndian, frame.Select(r.Where))
	if r.As != "" {
		_ = binary.Write(hash, binary.LittleEndian, frame.Select(r.Baseline))
	}
	return fingerprint(hash.Sum(nil))
}

// shareDisputes gives each twin that has no dispute of its own those of the others.
func shareDisputes(twins []*Figure) {
	var disputed, others []*Figure
	for _, f := range twins {
		if f.Disputed {
			disputed = append(disputed, f)
		} else {
			others = append(others, f)
		}
	}

	for _, twin := range others {
		for _, f := range disputed {
			parts := sharedParts(f, twin)
			if len(parts) > 0 {
				twin.markDisputed(parts...)
				twin.DisputedWith = append(twin.DisputedWith, f.ID)
			}
		}
	}
}

// sharedParts are the disputed parts of f that its twin has too.
func sharedParts(f, twin *Figure) []string {
	isOwn := func(part string) bool {
		switch part {
		case evidence.PartCI:
			return !reflect.DeepEqual(f.CI, twin.CI)
		case evidence.PartP:
			return !reflect.DeepEqual(f.P, twin.P)
		}
		return false
	}
	return lists.Without(f.DisputedParts, isOwn)
}

// markDisputed records that some parts of the figure, such as evidence.PartValue, were printed otherwise elsewhere.
func (f *Figure) markDisputed(parts ...string) {
	f.Disputed = true
	for _, part := range parts {
		f.DisputedParts = lists.AppendOnce(f.DisputedParts, part)
	}
}
