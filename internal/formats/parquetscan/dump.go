package parquetscan

import (
	"encoding/base64"
	"io"
)

// arrowNote is the key under which Arrow's writers store their own schema, with its notes, in base64.
const arrowNote = "ARROW:schema"

// Dump gives all that a file holds, for a search. Each row goes to rows as a line of JSON. What rows do not spell out
// goes to other: the writer's notes, bytes that are not text, and dictionaries, which keep the values of rows that were
// filtered out.
func Dump(source io.ReaderAt, size int64, rows io.Writer, other func(content string)) error {
	f, err := Open(source, size)
	if err != nil {
		return err
	}
	if err := f.Admit(f.Fields...); err != nil {
		return err
	}

	for _, note := range f.notes {
		other(note.Key + ": " + note.Value)
		if note.Key == arrowNote {
			decoded, _ := base64.StdEncoding.DecodeString(note.Value) // as far as it goes
			other(string(decoded))
		}
	}
	f.witness = other
	var room Room
	for _, span := range f.Spans(f.Fields) {
		if err := f.dumpRows(f.NewReader(span, &room), rows); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) dumpRows(reader *Reader, rows io.Writer) (err error) {
	assembler := reader.RowAssembler(f.Fields)
	var line []byte
	for range reader.Rows() {
		line, err = assembler.AppendJSON(line[:0])
		if err != nil {
			return err
		}
		line = append(line, '\n')
		if _, err := rows.Write(line); err != nil {
			return err
		}
	}
	return reader.Finish()
}
