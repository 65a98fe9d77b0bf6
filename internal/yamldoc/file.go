package yamldoc

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
)

const largestFile = 2 << 20

var plainNewlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText reads a small hand-written file, in any common encoding, as UTF-8 with plain newlines.
func ReadText(path string, diags *diag.List) (text string, ok bool) {
	pos := diag.Pos{File: path, Line: 1}
	data, err := readUpTo(path, largestFile+1)
	if err != nil {
		message := fmt.Sprintf("cannot read the file: %v", diag.Cause(err))
		diags.Error(pos, diag.CodeUnreadableFile, message, "check that it exists and that you may read it")
		return "", false
	}
	if len(data) > largestFile {
		diags.Error(pos, diag.CodeLimit, "the file is larger than 2 MiB", "keep data in raw files")
		return "", false
	}

	decoded, notes, err := textfile.Decode(data)
	if err != nil {
		diags.Error(pos, diag.CodeEncoding, err.Error(), "save the file as UTF-8")
		return "", false
	}
	for _, note := range notes {
		diags.Note(pos, diag.CodeEncoding, note)
	}
	return plainNewlines.Replace(string(decoded)), true
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
