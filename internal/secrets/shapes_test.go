package secrets

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// settings puts a text where logs have it: alone, in JSON, in JSON within that, and in a CSV cell.
func settings(text string) []string {
	inCSV := `1,"` + strings.ReplaceAll(text, `"`, `""`) + `",2`
	return []string{text, quoted("env\n" + text + "\nnext"), quoted(quoted(text)), inCSV}
}

func TestAdvisoryShapesAreFoundHoweverTheyAreQuoted(t *testing.T) {
	const credential, password = "key or token", "password"
	word := "tulip" + "garden"
	login := base64.StdEncoding.EncodeToString([]byte("ada:" + word))
	for text, kind := range map[string]string{
		"WANDB_KEY=" + filler(32):                    credential,
		`export ACME_KEY="` + filler(12) + `"`:       credential,
		"ACME_KEY=" + word + word:                    credential,
		"ACME_TOKEN: " + filler(12):                  credential,
		"SECRET=" + filler(12):                       credential,
		"TOKEN=" + filler(12):                        credential,
		"SECRET_KEY = '" + filler(9) + "#(x'":        credential,
		"apiKey: " + filler(12):                      credential,
		`{"apiKey":"` + word + "-" + word + `"}`:     credential,
		`{"openaiApiKey": "` + filler(32) + `"}`:     credential,
		"x-api-key: " + filler(12):                   credential,
		"APIKEY=" + filler(12):                       credential,
		"--api-key=" + filler(12):                    credential,
		"acme_key=" + filler(32):                     credential,
		`"token": "` + filler(32) + `"`:              credential,
		"PASSWORD=" + word:                           password,
		"PGPASSWORD=" + word + " psql":               password,
		`DB_PASSWORD="` + word + " " + word + `"`:    password,
		"POSTGRES_PASSWORD: " + word:                 password,
		"password: " + word + "7":                    password,
		`{"password": "` + word + `"}`:               password,
		"Server=db;Password=" + word + "7;":          password,
		"Authorization: Basic " + login:              "Basic authorization",
		"postgres://ada:" + word + "@db.example/app": "password in a URL",
		"redis://:" + word + "@cache.example":        "password in a URL",
		`https:\/\/ada:` + word + "%21@git.example":  "password in a URL",
	} {
		for _, line := range settings(text) {
			want := []Hit{{Line: 2, Kind: kind, IsAdvisory: true}}
			if got := scan(t, []byte("\n"+line)); !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %s", line, got, kind)
			}
		}
		if masked := Mask(text); strings.Contains(masked, word) || strings.Contains(masked, filler(9)) {
			t.Errorf("masked as %s", masked)
		}
	}
}

func TestNearTwinsOfAdvisoryShapesPass(t *testing.T) {
	for _, text := range []string{
		"ACME_KEY=$ACME_KEY_2024", "ACME_KEY=${{ secrets.ACME }}", "ACME_KEY=<your-key>", "ACME_KEY=your_key_123456",
		"ACME_KEY=xxxxxxxxxxxxxxxxxxxx", "PASSWORD=********", "PASSWORD=", `PASSWORD=""`, "PASSWORD=\nHOST=db12345",
		`PASSWORD=os.environ["DB_PASSWORD"]`, "PASSWORD=changeme", "PASSWORD=%DB_PASSWORD%", "USE_PASSWORD=false",
		"PASSWORD=/run/secrets/db", "ACME_KEY=$(cat key2.txt)", "ACME_KEY=abc123...", "PASSWORD=[REDACTED]",
		"max_tokens=4096", "MAX_TOKENS=40960000", "sort_key=name", "SORT_KEY=created_at_2024", "MONKEY=banana12345",
		"CACHE_KEY=linux-" + filler(32), "PUBLIC_KEY=" + filler(32), "EOS_TOKEN=<|endoftext|>", "ACME_KEY=name",
		"key: [model, task, rep]", "key: pass_at_10_rate", `{"key":"` + filler(32) + `"}`,
		`{"puzzle_key":"` + filler(32) + `"}`, `{"token": " antidisestablishment"}`, `"next_page_token":"` + filler(32),
		"apiKey: process.env.OPENAI_API_KEY", "apiKey: config.providers2.openai", `apiKey: "my-api-key-goes-here"`,
		"apiKey: string", `{"apiKey": null}`, `api_key="EMPTY"`, "api_key=getKeyFromEnvironment()",
		"password: str", "password=password", "if password == hashed1234:", `{"password": "Password reset"}`,
		`{"password":"","user":"ada12345"}`, "Password: authentication failed", `{"password": 0.123456789}`,
		"Basic authentication", "Basic understanding", "Authorization: Basic <credentials>", "a basic example",
		"https://example.org:8080/a@b", "https://ada@example.org", "postgres://user:password@localhost",
		"https://ada:${TOKEN}@example.org", "http://localhost:8080?to=a@b.example", "http://h:80,ada@b.example",
	} {
		for _, line := range settings(text) {
			if got := scan(t, []byte(line)); len(got) > 0 {
				t.Errorf("%s: got %v", line, got)
			}
		}
	}
}

func fingerprintOf(secret string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(secret)))[:8]
}

func TestAnAllowedHitHidesNoOther(t *testing.T) {
	other := key + "b"
	var allowed Allowed
	allowed.Allow(fingerprintOf(key))
	allowed.Allow("00000000")

	text := strings.Repeat("Bearer "+key+" ACME_KEY="+key+"\n", 2*mostHits) + key + " " + other
	hits, _ := Scan(strings.NewReader(text), &allowed)
	want := Hit{Line: 2*mostHits + 1, Kind: "Anthropic API key", Fingerprint: fingerprintOf(other)}
	if !slices.Equal(hits, []Hit{want}) {
		t.Errorf("got %v", hits)
	}
	if !allowed.WasMet(fingerprintOf(key)) || allowed.WasMet("00000000") {
		t.Errorf("got %v", allowed)
	}
}

func TestPrivateKeysDifferByTheirBodies(t *testing.T) {
	heading := "-----BEGIN " + "PRIVATE KEY-----\n"
	first, _ := Scan(strings.NewReader(heading+filler(64)), nil)
	second, _ := Scan(strings.NewReader(heading+filler(63)+"b"), nil)
	if first[0].Fingerprint == second[0].Fingerprint {
		t.Error("to allow one would allow the other")
	}
}

func TestAdvisoryHitsDoNotCrowdOutAFatalOne(t *testing.T) {
	line := "ACME_KEY=" + filler(12)
	hits := scan(t, []byte(strings.Repeat(line+"\n", 2*mostHits)+line+" "+key))
	if want := (Hit{Line: 2*mostHits + 1, Kind: "Anthropic API key"}); len(hits) != mostHits || hits[0] != want {
		t.Errorf("got %d hits, from %v", len(hits), hits[0])
	}
}
