// Package unreadable tells what a file is that no format reads, and how to get rows out of it.
package unreadable

import (
	"path"
	"slices"
	"strings"
)

// Kind is a kind of file that cannot be read.
type Kind struct {
	Name string // as in "this is a Python pickle"
	Hint string

	is test
}

// sample is what a file is told from.
type sample struct {
	name  string // its base name, in lower case
	start string // its first bytes, with gzip or zstd undone
	text  string // more of them, decoded
}

type test func(file sample) bool

// Identify gives the kind of a file, or nil for one that may be rows in text. start is its first bytes as they are,
// and text is its head, decoded. Some kinds, such as a zip, are those of readable files too: ask the formats first.
func Identify(name, start, text string) *Kind {
	file := sample{name: strings.ToLower(path.Base(name)), start: start, text: text}
	for i := range kinds {
		if kinds[i].is(file) {
			return &kinds[i]
		}
	}
	return nil
}

// Message says that a file is of this kind.
func (k *Kind) Message() string { return "this is " + k.Name + ", which cannot be read" }

func startsWith(magics ...string) test { return hasAt(0, magics...) }

func hasAt(offset int, magics ...string) test {
	return func(file sample) bool {
		rest := file.start[min(offset, len(file.start)):]
		return slices.ContainsFunc(magics, func(magic string) bool { return strings.HasPrefix(rest, magic) })
	}
}

// holds looks in the first bytes, which in a zip have the name of the first member.
func holds(texts ...string) test {
	return func(file sample) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(file.start, text) })
	}
}

func endsIn(extensions ...string) test {
	return func(file sample) bool { return slices.Contains(extensions, path.Ext(file.name)) }
}

func both(a, b test) test { return func(file sample) bool { return a(file) && b(file) } }

func either(a, b test) test { return func(file sample) bool { return a(file) || b(file) } }
