package yamldoc

import (
	"fmt"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// textPerNode is how many bytes of text count as one node, or aliases could multiply long text without limit.
const textPerNode = 64

// builder makes Nodes from the YAML library's tree.
type builder struct {
	file    string
	diags   *diag.List
	anchors map[string]*Node
	failed  bool
	tooBig  bool
	merged  int // entries copied by merge keys
}

func (b *builder) start() diag.Pos { return diag.Pos{File: b.file, Line: 1} }

func (b *builder) pos(t *token.Token) diag.Pos {
	if t == nil || t.Position == nil {
		return b.start()
	}
	return diag.Pos{File: b.file, Line: max(1, t.Position.Line), Col: max(0, t.Position.Column)}
}

// fail reports a fault, and gives a null node to carry on with.
func (b *builder) fail(pos diag.Pos, code, message, hint string) *Node {
	b.failed = true
	b.diags.Error(pos, code, message, hint)
	return &Node{Pos: pos}
}

// node converts one value, within the limits on size and depth.
func (b *builder) node(source ast.Node, depth int) *Node {
	if source == nil || b.tooBig {
		return &Node{Pos: b.start()}
	}
	pos := b.pos(source.GetToken())
	node := b.convert(source, pos, depth)

	pastLimit := node.size > mostNodes || b.merged > mostNodes || depth > 2*deepestNesting
	if pastLimit && !b.tooBig {
		b.tooBig = true
		message := "with its aliases expanded, the YAML is too large or too deep"
		return b.fail(pos, diag.CodeLimit, message, "use fewer aliases inside aliases")
	}
	return node
}

func (b *builder) convert(source ast.Node, pos diag.Pos, depth int) *Node {
	switch source := source.(type) {
	case *ast.NullNode:
		return &Node{Pos: pos, Text: source.Token.Value}
	case *ast.AnchorNode:
		node := b.node(source.Value, depth)
		b.anchors[source.Name.GetToken().Value] = node
		return node
	case *ast.AliasNode:
		return b.alias(source.Value.GetToken().Value, pos)
	case *ast.TagNode:
		return b.tagged(source.Start.Value, b.node(source.Value, depth), pos)
	case *ast.MappingKeyNode:
		return b.node(source.Value, depth)
	case *ast.MappingNode:
		return b.mapping(source.Values, pos, depth)
	case *ast.MappingValueNode:
		return b.mapping([]*ast.MappingValueNode{source}, pos, depth)
	case *ast.SequenceNode:
		return b.list(source.Values, pos, depth)
	case *ast.LiteralNode:
		return textNode(pos, source.Value.Value)
	case *ast.StringNode:
		return textNode(pos, source.Value)
	case *ast.BoolNode:
		return &Node{Kind: Scalar, Pos: pos, Text: source.Token.Value, Value: scalar.OfBool(source.Value)}
	}

	node := textNode(pos, source.GetToken().Value)
	if number, ok := scalar.ParseNumber(node.Text); ok {
		node.Value = scalar.OfNumber(number)
	}
	return node
}

func textNode(pos diag.Pos, text string) *Node {
	return &Node{Kind: Scalar, Pos: pos, Text: text, Value: scalar.OfText(text), size: len(text) / textPerNode}
}

func (b *builder) alias(name string, pos diag.Pos) *Node {
	if node, ok := b.anchors[name]; ok {
		return node
	}
	message := fmt.Sprintf("the anchor &%s is not defined before *%s", name, name)
	return b.fail(pos, diag.CodeYAMLSyntax, message, "define the anchor first; put text that starts with * in quotes")
}

// tagged allows !!str alone. Any other tag is likely to be text that starts with an exclamation mark.
func (b *builder) tagged(tag string, node *Node, pos diag.Pos) *Node {
	if tag == "!!str" && node.Kind == Scalar {
		return textNode(node.Pos, node.Text)
	}
	message := fmt.Sprintf("YAML reads %s as a tag", tag)
	return b.fail(pos, diag.CodeYAMLSyntax, message, "put text that starts with ! in quotes")
}

func (b *builder) list(values []ast.Node, pos diag.Pos, depth int) *Node {
	list := &Node{Kind: List, Pos: pos}
	for _, value := range values {
		item := b.node(value, depth+1)
		list.Items = append(list.Items, item)
		list.size += 1 + item.size
	}
	return list
}

func (b *builder) mapping(pairs []*ast.MappingValueNode, pos diag.Pos, depth int) *Node {
	if len(pairs) > 0 {
		pos = b.pos(pairs[0].Key.GetToken())
	}
	var own, inherited []Entry
	seen := map[string]diag.Pos{}
	for _, pair := range pairs {
		if pair.Key.IsMergeKey() {
			inherited = append(inherited, b.entriesToMerge(b.node(pair.Value, depth+1))...)
			continue
		}
		key := b.node(pair.Key, depth+1)
		value := b.node(pair.Value, depth+1)
		if !b.checkKey(key, seen) {
			continue
		}
		seen[key.Text] = key.Pos
		if value.IsNull() {
			value = &Node{Pos: key.Pos}
		}
		own = append(own, Entry{Key: key, Value: value})
	}

	node := &Node{Kind: Map, Pos: pos, Entries: merge(inherited, own)}
	for _, entry := range node.Entries {
		node.size += 1 + entry.Key.size + entry.Value.size
	}
	return node
}

// checkKey refuses a key that is no text, or that the mapping has already.
func (b *builder) checkKey(key *Node, seen map[string]diag.Pos) (ok bool) {
	if key.Kind == Map || key.Kind == List {
		hint := "put text that starts with {{ in double quotes"
		b.fail(key.Pos, diag.CodeYAMLSyntax, "a key must be plain text", hint)
		return false
	}
	if first, repeated := seen[key.Text]; repeated {
		b.diags.Error(key.Pos, diag.CodeDuplicateKey, fmt.Sprintf("the key %q is given twice", key.Text),
			"keep one of them", diag.Related{Pos: first, Message: "first given here"})
		return false
	}
	return true
}

func (b *builder) entriesToMerge(value *Node) []Entry {
	sources := []*Node{value}
	if value.Kind == List {
		sources = value.Items
	}
	var entries []Entry
	for _, source := range sources {
		if source.Kind != Map && !b.failed {
			b.fail(source.Pos, diag.CodeYAMLSyntax, "`<<` takes a mapping or a list of mappings", "write `<<: *name`")
		}
		b.merged += len(source.Entries)
		if b.merged <= mostNodes {
			entries = append(entries, source.Entries...)
		}
	}
	return entries
}

// merge keeps an overridden key in its inherited place, since later fields may depend on it. An own null unsets it.
func merge(inherited, own []Entry) []Entry {
	if len(inherited) == 0 {
		return own
	}
	overrides := make(map[string]Entry, len(own))
	for _, entry := range own {
		overrides[entry.Key.Text] = entry
	}

	var merged []Entry
	placed := map[string]bool{}
	for _, entry := range inherited {
		key := entry.Key.Text
		if placed[key] {
			continue
		}
		placed[key] = true
		override, overridden := overrides[key]
		if !overridden {
			merged = append(merged, entry)
		} else if !override.Value.IsNull() {
			merged = append(merged, override)
		}
	}
	for _, entry := range own {
		if !placed[entry.Key.Text] {
			merged = append(merged, entry)
		}
	}
	return merged
}
