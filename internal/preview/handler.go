package preview

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/recount/recount/internal/address"
)

// ownPath is where the preview's own files are served, whatever the site's base path.
const ownPath = "/.preview/"

//go:embed reload.js panel.css
var assets embed.FS

// Windows takes types from its registry, where these are often wrong.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".mjs":   "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".jsonl": "text/plain; charset=utf-8",
}

func setContentType(w http.ResponseWriter, name string) {
	extension := path.Ext(name)
	contentType := cmp.Or(contentTypes[extension], mime.TypeByExtension(extension))
	if contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	own, isOwn := strings.CutPrefix(r.URL.Path, ownPath)
	switch {
	case !isLoopback(r.Host): // another site's name can be made to resolve to this machine
		http.Error(w, "The preview answers only as localhost or 127.0.0.1.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The preview can only be read.", http.StatusMethodNotAllowed)
	case isOwn && own == "events":
		s.serveEvents(w, r)
	case isOwn:
		setContentType(w, own)
		http.ServeFileFS(w, r, assets, own)
	default:
		s.state.Load().serveSite(w, r)
	}
}

func isLoopback(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "localhost" || net.ParseIP(name).IsLoopback()
}

// serveSite answers as a static host would.
func (s *state) serveSite(w http.ResponseWriter, r *http.Request) {
	if s.site == nil {
		waiting := plainPage("No site yet", "It will appear here once the content builds.")
		s.servePage(w, http.StatusServiceUnavailable, waiting)
		return
	}

	base := s.basePath()
	name, inside := strings.CutPrefix(r.URL.Path, base)
	switch {
	case inside:
		s.servePath(w, r, name)
	case r.URL.Path == "/" || r.URL.Path+"/" == base:
		redirect(w, r, base)
	default:
		s.serveNotFound(w)
	}
}

// servePath serves a file or a folder, by its path from the site's root.
func (s *state) servePath(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" || strings.HasSuffix(name, "/") {
		name += address.IndexPage
	}
	write, found := s.site.File(name)
	if found && path.Ext(name) == ".html" {
		s.servePage(w, http.StatusOK, write)
		return
	}
	if found {
		serveFile(w, name, write)
		return
	}
	if _, isFolder := s.site.File(name + "/" + address.IndexPage); isFolder {
		redirect(w, r, r.URL.Path+"/")
		return
	}
	s.serveNotFound(w)
}

func (s *state) serveNotFound(w http.ResponseWriter) {
	write, found := s.site.File(address.NotFoundPage)
	if !found {
		write = plainPage("Not found", "The site has no such page.")
	}
	s.servePage(w, http.StatusNotFound, write)
}

func redirect(w http.ResponseWriter, r *http.Request, to string) {
	target := url.URL{Path: to, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, target.String(), http.StatusFound)
}

// serveFile streams, since a raw file may be larger than memory.
func serveFile(w http.ResponseWriter, name string, write func(io.Writer) error) {
	setContentType(w, name)
	if err := write(w); err != nil {
		panic(http.ErrAbortHandler) // breaks the connection, so that a part is not taken for the whole
	}
}

func plainPage(title, text string) func(io.Writer) error {
	const page = `<!doctype html><html lang="en">` +
		`<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>%[1]s</title></head>` +
		`<body class="recount-preview-page"><main><h1>%[1]s</h1><p>%[2]s</p></main></body></html>`
	return func(w io.Writer) error {
		_, err := fmt.Fprintf(w, page, html.EscapeString(title), html.EscapeString(text))
		return err
	}
}

// servePage adds the script that reloads a page.
// That is a file of its own because the pages' content security policy allows nothing inline.
func (s *state) servePage(w http.ResponseWriter, status int, write func(io.Writer) error) {
	var buffer bytes.Buffer
	if err := write(&buffer); err != nil {
		s.servePage(w, http.StatusInternalServerError, plainPage("This page could not be made", err.Error()))
		return
	}
	page := buffer.Bytes()
	endOfHead := bytes.Index(page, []byte("</head>"))
	if endOfHead < 0 {
		endOfHead = len(page)
	}
	style := fmt.Sprintf(`<link rel="stylesheet" href="%spanel.css">`, ownPath)
	script := fmt.Sprintf(`<script type="module" src="%sreload.js?%s"></script>`, ownPath, s.version)

	setContentType(w, ".html")
	w.WriteHeader(status)
	fmt.Fprintf(w, "%s%s%s%s", page[:endOfHead], style, script, page[endOfHead:])
}
