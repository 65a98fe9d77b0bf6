package harness

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
)

// settings are those of a run that could make it an arm of an experiment, with values that are fit to publish. A key
// is the place where the harness keeps the setting, a dot, and its name: "kwargs.effort".
type settings map[string]string

// What the name of a setting says.
var (
	// plumbingWords are about how a run was carried out or split up, and not about what it measures.
	plumbingWords = []string{
		"seed", "seeds", "shuffle", "shuffled", "shard", "shards", "offset", "epochs", "repeats", "batch",
		"concurrency", "concurrent", "connections", "workers", "threads", "parallel", "parallelize", "retries",
		"device", "devices", "gpu", "gpus", "cache", "caching", "log", "logs", "logging", "verbose", "debug", "trust",
		"url", "uri", "host", "port", "endpoint", "headers", "proxy",
		"secret", "password", "passwd", "pw", "pwd", "auth", "authorization", "credential", "credentials", "apikey",
	}
	// plumbingEndings count only as the last word: "hf_token" is a key, and "token_limit" a budget.
	plumbingEndings = []string{"key", "keys", "token", "pass", "ids", "indices", "timeout"}
	plumbingNames   = []string{
		"limit", "start", "end", "samples", "n samples", "num samples", "max samples", "sample id", "sample limit",
		"api base", "session id", "run id", "job id", "run name", "job name",
	}
	placeWords = []string{"path", "paths", "dir", "directory", "folder", "file"}
	// A file that holds one of these is a part of the arm, wherever it lies.
	contentWords = []string{"prompt", "template", "instruction", "instructions", "config", "skills", "adapter", "lora"}
	textEndings  = []string{"prompt", "template", "instruction", "instructions", "message", "system"}
)

// add enters a decoded value, or each member of an object. A null or empty value is a setting that the run lacks.
//
//	s.add("kwargs", map[string]any{"effort": "high", "seed": 1}) // kwargs.effort is high
//	s.add("config.shots", 5.0)
func (s settings) add(key string, value any) {
	if members, isObject := value.(map[string]any); isObject {
		for name, member := range members {
			s.add(key+"."+name, member)
		}
		return
	}

	name := fieldname.Split(settingName(key))
	if len(name) == 0 || isPlumbing(name) {
		return
	}
	if shown := showSetting(name, value); shown != "" {
		s[key] = shown
	}
}

// settingName is a key less the place where the harness keeps it.
func settingName(key string) string {
	_, name, _ := strings.Cut(key, ".")
	return name
}

func isPlumbing(name fieldname.Words) bool {
	isPlace := name.Has(placeWords...) && !name.Has(contentWords...)
	whole := fieldname.Words{name.String()}
	return isPlace || name.Has(plumbingWords...) || endsIn(name, plumbingEndings) || whole.Has(plumbingNames...)
}

func endsIn(name fieldname.Words, endings []string) bool { return name[len(name)-1:].Has(endings...) }

func showSetting(name fieldname.Words, value any) string {
	switch value := value.(type) {
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		return showText(name, value)
	case []any:
		return showList(name, value)
	}
	return ""
}

var (
	shortWord = lazy.Compile(`^\w[\w.+/:-]{0,27}$`)
	// keyLike is a run of letters and digits that is longer than a word, or the start of a well-known key.
	keyLike   = lazy.Compile(`[[:alnum:]]{16}|^(sk|pk|hf|gh[a-z]|xox[a-z])[-_]|://`)
	localPath = lazy.Compile(`^(/|~/|\.\.?/|[A-Za-z]:\\)\S*$`)
)

func showText(name fieldname.Words, text string) string {
	switch {
	case text == "":
		return ""
	case localPath.MatchString(text): // the same file lies in different folders on different machines
		return shortHash(path.Base(strings.ReplaceAll(text, `\`, "/")))
	case !shortWord.MatchString(text), keyLike.MatchString(text), endsIn(name, textEndings):
		return shortHash(text)
	}
	return text
}

func showList(name fieldname.Words, list []any) string {
	if len(list) == 0 {
		return ""
	}
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = showSetting(name, item)
		if _, isObject := item.(map[string]any); isObject {
			inner := settings{}
			inner.add("item", item)
			items[i] = inner.hash()
		}
	}
	if joined := strings.Join(items, "+"); shortWord.MatchString(joined) {
		return joined
	}
	return shortHash(strings.Join(items, "\n"))
}

// addPairs enters settings that are an object, or were typed on a command line as "temperature=0.7,do_sample=True".
func (s settings) addPairs(key string, value any) {
	text, isText := value.(string)
	if !isText {
		s.add(key, value)
		return
	}
	for pair := range strings.SplitSeq(text, ",") {
		name, typed, hasValue := strings.Cut(strings.TrimSpace(pair), "=")
		if !hasValue {
			continue
		}
		var parsed any
		if err := json.Unmarshal([]byte(strings.ToLower(typed)), &parsed); err != nil {
			parsed = typed
		}
		s.add(key+"."+name, parsed)
	}
}

// hash is the same for equal settings. fmt prints a map in the order of its keys.
func (s settings) hash() string { return shortHash(fmt.Sprintf("%q", map[string]string(s))) }

const hashMark = "#"

func shortHash(text string) string {
	const sixDigits = 1 << 24
	return fmt.Sprintf("%s%06x", hashMark, hashOf([]byte(text))%sixDigits)
}
