package pages

import (
	"net/url"
	"strings"

	"github.com/recount/recount/internal/prose"
)

// Paths inside a study's folder.
const (
	accountsFile = prose.AccountsPage
	cardFile     = "card.png"
	bibFile      = "citation.bib"
	noticeFile   = "rows/NOTICE.txt"
	exploreFile  = "explore.js"
	documentFile = "data.json"
	evidenceFile = "evidence.json"
)

func studyDir(slug string) string { return "benchmarks/" + slug + "/" }

// escape makes a file's path, which may hold spaces, "#" or ":", into a relative address.
func escape(path string) string { return (&url.URL{Path: path}).String() }

// toRoot leads from a file to the site's root.
func toRoot(path string) string { return strings.Repeat("../", strings.Count(path, "/")) }

// absolute is the public address of a file. Without a base URL it is the best guess, from the host's root.
func (r *Renderer) absolute(path string) string {
	base := r.site.BaseURL
	if base == "" {
		base = "/"
	}
	if path == homePath || strings.HasSuffix(path, "/"+homePath) {
		path = strings.TrimSuffix(path, homePath)
	}
	return base + escape(path)
}

// canonical is the public address of a file, or "" where that is not known.
func (r *Renderer) canonical(path string) string {
	if r.site.BaseURL == "" {
		return ""
	}
	return r.absolute(path)
}

// basePath is where the site stands on its host: "/" or "/repo/".
func (r *Renderer) basePath() string {
	if base, err := url.Parse(r.site.BaseURL); err == nil && base.Path != "" {
		return base.EscapedPath()
	}
	return "/"
}

// webAddress lets only http and https addresses through.
func webAddress(address string) string {
	if u, err := url.Parse(address); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		return address
	}
	return ""
}
