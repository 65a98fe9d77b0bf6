package attempts

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// advice is the hint for a name that no row has.
type advice struct {
	text       string
	isMisspelt bool // the text offers a name that is nearly the same
}

func suggest(name string, known []string) advice {
	return advice{text: diag.Suggest(name, known), isMisspelt: diag.Nearest(name, known) != ""}
}

// checkFields reports each name that no row has, and empties the outputs that rest on one. If some rows were lost,
// the name may be in those, so only a likely misspelling is reported.
func (l *loader) checkFields(ctx context.Context, someLost bool) {
	report := func(name recipe.Word, subject string, hint advice) {
		if !someLost || hint.isMisspelt {
			message := fmt.Sprintf("%s %q has the field %q", subject, l.data.Name, name.Text)
			l.problems.Error(name.Pos, diag.CodeUnknownField, message, hint.text)
		}
	}
	for _, field := range l.unstacked {
		report(field, "no row of", l.explain(ctx, field.Text))
	}
	program := &l.plan.program
	for i, input := range program.Inputs[:l.plan.required] {
		if l.lacksInput(i) {
			report(input, "no row of", l.explain(ctx, input.Text))
		}
	}
	for i, member := range program.Members {
		if l.lacksMember(i) {
			report(member, "nothing that the expression reads in", explainMember(member.Text, l.read.probes[i]))
		}
	}

	l.unsound = make([]bool, len(l.plan.outputs))
	for i, out := range l.plan.outputs {
		restsOnUnknown := slices.ContainsFunc(out.expr.Members, l.lacksMember) ||
			slices.ContainsFunc(out.expr.Inputs, l.lacksInput)
		if out.expr.Broken || restsOnUnknown {
			l.unsound[i] = true
			l.read.columns[i] = cells{count: l.read.len()}
		}
	}
}

func (l *loader) lacksMember(member int) bool {
	probe := l.read.probes[member]
	return probe.Sought && !probe.Found
}

func (l *loader) lacksInput(input int) bool {
	path := l.plan.paths[input].Name
	switch {
	case l.read.seen[input]:
		return false
	case l.isHarness() && path == formats.ErrorField: // a run in which nothing went wrong
		return false
	case l.joined == nil || slices.Contains(l.plan.joinOn, input):
		return true
	}
	return !l.joined.offers(path)
}

// offers reports whether a set that joins this one can find a path here.
func (l *loader) offers(path string) bool {
	input := slices.IndexFunc(l.plan.paths, func(read formats.Path) bool { return read.Name == path })
	return l.plan.program.Defines(path) || (input >= 0 && !l.lacksInput(input))
}

func explainMember(name string, probe expression.Probe) advice {
	example, isObject := expression.Native(probe.Example).(map[string]any)
	if !isObject {
		return advice{text: "the values that it is read from are not objects"}
	}
	return suggest(name, slices.Sorted(maps.Keys(example)))
}

// explain says what the author may have meant by a field that no row has.
func (l *loader) explain(ctx context.Context, field string) advice {
	isComputed := func(formula recipe.Formula) bool { return formula.Name == field }
	if slices.ContainsFunc(l.data.Fields, isComputed) {
		const text = "it is computed under `fields`, and only the fields below it and the later steps can use it"
		return advice{text: text}
	}

	sample := l.outline(ctx)
	innerPath := sample.pathTo(field)
	known := sample.fieldNames()
	for _, path := range known {
		if innerPath == "" && strings.HasSuffix(path, "."+field) {
			return advice{text: fmt.Sprintf("did you mean %q?", path), isMisspelt: true}
		}
	}

	for _, computed := range l.data.Fields {
		known = append(known, computed.Name)
	}
	if stack := l.data.Stack; stack != nil {
		known = append(known, stack.Name.Text, stack.Value.Text)
	}
	if l.joined != nil {
		known = append(known, l.joined.outline(ctx).fieldNames()...)
	}
	hint := suggest(field, known)
	if text := l.explainInner(field, innerPath); text != "" {
		hint = advice{text: text}
	} else if !l.data.Rows.IsZero() && !hint.isMisspelt && !strings.HasPrefix(field, formats.OuterPrefix) {
		hint.text += "; a field of an enclosing object is " + formats.OuterPrefix + field
	}

	if l.isHarness() && !strings.HasPrefix(field, formats.RawField+".") {
		hint.text += fmt.Sprintf("; a field of %s's own is %s.%s", l.format.Name, formats.RawField, field)
	}
	if l.isDetectedHarness() {
		hint.text += "; `format: json` reads the files as they are"
	}
	return hint
}

// explainInner is the hint for a field that objects inside the rows have, at a `rows` path, or "".
func (l *loader) explainInner(field, path string) string {
	if path == "" {
		return ""
	}

	// The rows that were read are likely not the attempts if they have nothing that is wanted, or are whole files.
	lookWrong := !slices.Contains(l.read.seen, true) || l.read.len() == len(l.files)
	if l.data.Rows.IsZero() && lookWrong {
		if l.read.len() > len(l.files) && l.startsWithArray() {
			path = "*." + path
		}
		return fmt.Sprintf("the objects at %s have it: write `rows: %s` in the data set", path, yamlPath(path))
	}
	if strings.Contains(path, "*") {
		return ""
	}
	return fmt.Sprintf("the elements of %s have it: compute a field from them, as in count(%s, .%s), "+
		"or extend `rows` to them", path, path, field)
}

// outline reads the first rows again, whole, the first time that it is called.
func (l *loader) outline(ctx context.Context) *outline {
	if l.outlined == nil {
		data := *l.data
		data.Stack = nil
		if l.isDetectedHarness() {
			data.Format.Text = l.format.Name
		}
		l.outlined = sampleOutline(ctx, l.folder.dir, &data)
	}
	return l.outlined
}

// yamlPath quotes a path that YAML would take for an alias or a mapping.
func yamlPath(path string) string {
	if strings.ContainsAny(path, "*{:#") {
		return `"` + path + `"`
	}
	return path
}

func (l *loader) startsWithArray() bool {
	job := formats.Job{Open: l.folder.open}
	return job.ReadHead(l.files[0]).IsArray()
}

func (l *loader) reportNoRows(ctx context.Context) {
	rows := l.data.Rows
	if rows.IsZero() {
		message := fmt.Sprintf("the files of %q hold no rows", l.data.Name)
		l.problems.Error(l.files[0].At(1), diag.CodeNoRows, message, "check that the run wrote its results")
		return
	}

	fromTop := *l.data
	fromTop.Rows = recipe.Word{}
	fromTop.Stack = nil
	path := sampleOutline(ctx, l.folder.dir, &fromTop).pathTo("")

	hint := "no array of objects is there; remove `rows` if the file itself is the rows"
	if path != "" && l.startsWithArray() {
		hint = fmt.Sprintf("the file is an array: remove `rows` for its elements, or write `rows: %s`",
			yamlPath("*."+path))
	} else if path != "" && path != rows.Text {
		hint = fmt.Sprintf("did you mean `rows: %s`?", yamlPath(path))
	}
	if l.data.Value.IsZero() && l.read.deadEnds > 0 {
		hint = "if the path ends on results such as true or 0.5, write `value: <a name for them>`; if not, " + hint
	}
	l.problems.Error(rows.Pos, diag.CodeNoRows, fmt.Sprintf("the path %q leads to no rows", rows.Text), hint)
}
