package harness

import "slices"

// lmEvalSetup is what a results file says of how its run was made.
type lmEvalSetup struct {
	Shots  map[string]any `json:"n-shot"`
	Config struct {
		Backend   any `json:"model"`
		ModelArgs any `json:"model_args"`
		Generate  any `json:"gen_kwargs"`
		Limit     any `json:"limit"`
	} `json:"config"`
	Versions  map[string]any `json:"versions"`
	Template  any            `json:"chat_template"`
	System    any            `json:"system_instruction"`
	MultiTurn any            `json:"fewshot_as_multiturn"`
}

// settings is nil for samples that have no results file.
func (run *lmEvalRun) settings(task string) settings {
	if run.file == nil {
		return nil
	}
	s := settings{}
	s.add("task.shots", run.Configs[task].Shots)
	s.add("task.shots", run.Shots[task])
	s.add("task.version", run.Versions[task])
	s.add("run.backend", run.Config.Backend)
	s.addPairs("model", run.Config.ModelArgs)
	s.addPairs("generate", run.Config.Generate)
	s.add("generate", run.Configs[task].Generate)
	s.add("run.system_instruction", run.System)

	// Each model has a template of its own, so its text is only for runs that differ in nothing else.
	if template, _ := run.Template.(string); template != "" {
		s.add("run.chat", true)
		s.add("run.chat_template", template)
	}
	if run.MultiTurn == true {
		s.add("run.multiturn", true)
	}
	return s
}

// settleLMEvalSamples labels the files' settings, and marks each that is only a trial of a later run.
func settleLMEvalSamples(files []*lmEvalSamples) {
	arms := make([]*arm, len(files))
	for i, samples := range files {
		samples.arm.subject = subject{benchmark: samples.task, model: samples.run.Model}
		samples.arm.settings = samples.run.settings(samples.task)
		arms[i] = &samples.arm
	}
	labelArms(arms)

	filesOf := map[setup][]*lmEvalSamples{}
	for _, samples := range files {
		key := setup{subject: samples.arm.subject, settings: samples.arm.label}
		filesOf[key] = append(filesOf[key], samples)
	}
	for _, alike := range filesOf {
		for _, samples := range alike {
			samples.replaced = slices.ContainsFunc(alike, samples.isTrialOf)
		}
	}
}

// isTrialOf reports whether a later run went on past the first documents, at which --limit stopped this one.
func (s *lmEvalSamples) isTrialOf(later *lmEvalSamples) bool {
	size := s.run.Samples[s.task]
	laterSize := later.run.Samples[s.task]
	startsAtFirst := later.run.Config.Limit != nil || orZero(laterSize.Effective) == orZero(laterSize.Original)
	return s.run.Config.Limit != nil && startsAtFirst && later.stamp > s.stamp &&
		orZero(laterSize.Effective) > orZero(size.Effective)
}
