package pages

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/templates"
)

const policy = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"

// stylesheets are joined in this order into site.css.
var stylesheets = []string{"base.css", "lists.css", "study.css", "figures.css", "accounts.css", "charts.css", "print.css"}

// bundle keeps the assets in one folder named by their hash, so that scripts find each other by their plain names
// and a browser may keep them for ever.
type bundle struct {
	dir   string
	files []File
	icon  []byte
}

var assets = sync.OnceValue(func() bundle {
	sources := readEmbedded(templates.Assets(), charts.Assets())
	b := bundle{icon: sources[iconPath]}
	delete(sources, iconPath)
	for _, name := range stylesheets {
		sources["site.css"] = append(sources["site.css"], sources[name]...)
		delete(sources, name)
	}
	names := slices.Sorted(maps.Keys(sources))
	hash := sha256.New()
	for _, name := range names {
		fmt.Fprintf(hash, "%s %d\n", name, len(sources[name]))
		hash.Write(sources[name])
	}
	b.dir = fmt.Sprintf("assets/%x/", hash.Sum(nil)[:5])
	for _, name := range names {
		b.files = append(b.files, bytesFile(b.dir+name, sources[name]))
	}
	b.files = append(b.files, bytesFile("assets/recount.mjs", sources["recount.js"]))
	return b
})

func readEmbedded(folders ...fs.FS) map[string][]byte {
	sources := map[string][]byte{}
	for _, folder := range folders {
		entries, _ := fs.ReadDir(folder, ".") // embedded files cannot fail to read
		for _, entry := range entries {
			if slices.Contains([]string{".css", ".js", ".svg", ".txt"}, path.Ext(entry.Name())) {
				sources[entry.Name()], _ = fs.ReadFile(folder, entry.Name())
			}
		}
	}
	return sources
}

// writeHeaders writes the rules that Netlify reads from _headers.
func writeHeaders(w io.Writer) error {
	_, err := fmt.Fprintf(w, `/*
  Content-Security-Policy: %s
  X-Content-Type-Options: nosniff
  Referrer-Policy: strict-origin-when-cross-origin

/%s*
  Cache-Control: public, max-age=31536000, immutable

/benchmarks/*
  Access-Control-Allow-Origin: *

/schema/*
  Access-Control-Allow-Origin: *
`, policy, assets().dir)
	return err
}
