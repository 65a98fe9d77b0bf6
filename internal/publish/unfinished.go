package publish

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/address"
)

// notice is the home page for as long as the output holds only part of a site. Unlike a hidden file it goes along with
// any upload, and a visitor sees it too.
const notice = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
` + noticeMark + `
<meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>This site is incomplete</title>
<h1>This site is incomplete</h1>
<p>A build is replacing its files, or was stopped while it did so. Try again in a moment.</p>
<p>If this page stays, the site's owner needs to run <code>site build</code> again.</p>
</html>
`

// noticeMark is how every later version knows the notice, whatever its words.
const noticeMark = `<meta name="recount" content="unfinished">`

// SaysUnfinished reports whether a home page is the one that stands in for a site that is partly replaced.
func SaysUnfinished(homePage io.Reader) bool {
	const headSize = 1024
	head, _ := io.ReadAll(io.LimitReader(homePage, headSize)) // what did arrive is enough to look in
	return bytes.Contains(head, []byte(noticeMark))
}

// IsUnfinished reports whether a build stopped when it had replaced only part of out.
func IsUnfinished(out string) bool {
	homePage, err := os.Open(filepath.Join(out, address.IndexPage))
	if err != nil {
		return false
	}
	defer homePage.Close()
	return SaysUnfinished(homePage)
}
