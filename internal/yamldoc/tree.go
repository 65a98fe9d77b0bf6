package yamldoc

import (
	"fmt"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// Kind is the shape of a Node.
type Kind uint8

// The shapes of a node.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is a value in a YAML file. A nil Node is a key that was left out, and reads as null.
type Node struct {
	Kind    Kind
	Pos     diag.Pos
	Text    string       // a scalar as typed: "1.10", "010", "no"
	Value   scalar.Value // a scalar as YAML 1.2 reads it
	Items   []*Node
	Entries []Entry

	size int // nodes in the tree below, with aliases expanded
}

// Entry is one key of a mapping.
type Entry struct{ Key, Value *Node }

// IsNull reports whether the value is null or was left out.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Null }

// Is reports whether the node has a shape.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns the value of a mapping's key, or nil.
func (n *Node) Get(key string) *Node {
	if n != nil {
		for _, entry := range n.Entries {
			if entry.Key.Text == key && !entry.Value.IsNull() {
				return entry.Value
			}
		}
	}
	return nil
}

type builder struct {
	file    string
	diags   *diag.List
	anchors map[string]*Node
	failed  bool
	tooBig  bool
	merged  int // entries copied by merge keys
}

func (b *builder) pos(t *token.Token) diag.Pos {
	if t == nil || t.Position == nil {
		return diag.Pos{File: b.file, Line: 1}
	}
	return diag.Pos{File: b.file, Line: max(1, t.Position.Line), Col: max(0, t.Position.Column)}
}

func (b *builder) fail(pos diag.Pos, code, message, hint string) *Node {
	b.failed = true
	b.diags.Error(pos, code, message, hint)
	return &Node{Pos: pos}
}

func (b *builder) node(source ast.Node, depth int) *Node {
	if source == nil || b.tooBig {
		return &Node{Pos: b.pos(nil)}
	}
	pos := b.pos(source.GetToken())
	node := b.shape(source, pos, depth)
	if !b.tooBig && (node.size > mostNodes || b.merged > mostNodes || depth > 2*deepestNesting) {
		b.tooBig = true
		return b.fail(pos, diag.CodeLimit, "with its aliases expanded, the YAML is too large or too deep", "use fewer aliases inside aliases")
	}
	return node
}

func (b *builder) shape(source ast.Node, pos diag.Pos, depth int) *Node {
	switch source := source.(type) {
	case *ast.NullNode:
		return &Node{Pos: pos, Text: source.Token.Value}
	case *ast.AnchorNode:
		node := b.node(source.Value, depth)
		b.anchors[source.Name.GetToken().Value] = node
		return node
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		if node, ok := b.anchors[name]; ok {
			return node
		}
		return b.fail(pos, diag.CodeYAMLSyntax, fmt.Sprintf("no anchor &%s stands before *%s", name, name), "define the anchor first; put text that starts with * in quotes")
	case *ast.TagNode:
		node := b.node(source.Value, depth)
		if source.Start.Value == "!!str" && node.Kind == Scalar {
			return textNode(node.Pos, node.Text)
		}
		return b.fail(pos, diag.CodeYAMLSyntax, fmt.Sprintf("YAML reads %s as a tag", source.Start.Value), "put text that starts with ! in quotes")
	case *ast.MappingKeyNode:
		return b.node(source.Value, depth)
	case *ast.MappingNode:
		return b.mapping(source.Values, pos, depth)
	case *ast.MappingValueNode:
		return b.mapping([]*ast.MappingValueNode{source}, pos, depth)
	case *ast.SequenceNode:
		list := &Node{Kind: List, Pos: pos}
		for _, value := range source.Values {
			item := b.node(value, depth+1)
			list.Items = append(list.Items, item)
			list.size += 1 + item.size
		}
		return list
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
	// Long text counts toward the size, or aliases could multiply it without limit.
	return &Node{Kind: Scalar, Pos: pos, Text: text, Value: scalar.OfText(text), size: len(text) / 64}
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
		key, value := b.node(pair.Key, depth+1), b.node(pair.Value, depth+1)
		if key.Kind == Map || key.Kind == List {
			b.fail(key.Pos, diag.CodeYAMLSyntax, "a key must be plain text", "put text that starts with {{ in double quotes")
			continue
		}
		if first, repeated := seen[key.Text]; repeated {
			b.diags.Error(key.Pos, diag.CodeDuplicateKey, fmt.Sprintf("the key %q is given twice", key.Text), "keep one of them",
				diag.Related{Pos: first, Message: "first given here"})
			continue
		}
		seen[key.Text] = key.Pos
		if value.IsNull() {
			value = &Node{Pos: key.Pos}
		}
		own = append(own, Entry{key, value})
	}
	node := &Node{Kind: Map, Pos: pos, Entries: merge(inherited, own)}
	for _, entry := range node.Entries {
		node.size += 1 + entry.Key.size + entry.Value.size
	}
	return node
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
		if b.merged += len(source.Entries); b.merged <= mostNodes {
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
		if placed[entry.Key.Text] {
			continue
		}
		placed[entry.Key.Text] = true
		if override, ok := overrides[entry.Key.Text]; !ok {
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
