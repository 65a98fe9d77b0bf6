package pages

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/url"
	"slices"

	"github.com/recount/recount/internal/report"
)

const (
	entriesInFeed = 50
	midnight      = "T00:00:00Z"
)

// writeIndex lists the studies for programs. Its paths are relative to the file itself.
func (r *Renderer) writeIndex(w io.Writer) error {
	type entry struct {
		Slug        string   `json:"slug"`
		Title       string   `json:"title"`
		Description string   `json:"description,omitempty"`
		Date        string   `json:"date"`
		Updated     string   `json:"updated,omitempty"`
		Tags        []string `json:"tags,omitempty"`
		Notice      string   `json:"notice,omitempty"`
		Page        string   `json:"page"`
		Data        string   `json:"data"`
		Evidence    string   `json:"evidence"`
	}
	studies := make([]entry, len(r.reports))
	for i, rep := range r.reports {
		study, dir := &rep.Document.Study, escape(rep.Slug+"/")
		studies[i] = entry{rep.Slug, study.Title, study.Description, study.Date, study.Updated, study.Tags, rep.Evidence.Notice, dir + homePath, dir + documentFile, dir + evidenceFile}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"studies": studies})
}

func (r *Renderer) writeRobots(w io.Writer) error {
	rules := "User-agent: *\nAllow: /\n"
	if sitemap := r.canonical(sitemapPath); sitemap != "" {
		rules += "\nSitemap: " + sitemap + "\n"
	}
	_, err := io.WriteString(w, rules)
	return err
}

func (r *Renderer) writeSitemap(w io.Writer) error {
	type location struct {
		Loc     string `xml:"loc"`
		LastMod string `xml:"lastmod,omitempty"`
	}
	all := []location{{Loc: r.absolute(homePath)}, {Loc: r.absolute(studiesPath)}}
	for _, page := range r.site.Pages {
		all = append(all, location{Loc: r.absolute(articlePath(page))})
	}
	for _, rep := range r.reports {
		all = append(all, location{r.absolute(studyDir(rep.Slug)), lastChanged(rep)})
	}
	return writeXML(w, struct {
		XMLName xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []location `xml:"url"`
	}{URLs: all})
}

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Subtitle string      `xml:"subtitle,omitempty"`
	Updated  string      `xml:"updated"`
	Author   string      `xml:"author>name"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Published  string         `xml:"published"`
	Updated    string         `xml:"updated"`
	Link       atomLink       `xml:"link"`
	Summary    string         `xml:"summary,omitempty"`
	Categories []atomCategory `xml:"category"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

func (r *Renderer) writeFeed(w io.Writer) error {
	// An id must be absolute, while a link may be relative to the feed.
	id := func(path string) string {
		return cmp.Or(r.canonical(path), "urn:recount:"+url.QueryEscape(r.site.Title)+":"+escape(path))
	}
	link := func(rel, path string) atomLink { return atomLink{rel, cmp.Or(r.canonical(path), escape(path))} }
	feed := atomFeed{
		ID: id(feedPath), Title: r.site.Title, Subtitle: r.site.Description, Updated: "1970-01-01" + midnight, Author: r.author(),
		Links: []atomLink{link("self", feedPath), link("alternate", homePath)},
	}
	latest := slices.Clone(r.reports)
	slices.SortStableFunc(latest, func(a, b *report.Report) int { return cmp.Compare(lastChanged(b), lastChanged(a)) })
	for _, rep := range latest[:min(len(latest), entriesInFeed)] {
		study, path := &rep.Document.Study, studyDir(rep.Slug)+homePath
		entry := atomEntry{
			ID: id(path), Title: study.Title, Published: day(study.Date) + midnight, Updated: lastChanged(rep) + midnight,
			Link: link("alternate", path), Summary: blurb(rep),
		}
		for _, tag := range study.Tags {
			entry.Categories = append(entry.Categories, atomCategory{tag})
		}
		feed.Entries, feed.Updated = append(feed.Entries, entry), max(feed.Updated, entry.Updated)
	}
	return writeXML(w, feed)
}

func writeXML(w io.Writer, root any) error {
	body, err := xml.MarshalIndent(root, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(body)+"\n")
	return err
}
