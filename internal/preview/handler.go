package preview

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/recount/recount/internal/diag"
)

// ownPath is where the preview's own files are served, whatever the site's base path.
const ownPath = "/.preview/"

//go:embed reload.js panel.css
var assets embed.FS

// Windows takes types from its registry, where these are often wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".mjs": "text/javascript; charset=utf-8", ".svg": "image/svg+xml", ".jsonl": "text/plain; charset=utf-8",
}

func setContentType(w http.ResponseWriter, name string) {
	if known := cmp.Or(contentTypes[path.Ext(name)], mime.TypeByExtension(path.Ext(name))); known != "" {
		w.Header().Set("Content-Type", known)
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
		s.servePage(w, http.StatusServiceUnavailable, plainPage("No site yet", "It will appear here once the content builds."))
		return
	}
	base := s.basePath()
	name, inside := strings.CutPrefix(r.URL.Path, base)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	write, found := s.site.File(name)
	_, isFolder := s.site.File(name + "/index.html")
	switch {
	case !inside && (r.URL.Path == "/" || r.URL.Path+"/" == base):
		redirect(w, r, base)
	case inside && found && path.Ext(name) == ".html":
		s.servePage(w, http.StatusOK, write)
	case inside && found:
		serveFile(w, name, write)
	case inside && isFolder:
		redirect(w, r, r.URL.Path+"/")
	default:
		if write, found = s.site.File("404.html"); !found {
			write = plainPage("Not found", "The site has no such page.")
		}
		s.servePage(w, http.StatusNotFound, write)
	}
}

func redirect(w http.ResponseWriter, r *http.Request, to string) {
	http.Redirect(w, r, (&url.URL{Path: to, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
}

// serveFile streams, since a raw file may be larger than memory.
func serveFile(w http.ResponseWriter, name string, write func(io.Writer) error) {
	setContentType(w, name)
	if write(w) != nil {
		panic(http.ErrAbortHandler) // breaks the connection, so that a part is not taken for the whole
	}
}

func plainPage(title, text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := fmt.Fprintf(w, `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">`+
			`<title>%[1]s</title></head><body class="recount-preview-page"><main><h1>%[1]s</h1><p>%[2]s</p></main></body></html>`,
			html.EscapeString(title), html.EscapeString(text))
		return err
	}
}

// servePage adds the script that reloads a page. It is a file of its own because the pages' CSP allows nothing inline.
func (s *state) servePage(w http.ResponseWriter, status int, write func(io.Writer) error) {
	var page bytes.Buffer
	if err := write(&page); err != nil {
		s.servePage(w, http.StatusInternalServerError, plainPage("This page could not be made", err.Error()))
		return
	}
	at := bytes.Index(page.Bytes(), []byte("</head>"))
	if at < 0 {
		at = page.Len()
	}
	setContentType(w, ".html")
	w.WriteHeader(status)
	fmt.Fprintf(w, `%s<link rel="stylesheet" href="%spanel.css"><script type="module" src="%[2]sreload.js?%s"></script>%s`,
		page.Bytes()[:at], ownPath, s.version, page.Bytes()[at:])
}

// news is what reload.js is told, at once and after each Update.
type news struct {
	Version     string    `json:"version"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Diagnostics diag.List `json:"diagnostics"`
}

func (s *state) news() news {
	const mostShown = 100
	shown := diag.List{}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		for _, d := range s.diagnostics {
			if d.Severity == severity && len(shown) < mostShown {
				shown = append(shown, d)
			}
		}
	}
	return news{Version: s.version, Errors: s.diagnostics.Count(diag.Error), Warnings: s.diagnostics.Count(diag.Warning), Diagnostics: shown}
}

func (s *server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		current := s.state.Load()
		data, _ := json.Marshal(current.news()) // strings and numbers alone
		if fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data); http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-current.replaced:
		case <-r.Context().Done():
			return
		}
	}
}
