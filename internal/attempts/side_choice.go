package attempts

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// mostSideFields is how many side fields one check gets.
const mostSideFields = 8

// sideChoice picks side fields from those of a sample.
type sideChoice struct {
	fields map[string]*sampler // by path
	named  map[string]int      // the fields that are loaded in any case
	// isLarge allows each check only one column of quantities, which takes 8 bytes a row.
	isLarge bool

	chosen []string
}

// choose lists the paths that some test picks. Where one picks too many, it gets those that are least deep.
func (c *sideChoice) choose(wants []func(Sampled) bool) []string {
	paths := slices.SortedFunc(maps.Keys(c.fields), byDepth)
	for _, isWanted := range wants {
		var candidates []string
		for _, path := range paths {
			_, isNamed := c.named[path]
			if !isNamed && isWanted(c.fields[path].sampled) {
				candidates = append(candidates, path)
			}
		}
		c.take(candidates[:min(len(candidates), mostSideFields)])
	}
	return c.chosen
}

// take chooses the candidates of one check.
func (c *sideChoice) take(candidates []string) {
	hasQuantity := slices.ContainsFunc(candidates, func(path string) bool {
		return c.isQuantity(path) && slices.Contains(c.chosen, path)
	})
	for _, path := range candidates {
		isSpare := c.isLarge && hasQuantity && c.isQuantity(path)
		if !isSpare && !slices.Contains(c.chosen, path) {
			c.chosen = append(c.chosen, path)
			hasQuantity = hasQuantity || c.isQuantity(path)
		}
	}
}

// isQuantity tells a count of tokens from a flag of 0 or 1.
func (c *sideChoice) isQuantity(path string) bool {
	field := c.fields[path].sampled
	return field.Numbers > 0 && field.Distinct > 2
}

func byDepth(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Count(a, "."), strings.Count(b, ".")), cmp.Compare(a, b))
}
