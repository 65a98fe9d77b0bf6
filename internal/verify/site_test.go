package verify

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// gzipRows replaces the rows of smallSite with a gzipped file of them and some extra bytes.
func gzipRows(t *testing.T, site string, extra []byte) {
	t.Helper()
	plain := readFile(t, site, rowsPath)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write(slices.Concat(plain, extra))
	must(t, err)
	must(t, w.Close())

	writeFile(t, site, rowsPath+".gz", zipped.Bytes())
	must(t, os.Remove(filepath.Join(site, rowsPath)))
	for _, listsRows := range []string{evidencePath, "benchmarks/s/figures/parts.json"} {
		edit(t, site, listsRows, `runs.jsonl",`+sizeAndHash(plain), `runs.jsonl.gz",`+sizeAndHash(zipped.Bytes()))
	}
}

// serveUnderRepo serves a site under /repo/, and counts other requests in strays.
// document, unless nil, answers for data.json.
func serveUnderRepo(site string, document http.HandlerFunc, strays *atomic.Int32) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path, under := strings.CutPrefix(r.URL.Path, "/repo/")
		if path == "" || strings.HasSuffix(path, "/") { // where ServeFile sends a request for index.html
			path += "index.html"
		}
		if !under || !staysInside(path) {
			strays.Add(1)
			return
		}
		if path == documentPath && document != nil && r.URL.RawQuery == "" {
			document(w, r)
			return
		}
		if strings.HasSuffix(path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		http.ServeFile(w, r, filepath.Join(site, path))
	}))
}

func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", to)
		w.WriteHeader(http.StatusFound)
	}
}

func badGateway(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }

func neverAnswer(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func neverEnd(w http.ResponseWriter, _ *http.Request) {
	for {
		if _, err := w.Write(make([]byte, 1<<16)); err != nil {
			return
		}
	}
}

var (
	littleTime = Limits{Timeout: 200 * time.Millisecond, Bytes: ample.Bytes}
	fewBytes   = Limits{Timeout: ample.Timeout, Bytes: 1 << 20}
)

func TestOverHTTP(t *testing.T) {
	site := smallSite(t, "raw")
	gzipRows(t, site, nil)
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer elsewhere.Close()

	for _, c := range []struct {
		name, target string
		document     http.HandlerFunc // serves data.json in place of the file
		limits       Limits
		want         string
	}{
		{"the site", "/repo", nil, ample, ""},
		{"one study", "/repo/benchmarks/s/index.html", nil, ample, ""},
		{"a redirect inside", "/repo/", redirect("data.json?moved"), ample, ""},
		{"no site", "/repo/nothing/", nil, ample, "not a Recount site"},
		{"another server", "/repo/", redirect(elsewhere.URL + "/repo/data.json"), ample, "outside the given site"},
		{"a sibling", "/repo/", redirect("/repository/data.json"), ample, "outside the given site"},
		{"encoded dots", "/repo/", redirect("/repo/%2e%2e/data.json"), ample, "outside the given site"},
		{"a circle", "/repo/", redirect("data.json"), ample, "more than 5 times"},
		{"an error", "/repo/", badGateway, ample, "502 Bad Gateway"},
		{"no answer", "/repo/", neverAnswer, littleTime, "took too long"},
		{"no end", "/repo/", neverEnd, fewBytes, "too large"},
	} {
		t.Run(c.name, func(t *testing.T) {
			server := serveUnderRepo(site, c.document, &strays)
			defer server.Close()

			studies, problems := verifySite(t, server.URL+c.target, c.limits)
			wantAll(t, problems, c.want)
			if c.want == "" && (problems != "" || studies[0].Slug != "s" || studies[0].Matched == 0) {
				t.Errorf("%+v", studies)
			}
			if strayCount := strays.Swap(0); strayCount > 0 {
				t.Error("a request left the site")
			}
		})
	}

	if output, status := runNode(t, site); status != 0 {
		t.Errorf("gzipped rows under Node: %s", output)
	}
}

func TestUnzippedRowsCountTowardsTheLimit(t *testing.T) {
	site := smallSite(t, "fields")
	gzipRows(t, site, make([]byte, 2*fewBytes.Bytes))
	_, problems := verifySite(t, site, fewBytes)
	wantAll(t, problems, "runs.jsonl.gz: cannot read the file: it is too large")
}

func TestALinkOutOfTheFolderIsNotFollowed(t *testing.T) {
	site := smallSite(t, "fields")
	outside := filepath.Join(t.TempDir(), "runs.jsonl")
	must(t, os.Rename(filepath.Join(site, rowsPath), outside))
	if err := os.Symlink(outside, filepath.Join(site, rowsPath)); err != nil {
		t.Skip("cannot make a symbolic link:", err)
	}
	_, problems := verifySite(t, site, ample)
	wantAll(t, problems, "runs.jsonl: cannot read the file")
}
