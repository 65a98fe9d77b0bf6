package attempts

import (
	"io"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats/textfile"
)

// survey is a first pass over a large document, which skips the rows and keeps what `outer` may read. That can
// come after the rows, so without it the whole document would have to be in memory.
type survey struct {
	names     []string   // the paths that `outer` reads
	members   [][]string // by depth: the text of the members that have those keys
	documents int
}

func (s *survey) keep(depth int, key, member string) {
	if slices.ContainsFunc(s.names, func(name string) bool { return name == key || strings.HasPrefix(name, key+".") }) {
		s.members[depth-1] = append(s.members[depth-1], strings.Clone(member))
	}
}

// surveyOuter lets f stream if the file is one sound document. Otherwise f is left to read it whole and report its faults.
func (r *reader) surveyOuter(f *jsonFormat, file *source) {
	found := &survey{members: make([][]string, len(f.keys))}
	for _, outer := range r.outers {
		name := strings.TrimPrefix(r.inputs[outer.input], "outer.")
		if first, _, _ := strings.Cut(name, "."); slices.ContainsFunc(f.keys, func(s step) bool { return s.key == first }) {
			return // it reads from the part that holds the rows
		}
		found.names = append(found.names, name)
	}
	opened, err := r.root.Open(file.path)
	if err != nil {
		return
	}
	defer opened.Close()
	text, err := textfile.Open(io.LimitReader(opened, file.size))
	if err != nil {
		return
	}
	defer text.Close()
	w := r.newWorker()
	w.fill(r.newBatch())
	w.survey = found
	s := &stream{file: file, text: text, format: &jsonFormat{streams: true, keys: f.keys, within: f.within}}
	for w.file = file; s.live(w, r.maxRow) && r.ctx.Err() == nil; s.advance(w) {
		s.readOn(r.chunk, r.maxRow)
	}
	if !s.final() || w.errors > 0 || len(w.remarks) > 0 || found.documents != 1 {
		return
	}
	for _, members := range found.members {
		w.enterObject("{" + strings.Join(members, ",") + "}")
	}
	f.streams, f.outer = true, w.values
}
