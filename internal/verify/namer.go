package verify

import (
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
)

// namer gives the name that a chart or table shows for a value of a field.
type namer map[string]map[scalar.Value]string

func newNamer(labels map[string][]evidence.Label) namer {
	n := namer{}
	for field, list := range labels {
		n[field] = map[scalar.Value]string{}
		for _, label := range list {
			n[field][label.Value] = label.Label
		}
	}
	return n
}

func (n namer) name(field string, value scalar.Value) string {
	if label, ok := n[field][value]; ok {
		return label
	}
	if strings.TrimSpace(value.String()) == "" {
		return evidence.BlankName
	}
	return value.String()
}
