package prose

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

var safeSchemes = []string{"", "http", "https", "mailto"}

// link makes a link or an image safe, and makes one within the site work under any base path and from disk.
func (a *article) link(node ast.Node) {
	var destination *[]byte
	switch node := node.(type) {
	case *ast.Link:
		destination = &node.Destination
	case *ast.Image:
		destination = &node.Destination
	case *ast.AutoLink:
		if _, ok := parseLink(node.URL(a.bytes)); !ok {
			a.refuseLink(node, node.URL(a.bytes))
			node.Parent().ReplaceChild(node.Parent(), node, rawString(node.Label(a.bytes)))
		}
		return
	}
	pos := a.pos(node.Pos())
	address, ok := parseLink(*destination)
	switch {
	case !ok:
		a.refuseLink(node, *destination)
		unwrap(node)
	case address.Scheme == "" && address.Host == "":
		*destination = []byte(a.relative(address))
		a.Links[string(*destination)] = pos
	case node.Kind() == ast.KindImage:
		a.diags.Warn(pos, diag.CodeRemoteImage, "pages load nothing from other sites, so this image is shown as a link", "save it in the content's static/ folder, and link to it as /name.png")
		if node.Parent().Kind() != ast.KindLink {
			link := ast.NewLink()
			link.Destination = *destination
			node.Parent().InsertBefore(node.Parent(), node, link)
			link.AppendChild(link, node)
		}
		if !node.HasChildren() {
			node.AppendChild(node, rawString(*destination))
		}
		unwrap(node)
	}
}

func rawString(text []byte) *ast.String {
	node := ast.NewString(text)
	node.SetRaw(true)
	return node
}

// parseLink reads a destination as a browser would get it, after Markdown's escapes and entities.
func parseLink(destination []byte) (*url.URL, bool) {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	return address, err == nil && slices.Contains(safeSchemes, address.Scheme)
}

func (a *article) refuseLink(node ast.Node, destination []byte) {
	a.diags.Warn(a.pos(node.Pos()), diag.CodeUnsafeLink, fmt.Sprintf("%.60q is not a web or mail address, so it is shown as text", destination), "link to https://, mailto: or a page of this site")
}

func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

func (a *article) relative(address *url.URL) string {
	target, fromRoot := strings.TrimLeft(address.Path, "/"), strings.HasPrefix(address.Path, "/") // two slashes left would name a host
	if page, isMarkdown := strings.CutSuffix(target, ".md"); isMarkdown {
		if !fromRoot {
			page = path.Join(a.Dir, page)
		}
		if target, fromRoot = page+"/", true; path.Base(page) == "index" {
			target = strings.TrimSuffix(page, "index")
		}
	}
	if fromRoot && target != "" && path.Ext(target) == "" && !strings.HasSuffix(target, "/") {
		target += "/"
	}
	if strings.HasSuffix(target, "/") || (fromRoot && target == "") {
		target += "index.html"
	}
	if fromRoot {
		target = a.Root + target
	}
	return (&url.URL{Path: target, RawQuery: address.RawQuery, Fragment: address.Fragment}).String()
}
