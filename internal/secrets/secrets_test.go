package secrets

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/testenv"
)

// Keys are put together here, so that none stands in the repository for other scanners to report.
func filler(n int) string { return strings.Repeat("q7Z", n)[:n] }

var key = "sk-ant-" + "api03-" + filler(95)

// scan leaves out the fingerprints.
func scan(t *testing.T, data []byte) []Hit {
	t.Helper()
	hits, err := Scan(bytes.NewReader(data), nil)
	if err != nil {
		t.Fatal(err)
	}
	for i := range hits {
		hits[i].Fingerprint = ""
	}
	return hits
}

func TestEveryKindIsFoundHoweverItIsQuoted(t *testing.T) {
	samples := map[string]string{
		key:                                  "Anthropic API key",
		"Bearer " + key:                      "Anthropic API key",
		"sk-or-v1-" + filler(64):             "OpenRouter API key",
		"sk-" + filler(48):                   "OpenAI API key",
		"sk-proj-a_-" + filler(90):           "OpenAI API key",
		"AIza" + filler(35):                  "Google API key",
		"ya29." + filler(60):                 "Google OAuth secret",
		"AKIA" + strings.Repeat("Q7", 8):     "AWS access key",
		"ghp_" + filler(36):                  "GitHub token",
		"github_pat_" + filler(82):           "GitHub token",
		"glpat-" + filler(20):                "GitLab token",
		"hf_" + filler(34):                   "Hugging Face token",
		"xoxb-" + "1234567890-" + filler(24): "Slack token",
		"sk_live_" + filler(24):              "Stripe key",
		"gsk_" + filler(52):                  "Groq API key",
		"xai-" + filler(80):                  "xAI API key",
		"pplx-" + filler(48):                 "Perplexity API key",
		"r8_" + filler(37):                   "Replicate token",
		"lsv2_pt_" + filler(43):              "LangSmith key",
		"npm_" + filler(36):                  "npm token",
		"pypi-AgE" + filler(90):              "PyPI token",
		"Bearer " + filler(32):               "bearer token",
		"AZURE_API_KEY=" + filler(32):        "API key",
		`"apiKey": "` + filler(32):           "API key",
		"access_token: " + filler(32):        "access token",

		"aws_secret_access_key = a/" + filler(38):                     "AWS secret key",
		"https://hooks.slack.com/services/T01/B02/" + filler(24):      "Slack webhook",
		"eyJ" + filler(30) + ".eyJ" + filler(3000) + "." + filler(43): "JSON Web Token",
		"-----BEGIN " + "PRIVATE KEY-----":                            "private key",
		"-----BEGIN OPENSSH " + "PRIVATE KEY-----":                    "private key",
		"AGE-SECRET-KEY-1" + strings.Repeat("Q7", 29):                 "private key",
	}
	quote := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	for secret, kind := range samples {
		for i, line := range []string{
			secret,
			"KEY=" + secret + " ",
			quote("env\n" + secret),
			quote(quote("<" + secret + ">")),
			quote("\x1b[1;32m" + secret),
			"?k%3D" + secret,
		} {
			if got := scan(t, []byte("one\r\ntwo\n"+line)); !slices.Equal(got, []Hit{{Line: 3, Kind: kind}}) {
				t.Errorf("%.12s in setting %d: got %v, want %s", secret, i, got, kind)
			}
		}
	}
}

