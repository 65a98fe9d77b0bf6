package pages

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/address"
)

// BrokenLink is an address on a page that leads to no file, or to no element of one.
type BrokenLink struct {
	Page, Href string
}

// LinkChecker is told of every file of a site, in any order and from any goroutine, and then lists the broken links.
type LinkChecker struct {
	basePath string
	seed     maphash.Seed

	mu    sync.Mutex
	files map[string]*scannedPage // nil for a file that is no page of ours
}

// scannedPage keeps ids as hashes and links in one string, as a large site has millions of both.
type scannedPage struct {
	ids   []uint64 // sorted
	hrefs string   // a line for each
}

// LinkChecker starts a check of this site's links.
func (r *Renderer) LinkChecker() *LinkChecker {
	return &LinkChecker{basePath: r.basePath(), seed: maphash.MakeSeed(), files: map[string]*scannedPage{}}
}

// Exists records a file whose inside is not looked at.
func (c *LinkChecker) Exists(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.files[path]; !known {
		c.files[path] = nil
	}
}

// Observe records a page's links and ids.
func (c *LinkChecker) Observe(path string, page []byte) {
	scanned := c.scan(page)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.files[path] = scanned
}

// scan needs no HTML parser: in our pages a double quote in text is escaped, so each `="` opens an attribute.
func (c *LinkChecker) scan(page []byte) *scannedPage {
	var ids []uint64
	var hrefs strings.Builder
	var lastHref []byte
	for {
		before, rest, found := bytes.Cut(page, []byte(`="`))
		if !found {
			break
		}
		value, after, _ := bytes.Cut(rest, []byte(`"`))
		page = after

		if bytes.HasSuffix(before, []byte(" id")) {
			ids = append(ids, maphash.String(c.seed, html.UnescapeString(string(value))))
			continue
		}
		isLink := bytes.HasSuffix(before, []byte(" href")) || bytes.HasSuffix(before, []byte(" src"))
		if isLink && !bytes.Equal(value, lastHref) {
			hrefs.Write(value)
			hrefs.WriteByte('\n')
			lastHref = value
		}
	}
	slices.Sort(ids)
	return &scannedPage{ids: ids, hrefs: hrefs.String()}
}

// Broken lists each broken link once for its page, in order.
func (c *LinkChecker) Broken() []BrokenLink {
	c.mu.Lock()
	defer c.mu.Unlock()

	var broken []BrokenLink
	for path, page := range c.files {
		if page != nil {
			broken = append(broken, c.brokenOn(path, page)...)
		}
	}
	slices.SortFunc(broken, func(a, b BrokenLink) int {
		return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Href, b.Href))
	})
	return slices.Compact(broken)
}

func (c *LinkChecker) brokenOn(path string, page *scannedPage) []BrokenLink {
	var broken []BrokenLink
	targets := map[string]linkTarget{} // most links of a page differ only in their fragments
	for line := range strings.Lines(page.hrefs) {
		href := html.UnescapeString(strings.TrimSuffix(line, "\n"))
		file, fragment, _ := strings.Cut(href, "#")
		target, known := targets[file]
		if !known {
			target = c.resolve(path, file)
			targets[file] = target
		}
		if !target.exists || !c.hasElement(target.page, fragment) {
			broken = append(broken, BrokenLink{Page: path, Href: href})
		}
	}
	return broken
}

type linkTarget struct {
	exists bool
	page   *scannedPage // nil where its ids are not known
}

// resolve follows an href without a fragment, from the page at the path from.
func (c *LinkChecker) resolve(from, href string) linkTarget {
	parsed, err := url.Parse(href)
	switch {
	case err != nil:
		return linkTarget{exists: strings.Contains(href, "://")}
	case parsed.Scheme != "" || parsed.Host != "":
		return linkTarget{exists: true} // another site's
	case parsed.Path == "":
		return linkTarget{exists: true, page: c.files[from]}
	}

	file := path.Join(path.Dir(from), parsed.Path)
	if strings.HasPrefix(parsed.Path, "/") {
		base, _ := url.PathUnescape(c.basePath) // it was escaped by the same rules
		inside, ok := strings.CutPrefix(parsed.Path, base)
		if !ok {
			return linkTarget{}
		}
		file = path.Clean(inside)
	}

	page, exists := c.files[file]
	if !exists {
		page, exists = c.files[path.Join(file, address.IndexPage)]
	}
	return linkTarget{exists: exists, page: page}
}

func (c *LinkChecker) hasElement(page *scannedPage, fragment string) bool {
	if page == nil || fragment == "" || fragment == "top" {
		return true
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	_, found := slices.BinarySearch(page.ids, maphash.String(c.seed, fragment))
	return found
}
