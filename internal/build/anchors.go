package build

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/pages"
)

// checkAnchor looks for the element that a link names. The page is rendered for that, unless it has been.
func (s *Site) checkAnchor(from *listedFile, href string, to destination, fragment string) (diags diag.List) {
	page := to.file.page
	page.scanOnce.Do(func() {
		var rendered []byte
		rendered, page.scanErr = s.render(to.file.path)
		_, page.anchors = pages.Scan(rendered)
	})
	if page.scanErr != nil {
		if known := explainRendering(page.scanErr); known != nil {
			return known
		}
		message := fmt.Sprintf("Recount failed on %s: %v", to.file.path, page.scanErr)
		diags.Error(to.file.source, diag.CodeInternalError, message, "this is a fault in Recount; please report it")
		return diags
	}
	if s.hasAnchor(to, fragment) {
		return nil
	}

	anchor := pages.AnchorOf(fragment)
	rendered, _ := s.render(to.file.path) // it worked before
	hint := "a heading's anchor is its words in lower case, joined by -; other anchors look like #chart.<id> and " +
		"#study.method"
	if nearest := nearestAnchor(anchor, pages.IDsIn(rendered)); nearest != "" {
		hint = fmt.Sprintf("did you mean #%s?", nearest)
	}
	for _, link := range from.writtenAs(href) {
		message := fmt.Sprintf("the link to %s leads nowhere: the page has no #%s", link.Written, anchor)
		diags.Error(link.Pos, diag.CodeBrokenLink, message, hint)
	}
	return diags
}

func (s *Site) hasAnchor(to destination, fragment string) bool {
	if fragment == pages.RelatedAnchor && to.isStudyPage() {
		// It depends on other studies, which a check may leave out, and which come and go during a preview.
		exists := func(slug string) bool { return slices.Contains(s.slugs, slug) }
		return slices.ContainsFunc(s.bySlug[to.slug].ties.Related(), exists)
	}
	return to.file.page.anchors.Has(fragment)
}

// nearestAnchor also knows #method for #study.method.
func nearestAnchor(anchor string, ids []string) string {
	for _, id := range ids {
		if strings.HasSuffix(id, "."+anchor) {
			return id
		}
	}
	return diag.Nearest(anchor, ids)
}

// render gives the bytes of a file that the site has.
func (s *Site) render(path string) (rendered []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // a fault of ours must not end a preview
			err = fmt.Errorf("%v", cause)
		}
	}()
	var buffer bytes.Buffer
	write, _ := s.File(path)
	err = write(&buffer)
	return buffer.Bytes(), err
}

// observe records all the links and anchors of a page that has been rendered.
func (p *listedPage) observe(rendered []byte) {
	links, anchors := pages.Scan(rendered)
	p.links = links
	p.scanOnce.Do(func() { p.anchors = anchors })
}
