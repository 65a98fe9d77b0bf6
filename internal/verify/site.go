package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
)

// site gives the files under one folder or address, and no others.
type site interface {
	open(ctx context.Context, path string) (io.ReadCloser, error)
	// locate names a file as the user would type it.
	locate(path string) string
	// folders lists the folders in one, where the site can tell.
	folders(path string) []string
	io.Closer
}

func openSite(target string, limits Limits) (site, error) {
	if strings.Contains(target, "://") {
		return openServer(target, limits)
	}
	root, err := os.OpenRoot(target)
	if err != nil {
		return nil, err
	}
	return folder{root: root}, nil
}

// staysInside reports whether a path that a site names stays under its root on every system.
func staysInside(path string) bool {
	if !fs.ValidPath(path) || path == "." || strings.Contains(path, `\`) {
		return false
	}
	return filepath.IsLocal(filepath.FromSlash(path))
}

// folder is a site on disk.
type folder struct{ root *os.Root }

func (f folder) open(_ context.Context, path string) (io.ReadCloser, error) {
	info, err := f.root.Stat(path)
	if err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever.
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return f.root.Open(path)
}

func (f folder) locate(path string) string {
	return filepath.Join(f.root.Name(), filepath.FromSlash(path))
}

func (f folder) folders(path string) []string {
	entries, _ := fs.ReadDir(f.root.FS(), path) // a folder that cannot be listed has none to add
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (f folder) Close() error { return f.root.Close() }

// server is a site on the web.
type server struct {
	base   *url.URL // its path ends in a slash
	client *http.Client
}

const mostRedirects = 5

func openServer(target string, limits Limits) (site, error) {
	base, ok := address.ParseWeb(target)
	if !ok {
		return nil, errors.New("this is neither a folder nor an http or https address")
	}
	base.Path = strings.TrimSuffix(base.Path, "/"+address.IndexPage)
	base.Path = strings.TrimSuffix(base.Path, "/") + "/"
	base.RawPath, base.RawQuery, base.Fragment = "", "", ""

	s := server{base: base}
	s.client = &http.Client{Timeout: limits.Timeout, CheckRedirect: s.checkRedirect}
	return s, nil
}

func (s server) url(path string) *url.URL {
	file := *s.base
	file.Path += path
	return &file
}

func (s server) open(ctx context.Context, path string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url(path).String(), nil)
	if err != nil {
		return nil, err
	}
	// Some hosts label a .gz file as encoded, and the client would then undo the very bytes that were hashed.
	if strings.HasSuffix(path, ".gz") {
		request.Header.Set("Accept-Encoding", "identity")
	}

	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}

	response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fs.ErrNotExist
	}
	return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
}

func (s server) checkRedirect(request *http.Request, via []*http.Request) error {
	if !s.contains(request.URL) {
		return fmt.Errorf("it redirects to %s, outside the given site", request.URL.Redacted())
	}
	if len(via) > mostRedirects {
		return fmt.Errorf("it redirects more than %d times", mostRedirects)
	}
	return nil
}

// contains reports whether an address is under the site's own.
func (s server) contains(target *url.URL) bool {
	sameServer := target.Scheme == s.base.Scheme && strings.EqualFold(target.Host, s.base.Host)
	rest, underBase := strings.CutPrefix(target.Path, s.base.Path)
	climbsOut := slices.Contains(strings.Split(rest, "/"), "..") || strings.Contains(rest, `\`)
	return sameServer && underBase && !climbsOut
}

func (s server) locate(path string) string { return s.url(path).Redacted() }

func (server) folders(string) []string { return nil }

func (s server) Close() error {
	s.client.CloseIdleConnections()
	return nil
}
