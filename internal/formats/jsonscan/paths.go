package jsonscan

import (
	"strconv"
	"strings"
)

// mostSplit bounds the ways of spelling one path, which double with each dot. While more segments than that are left,
// a key is one of them or all.
const mostSplit = 6

// Paths is a set of dotted paths to find. Scanners only read it, so they can share it.
type Paths struct {
	root      *node
	nodes     int
	mayRepeat []bool // by path
}

// node is a value on the way to some paths. A nil node stands for any value that is on the way to none.
type node struct {
	id       int
	key      string
	index    int   // the key as an array index, or -1
	path     int   // the path that ends here, or -1
	below    []int // the paths that end here or deeper
	children []*node
	lengths  uint64 // a bit for the length of each child's key, to dismiss other keys at once
	indexed  bool   // some child has an index
}

// NewPaths prepares to find paths. "a.b" is b inside a, or a key with a dot in it; a number also picks an element.
func NewPaths(paths []string) *Paths {
	p := &Paths{root: &node{path: -1}, nodes: 1, mayRepeat: make([]bool, len(paths))}
	for i, path := range paths {
		p.insert(p.root, strings.Split(path, "."), i)
	}
	return p
}

// AllowRepeats keeps a key out of Scanner.Repeated, where it leads only to paths that are allowed so.
// It must come before NewScanner.
func (p *Paths) AllowRepeats(path int) { p.mayRepeat[path] = true }

func (p *Paths) insert(at *node, segments []string, path int) {
	at.below = append(at.below, path)
	if len(segments) == 0 {
		at.path = path
	}
	for n := 1; n <= len(segments); n++ {
		if len(segments) > mostSplit && n > 1 && n < len(segments) {
			continue
		}
		key := strings.Join(segments[:n], ".")
		child := at.child(key)
		if child == nil {
			child = p.addChild(at, key)
		}
		p.insert(child, segments[n:], path)
	}
}

func (p *Paths) addChild(parent *node, key string) *node {
	child := &node{id: p.nodes, key: key, index: -1, path: -1}
	p.nodes++
	parent.children = append(parent.children, child)
	parent.lengths |= lengthBit(key)

	index, err := strconv.ParseUint(key, 10, 31)
	if err == nil && strconv.Itoa(int(index)) == key {
		child.index = int(index)
		parent.indexed = true
	}
	return child
}

func lengthBit(key string) uint64 { return 1 << (uint(len(key)) % 64) }

func (n *node) endsPath() bool { return n != nil && n.path >= 0 }

func (n *node) child(key string) *node {
	if n.lengths&lengthBit(key) != 0 {
		for _, child := range n.children {
			if child.key == key {
				return child
			}
		}
	}
	return nil
}

func (n *node) element(index int) *node {
	if n != nil && n.indexed {
		for _, child := range n.children {
			if child.index == index {
				return child
			}
		}
	}
	return nil
}

// NewScanner makes a Scanner that can Pick these paths.
func (p *Paths) NewScanner() *Scanner {
	return &Scanner{
		Found:     make([]string, len(p.mayRepeat)),
		root:      p.root,
		mayRepeat: p.mayRepeat,
		visited:   make([]uint64, p.nodes),
	}
}

// Pick checks one value and sets Found and Repeated. Of a repeated key, the last counts.
func (s *Scanner) Pick(text string, i int) int {
	if len(s.template.pieces) > 0 {
		s.forget()
		if end := s.match(text, i); end >= 0 {
			s.template.hits++
			return end
		}
	}
	s.forget()
	end := s.value(text, i, s.Depth, s.root)
	if end >= 0 && len(text)-end > pieceLength { // a row at the end of the text never matches
		s.adapt(text[i:end])
	}
	return end
}

func (s *Scanner) forget() {
	clear(s.Found)
	s.Repeated = ""
	s.Shape = 0
	s.picks++
}

// record checks a value that is on the way to some paths, and finds them.
func (s *Scanner) record(text string, i, depth int, at *node) int {
	if s.visited[at.id] == s.picks {
		for _, path := range at.below {
			s.Found[path] = ""
			if !s.mayRepeat[path] {
				s.Repeated = at.key
			}
		}
	}
	s.visited[at.id] = s.picks
	end := s.value(text, i, depth, at)
	if end >= 0 && at.path >= 0 {
		s.Found[at.path] = text[i:end]
	}
	return end
}
