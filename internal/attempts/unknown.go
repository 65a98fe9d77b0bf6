package attempts

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/recipe"
)

// The rows that are read again, whole, to find what the author may have meant.
const (
	sampledRows  = 50
	sampledDepth = 4
	sampledPaths = 2000
)

// checkFields reports each name that no row has, and empties the outputs that rest on one. If the rows are
// partial, the name may be in the lost ones, so only a likely misspelling is reported.
func (l *loading) checkFields(ctx context.Context, partial bool) (usable bool) {
	report := func(name recipe.Word, subject, hint string) {
		if !partial || strings.HasPrefix(hint, "did you mean") {
			l.problems.Error(name.Pos, diag.CodeUnknownField, fmt.Sprintf("%s %q has the field %q", subject, l.data.Name, name.Text), hint)
		}
	}
	var sample *shape
	for i, input := range l.program.Inputs[:l.required] {
		if l.has(i) {
			continue
		}
		if sample == nil {
			sample = l.sample(ctx, l.data)
		}
		report(input, "no row of", l.explain(ctx, input.Text, sample))
	}
	for i, member := range l.program.Members {
		if probe := l.probes[i]; l.lacks(i) {
			hint := "the values that it is read from are not objects"
			if example, ok := expression.Native(probe.Example).(map[string]any); ok {
				hint = diag.Suggest(member.Text, slices.Sorted(maps.Keys(example)))
			}
			report(member, "nothing that the expression reads in", hint)
		}
	}
	l.unsound = make([]bool, len(l.outputs))
	for i, out := range l.outputs {
		if out.Broken || slices.ContainsFunc(out.Members, l.lacks) || slices.ContainsFunc(out.Inputs, func(input int) bool { return !l.has(input) }) {
			l.unsound[i], l.columns[i] = true, cells{n: l.Len()}
		}
	}
	return l.join == nil || l.checkJoin(ctx)
}

func (l *loading) lacks(member int) bool { return l.probes[member].Sought && !l.probes[member].Found }

func (l *loading) checkJoin(ctx context.Context) (matched bool) {
	for _, on := range l.data.Join.On {
		if !l.joins.offers(on.Text) {
			l.problems.Error(on.Pos, diag.CodeUnknownField, fmt.Sprintf("no row of %q has the field %q", l.joins.data.Name, on.Text), l.joins.explain(ctx, on.Text, l.joins.sample(ctx, l.joins.data)))
		}
	}
	if l.unjoined == l.Len() && !l.problems.HasErrors() {
		l.problems.Error(l.data.Join.Data.Pos, diag.CodeBadJoin, fmt.Sprintf("no row of %q matches any of %q", l.data.Name, l.joins.data.Name), "the fields in `on` must have the same values on both sides")
	}
	return l.unjoined < l.Len()
}

func (l *loading) has(input int) bool {
	path := l.inputs[input]
	return l.seen[input] || (isHarness(l.data) && path == "error") || // a run in which nothing went wrong
		(l.joins != nil && !slices.Contains(l.joinOn, input) && l.joins.offers(path))
}

func (l *loading) offers(path string) bool {
	input := slices.Index(l.inputs, path)
	return l.program.Defines(path) || (input >= 0 && l.has(input))
}

// shape is the dotted paths in some rows, and the `rows` paths that lead to objects inside them.
type shape struct {
	fields map[string]bool
	inner  map[string]*shape
}

func newShape() *shape { return &shape{fields: map[string]bool{}, inner: map[string]*shape{}} }

func (l *loading) sample(ctx context.Context, data *recipe.Data) *shape {
	s := newShape()
	Walk(ctx, l.dir, data, sampledRows, func(_ Origin, row map[string]any) { s.add("", row, sampledDepth) })
	return s
}

func (s *shape) add(prefix string, object map[string]any, depth int) {
	keys := slices.Sorted(maps.Keys(object))
	for _, key := range keys {
		if depth == 0 || len(s.fields) > sampledPaths {
			return
		}
		s.fields[prefix+key] = true
		switch value := object[key].(type) {
		case map[string]any:
			if s.add(prefix+key+".", value, depth-1); len(keys) > 1 {
				s.addInner(prefix+"*", value, depth)
			}
		case []any:
			for _, element := range value[:min(len(value), sampledRows)] {
				if element, ok := element.(map[string]any); ok {
					s.addInner(prefix+key, element, depth)
				}
			}
		}
	}
}

