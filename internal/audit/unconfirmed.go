package audit

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/study"
)

// reportGuesses makes a finding of each choice under `unconfirmed`.
func (a *auditor) reportGuesses() {
	const advice = "Check the choice against your data. If it is right, delete `%s` under `unconfirmed`. " +
		"If not, correct the study, or draft it again with `site new --%[1]s`."
	for _, guess := range a.input.Study.Unconfirmed {
		a.report(finding{
			code:    diag.CodeUnconfirmed,
			subject: guess.Part,
			pos:     guess.Pos,
			message: describeGuess(guess),
			advice:  fmt.Sprintf(advice, guess.Part),
		})
	}
}

// describeGuess gives "It is a guess that “ok” says whether an attempt passed. It could instead be “judged”."
func describeGuess(guess study.Guess) string {
	sentences := []string{fmt.Sprintf("It is a guess that %s %s.", candidateName(guess.Choice), guess.Claim)}

	var rivals []string
	for _, rival := range guess.Rivals {
		rivals = append(rivals, candidateName(rival))
	}
	if len(rivals) > 0 {
		sentences = append(sentences, "It could instead be "+strings.Join(rivals, " or ")+".")
	}
	if why := strings.TrimSpace(guess.Why); why != "" {
		sentences = append(sentences, asSentence(why))
	}
	return strings.Join(sentences, " ")
}

func candidateName(candidate string) string {
	if candidate == "none" {
		return "no field"
	}
	return quoted(candidate)
}
