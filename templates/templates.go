// Package templates is the look of a site: views that are ready to print go in, and HTML comes out.
// Each page has a template, such as [Study] or [Article], which takes a value from the package view.
//
// Nothing here computes. After changing a .templ file or a module in recount/, run "go generate ./templates".
package templates

import (
	"embed"
	"io/fs"
)

//go:generate go tool templ generate
//go:generate go run ../tools/joinjs recount/main.js assets/recount.js

//go:embed assets
var assets embed.FS

// Assets holds the stylesheets, scripts and icon that the pages load.
func Assets() fs.FS {
	inside, _ := fs.Sub(assets, "assets") // fails only on a malformed name
	return inside
}
