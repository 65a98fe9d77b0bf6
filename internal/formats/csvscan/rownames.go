package csvscan

import (
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// spacedHeader is the first line of R's write.table, whose cells are set off by spaces unless it is told otherwise.
var spacedHeader = lazy.Compile(`^"[^",;\t]*"( "[^",;\t]*")+\r?(\n|$)`)

// hasRowNames knows the header that R's write.table leaves one cell short, over the names of the rows. Any other
// header that is short must stay an error: its rows may have a stray delimiter, such as a decimal comma.
func (d Dialect) hasRowNames(header record, body []record) bool {
	names := map[string]bool{}
	overflows := false
	for _, r := range body {
		name := r.cells[0]
		isQuoted := header.startsQuoted && r.startsQuoted
		isNumbered := d.Delimiter != ',' && strings.Trim(name, "0123456789") == ""
		if len(r.cells) != len(header.cells)+1 || name == "" || names[name] || (!isQuoted && !isNumbered) {
			return false
		}
		names[name] = true
		overflows = overflows || Width(r.cells) > Width(header.cells)
	}
	return overflows
}
