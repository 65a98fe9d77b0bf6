package harness

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// Harbor is the result.json files of Harbor jobs. Each trial is an attempt, and a job's own file holds its totals.
var Harbor = definition{
	name:  "harbor",
	title: "Harbor",
	signatures: []signature{
		{"/task_name", "/trial_name", "/task_checksum"},
		{"/task_name", "/trial_name", "/agent_info"},
		{"/n_total_trials", "/stats"},
	},
	read:  readHarbor,
	draft: formats.DraftHints{SkippedStatus: harborInvalid, EnclosesLogs: true},
}.format()

// harborInvalid is the status of a trial whose reward Harbor leaves out of its mean.
const harborInvalid = "invalid"

// harborResult is a result.json, decoded both ways at once. Only what it holds tells a job's from a trial's.
type harborResult struct {
	harborJob
	harborTrial
}

func readHarbor(r *reading) {
	jobs, trials := readHarborResults(r)
	if len(jobs) > 0 && len(jobs) == len(r.files) {
		jobs[0].file.report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "there is a job's result but none of its trials, so nothing can be recounted",
			hint:    "let `files` match each trial's result.json too, as in raw/**/result.json",
		})
		return
	}

	rows := harborRows(r, trials)
	trialsOfJob := map[string][]*harborTrial{}
	for i, trial := range trials {
		f := trial.file
		f.checkContent(&rows[i], "", hashOfChecksum(trial.Checksum))
		f.report(f.writeAll(rows[i:i+1], f.visitValues))

		folder := trial.jobFolder()
		trialsOfJob[folder] = append(trialsOfJob[folder], trial)
	}
	for _, job := range jobs {
		job.check(trialsOfJob[job.file.folder()])
	}
}

func readHarborResults(r *reading) (jobs []*harborJob, trials []*harborTrial) {
	r.eachFile(func(f *file) error {
		result := &harborResult{harborJob{file: f}, harborTrial{file: f}}
		if err := f.decodeObject(result); err != nil {
			return err
		}

		switch {
		case result.Task != "":
			if err := f.registerRun(result.ID); err != nil {
				return err
			}
			trials = append(trials, &result.harborTrial)
		case result.Stats != nil:
			jobs = append(jobs, &result.harborJob)
		default:
			return f.wrongFormat(1, "it has neither a trial's task_name nor a job's stats")
		}
		return nil
	})
	return jobs, trials
}

func harborRows(r *reading, trials []*harborTrial) []row {
	rows := make([]row, len(trials))
	for i, trial := range trials {
		rows[i] = trial.row()
	}
	labelHarborArms(trials, rows)
	replaceHarborTrials(trials, rows)
	numberHarborRepeats(r, rows)
	settleHarborCosts(r, rows)
	r.dropPassesOffScale(rows)
	return rows
}

// numberHarborRepeats goes in the order of the files, since Harbor numbers none.
func numberHarborRepeats(r *reading, rows []row) {
	repeats := map[cell]int{}
	for i := range rows {
		key := rows[i].cell()
		if !r.isSettled() {
			key.settings = ""
		} else if rows[i].replaced {
			continue
		}
		repeats[key]++
		rows[i].repeat = repeats[key]
	}
}

// settleHarborCosts deals with the 0 that an agent reports if it does not track its cost. A 0 is believed only of a
// trial that used no tokens, by an agent whose other trials have a price.
func settleHarborCosts(r *reading, rows []row) {
	isPriced := map[subject]bool{}
	for _, attempt := range rows {
		isPriced[attempt.subject()] = isPriced[attempt.subject()] || orZero(attempt.costUSD) > 0
	}

	for i := range rows {
		attempt := &rows[i]
		if attempt.costUSD == nil || *attempt.costUSD != 0 {
			continue
		}
		usedTokens := orZero(attempt.inputTokens)+orZero(attempt.cacheReadTokens)+orZero(attempt.outputTokens) > 0
		switch {
		case r.isSettled() && (usedTokens || !isPriced[attempt.subject()]):
			attempt.costUSD = nil
			const note = "An agent that does not track its cost reports a cost of 0. It is taken as missing in"
			r.settled.countAttempt(note)
		case usedTokens:
			const note = "The agent reports tokens but a cost of 0, which may mean that it does not track cost:"
			r.notes.countAttempt(note)
		}
	}
}
