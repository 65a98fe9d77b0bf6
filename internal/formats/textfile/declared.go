package textfile

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/recount/recount/internal/lazy"
)

var xmlDeclaration = lazy.Compile(`^<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)["']`)

// declaredEncoding gives the encoding that an XML file names in its first bytes, or nil. Unicode is left to be told
// from the bytes: a declaration that can be read as ASCII is not in UTF-16, whatever it says.
func declaredEncoding(head []byte) (name string, declared encoding.Encoding) {
	match := xmlDeclaration.FindSubmatch(head)
	if match == nil {
		return "", nil
	}
	name = strings.ToUpper(string(match[1]))
	declared, err := htmlindex.Get(name)
	if err != nil || strings.HasPrefix(name, "UTF") {
		return "", nil
	}
	return name, declared
}
