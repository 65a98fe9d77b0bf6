package attempts

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/recipe"
)

// The bounds of the sample that shows what the author may have meant.
const (
	sampledRows  = 50
	sampledDepth = 4
	sampledPaths = 2000
)

// outline is the dotted paths in some rows, and the `rows` paths that lead to objects inside them.
type outline struct {
	fields map[string]bool
	inner  map[string]*outline
}

func newOutline() *outline { return &outline{fields: map[string]bool{}, inner: map[string]*outline{}} }

// sampleOutline outlines the first rows of a data set. Any fault in them has been reported by the reading before it.
func sampleOutline(ctx context.Context, dir string, data *recipe.Data) *outline {
	o := newOutline()
	Walk(ctx, dir, data, sampledRows, func(_ Origin, row map[string]any) { o.add("", row, sampledDepth) })
	return o
}

// add enters the fields of an object, which lies at prefix, down to so many levels.
func (o *outline) add(prefix string, object map[string]any, levels int) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if levels == 0 || len(o.fields) > sampledPaths {
			return
		}
		o.fields[prefix+key] = true

		switch value := object[key].(type) {
		case map[string]any:
			o.add(prefix+key+".", value, levels-1)
			if len(object) > 1 {
				o.addInner(prefix+"*", value, levels-1)
			}
		case []any:
			for _, element := range value[:min(len(value), sampledRows)] {
				if element, ok := element.(map[string]any); ok {
					o.addInner(prefix+key, element, levels-1)
				}
			}
		}
	}
}

func (o *outline) addInner(path string, object map[string]any, levels int) {
	if o.inner[path] == nil {
		o.inner[path] = newOutline()
	}
	o.inner[path].add("", object, levels)
}

func (o *outline) fieldNames() []string { return slices.Sorted(maps.Keys(o.fields)) }

// pathTo is the `rows` path, inside these rows, of objects that have the field; "" matches any. It tries arrays before
// the members of objects.
func (o *outline) pathTo(field string) string {
	var arrays, members []string
	for _, path := range slices.Sorted(maps.Keys(o.inner)) {
		if strings.HasSuffix(path, "*") {
			members = append(members, path)
		} else {
			arrays = append(arrays, path)
		}
	}

	for _, path := range slices.Concat(arrays, members) {
		inner := o.inner[path]
		if field == "" || inner.fields[field] {
			return path
		}
		deeper := inner.pathTo(field)
		if deeper == "" {
			continue
		}
		if strings.HasSuffix(path, "*") {
			return path + "." + deeper
		}
		return path + ".*." + deeper
	}
	return ""
}
