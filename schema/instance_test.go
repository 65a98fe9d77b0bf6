package schema

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestAnInstanceIsReadAsTheValidatorWouldReadIt(t *testing.T) {
	awkward := `{"a": [], "b": {}, "c": [null, true, false, 1.10, -0, 1e400, "\u00e9\n"], "": {"d": [[]]}}`
	for _, data := range [][]byte{sample(t), []byte(awkward)} {
		want, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		got, err := instanceReader{in: jsontext.NewDecoder(bytes.NewBuffer(data))}.value()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("read %v (%v), want %v", got, err, want)
		}
	}
}
