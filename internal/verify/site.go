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
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

const (
	mostRedirects = 5
	// A JSON document is held in memory several times over, so it has a limit of its own.
	largestDocument = 128 << 20
)

// Limits bound what a site can cost the one who verifies it.
type Limits struct {
	Timeout time.Duration // for one download, and for replaying one study's raw files
	Bytes   int64         // of all that is read for one study, after undoing gzip on rows
}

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
	if !strings.Contains(target, "://") {
		root, err := os.OpenRoot(target)
		if err != nil {
			return nil, err
		}
		return folder{root}, nil
	}
	base, err := url.Parse(target)
	if err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Host == "" {
		return nil, errors.New("this is neither a folder nor an http or https address")
	}
	base.Path = strings.TrimSuffix(strings.TrimSuffix(base.Path, "/index.html"), "/") + "/"
	base.RawPath, base.RawQuery, base.Fragment = "", "", ""
	s := server{base: base}
	s.client = &http.Client{Timeout: limits.Timeout, CheckRedirect: s.checkRedirect}
	return s, nil
}

// inside reports whether a path that a site names stays under its root on every system.
func inside(path string) bool {
	return fs.ValidPath(path) && path != "." && !strings.Contains(path, `\`) && filepath.IsLocal(filepath.FromSlash(path))
}

type folder struct{ *os.Root }

func (f folder) locate(path string) string { return filepath.Join(f.Name(), filepath.FromSlash(path)) }

func (f folder) open(_ context.Context, path string) (io.ReadCloser, error) {
	info, err := f.Stat(path)
	if err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever.
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return f.Open(path)
}

func (f folder) folders(path string) []string {
	entries, _ := fs.ReadDir(f.FS(), path) // a folder that cannot be listed has none to add
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

type server struct {
	base   *url.URL
	client *http.Client
}

func (s server) address(path string) *url.URL {
	address := *s.base
	address.Path += path
	return &address
}

func (s server) locate(path string) string { return s.address(path).Redacted() }
func (server) folders(string) []string     { return nil }

func (s server) Close() error {
	s.client.CloseIdleConnections()
	return nil
}

func (s server) checkRedirect(request *http.Request, via []*http.Request) error {
	to := request.URL
	rest, under := strings.CutPrefix(to.Path, s.base.Path)
	climbs := slices.Contains(strings.Split(rest, "/"), "..") || strings.Contains(rest, `\`)
	if to.Scheme != s.base.Scheme || !strings.EqualFold(to.Host, s.base.Host) || !under || climbs {
		return fmt.Errorf("it redirects to %s, outside the given site", to.Redacted())
	}
	if len(via) > mostRedirects {
		return fmt.Errorf("it redirects more than %d times", mostRedirects)
	}
	return nil
}

func (s server) open(ctx context.Context, path string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.address(path).String(), nil)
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

var errTooLarge = errors.New("too large")

// allowance is the number of bytes that may still be read.
type allowance struct{ left int64 }

func (a *allowance) copy(w io.Writer, r io.Reader, most int64) error {
	most = min(most, a.left)
	n, err := io.Copy(w, io.LimitReader(r, most+1))
	a.left = max(0, a.left-n)
	if n > most {
		return fmt.Errorf("%w: over the %s bytes allowed for it", errTooLarge, units.Number(float64(most)))
	}
	return err
}

// explain says why a file could not be read, without the address that the diagnostic already has.
func explain(err error) (cause, hint string) {
	var timeout interface{ Timeout() bool }
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "it is not there", ""
	case errors.Is(err, errTooLarge):
		return "it is " + err.Error(), "--max-mb raises the limit for a study; a JSON document may have 128 MB"
	case errors.As(err, &timeout) && timeout.Timeout():
		return "it took too long", "--timeout allows longer"
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err.Error(), ""
	}
	return diag.Cause(err).Error(), ""
}
