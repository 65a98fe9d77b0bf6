package unreadable

import (
	"strings"

	"github.com/recount/recount/internal/lazy"
)

const (
	saveAsRows = "save the rows as JSON, JSONL, CSV, Parquet or .xlsx"
	saveAsXLSX = "open it in a spreadsheet program, and save it as .xlsx or CSV"
	nameSource = "name the file of results that it was made from"
	isPacked   = "; gzip and zstd are read as they are"
)

var (
	isZip = startsWith("PK\x03\x04", "PK\x05\x06")
	// Old Office files, and new ones with a password, are in one container.
	isCompound = startsWith("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	isPickle   = startsWith("\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05")
	isBzip2    = both(startsWith("BZh"), hasAt(len("BZh9"), "1AY&SY", "\x17rE8P\x90"))
	isTar      = hasAt(257, "ustar\x00", "ustar  \x00")
	isImage    = either(
		startsWith("\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"),
		both(startsWith("RIFF"), hasAt(len("RIFFsize"), "WEBP")))
)

// kinds has the narrower kinds before the wider.
var kinds = []Kind{
	{"a Git LFS pointer", "run `git lfs pull` to get the file itself", startsWith("version https://git-lfs")},
	{"a Python pickle", "if you trust it, run `pandas.read_pickle(FILE).to_csv(\"rows.csv\")`", isPickle},
	{"an xz file", "unpack it with `xz -dk FILE`" + isPacked, startsWith("\xfd7zXZ\x00")},
	{"a bzip2 file", "unpack it with `bzip2 -dk FILE`" + isPacked, isBzip2},
	{"an lz4 file", "unpack it with `lz4 -d FILE`" + isPacked, startsWith("\x04\x22\x4d\x18", "\x02\x21\x4c\x18")},
	{"a 7z archive", "unpack it with `7z x FILE`, and name what it holds", startsWith("7z\xbc\xaf\x27\x1c")},
	{"a RAR archive", "unpack it, and name what it holds", startsWith("Rar!\x1a\x07")},
	{"a tar archive", "unpack it with `tar -xf FILE`, and name what it holds", isTar},

	{"a workbook with a password", "save a copy with no password", both(isCompound, isEncrypted)},
	{"an old Excel workbook (.xls) or other Office file", saveAsXLSX, isCompound},
	{"a binary Excel workbook (.xlsb)", saveAsXLSX, both(isZip, endsIn(".xlsb"))},
	{"an OpenDocument spreadsheet (.ods)", saveAsXLSX, both(isZip, holds("opendocument.spreadsheet"))},
	{"a document or slide show", nameSource, both(isZip, endsIn(".docx", ".pptx", ".odt"))},
	{"a NumPy archive (.npz)", "load it with `numpy.load`, and " + saveAsRows, both(isZip, holds(".npy"))},
	{"a PyTorch file", "load it with `torch.load`, and " + saveAsRows, both(isZip, holds("/data.pkl"))},
	{"a zip archive", "unpack it with `unzip FILE`, and name what it holds", isZip},

	{"an SQLite database", "export a table: `sqlite3 -header -csv FILE 'select * from TABLE' > rows.csv`",
		startsWith("SQLite format 3\x00")},
	{"a DuckDB database", "export a table: `duckdb FILE \"copy TABLE to 'rows.parquet'\"`",
		both(hasAt(len("checksum"), "DUCK"), holds("\x00\x00"))},
	{"an Arrow or Feather file", "load it with pyarrow, and " + saveAsRows,
		either(startsWith("ARROW1\x00", "FEA1\x00"), both(startsWith("\xff\xff\xff\xff"), holds("\x00\x00")))},
	{"an HDF5 file", "run `pandas.read_hdf(FILE).to_csv(\"rows.csv\")`", startsWith("\x89HDF\r\n")},
	{"a NumPy array (.npy)", "load it with `numpy.load`, and " + saveAsRows, startsWith("\x93NUMPY")},
	{"an R object (.rds)", "in R, run `write.csv(readRDS(FILE), \"rows.csv\")`", startsWith("X\n\x00\x00\x00")},
	{"an R workspace (.RData)", "in R, `load` it and `write.csv` the table", startsWith("RDX2\n", "RDX3\n")},
	{"an Avro file", saveAsRows, startsWith("Obj\x01")},

	{"a PDF", nameSource, startsWith("%PDF-")},
	{"an image", nameSource, either(isImage, opensTag("svg"))},
	{"an HTML page", "if a download went wrong, fetch the raw file; a table on a page must be saved as CSV",
		opensTag("!doctype html|html|head|body|table|meta")},
	{"XML other than a JUnit report", saveAsRows, opensTag(`\?xml|[\w:-]+(\s[^<>]*)?>\s*<[\w!]\w*`)},
	{"YAML", "convert it with `yq -o json FILE > rows.json`", isYAML},
	{"a binary file of an unknown kind", saveAsRows, either(startsWith("PAR1\x15"), hasZeros)},
}

// isEncrypted knows the name of the stream that holds a locked workbook, which is in UTF-16.
func isEncrypted(file sample) bool {
	hasStream := strings.Contains(strings.ReplaceAll(file.text, "\x00", ""), "EncryptedPackage")
	return hasStream || endsIn(".xlsx", ".xlsm")(file)
}

// hasZeros goes by the decoded text, since UTF-16 has zeros too. Where decoding failed early it asks for a
// run of them, which no text has.
func hasZeros(file sample) bool {
	const searched, mostZeros = 512, 2
	const zeroRun = "\x00\x00\x00\x00\x00\x00\x00\x00"
	isUndecoded := len(file.text) < len(file.start) && strings.Contains(file.start, zeroRun)
	return strings.Count(file.text[:min(len(file.text), searched)], "\x00") > mostZeros || isUndecoded
}

// opensTag tests for markup whose first tag, after any declaration or comment, matches a pattern.
func opensTag(pattern string) test {
	tag := lazy.Compile(`(?is)^(<\?xml.*?\?>\s*)?(<!--.*?-->\s*)*<(` + pattern + `)[\s>/]`)
	return func(file sample) bool {
		text := strings.TrimSpace(file.text)
		return strings.HasPrefix(text, "<") && tag.MatchString(text)
	}
}

var (
	yamlOpening = lazy.Compile(`^(%YAML|---|- [\w-]+:( .*)?|[\w-]+:)$`)
	yamlLine    = lazy.Compile(`^(%YAML|---|\s*(- |-$|#|["']?[\w .-]+["']?:( |$))|\s\s)`)
)

// isYAML asks that every early line fit, since a table may have a title such as "Model: a" above it.
func isYAML(file sample) bool {
	const judgedLines = 30
	hasName := endsIn(".yaml", ".yml")(file)
	if strings.HasPrefix(file.text, "{") || strings.HasPrefix(file.text, "[") {
		return false
	}

	count := 0
	for line := range strings.Lines(file.text) {
		line = strings.TrimRight(line, " \r\n")
		if line == "" {
			continue
		}
		if count == 0 && !hasName && !yamlOpening.MatchString(line) {
			return false
		}
		if !yamlLine.MatchString(line) || strings.HasPrefix(strings.TrimSpace(line), `{"`) {
			return false
		}
		count++
		if count == judgedLines {
			break
		}
	}
	return count > 0
}
