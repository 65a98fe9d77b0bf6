package build

import (
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
)

// joinStudies follows what leads to a study from outside it: `related` in another, and the live numbers of pages. It
// gives the content with those numbers filled in.
func (s *Session) joinStudies(studies []*study) (*content.Site, diag.List) {
	var diags diag.List
	named := &prose.Studies{Slugs: s.slugs, Live: map[string]func() *prose.Live{}}
	for _, st := range studies {
		diags.Add(st.ties.CheckRelated(s.slugs))
		named.Live[st.slug] = st.ties.Live
	}

	site, faults := s.content.WithNumbers(named)
	return site, append(diags, faults...)
}
