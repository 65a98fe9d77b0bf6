// Command joinjs joins a JavaScript module and those that it imports into one readable file.
//
//	go run ./tools/joinjs templates/recount/main.js templates/assets/recount.js
//
// It only drops the lines that import and the word that exports. So the modules must stand in one folder, import by
// name without renaming, and declare no top-level name twice. With -classic the result is a classic script, whose
// names stay out of the page's scope.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	classic := flag.Bool("classic", false, "write a classic script in place of a module")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: joinjs [-classic] ENTRY OUTPUT")
		os.Exit(2)
	}
	entry, output := flag.Arg(0), flag.Arg(1)
	joined, err := join(os.DirFS(filepath.Dir(entry)), filepath.Base(entry))
	if *classic {
		joined = asClassic(joined)
	}
	if err == nil {
		err = os.WriteFile(output, []byte(joined), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "joinjs:", err)
		os.Exit(1)
	}
}
