package verify

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const partsIndex = trial + "figures/parts.json"

func TestAChangeToWhatADialogShowsIsCaught(t *testing.T) {
	const part = trial + "figures/part-1.jsonl.gz"
	site := everythingSite(t)
	honest := readFile(t, site, part)
	for _, change := range []struct{ old, replacement, says string }{
		{"<b>", "<b>1", "figures/part-1.jsonl.gz has"},
		{`"where":{`, `"where":{"task":["a"],`, "figures/part-1.jsonl.gz has another; the recount gives its recipe"},
		{`"id":"`, `"id":"x`, "figures/part-1.jsonl.gz has 0 entries"},
	} {
		writeFile(t, site, part, rezipped(t, honest, change.old, change.replacement))
		wantExit(t, 1, []string{site}, change.says)
	}
}

// disownParts takes from the page of accounts its claim that there are parts.
func disownParts(t *testing.T, site string) {
	t.Helper()
	const accounts = trial + "figures/index.html"
	before, after, found := bytes.Cut(readFile(t, site, accounts), []byte(" data-parts"))
	if !found {
		t.Fatal("the page claims no parts")
	}
	writeFile(t, site, accounts, append(before, after...))
}

func TestAChangedPartIsCaughtThoughThePageClaimsNone(t *testing.T) {
	const part = trial + "figures/part-1.jsonl.gz"
	site := everythingSite(t)
	disownParts(t, site)
	writeFile(t, site, part, rezipped(t, readFile(t, site, part), "<b>", "<b>1"))
	wantExit(t, 1, []string{site}, "figures/part-1.jsonl.gz has")
}

func TestPartsMayBeAbsentOnlyWhereThePageClaimsNone(t *testing.T) {
	site := everythingSite(t)
	must(t, os.Remove(filepath.Join(site, partsIndex)))
	wantExit(t, 1, []string{site}, "figures/parts.json: ")
	disownParts(t, site)
	wantExit(t, 0, []string{site})
}

func TestAServerThatFailsToGivePartsIsNotTakenToHaveNone(t *testing.T) {
	site := everythingSite(t)
	disownParts(t, site)
	files := http.FileServer(http.Dir(site))
	for status, agrees := range map[int]bool{200: true, 403: true, 404: true, 503: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasSuffix(r.URL.Path, partsIndex) {
				files.ServeHTTP(w, r)
				return
			}
			w.WriteHeader(status)
			_, _ = w.Write([]byte("<!doctype html><title>The host's own page</title>"))
		}))
		output, exit := runNode(t, server.URL)
		server.Close()
		if (exit == 0) != agrees {
			t.Errorf("after %d the exit is %d:\n%.2000s", status, exit, output)
		}
	}
}
