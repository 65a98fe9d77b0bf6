package prose

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

var safeSchemes = []string{"", "http", "https", "mailto"}

// mendLink makes a link or an image safe, and makes one within the site work under any base path and from disk.
func (c *converter) mendLink(node ast.Node) {
	switch node := node.(type) {
	case *ast.Link:
		node.Destination = c.mendDestination(node, node.Destination)
	case *ast.Image:
		node.Destination = c.mendDestination(node, node.Destination)
	case *ast.AutoLink:
		destination := node.URL(c.markdown)
		if _, safe := parseLink(destination); !safe {
			c.warnOfUnsafeLink(node, destination)
			node.Parent().ReplaceChild(node.Parent(), node, rawString(node.Label(c.markdown)))
		}
	}
}

// mendDestination gives the address that a link or an image should have. One that may have none becomes its text.
func (c *converter) mendDestination(node ast.Node, destination []byte) []byte {
	target, safe := parseLink(destination)
	switch {
	case !safe:
		c.warnOfUnsafeLink(node, destination)
		unwrap(node)
	case target.Scheme == "" && target.Host == "":
		href := c.relativeHref(target)
		c.article.Links = append(c.article.Links, Link{
			Href:      string(util.URLEscape([]byte(href), true)), // as the renderer will
			Written:   string(destination),
			Pos:       c.pos(node.Pos()),
			IsPicture: node.Kind() == ast.KindImage,
			File:      relativeFile(target),
		})
		return []byte(href)
	case node.Kind() == ast.KindImage:
		c.diags.Warn(c.pos(node.Pos()), diag.CodeRemoteImage,
			"pages load nothing from other sites, so this image is shown as a link",
			"save it beside this file, and link to it as name.png")
		replaceImageWithLink(node, destination)
	}
	return destination
}

func replaceImageWithLink(image ast.Node, destination []byte) {
	if image.Parent().Kind() != ast.KindLink {
		link := ast.NewLink()
		link.Destination = destination
		image.Parent().InsertBefore(image.Parent(), image, link)
		link.AppendChild(link, image)
	}
	if !image.HasChildren() {
		image.AppendChild(image, rawString(destination))
	}
	unwrap(image)
}

func rawString(text []byte) *ast.String {
	node := ast.NewString(text)
	node.SetRaw(true)
	return node
}

// parseLink reads a destination as a browser would get it, after Markdown's escapes and entities.
func parseLink(destination []byte) (target *url.URL, safe bool) {
	target, err := url.Parse(string(util.URLEscape(destination, true)))
	return target, err == nil && slices.Contains(safeSchemes, target.Scheme)
}

func (c *converter) warnOfUnsafeLink(node ast.Node, destination []byte) {
	message := fmt.Sprintf("%.60q is not a web or mail address, so it is shown as text", destination)
	c.diags.Warn(c.pos(node.Pos()), diag.CodeUnsafeLink, message, "link to https://, mailto: or a page of this site")
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

// relativeFile is the path in an address that may name a file beside the Markdown, and otherwise "".
func relativeFile(target *url.URL) string {
	if path.IsAbs(target.Path) || strings.HasSuffix(target.Path, "/") || path.Ext(target.Path) == ".md" {
		return ""
	}
	return target.Path
}

// spacedAddress matches the end of a link or a picture whose file's name has spaces.
var spacedAddress = lazy.Compile(`\]\(([^()<>"\s]+ [^()<>"\n]*\.[A-Za-z][A-Za-z0-9]{1,4})\)`)

// adviseOfSpacedAddresses looks at a run of plain text, which is what Markdown makes of such a link.
func (c *converter) adviseOfSpacedAddresses(text string, start int) {
	for _, found := range spacedAddress.FindAllStringSubmatchIndex(text, -1) {
		name := text[found[2]:found[3]]
		message := fmt.Sprintf("%q has a space, so this is shown as typed, and not as a link or a picture", name)
		c.diags.Advise(c.pos(start+found[2]), diag.CodeBrokenLink, message, fmt.Sprintf("write (<%s>)", name))
	}
}

// relativeHref leads from this page to a file: from a study, /about and /about.md are ../../about/index.html.
func (c *converter) relativeHref(target *url.URL) string {
	fromRoot := strings.HasPrefix(target.Path, "/")
	file := strings.TrimLeft(target.Path, "/") // two slashes left would name a host

	if page, isMarkdown := strings.CutSuffix(file, ".md"); isMarkdown {
		if !fromRoot {
			page = path.Join(c.source.Dir, page)
		}
		file = folderOfPage(page)
		fromRoot = true
	}

	switch {
	case strings.HasSuffix(file, "/"), fromRoot && file == "":
		file += address.IndexPage
	case fromRoot && path.Ext(file) == "":
		file += "/" + address.IndexPage
	}
	if fromRoot {
		file = c.source.Root + file
	}
	href := url.URL{Path: file, RawQuery: target.RawQuery, Fragment: target.Fragment}
	return href.String()
}

// folderOfPage is where a Markdown file is published: "about/" for both "about" and "about/index".
func folderOfPage(page string) string {
	if path.Base(page) == "index" {
		return strings.TrimSuffix(page, "index")
	}
	return page + "/"
}
