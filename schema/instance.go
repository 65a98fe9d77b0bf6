package schema

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
)

// readInstance gives the next value as jsonschema.UnmarshalJSON would, in less than half of its time.
func readInstance(in *jsontext.Decoder) (any, error) {
	token, err := in.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return readInstanceMembers(in)
	case '[':
		return readInstanceItems(in)
	case '"':
		return token.String(), nil
	case '0':
		return json.Number(token.String()), nil
	case 'n':
		return nil, nil
	}
	return token.Bool(), nil
}

func readInstanceMembers(in *jsontext.Decoder) (map[string]any, error) {
	members := map[string]any{}
	for {
		token, err := in.ReadToken()
		if err != nil || token.Kind() == '}' {
			return members, err
		}
		key := token.String()
		members[key], err = readInstance(in)
		if err != nil {
			return nil, err
		}
	}
}

func readInstanceItems(in *jsontext.Decoder) ([]any, error) {
	items := []any{}
	for in.PeekKind() != ']' {
		item, err := readInstance(in)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := in.ReadToken()
	return items, err
}
