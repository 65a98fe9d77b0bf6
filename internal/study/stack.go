package study

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var stackKeys = []string{"fields", "name", "value"}

func (p *parser) stack(n *yamldoc.Node) *recipe.Stack {
	const what = "`stack`"
	if !p.read.Object(n, what, stackKeys...) {
		return nil
	}

	stack := &recipe.Stack{
		Fields: p.stackedFields(p.read.Required(n, "fields", what)),
		Name:   p.name(p.read.Required(n, "name", what)),
		Value:  p.name(p.read.Required(n, "value", what)),
	}
	if !stack.Name.IsZero() && stack.Name.Text == stack.Value.Text {
		message := fmt.Sprintf("%q is both the `name` and the `value` of `stack`", stack.Name.Text)
		p.diags.Error(stack.Value.Pos, diag.CodeDuplicateID, message, "for example `name: model, value: passed`")
	}
	return stack
}

// stackedFields reads [gpt4, claude], or {baseline: baseline_passed, new: new_passed}.
func (p *parser) stackedFields(n *yamldoc.Node) (fields []recipe.StackedField) {
	if n.Is(yamldoc.Map) {
		for _, entry := range n.Entries {
			fields = append(fields, recipe.StackedField{Label: p.name(entry.Key).Text, Field: p.name(entry.Value)})
		}
	} else {
		for _, field := range p.names(n) {
			fields = append(fields, recipe.StackedField{Label: field.Text, Field: field})
		}
	}
	if len(fields) == 0 && !n.IsNull() {
		p.read.Mismatch(n, "at least one field", "for example `fields: [gpt4, claude]`")
	}

	listed := map[string]bool{}
	for _, stacked := range fields {
		field := stacked.Field
		if listed[field.Text] && !field.IsZero() {
			message := fmt.Sprintf("%q is stacked twice, so its values would be counted twice", field.Text)
			p.diags.Error(field.Pos, diag.CodeDuplicateID, message, "list each field once")
		}
		listed[field.Text] = true
	}
	return fields
}
