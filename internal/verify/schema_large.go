package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// largeEvidence is the size from which parsing at once would take hundreds of megabytes.
const largeEvidence = 16 << 20

var figureSchema = compiledOnce("#/$defs/figure")

// meetsSchemaInPieces is meetsSchema for an evidence.json that is too large to parse at once. It takes each figure on
// its own, and then the rest. None of those may have over mostBytes.
func meetsSchemaInPieces(data []byte, mostBytes int) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if err := skipToFigures(decoder); err != nil {
		return err
	}

	start := decoder.InputOffset()
	var figure json.RawMessage
	for number := 1; decoder.More(); number++ {
		if err := decoder.Decode(&figure); err != nil {
			return err
		}
		if len(figure) > mostBytes {
			return fmt.Errorf("figure %d has over %d bytes", number, mostBytes)
		}
		if err := meets(figureSchema, figure); err != nil {
			return fmt.Errorf("in figure %d, %w", number, err)
		}
	}

	before, after := data[:start], data[decoder.InputOffset():]
	if len(before)+len(after) > mostBytes {
		return fmt.Errorf("it has over %d bytes besides its figures", mostBytes)
	}
	return meetsSchema(slices.Concat(before, after))
}

// skipToFigures reads up to the bracket that opens the list of figures.
func skipToFigures(decoder *json.Decoder) error {
	noFigures := errors.New("it has no list of figures")
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return noFigures
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if key == "figures" {
			break
		}
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return noFigures
	}
	return nil
}

// versionOf decodes only `schema`, which may stand before or after the figures. It is empty where there is none.
func versionOf(data []byte) string {
	var named struct {
		Schema string `json:"schema"`
	}
	_ = json.Unmarshal(data, &named) // the caller has an error to report already
	return named.Schema
}
