package report

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

func (r *run) addFile(path string, data []byte) {
	if r.Downloads {
		r.Files = append(r.Files, File{Path: path, Bytes: int64(len(data)), Write: func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}})
	}
}

// download adds a file beside evidence.json, and describes it for the evidence.
func (r *run) download(name string, data []byte) evidence.Download {
	r.addFile(r.home()+name, data)
	hash := sha256.Sum256(data)
	return evidence.Download{Path: name, Bytes: int64(len(data)), SHA256: hex.EncodeToString(hash[:])}
}

// documents writes data.json and evidence.json. Labels and findings can carry values of withheld rows, so both are scanned.
func (r *run) documents() {
	document, err := schema.Marshal(r.Document)
	var behind []byte
	if err == nil {
		behind, err = json.Marshal(r.Evidence)
	}
	if err != nil {
		r.diags.Error(r.pos, diag.CodeOutOfRange, "a figure cannot be written as JSON: "+err.Error(), "scale very large values down under `fields`")
		return
	}
	r.outputLeaks("data.json", document)
	r.outputLeaks("evidence.json", behind)
	r.addFile(r.home()+"data.json", document)
	r.addFile(r.home()+"evidence.json", append(behind, '\n'))
}
