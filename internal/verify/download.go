package verify

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
)

var errTooLarge = errors.New("too large")

// copyAtMost copies up to limit bytes, or as many as the study has left, and counts them against it.
func (r *replay) copyAtMost(to io.Writer, from io.Reader, limit int64) error {
	limit = min(limit, r.bytesLeft)
	copied, err := io.Copy(to, io.LimitReader(from, limit+1))
	r.bytesLeft = max(0, r.bytesLeft-copied)
	if copied > limit {
		return fmt.Errorf("%w: over the %s bytes allowed for it", errTooLarge, units.Number(float64(limit)))
	}
	return err
}

func (r *replay) download(name string, to io.Writer, limit int64) error {
	file, err := r.site.open(r.ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.copyAtMost(to, file, limit)
}

// read gives the content of a JSON document, or reports why it cannot.
func (r *replay) read(name string, limit int64) ([]byte, bool) {
	var data bytes.Buffer
	if err := r.download(name, &data, limit); err != nil {
		r.unreadable(name, err)
		return nil, false
	}
	r.noteRead(name)
	return data.Bytes(), true
}

// noteRead records a file by its path from the site's root. The only ones outside the study's folder are raw files.
func (r *replay) noteRead(name string) {
	if inStudy, ok := strings.CutPrefix(name, r.dir); ok {
		r.outcome.Read = append(r.outcome.Read, inStudy)
	} else {
		r.outcome.RawRead++
	}
}

// inStudy gives a download of the study with its path from the site's root.
func (r *replay) inStudy(file evidence.Download) evidence.Download {
	file.Path = r.dir + file.Path
	return file
}

// copyChecked copies a file that evidence.json names, by its path from the site's root, and checks its hash.
// It reports whether the file was read. One that differs is still read, so that the figures it moves can be named.
func (r *replay) copyChecked(to io.Writer, file evidence.Download) bool {
	if !staysInside(file.Path) {
		message := fmt.Sprintf("the path %q leads outside the site, and was not followed", file.Path)
		r.evidenceFault(diag.CodeOutsideSite, message)
		return false
	}

	hash := sha256.New()
	leftBefore := r.bytesLeft
	if err := r.download(file.Path, io.MultiWriter(to, hash), r.bytesLeft); err != nil {
		r.unreadable(file.Path, err)
		return false
	}
	r.noteRead(file.Path)

	size := leftBefore - r.bytesLeft
	sum := hex.EncodeToString(hash.Sum(nil))
	if size == file.Bytes && sum == file.SHA256 {
		r.outcome.Files++
		return true
	}
	const format = "the file has changed: it has %d bytes with SHA-256 %.12s…, " +
		"and evidence.json records %d with %.12s…"
	r.fault(file.Path, diag.CodeChangedFile, fmt.Sprintf(format, size, sum, file.Bytes, file.SHA256), "")
	return true
}

func (r *replay) unreadable(name string, err error) {
	cause, hint := explain(err)
	r.fault(name, diag.CodeUnreadable, "cannot read the file: "+cause, hint)
}

// explain says why a file could not be read, without the address that the diagnostic already has.
func explain(err error) (cause, hint string) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "it is not there", ""
	case errors.Is(err, errTooLarge):
		hint := "--max-mb raises the limit for a study; evidence.json may have a quarter of it, and data.json 128 MB"
		return "it is " + err.Error(), hint
	case isTimeout(err):
		return "it took too long", "--timeout allows longer"
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err.Error(), ""
	}
	return diag.Cause(err).Error(), ""
}

func isTimeout(err error) bool {
	var timed interface{ Timeout() bool }
	if !errors.As(err, &timed) {
		return false
	}
	return timed.Timeout()
}
