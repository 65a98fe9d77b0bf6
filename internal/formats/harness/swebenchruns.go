package harness

import "slices"

// mergeSWEBenchRetries finds the reports that only try again what another report of their model could not judge.
// Reports have no times, so that is all that tells a retry from a run on another benchmark.
func mergeSWEBenchRetries(reports []*sweBenchReport) {
	// A retry has fewer errors than the report that it retries.
	reports = slices.Clone(reports)
	slices.SortStableFunc(reports, func(a, b *sweBenchReport) int { return b.listed["error"] - a.listed["error"] })

	isRetry := func(r *sweBenchReport) bool { return r.run != r.file.run }
	for _, first := range reports {
		for _, retry := range reports {
			isOpen := first != retry && !isRetry(first) && !isRetry(retry)
			if isOpen && first.model == retry.model && retry.retries(first) {
				first.takeRetry(retry)
			}
		}
	}
}

// retries reports whether every instance that r tried had an error in the other report, or no prediction.
func (r *sweBenchReport) retries(first *sweBenchReport) bool {
	hadError := false
	for _, attempt := range r.rows {
		if attempt.status == sweBenchIncomplete {
			continue
		}
		earlier := first.counted[attempt.task]
		if earlier == nil || earlier.score != nil || attempt.replaced {
			return false
		}
		hadError = hadError || earlier.errored
	}
	return hadError
}

// takeRetry makes one run of the two.
func (r *sweBenchReport) takeRetry(retry *sweBenchReport) {
	retry.run = r.run
	for i := range retry.rows {
		attempt := &retry.rows[i]
		earlier := r.counted[attempt.task]
		switch {
		case earlier == nil:
		case attempt.status == sweBenchIncomplete:
			attempt.replaced = true // it only says that the retry left this instance alone
		default:
			r.file.replace(earlier, attempt)
			r.counted[attempt.task] = attempt
		}
	}
}
