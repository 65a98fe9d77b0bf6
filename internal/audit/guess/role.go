package guess

import (
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
)

// These match the plain name of a field, which is "runid" for meta.run_id.
var (
	repeatName = lazy.Compile(
		`^(repeat|rep|repetition|replicate|trial|epoch|attempt|try|retry|seed|iteration|rollout)` +
			`(index|idx|number|num|no|id)?$|^(run|sample)(index|idx|number|num)$`)
	trialName = lazy.Compile(`^(rep|trial)`)
	batchName = lazy.Compile(`^((run|job|batch)(id|name)?|index|idx)$`)
	ownIDName = lazy.Compile(
		`^(run|attempt|session|trial|trace|episode|rollout|trajectory|result|request|response|execution|job)` +
			`(id|uid)$|[ug]uid$|^(id|uid|session|trialname)$`)
	fileName     = lazy.Compile(`^(file|folder|part|run|job|batch|phase|round)\d*$`)
	categoryName = lazy.Compile(`(subject|category|domain|topic|subset|split|suite|benchmark|dataset|` +
		`difficulty|level|language|repo|repository|section|area|discipline|family|kind|type|size|tier)(name|id)?$`)
)

// These match anywhere in a path.
var (
	contenderName = lazy.Compile(`(?i)model|llm|agent|system|provider|scaffold|harness|method|prompt|config|` +
		`condition|strategy|variant|treatment|approach|temperature|effort|team|(^|[._])(arm|mode)$`)
	gradeName   = lazy.Compile(`(?i)score|reward|acc|f1|grade|rating|quality|pass|correct|success|solved`)
	failureName = lazy.Compile(`(?i)err|fail|time_?d?out|crash|cancel|refus|skip`)
)

// PassWords say in a name that an attempt passed.
var PassWords = []string{
	"pass", "passed", "passes", "passing", "correct", "solve", "solved", "resolve", "resolved", "success",
	"successes", "successful", "succeeded",
}

// IsRepeat reports whether a field numbers the attempts at one task.
func IsRepeat(field string) bool { return repeatName.MatchString(fieldname.Plain(field)) }

// IsTrial reports whether a field counts the repeats even where all rows have one value, as a seed does not.
func IsTrial(field string) bool { return trialName.MatchString(fieldname.Plain(field)) }

// IsBatch reports whether a field may number the repeats, or as well name a rerun of a few tasks, or a task.
func IsBatch(field string) bool { return batchName.MatchString(fieldname.Plain(field)) }

// IsOwnID reports whether a field may name one attempt. A bare "id" as often names a task.
func IsOwnID(field string) bool { return ownIDName.MatchString(fieldname.Plain(field)) }

// IsFile reports whether a field says only where a row was saved.
func IsFile(field string) bool { return fileName.MatchString(fieldname.Plain(field)) }

// IsSession reports whether a field, such as session_id or worker, names what several attempts ran in.
func IsSession(field string) bool {
	name := fieldname.Last(field).Without("id", "name")
	return len(name) == 1 && name.Has("session", "conversation", "thread", "worker", "shard", "batch", "run")
}

// IsCategory reports whether a field sorts tasks, as a subject does.
func IsCategory(field string) bool { return categoryName.MatchString(fieldname.Plain(field)) }

// IsContender reports whether a reader ranks the values of a field, such as models or prompts.
func IsContender(field string) bool { return contenderName.MatchString(field) }

// IsGrade reports whether a field says how well an attempt went.
func IsGrade(field string) bool { return gradeName.MatchString(field) }

// IsFailure reports whether a field counts what went wrong, so that less is better.
func IsFailure(field string) bool { return failureName.MatchString(field) }