func (s *shape) addInner(path string, object map[string]any, depth int) {
	if s.inner[path] == nil {
		s.inner[path] = newShape()
	}
	s.inner[path].add("", object, depth-1)
}

// pathTo is the `rows` path, inside these rows, of objects that have the field; "" matches any. Arrays come before `*`.
func (s *shape) pathTo(field string) string {
	for _, starred := range []bool{false, true} {
		for _, path := range slices.Sorted(maps.Keys(s.inner)) {
			if strings.HasSuffix(path, "*") != starred {
				continue
			}
			if field == "" || s.inner[path].fields[field] {
				return path
			}
			if deeper := s.inner[path].pathTo(field); deeper != "" && !starred {
				return path + ".*." + deeper
			} else if deeper != "" {
				return path + "." + deeper
			}
		}
	}
	return ""
}

func (l *loading) explain(ctx context.Context, field string, sample *shape) string {
	if slices.ContainsFunc(l.data.Fields, func(f recipe.Formula) bool { return f.Name == field }) {
		return "it is computed under `fields`, and only the fields below it and the later steps can use it"
	}
	known := slices.Sorted(maps.Keys(sample.fields))
	for _, path := range known {
		if strings.HasSuffix(path, "."+field) && sample.pathTo(field) == "" {
			return fmt.Sprintf("did you mean %q?", path)
		}
	}
	for _, computed := range l.data.Fields {
		known = append(known, computed.Name)
	}
	if l.joins != nil {
		known = append(known, slices.Sorted(maps.Keys(l.joins.sample(ctx, l.joins.data).fields))...)
	}
	hint := diag.Suggest(field, known)
	switch path := sample.pathTo(field); {
	case path != "" && l.data.Rows.IsZero() && (!slices.Contains(l.seen, true) || l.Len() == len(l.files)):
		if l.Len() > len(l.files) && l.startsWithArray() {
			path = "*." + path
		}
		hint = fmt.Sprintf("the objects at %s have it: write `rows: %s` in the data set", path, yamlPath(path))
	case path != "" && !strings.Contains(path, "*"):
		hint = fmt.Sprintf("the elements of %s have it: compute a field from them, as in count(%s, .%s), or extend `rows` to them", path, path, field)
	case len(l.steps) > 0 && diag.Nearest(field, known) == "" && !strings.HasPrefix(field, "outer."):
		hint += "; a field of an enclosing object is outer." + field
	}
	if isHarness(l.data) && !strings.HasPrefix(field, "raw.") {
		hint += fmt.Sprintf("; a field of %s's own is raw.%s", l.data.Format.Text, field)
	}
	if l.detected {
		hint += "; `format: json` reads the files as they are"
	}
	return hint
}

// yamlPath quotes a path that YAML would take for an alias or a mapping.
func yamlPath(path string) string {
	if strings.ContainsAny(path, "*{:#") {
		return `"` + path + `"`
	}
	return path
}

func (l *loading) startsWithArray() bool {
	return strings.HasPrefix(strings.TrimSpace(string(l.headOf(l.files[0]))), "[")
}

// headOf is the start of a file's text, or as much as can be read.
func (l *loading) headOf(file *source) []byte {
	opened, err := l.root.Open(file.path)
	if err != nil {
		return nil
	}
	defer opened.Close()
	text, err := textfile.Open(opened)
	if err != nil {
		return nil
	}
	defer text.Close()
	head, _ := readHead(text, nil, file.size, defaultSizes().head)
	return head
}

func (l *loading) reportNoRows(ctx context.Context) {
	if l.data.Rows.IsZero() {
		l.problems.Error(l.pos(l.files[0].path, 1), diag.CodeNoRows, fmt.Sprintf("the files of %q hold no rows", l.data.Name), "check that the run wrote its results")
		return
	}
	whole := *l.data
	whole.Rows = recipe.Word{}
	hint, path := "no array of objects is there; remove `rows` if the file itself is the rows", l.sample(ctx, &whole).pathTo("")
	if path != "" && l.startsWithArray() {
		hint = fmt.Sprintf("the file is an array: remove `rows` for its elements, or write `rows: %s`", yamlPath("*."+path))
	} else if path != "" && path != l.data.Rows.Text {
		hint = fmt.Sprintf("did you mean `rows: %s`?", yamlPath(path))
	}
	l.problems.Error(l.data.Rows.Pos, diag.CodeNoRows, fmt.Sprintf("the path %q leads to no rows", l.data.Rows.Text), hint)
}