func TestOrdinaryTextPasses(t *testing.T) {
	for _, text := range []string{
		"",
		"sk-",
		"task-" + filler(48),
		"sk-learn-pipeline-with-a-long-name",
		"sk-ant-...",
		"sk-ant-api03-your-key-goes-right-here",
		"Bearer ${OPENAI_API_KEY}",
		"the bearer responsibilities_and_obligations",
		`api_key=os.environ["OPENAI_API_KEY"]`,
		`"apiKeySource": "ANTHROPIC_API_KEY"`,
		"api_key: ANTHROPIC_API_KEY_TEAM_2",
		"-----BEGIN PUBLIC KEY-----",
		"hf_hub_download",
		"ASIAPACIFICREGIONALSALESREPORT",
		"sha256:" + strings.Repeat("9f", 32),
	} {
		if got := scan(t, []byte(text)); len(got) > 0 {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestASecretIsFoundAcrossAnySeam(t *testing.T) {
	for _, seam := range []int{window - lookAhead, window, 2 * window} {
		for before := seam - 30; before < seam+3; before++ {
			for last, want := range map[string][]Hit{" ": {{Line: before + 1, Kind: "Anthropic API key"}}, "a": nil} {
				text := strings.Repeat("\n", before) + last + key + strings.Repeat(" ", window)
				if got := scan(t, []byte(text)); !slices.Equal(got, want) {
					t.Fatalf("after %d bytes and %q: got %v", before, last, got)
				}
			}
		}
	}
	if got, _ := Scan(iotest.OneByteReader(strings.NewReader(key)), nil); len(got) != 1 {
		t.Errorf("byte by byte: got %v", got)
	}
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data)
	w.Close()
	return out.Bytes()
}

func zipped(method uint16, data []byte) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	member, _ := w.CreateHeader(&zip.FileHeader{Name: "samples/1.json", Method: method})
	_, _ = member.Write(data)
	w.Close()
	return out.Bytes()
}

func TestPackedAndEncodedFiles(t *testing.T) {
	text := []byte("上\n" + key + "\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	appended, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(key)
	packed := gzipped(text)
	for name, data := range map[string][]byte{
		"gzip":               packed,
		"gzip cut short":     packed[:len(packed)-6],
		"zstd":               zstd.EncodeTo(nil, text),
		"UTF-16":             wide,
		"UTF-16 in gzip":     gzipped(wide),
		"UTF-16 after UTF-8": []byte("é\n" + appended),
		"mixed encodings":    []byte("é\xe9\n" + key),
		"padding":            []byte("\nustar\x00\x00\x00\x00\x00" + key),
		"zip":                zipped(zip.Deflate, text),
		"zip of zstd":        zipped(zstd.ZipMethodWinZip, text),
		"zip of gzip":        zipped(zip.Store, packed),
	} {
		want := Hit{Line: 2, Kind: "Anthropic API key"}
		if strings.HasPrefix(name, "zip") {
			want.Member = "samples/1.json"
		}
		if got := scan(t, data); !slices.Equal(got, []Hit{want}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWhatCannotBeLookedThroughIsAnError(t *testing.T) {
	deep := []byte(key)
	for range deepestPacking + 1 {
		deep = gzipped(deep)
	}
	const mebibytesAllowed = 256
	bomb := bytes.Repeat(zstd.EncodeTo(nil, bytes.Repeat([]byte(" "), 1<<20)), mebibytesAllowed+1)
	halfAZip := zipped(zip.Deflate, []byte(key))[:60]
	for name, data := range map[string][]byte{"deep": deep, "bomb": bomb, "half a zip": halfAZip} {
		if _, err := Scan(bytes.NewReader(data), nil); err == nil {
			t.Errorf("%s passed", name)
		}
	}
}

func TestRealResultsPass(t *testing.T) {
	for _, folder := range []string{"studies", "datasets", "harnesses"} {
		for name, text := range testenv.Tree(t, testenv.Shared(t, folder)) {
			if hits := scan(t, []byte(text)); len(hits) > 0 {
				t.Errorf("%s/%s: %v", folder, name, hits)
			}
		}
	}
}

func BenchmarkScan(b *testing.B) {
	row := `{"task":"task-0042","model":"claude","passed":true,"usage":{"input":78455},` +
		`"log":"ran the tests for the api\nall 12 passed"}` + "\n"
	data := bytes.Repeat([]byte(row), 100_000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		_, _ = io.Copy(NewScanner(nil), bytes.NewReader(data))
	}
}
