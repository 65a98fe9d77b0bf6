package attempts

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unsafe"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/formats/textfile"
)

// format parses one kind of file, a chunk at a time.
type format interface {
	// parse emits the whole rows of w.text, and returns how much it used and the state there.
	parse(w *worker, at state, final bool) (used int, next state)
	// prepare reports whether enough has been parsed, by w, for cut to work.
	prepare(w *worker, at state) bool
	// cut guesses where a late row of text starts, and the state there; 0 is no guess. A wrong guess costs only time.
	cut(text string) (offset int, at state)
	newline() string
}

// state is all that a format needs to resume. The zero state is the start of a file.
type state struct {
	expect int
	depth  int  // how many keys of the `rows` path are open
	found  bool // the next of them has been met in this object
}

// stream is a file being parsed.
type stream struct {
	file    *source
	text    *textfile.Reader
	format  format
	at      state
	place   place
	pending []byte // read, and not yet parsed
	err     error  // of reading; io.EOF once pending reaches the end
}

// asText shares the bytes, which must not change while the text, or any part of it, is in use.
func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// grow makes room for n more bytes. It doubles, as append does not, so that a long row leaves little garbage.
func grow(buffer []byte, n int) []byte { return reserve(buffer, len(buffer)+n, 2*cap(buffer)) }

// readMore appends up to n bytes of text.
func readMore(text io.Reader, buffer []byte, n int) ([]byte, error) {
	buffer = grow(buffer, n)
	got, err := textfile.Fill(text, buffer[len(buffer):len(buffer)+n])
	return buffer[:len(buffer)+got], err
}

// readHead reads the first n bytes of text into an empty buffer, which a small file does not make large.
func readHead(text io.Reader, buffer []byte, fileSize int64, n int) ([]byte, error) {
	buffer, err := readMore(text, buffer, int(min(fileSize+1, int64(n))))
	if err != nil {
		return buffer, err
	}
	return readMore(text, buffer, n-len(buffer))
}

func (s *stream) final() bool { return errors.Is(s.err, io.EOF) }

// sniff reads the head of the file and picks its format, or reports why there is none.
func (s *stream) sniff(w *worker, headSize int) {
	s.pending, s.err = readHead(s.text, s.pending, s.file.size, headSize)
	head := asText(s.pending)
	start := strings.TrimLeft(head, " \t\r\n\ufeff")
	switch named := w.data.Format.Text; {
	case s.err != nil && !s.final():
	case start == "" && s.final():
		w.fail(1, 0, diag.CodeEmptyFile, "the file is empty", "delete it, or leave it out of `files`")
	case strings.HasPrefix(head, "version https://git-lfs"):
		w.fail(1, 0, diag.CodeBadFormat, "this is a Git LFS pointer, not the file itself", "run `git lfs pull`")
	case strings.HasPrefix(head, "PK\x03\x04"), strings.HasPrefix(head, "PAR1"), strings.Count(head[:min(len(head), 512)], "\x00") > 2:
		w.fail(1, 0, diag.CodeBadFormat, "the file is not text", harnessHint(s.file.path, s.pending, "save the rows as JSON, JSONL or CSV"))
	case named == "json", named == "jsonl", named == "" && looksLikeJSON(s.file.path, start):
		s.format = newJSONFormat(w.plan, head)
	default:
		s.format = newCSVFormat(w, head, s.final())
	}
}

func harnessHint(name string, head []byte, otherwise string) string {
	if found := harness.Detect(name, head); found != "" {
		return fmt.Sprintf("%s looks like a harness's output: write `format: %s` in the data set", name, found)
	}
	return otherwise
}

// laterObject finds JSON below a line of something else. In a CSV cell, the quote would be doubled.
var laterObject = regexp.MustCompile(`\n\{"[^"]`)

// looksLikeJSON goes by content. Only text that starts like neither is left to the name, so that its error is the right one.
func looksLikeJSON(name, start string) bool {
	if rest, ok := strings.CutPrefix(start, "["); ok && strings.HasSuffix(name, ".csv") {
		return strings.HasPrefix(strings.TrimSpace(rest), "{")
	}
	first, _, _ := strings.Cut(start, "\n")
	return start == "" || start[0] == '{' || start[0] == '[' || laterObject.MatchString(start) ||
		(strings.Contains(name, ".json") && !strings.ContainsAny(first, ",;\t|"))
}

// readOn reads n more bytes, or as many again as are pending, which keeps the work on a long row linear.
func (s *stream) readOn(n, maxRow int) {
	if n = max(n, len(s.pending)); 2*(len(s.pending)+n) > maxRow {
		n = maxRow + 1 - len(s.pending)
	}
	s.pending, s.err = readMore(s.text, s.pending, n)
}

// advance parses what is pending, and keeps the unfinished row at its end.
func (s *stream) advance(w *worker) {
	w.begin(s.file, asText(s.pending), s.place, s.format.newline())
	used, next := s.format.parse(w, s.at, s.final())
	s.at, s.place = next, w.placeAt(used)
	s.pending = s.pending[:copy(s.pending, s.pending[used:])]
}

// live reports whether there is more to parse, once any row that is past the limit has been refused.
func (s *stream) live(w *worker, maxRow int) bool {
	if len(s.pending) > maxRow {
		w.fail(s.place.line, 0, diag.CodeLimit, fmt.Sprintf("a row is larger than %d MiB", maxRow>>20),
			"look for a quote or bracket that is never closed; if the file is one object, name the array of rows with plain keys in `rows`")
		s.at.expect, s.pending = nothing, nil
	}
	return s.err == nil && s.at.expect != nothing && !w.stopped
}

// reportEnd says what went wrong in reading, if anything did.
func (s *stream) reportEnd(w *worker) {
	line := s.place.line + strings.Count(asText(s.pending), "\n")
	switch {
	case s.at.expect == nothing && !s.final(): // reading ahead met this after the fault that ended the file
	case s.err == nil || s.final():
		if s.text.Encoding() == textfile.Windows1252 {
			w.remark("is not UTF-8, and was read as Windows-1252")
		}
	case errors.Is(s.err, textfile.ErrMixedEncoding):
		w.fail(line, 0, diag.CodeBadEncoding, s.err.Error(), "mend this line, or save the whole file as UTF-8")
	case errors.Is(s.err, textfile.ErrTooLarge):
		w.fail(line, 0, diag.CodeLimit, s.err.Error(), "if it really is rows, store it uncompressed")
	case errors.Is(s.err, io.ErrUnexpectedEOF):
		w.fail(line, 0, diag.CodeCutShort, "the file looks cut short: its compressed data stops early", "restore the whole file, or decompress what is left of it")
	default:
		w.fail(line, 0, diag.CodeUnreadableFile, fmt.Sprintf("cannot read the file: %v", diag.Cause(s.err)), "check its permissions, and that it is not damaged")
	}
}
