package report

import (
	"crypto/sha256"
	"encoding/hex"
	"hash/maphash"
	"io"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

var fingerprintSeed = maphash.MakeSeed()

func fingerprint(texts ...[]byte) (sum uint64) {
	for _, text := range texts {
		sum ^= maphash.Bytes(fingerprintSeed, text)
	}
	return sum
}

// listFile adds a download. Its content is kept only where downloads were asked for.
func (r *run) listFile(file File) {
	if !r.opts.Downloads {
		file.Write = nil
	}
	r.report.Files = append(r.report.Files, file)
}

// addFile adds a download at a path from the site's root.
func (r *run) addFile(path string, data []byte) {
	write := func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
	r.report.downloadBytes += int64(len(data))
	r.listFile(File{Path: path, Source: r.pos, Bytes: int64(len(data)), Write: write})
}

// addDownload adds a file beside evidence.json, and describes it for the evidence.
func (r *run) addDownload(name string, data []byte) evidence.Download {
	r.addFile(address.Study(r.report.Slug)+name, data)
	hash := sha256.Sum256(data)
	return evidence.Download{Path: name, Bytes: int64(len(data)), SHA256: hex.EncodeToString(hash[:])}
}

// addDocuments adds data.json and evidence.json. Labels and findings can carry values of withheld rows, so both are
// scanned for secrets.
func (r *run) addDocuments() {
	documentJSON, err := schema.Marshal(r.report.Document)
	var evidenceJSON []byte
	if err == nil {
		evidenceJSON, err = r.report.Evidence.Marshal()
	}
	if err != nil {
		message := "a figure cannot be written as JSON: " + err.Error()
		r.diags.Error(r.pos, diag.CodeOutOfRange, message, "scale very large values down under `fields`")
		return
	}

	r.refuseOutputLeaks(address.DocumentFile, documentJSON)
	r.refuseOutputLeaks(address.EvidenceFile, evidenceJSON)

	r.report.Fingerprint = fingerprint(documentJSON, evidenceJSON, []byte(r.notes))
	dir := address.Study(r.report.Slug)
	r.addFile(dir+address.DocumentFile, documentJSON)
	r.addFile(dir+address.EvidenceFile, evidenceJSON)
	r.checkWeight(int64(len(documentJSON)), int64(len(evidenceJSON)))
}
