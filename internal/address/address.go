// Package address says where a site keeps its files, and what counts as a web address.
// Readers' programs rely on these paths, so a released one never changes.
package address

import "net/url"

// Paths from the site's root.
const (
	StudiesFolder = "benchmarks"
	StudiesPage   = StudiesFolder + "/index.html"
	StudiesIndex  = StudiesFolder + "/index.json"
)

// Paths inside a study's folder.
const (
	DocumentFile   = "data.json"
	EvidenceFile   = "evidence.json"
	AccountsPage   = "figures/index.html"
	ReleasesFolder = "releases"
)

// Study is the folder of a study's page and downloads, such as "benchmarks/prompts/".
func Study(slug string) string {
	return StudiesFolder + "/" + slug + "/"
}

// RawFiles is the folder of a study's raw files, such as "benchmarks/raw/prompts/".
func RawFiles(slug string) string {
	return StudiesFolder + "/raw/" + slug + "/"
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
