package evidence_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
)

var (
	oddTexts   = []string{"", "a", `"}],:{[\`, "<b>&\u2028\n\x00", "“naïve”", "\xff"}
	oddNumbers = []float64{0, 1, -0.25, 1e-7, 1e21, 1.0 / 3}
	oddValues  = []scalar.Value{{}, scalar.OfText(":"), scalar.OfText(""), scalar.OfNumber(0.1), scalar.OfBool(true)}
)

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// fillAtRandom reaches every field by reflection, so a new one that Marshal does not write fails the test.
func fillAtRandom(v reflect.Value, random *rand.Rand, depth int) {
	const deepest = 6
	canBeNil := v.Kind() == reflect.Pointer || v.Kind() == reflect.Map || v.Kind() == reflect.Slice
	if !v.CanSet() || (depth > 0 && random.IntN(3) == 0) || (canBeNil && depth > deepest) {
		return
	}
	filled := func(of reflect.Type) reflect.Value {
		item := reflect.New(of).Elem()
		fillAtRandom(item, random, depth+1)
		return item
	}
	if v.Type() == reflect.TypeFor[scalar.Value]() {
		v.Set(reflect.ValueOf(pick(random, oddValues)))
		return
	}

	switch v.Kind() {
	case reflect.String:
		v.SetString(pick(random, oddTexts))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(random.Int64N(2_000_000))
	case reflect.Float64:
		v.SetFloat(pick(random, oddNumbers))
	case reflect.Pointer:
		v.Set(filled(v.Type().Elem()).Addr())
	case reflect.Struct:
		for i := range v.NumField() {
			fillAtRandom(v.Field(i), random, depth+1)
		}
	case reflect.Array:
		for i := range v.Len() {
			fillAtRandom(v.Index(i), random, depth+1)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		for range random.IntN(3) {
			v.Set(reflect.Append(v, filled(v.Type().Elem())))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range random.IntN(3) {
			v.SetMapIndex(filled(v.Type().Key()), filled(v.Type().Elem()))
		}
	default:
		panic("cannot fill a " + v.Type().String())
	}
}

func decoded(t *testing.T, text []byte, err error) (value any) {
	t.Helper()
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func TestMarshalWritesWhatTheTagsSay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		e := &evidence.Evidence{Study: pick(random, oddTexts), Figures: make([]evidence.Figure, random.IntN(3))}
		for i := range e.Figures {
			fillAtRandom(reflect.ValueOf(&e.Figures[i]).Elem(), random, 0)
		}
		got, gotErr := e.Marshal()
		want, wantErr := json.Marshal(e)
		if !reflect.DeepEqual(decoded(t, got, gotErr), decoded(t, want, wantErr)) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestMarshalRefusesWhatIsNoNumber(t *testing.T) {
	for _, number := range []float64{math.NaN(), math.Inf(-1)} {
		for _, e := range []*evidence.Evidence{
			{Figures: []evidence.Figure{{Estimate: evidence.Estimate{SE: &number}}}},
			{Labels: map[string][]evidence.Label{"a": {{Value: scalar.Value{Kind: scalar.Number, Num: number}}}}},
		} {
			if text, err := e.Marshal(); err == nil {
				t.Errorf("%v was written: %s", number, text)
			}
		}
	}
}
