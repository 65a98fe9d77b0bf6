package publish

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/diag"
)

// Paths tells which files Staging would refuse, without writing any. The zero value has none yet.
type Paths struct{ taken pathSet }

// Add takes the path of a file, or says why it cannot.
func (p *Paths) Add(name string) *Error {
	if p.taken == nil {
		p.taken = pathSet{}
	}
	return p.taken.add(name)
}

// pathSet holds a site's files and folders by the names that macOS and Windows would take to be the same.
// A folder's own name ends in a slash. Most keys and names are parts of a file's path, and so cost no memory.
type pathSet map[string]string

func isFolder(name string) bool { return strings.HasSuffix(name, "/") }

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// add takes the path of a file, and of the folders around it.
func (s pathSet) add(name string) *Error {
	key := fold(name)
	if !isSafe(name) || isReserved(key) {
		return &Error{
			Code:    diag.CodeUnsafePath,
			Message: fmt.Sprintf("%q cannot be the path of a published file", name),
			Hint:    "rename the file that it is made from",
		}
	}
	if taken, exists := s[key]; exists {
		return collision(name, taken)
	}
	if refusal := s.addFolderOf(name); refusal != nil {
		return refusal
	}
	s[key] = name
	return nil
}

// addFolderOf takes the folders around a path, or none of them.
func (s pathSet) addFolderOf(name string) *Error {
	withSlash, _ := path.Split(name)
	if withSlash == "" {
		return nil
	}
	folder := strings.TrimSuffix(withSlash, "/")
	key := fold(folder)
	taken, exists := s[key]
	if taken == withSlash {
		return nil
	}
	if exists {
		return collision(folder, taken)
	}
	if refusal := s.addFolderOf(folder); refusal != nil {
		return refusal
	}
	s[key] = withSlash
	return nil
}

// isSafe reports whether a path stays inside the site on every system, and can stand on a line of the manifest.
func isSafe(name string) bool {
	staysInside := fs.ValidPath(name) && name != "." && filepath.IsLocal(name)
	hasOddCharacter := strings.Contains(name, `\`) || strings.ContainsFunc(name, unicode.IsControl)
	return staysInside && !hasOddCharacter
}

func isReserved(key string) bool {
	top, _, _ := strings.Cut(key, "/")
	return top == manifestName || top == workFolder
}

func collision(name, taken string) *Error {
	taken = strings.TrimSuffix(taken, "/")
	message := fmt.Sprintf("two parts of the site have the path %q", name)
	if taken != name {
		// In name order, since either may have been written first.
		first, second := min(name, taken), max(name, taken)
		message = fmt.Sprintf("%q and %q are the same path on macOS and Windows", first, second)
	}
	return &Error{Code: diag.CodePathCollision, Message: message, Hint: "rename one of them", Other: taken}
}
