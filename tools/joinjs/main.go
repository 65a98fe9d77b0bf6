// Command joinjs joins a JavaScript module and those that it imports into one readable file.
//
//	go run ./tools/joinjs templates/recount/main.js templates/assets/recount.js
//
// It only drops the lines that import and the word that exports. So the modules must stand in one folder, import by
// name without renaming, and declare no top-level name twice.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: joinjs ENTRY OUTPUT")
		os.Exit(2)
	}
	entry, output := os.Args[1], os.Args[2]
	joined, err := join(os.DirFS(filepath.Dir(entry)), filepath.Base(entry))
	if err == nil {
		err = os.WriteFile(output, []byte(joined), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "joinjs:", err)
		os.Exit(1)
	}
}
