package harness

import (
	"cmp"
	"maps"
	"slices"
)

// harborConfig is how a trial was set up.
type harborConfig struct {
	JobID            string `json:"job_id"`
	Multiplier       any    `json:"timeout_multiplier"`
	AgentMultiplier  any    `json:"agent_timeout_multiplier"`
	Instructions     any    `json:"extra_instructions"`
	InstructionPaths any    `json:"extra_instruction_paths"`
	Agent            struct {
		Kwargs  any `json:"kwargs"`
		Env     any `json:"env"`
		Skills  any `json:"skills"`
		Servers any `json:"mcp_servers"`
		Seconds any `json:"override_timeout_sec"`
	} `json:"agent"`
	// Regraded is the trial whose recorded work this one grades again.
	Regraded struct {
		ID string `json:"trial_id"`
	} `json:"source_trial"`
}

func (t *harborTrial) settings() settings {
	config := &t.Config
	s := settings{}
	s.add("kwargs", config.Agent.Kwargs)
	s.add("env", config.Agent.Env)
	s.add("agent.skills", config.Agent.Skills)
	s.add("agent.mcp_servers", config.Agent.Servers)
	s.add("agent.timeout_sec", config.Agent.Seconds)
	s.add("agent.provider", t.Agent.Model.Provider)
	s.add("trial.extra_instructions", config.Instructions)
	s.add("trial.instruction_files", config.InstructionPaths)
	s.add("trial.agent_timeout_multiplier", config.AgentMultiplier)
	if config.Multiplier != 1.0 {
		s.add("trial.timeout_multiplier", config.Multiplier)
	}
	return s
}

// labelHarborArms gives each trial's row its settings.
func labelHarborArms(trials []*harborTrial, rows []row) {
	arms := make([]*arm, len(trials))
	for i, trial := range trials {
		arms[i] = &arm{subject: rows[i].subject(), settings: trial.settings()}
	}
	dropSettingsOfTasks(trials, arms)
	labelArms(arms)
	for i := range rows {
		rows[i].settings = arms[i].label
	}
}

// dropSettingsOfTasks removes a setting that has a value of its own for each task, such as a container's name.
func dropSettingsOfTasks(trials []*harborTrial, arms []*arm) {
	type setting struct{ key, value string }
	firstTaskWith := map[setting]string{}
	firstTaskOfKey := map[string]string{}
	hasSeveralTasks := map[string]bool{}
	isShared := map[string]bool{}
	for i, trial := range trials {
		for key, value := range arms[i].settings {
			given := setting{key, value}
			firstTaskWith[given] = cmp.Or(firstTaskWith[given], trial.Task)
			firstTaskOfKey[key] = cmp.Or(firstTaskOfKey[key], trial.Task)
			isShared[key] = isShared[key] || firstTaskWith[given] != trial.Task
			hasSeveralTasks[key] = hasSeveralTasks[key] || firstTaskOfKey[key] != trial.Task
		}
	}
	for _, a := range arms {
		maps.DeleteFunc(a.settings, func(key, _ string) bool { return hasSeveralTasks[key] && !isShared[key] })
	}
}

// replaceHarborTrials lets a regrade replace its source, and a trial of a later job one that gave no result.
func replaceHarborTrials(trials []*harborTrial, rows []row) {
	tries := make([]*try, len(trials))
	byID := map[string]*try{}
	for i, trial := range trials {
		started, _ := parseTime(trial.Started) // zero where there is none
		job := cmp.Or(trial.Config.JobID, trial.jobFolder())
		tries[i] = &try{file: trial.file, row: &rows[i], run: job, ending: trial.ending(), started: started}
		if trial.ID != "" {
			byID[trial.ID] = tries[i]
		}
	}

	for i, trial := range trials {
		source := byID[trial.Config.Regraded.ID]
		if source != nil && source != tries[i] && !source.row.replaced && trial.ending() == judged {
			source.file.replace(source.row, &rows[i])
		}
	}
	replaceBrokenTries(tries)
}

// harborAgentFaults are the exceptions that Harbor lays at the agent's door. To run such a trial again is to give the
// agent a second chance.
var harborAgentFaults = []string{
	"AgentTimeoutError", "NonZeroAgentExitCodeError", "AgentSafetyRefusalError", "ContentPolicyViolationError",
	"ContextWindowExceededError", "ContextLengthExceededError", "OutputTokenExceededError", "OutputLengthExceededError",
}

func (t *harborTrial) ending() ending {
	exception := t.firstException()
	switch {
	case exception == nil, t.hasValidReward(), slices.Contains(harborAgentFaults, exception.Type):
		return judged
	case exception.Type == "CancelledError":
		return cancelled
	}
	return broken
}
