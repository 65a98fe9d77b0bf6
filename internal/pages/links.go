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
	files map[string]*observed // nil for a file that is no page of ours
}

// observed keeps ids as hashes and links in one string, as a large site has millions of both.
type observed struct {
	ids   []uint64 // sorted
	hrefs string   // a line for each
}

// LinkChecker starts a check of this site's links.
func (r *Renderer) LinkChecker() *LinkChecker {
	return &LinkChecker{basePath: r.basePath(), seed: maphash.MakeSeed(), files: map[string]*observed{}}
}

// Exists records a file whose inside is not looked at.
func (c *LinkChecker) Exists(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.files[path]; !known {
		c.files[path] = nil
	}
}

// Observe records a page's links and ids. In our pages a double quote in text is escaped, so each `="` opens an attribute.
func (c *LinkChecker) Observe(path string, page []byte) {
	var o observed
	var hrefs strings.Builder
	var last []byte
	for {
		before, rest, found := bytes.Cut(page, []byte(`="`))
		if !found {
			break
		}
		var value []byte
		value, page, _ = bytes.Cut(rest, []byte(`"`))
		switch {
		case bytes.HasSuffix(before, []byte(" id")):
			o.ids = append(o.ids, maphash.String(c.seed, html.UnescapeString(string(value))))
		case (bytes.HasSuffix(before, []byte(" href")) || bytes.HasSuffix(before, []byte(" src"))) && !bytes.Equal(value, last):
			hrefs.Write(value)
			hrefs.WriteByte('\n')
			last = value
		}
	}
	slices.Sort(o.ids)
	o.hrefs = hrefs.String()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.files[path] = &o
}

// Broken lists each broken link once for its page, in order.
func (c *LinkChecker) Broken() []BrokenLink {
	c.mu.Lock()
	defer c.mu.Unlock()
	var broken []BrokenLink
	for page, o := range c.files {
		if o == nil {
			continue
		}
		targets := map[string]target{}
		for line := range strings.Lines(o.hrefs) {
			href := html.UnescapeString(strings.TrimSuffix(line, "\n"))
			address, fragment, _ := strings.Cut(href, "#")
			t, known := targets[address]
			if !known {
				t = c.resolve(page, address)
				targets[address] = t
			}
			if !t.exists || !c.hasElement(t.page, fragment) {
				broken = append(broken, BrokenLink{page, href})
			}
		}
	}
	slices.SortFunc(broken, func(a, b BrokenLink) int { return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Href, b.Href)) })
	return slices.Compact(broken)
}

type target struct {
	exists bool
	page   *observed
}

func (c *LinkChecker) resolve(page, address string) target {
	u, err := url.Parse(address)
	switch {
	case err != nil:
		return target{exists: strings.Contains(address, "://")}
	case u.Scheme != "" || u.Host != "":
		return target{exists: true} // another site's
	case u.Path == "":
		return target{true, c.files[page]}
	}
	file := path.Join(path.Dir(page), u.Path)
	if strings.HasPrefix(u.Path, "/") {
		base, _ := url.PathUnescape(c.basePath) // it was escaped by the same rules
		inside, ok := strings.CutPrefix(u.Path, base)
		if !ok {
			return target{}
		}
		file = path.Clean(inside)
	}
	o, exists := c.files[file]
	if !exists {
		o, exists = c.files[path.Join(file, homePath)]
	}
	return target{exists, o}
}

func (c *LinkChecker) hasElement(page *observed, fragment string) bool {
	if page == nil || fragment == "" || fragment == "top" {
		return true
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	_, found := slices.BinarySearch(page.ids, maphash.String(c.seed, fragment))
	return found
}
