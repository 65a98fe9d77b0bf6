// Package address says where a site and its content keep their files, and what counts as a web address.
// Readers' programs rely on these paths, so a released one never changes.
package address

import (
	"net/url"
	"path"
	"strconv"
)

// IndexPage is the file that a host serves for a folder.
const IndexPage = "index.html"

// Paths from the site's root.
const (
	AssetsFolder  = "assets"
	SchemaFolder  = "schema"
	StudiesFolder = "benchmarks"
	StudiesPage   = StudiesFolder + "/" + IndexPage
	StudiesIndex  = StudiesFolder + "/index.json"
	NotFoundPage  = "404.html"
	Feed          = "feed.xml"
	Sitemap       = "sitemap.xml"
	NoJekyll      = ".nojekyll"
	Manifest      = ".recount-files"
)

// Generated lists the names at a site's root that an author's own files cannot have.
var Generated = []string{
	AssetsFolder, SchemaFolder, StudiesFolder, IndexPage, NotFoundPage, Feed, Sitemap, NoJekyll, Manifest,
}

// ReservedSlugs stand beside the studies' folders, so no study can have one.
var ReservedSlugs = []string{RawFolder, path.Base(StudiesPage), path.Base(StudiesIndex)}

// Paths inside a published study's folder.
const (
	DocumentFile   = "data.json"
	EvidenceFile   = "evidence.json"
	AccountsPage   = "figures/" + IndexPage
	AccountsIndex  = "figures/parts.json"
	ReleasesFolder = "releases"
)

// AccountsPart is one of the files that AccountsIndex tells of, from 1.
func AccountsPart(number int) string { return "figures/part-" + strconv.Itoa(number) + ".jsonl.gz" }

// Study is the folder of a study's page and downloads, such as "benchmarks/prompts/".
func Study(slug string) string {
	return StudiesFolder + "/" + slug + "/"
}

// RawFiles is the folder of a study's raw files, such as "benchmarks/raw/prompts/".
func RawFiles(slug string) string {
	return StudiesFolder + "/" + RawFolder + "/" + slug + "/"
}

// ParseWeb reads an http or https address that has a host. It reports false for any other text.
func ParseWeb(text string) (*url.URL, bool) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" {
		return nil, false
	}
	if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, false
	}
	return parsed, true
}

// IsWeb reports whether text is an http or https address that has a host.
func IsWeb(text string) bool {
	_, ok := ParseWeb(text)
	return ok
}
