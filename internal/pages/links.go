package pages

import (
	"bytes"
	"hash/maphash"
	"html"
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"
)

// attributes gives the value of each attribute, after all that stands before it. It needs no HTML parser: in our pages
// a double quote in text is escaped, so each `="` opens an attribute.
func attributes(page []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(before, value []byte) bool) {
		for {
			opening := bytes.IndexByte(page, '"')
			if opening < 0 {
				return
			}
			before, rest := page[:opening], page[opening+1:]
			page = rest
			closing := bytes.IndexByte(rest, '"')
			if closing < 0 || !endsWith(before, "=") {
				continue
			}
			page = rest[closing+1:]
			if !yield(before, rest[:closing]) {
				return
			}
		}
	}
}

func endsWith(text []byte, end string) bool {
	return len(text) >= len(end) && string(text[len(text)-len(end):]) == end
}

func opensLink(before []byte) bool { return endsWith(before, " href=") || endsWith(before, " src=") }

func opensID(before []byte) bool { return endsWith(before, " id=") }

// Links are the addresses on a page, a line each. They are one string because a page can have very many.
type Links string

// Scan finds the links and pictures of a page, or of a part of one, and the places on it that a link can lead to.
func Scan(page []byte) (Links, Anchors) {
	const usualShareOfLinks = 8
	lines := make([]byte, 0, len(page)/usualShareOfLinks)
	var last []byte
	var anchors Anchors
	for before, value := range attributes(page) {
		switch {
		case opensID(before):
			anchors = append(anchors, maphash.String(anchorSeed, html.UnescapeString(string(value))))
		case opensLink(before) && !bytes.Equal(value, last):
			lines = append(append(lines, value...), '\n')
			last = value
		}
	}
	slices.Sort(anchors)
	return Links(lines), anchors
}

// All gives each address as a browser reads it. One may come more than once.
func (l Links) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(string(l)) {
			if !yield(html.UnescapeString(strings.TrimSuffix(line, "\n"))) {
				return
			}
		}
	}
}

// Keep leaves out the addresses that are not wanted.
func (l Links) Keep(isWanted func(href string) bool) Links {
	var lines strings.Builder
	for href := range l.All() {
		if isWanted(href) {
			lines.WriteString(html.EscapeString(href) + "\n")
		}
	}
	return Links(lines.String())
}

// RelatedAnchor is on the page of a study that names another as related, if the site has that one.
const RelatedAnchor = "study.related"

// IDsIn lists the ids of a page's elements.
func IDsIn(page []byte) []string {
	var ids []string
	for before, value := range attributes(page) {
		if opensID(before) {
			ids = append(ids, html.UnescapeString(string(value)))
		}
	}
	return ids
}

// Anchors are the ids of a page, as sorted hashes: a large site has millions.
type Anchors []uint64

var anchorSeed = maphash.MakeSeed()

// Has reports whether the part of an address after its # leads somewhere.
func (a Anchors) Has(fragment string) bool {
	_, found := slices.BinarySearch(a, maphash.String(anchorSeed, AnchorOf(fragment)))
	return found || fragment == "" || fragment == "top"
}

// AnchorOf is the id that the part of an address after its # names.
func AnchorOf(fragment string) string {
	decoded, err := url.PathUnescape(fragment)
	if err != nil {
		return fragment
	}
	return decoded
}

// Follow gives the path from the site's root of the file or folder to which an address without a fragment leads, from
// the page at the path from. It is "" for one that no site could have. isOurs is false for another site's address.
func (r *Renderer) Follow(from, href string) (target string, isOurs bool) {
	parsed, err := url.Parse(href)
	switch {
	case err != nil:
		return "", !strings.Contains(href, "://")
	case parsed.Scheme != "" || parsed.Host != "":
		return "", false
	case parsed.Path == "":
		return from, true
	case !strings.HasPrefix(parsed.Path, "/"):
		return path.Join(path.Dir(from), parsed.Path), true
	}

	base, _ := url.PathUnescape(r.basePath()) // it was escaped by the same rules
	inside, isInside := strings.CutPrefix(parsed.Path, base)
	if !isInside {
		return "", true
	}
	return path.Clean(inside), true
}
