package expression

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/recount/recount/internal/errortext"
)

// ownFunctions are those that expr does not have. Each lets a figure use free text without publishing it.
var ownFunctions = map[string]function{
	"shortId":    shortID,
	"errorClass": errorClass,
}

// ShortID is what shortId() gives for a text: the first 12 hex digits of its SHA-256.
// Two of 100,000 different texts share an id about once in 50,000 studies.
func ShortID(text string) string {
	const bytesKept = 6
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:bytesKept])
}

// shortID takes an array or object, such as a chat's messages, as JSON with sorted keys and no spaces.
func shortID(e *Env, v Value, name string) Value {
	if !v.IsCollection() {
		return onText(ShortID)(e, v, name)
	}

	encoded, err := json.Marshal(e.native(v))
	if err != nil {
		return tooDeep
	}
	return OfText(ShortID(string(encoded)))
}

func errorClass(e *Env, v Value, _ string) Value {
	class := errortext.Class(e.messageIn(unfold(v)))
	if class == "" {
		return null
	}
	return OfText(class)
}

// messageIn puts an error object into words: {"status": 429, "timeout": false, "type": "busy"} is "status 429 busy".
func (e *Env) messageIn(v Value) string {
	if !v.IsCollection() {
		return v.Spelling()
	}

	var parts []string
	for child := e.children(v); child.next(); {
		value := child.value
		switch {
		case value.Kind != Bool && value.Kind != Number:
			parts = append(parts, e.messageIn(value))
		case value.Num != 0:
			parts = append(parts, child.key, value.Spelling())
		}
	}
	return strings.Join(parts, " ")
}
