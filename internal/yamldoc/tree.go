package yamldoc

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// Kind says what a Node holds.
type Kind uint8

// The kinds of node.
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

// Is reports whether the node is of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns the value of a mapping's key, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, entry := range n.Entries {
		if entry.Key.Text == key && !entry.Value.IsNull() {
			return entry.Value
		}
	}
	return nil
}
