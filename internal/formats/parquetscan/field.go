package parquetscan

import "iter"

// shape is what a Field holds.
type shape uint8

const (
	valueShape   shape = iota
	structShape        // its children are its members
	listShape          // its child is its element
	mapShape           // its children are its key and its value
	counterShape       // it is not stored, and counts the rows
)

// Field is a member of the rows, or of a struct in them.
type Field struct {
	Name string
	// IsRowLabel marks the index of numbers that pandas stores for a table whose author gave it none.
	IsRowLabel bool
	// IsVariant marks a VARIANT and its parts, which cannot be read.
	IsVariant bool

	key      string // the name as JSON, with its colon
	shape    shape
	children []*Field
	column   *column // of a single value
	counter  counter

	definition int64 // the level from which it is not null; a list or map has elements above it
	repetition int64 // the level of a further element of a list or map
	isBare     bool  // it is a list only because it is repeated
}

// Members lists the fields of a struct. Any other field has none.
func (f *Field) Members() []*Field {
	if f.shape != structShape || f.IsVariant {
		return nil
	}
	return f.children
}

// Kind is the type of a field that can be read in blocks, and otherwise Other.
func (f *Field) Kind() Kind {
	if f.column == nil || f.column.repetition > 0 {
		return Other
	}
	return f.column.kind
}

// HoldsBytes reports whether a field is a column of texts or other bytes.
func (f *Field) HoldsBytes() bool { return f.column != nil && f.column.holdsTexts() }

// Keep leaves out of some fields each column that is not wanted, and whatever then has no columns.
func Keep(fields []*Field, isWanted func(leaf *Field) bool) (kept []*Field) {
	for _, field := range fields {
		pruned := *field
		pruned.children = Keep(field.children, isWanted)
		switch {
		case field.children == nil && !isWanted(field):
		case field.children != nil && pruned.children == nil:
		case field.shape == mapShape && len(pruned.children) < len(field.children):
		default:
			kept = append(kept, &pruned)
		}
	}
	return kept
}

func columnsOf(fields []*Field) iter.Seq[*column] {
	return func(yield func(*column) bool) { visitColumns(fields, yield) }
}

func visitColumns(fields []*Field, visit func(*column) bool) (goOn bool) {
	for _, field := range fields {
		if field.column != nil && !visit(field.column) {
			return false
		}
		if !visitColumns(field.children, visit) {
			return false
		}
	}
	return true
}
