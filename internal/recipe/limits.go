package recipe

import (
	"encoding/json"
	"maps"
	"slices"
)

// Limit is the most that a field may be for a success to count.
type Limit struct {
	Field Word
	Most  float64
}

// Limits must all be kept. In JSON they are an object: {"steps": 50}.
type Limits []Limit

// Fields lists the fields that have a limit.
func (l Limits) Fields() []Word {
	var fields []Word
	for _, limit := range l {
		fields = append(fields, limit.Field)
	}
	return fields
}

// MarshalJSON writes each field with its limit.
func (l Limits) MarshalJSON() ([]byte, error) {
	byField := map[string]float64{}
	for _, limit := range l {
		byField[limit.Field.Text] = limit.Most
	}
	return json.Marshal(byField)
}

// UnmarshalJSON reads limits in the order of their fields' names.
func (l *Limits) UnmarshalJSON(data []byte) error {
	var byField map[string]float64
	if err := json.Unmarshal(data, &byField); err != nil {
		return err
	}
	*l = nil
	for _, field := range slices.Sorted(maps.Keys(byField)) {
		*l = append(*l, Limit{Field: Word{Text: field}, Most: byField[field]})
	}
	return nil
}
