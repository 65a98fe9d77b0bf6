package pages

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/recount/recount/internal/address"
)

// Paths from the site's root.
const (
	homePath     = address.IndexPage
	iconPath     = "favicon.svg"
	siteCardPath = address.AssetsFolder + "/card.png"
)

// Paths inside a study's folder.
const (
	cardFile    = "card.png"
	bibFile     = "citation.bib"
	exploreFile = "explore.js"
)

// Relative addresses between a study's pages and the site's root.
const (
	studyToRoot     = "../../"
	accountsToStudy = "../"
)

// escape makes a file's path, which may hold spaces, "#" or ":", into a relative address.
func escape(path string) string { return (&url.URL{Path: path}).String() }

// toRoot leads from a file to the site's root.
func toRoot(path string) string { return strings.Repeat("../", strings.Count(path, "/")) }

// absolute is the public address of a file. Without a base URL it is the best guess, from the host's root.
func (r *Renderer) absolute(path string) string {
	if path == homePath || strings.HasSuffix(path, "/"+address.IndexPage) {
		path = strings.TrimSuffix(path, address.IndexPage)
	}
	return cmp.Or(r.site.BaseURL, "/") + escape(path)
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
	base, err := url.Parse(r.site.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.EscapedPath()
}
