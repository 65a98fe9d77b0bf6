package pages

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/url"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
)

const (
	entriesInFeed = 50
	midnight      = "T00:00:00Z"
)

// indexEntry is one study in index.json. Its paths are relative to that file.
type indexEntry struct {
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

func indexEntryOf(rep *report.Report) indexEntry {
	study := &rep.Document.Study
	dir := escape(rep.Slug + "/")
	return indexEntry{
		Slug:        rep.Slug,
		Title:       study.Title,
		Description: study.Description,
		Date:        study.Date,
		Updated:     study.Updated,
		Tags:        study.Tags,
		Notice:      rep.Evidence.Notices(),
		Page:        dir + address.IndexPage,
		Data:        dir + address.DocumentFile,
		Evidence:    dir + address.EvidenceFile,
	}
}

// writeIndex lists the studies for programs.
func (r *Renderer) writeIndex(w io.Writer) error {
	studies := make([]indexEntry, len(r.entries))
	for i, entry := range r.entries {
		studies[i] = entry.index
	}

	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"studies": studies})
}

func (r *Renderer) writeRobots(w io.Writer) error {
	rules := "User-agent: *\nAllow: /\n"
	if location := r.canonical(address.Sitemap); location != "" {
		rules += "\nSitemap: " + location + "\n"
	}
	_, err := io.WriteString(w, rules)
	return err
}

type sitemap struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Loc     string `xml:"loc"`
	LastMod string `xml:"lastmod,omitempty"`
}

func (r *Renderer) writeSitemap(w io.Writer) error {
	urls := []sitemapURL{{Loc: r.absolute(homePath)}, {Loc: r.absolute(address.StudiesPage)}}
	for _, page := range r.site.Pages {
		urls = append(urls, sitemapURL{Loc: r.absolute(articlePath(page))})
	}
	for _, entry := range r.entries {
		urls = append(urls, sitemapURL{Loc: r.absolute(address.Study(entry.index.Slug)), LastMod: entry.lastChanged})
	}
	return writeXML(w, sitemap{URLs: urls})
}

type atomFeed struct {
	XMLName  xml.Name     `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string       `xml:"id"`
	Title    string       `xml:"title"`
	Subtitle string       `xml:"subtitle,omitempty"`
	Updated  string       `xml:"updated"`
	Authors  []atomAuthor `xml:"author"`
	Links    []atomLink   `xml:"link"`
	Entries  []atomEntry  `xml:"entry"`
}

type atomAuthor struct {
	Name string `xml:"name"`
}

type atomLink struct {
	Rel   string `xml:"rel,attr"`
	Href  string `xml:"href,attr"`
	Title string `xml:"title,attr,omitempty"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Published  string         `xml:"published"`
	Updated    string         `xml:"updated"`
	Links      []atomLink     `xml:"link"`
	Summary    string         `xml:"summary,omitempty"`
	Rights     string         `xml:"rights,omitempty"`
	Categories []atomCategory `xml:"category"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

func (r *Renderer) writeFeed(w io.Writer) error {
	feed := atomFeed{
		ID:       r.atomID(address.Feed),
		Title:    r.site.Title,
		Subtitle: r.site.Description,
		Updated:  "1970-01-01" + midnight,
		Links:    []atomLink{r.atomLink("self", address.Feed), r.atomLink("alternate", homePath)},
	}

	for _, author := range r.authors() {
		feed.Authors = append(feed.Authors, atomAuthor{Name: author.Name})
	}

	var entries []atomEntry
	for _, study := range r.entries {
		entries = append(entries, r.atomEntry(study))
		for _, update := range study.updates {
			entries = append(entries, r.updateEntry(study, update))
		}
	}
	slices.SortStableFunc(entries, func(a, b atomEntry) int { return cmp.Compare(b.Updated, a.Updated) })
	feed.Entries = lists.First(entries, entriesInFeed)
	if len(entries) > 0 {
		feed.Updated = entries[0].Updated
	}
	return writeXML(w, feed)
}

func (r *Renderer) atomEntry(study *Entry) atomEntry {
	path := study.pagePath()
	entry := atomEntry{
		ID:        r.atomID(path),
		Title:     study.index.Title,
		Published: day(study.index.Date) + midnight,
		Updated:   study.lastChanged + midnight,
		Links:     append([]atomLink{r.atomLink("alternate", path)}, study.sources...),
		Summary:   study.blurb,
		Rights:    study.rights,
	}
	for _, tag := range study.index.Tags {
		entry.Categories = append(entry.Categories, atomCategory{Term: tag})
	}
	return entry
}

// updateEntry is known by the release that the study grew from, so that freezing the update does not make it new.
func (r *Renderer) updateEntry(study *Entry, update listedUpdate) atomEntry {
	path := study.pagePath()
	link := r.atomLink("alternate", path)
	link.Href += updatesAnchor
	return atomEntry{
		ID:        r.atomID(path) + "#since-" + update.since,
		Title:     update.headline + ": " + study.index.Title,
		Published: update.date + midnight,
		Updated:   update.date + midnight,
		Links:     append([]atomLink{link}, study.sources...),
		Summary:   update.summary,
		Rights:    study.rights,
	}
}

// atomSources link to those of a study's sources that have an address.
func atomSources(rep *report.Report) []atomLink {
	var links []atomLink
	for _, source := range rep.Document.Sources {
		if href := webAddress(source); href != "" {
			links = append(links, atomLink{Rel: "via", Href: href, Title: source.Title})
		}
	}
	return links
}

// atomID must be absolute, so without a base URL it is a URN.
func (r *Renderer) atomID(path string) string {
	return cmp.Or(r.canonical(path), "urn:recount:"+url.QueryEscape(r.site.Title)+":"+escape(path))
}

// atomLink is relative to the feed where there is no base URL.
func (r *Renderer) atomLink(rel, path string) atomLink {
	return atomLink{Rel: rel, Href: cmp.Or(r.canonical(path), escape(path))}
}

func writeXML(w io.Writer, root any) error {
	body, err := xml.MarshalIndent(root, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(body)+"\n")
	return err
}
