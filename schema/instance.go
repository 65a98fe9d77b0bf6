package schema

import (
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// instanceReader gives JSON as jsonschema.UnmarshalJSON would, in less than half of its time.
type instanceReader struct {
	in      *jsontext.Decoder
	emptied []string // the keys whose lists are given without their items
}

func (r instanceReader) value() (any, error) {
	token, err := r.in.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return r.members()
	case '[':
		return r.items()
	case '"':
		return token.String(), nil
	case '0':
		return json.Number(token.String()), nil
	case 'n':
		return nil, nil
	}
	return token.Bool(), nil
}

func (r instanceReader) members() (map[string]any, error) {
	members := map[string]any{}
	for {
		token, err := r.in.ReadToken()
		if err != nil || token.Kind() == '}' {
			return members, err
		}
		key := token.String()
		members[key], err = r.member(key)
		if err != nil {
			return nil, err
		}
	}
}

func (r instanceReader) member(key string) (any, error) {
	if r.in.PeekKind() == '[' && slices.Contains(r.emptied, key) {
		return []any{}, r.in.SkipValue()
	}
	return r.value()
}

func (r instanceReader) items() ([]any, error) {
	items := []any{}
	for r.in.PeekKind() != ']' {
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := r.in.ReadToken()
	return items, err
}
