package profile

// Every guess is made by points, on one scale. These are its marks, by the outcomes that reach them on a name alone.
const (
	PlainVerdict = 7   // passed, is_correct
	PlainScore   = 5   // score, final_reward
	Convincing   = 4   // it needs no other evidence
	Unnamed      = 2   // true or false, under a name that says nothing
	Plausible    = 1   // some rows could be attempts for having it
	Faint        = 0.5 // any other number; with less, a field is not offered at all

	ClearLead = 2 // a choice that leads by less is in doubt
)

// The points of other outcomes, between those marks.
const (
	likelyVerdict = 6   // success, failed, a grade of 0 or 1, or no failed tests
	allTestsPass  = 5.5 // just ahead of the share of the tests that did
	vaguelyNamed  = 3   // status, state, label
	unnamedShare  = 1.5 // numbers from 0 to 1
)

// What the rest of a name adds.
const (
	forNested    = -1 // run.passed
	forQualified = -3 // unit_passed is about a part of the attempt
)

// What the words in a field add.
const (
	forPlainPass   = 2.5 // PASS, correct
	forRanOrFailed = 1   // success beside failure
	forPassLike    = 0.5 // no word is known for a pass, but one is like "tests passed"
	forOnlyRan     = -1  // success beside error, which may say only that it ran
	forUnknownPass = -2  // gold beside tin
)

// What several columns add to the points of the weakest of them, when they are read as one wide outcome.
const (
	forRunLabels   = 3    // they are all named like models, conditions, tasks or repeats
	forSeveral     = 0.25 // so that together they come before any one
	forSharedWords = -0.5 // a_passed and b_passed are as likely the parts of one result
)

// nameCues go by the subject of a name, which is "puzzle" for meta.puzzle_id. Like every Leaning here, they give the
// points as the task, as a factor and as the repeat.
var nameCues = []struct {
	leaning  Leaning
	subjects string
}{
	{Leaning{4, -3, -5}, "task instance problem question case testcase test item doc example scenario puzzle " +
		"exercise challenge query issue fixture qid pid tid q"},
	{Leaning{2, 3, -5}, "prompt instruction input"},
	{Leaning{2, -3, 3}, "sample episode"},
	{Leaning{1, -1, -3}, "t p"},
	{Leaning{-4, 6, -6}, "model llm condition"},
	{Leaning{-3, 4, -5}, "agent system arm variant treatment strategy method approach scaffold config configuration " +
		"setup policy engine solver generator baseline team submission"},
	{Leaning{-3, 2, -3}, "mode setting settings temperature effort format provider version harness shot experiment"},
	{Leaning{-1, 1, -5}, "benchmark suite dataset split campaign"},
	{Leaning{1, 1, -3}, "file folder dir directory path"},
	{Leaning{-4, -3, 4}, "repeat rep repetition replicate trial epoch attempt try seed iteration iter rollout"},
	{Leaning{-3, 0, 3}, "run n k round"},
}

// What other names suggest.
var (
	ofCountName     = Leaning{-5, -2, -5} // n_tasks
	ofGraderName    = Leaning{-4, -2, -4} // judge_model: one answer that two judges graded is not two attempts
	ofAftermathName = Leaning{-5, -6, -5} // finish_reason
	ofCategoryName  = Leaning{-2, -3, -5} // difficulty
	ofBareName      = Leaning{1, 1, -3}   // name, label
	ofOwnIDName     = Leaning{-1, -1, 0}  // trace_id
	ofIDName        = Leaning{2, 0, 0}    // id, index
)

// What values suggest.
var (
	ofEndings      = Leaning{-6, -6, -6}   // done, timeout
	ofCounter      = Leaning{0, 0, 1}      // 0, 1, 2
	ofTruths       = Leaning{-6, -1, -3}   // true, false
	ofSeries       = Leaning{0, 0.5, 0.5}  // x_1, x_2, besides what x suggests as a name
	ofStamps       = Leaning{-4, -2, -0.5} // 20260102-1030
	ofHashes       = Leaning{0, -2, 0.5}   // 9f3a2c1
	ofWholeNumbers = Leaning{-1, -0.5, -1} // 17, 250
	ofNumbers      = Leaning{-2, 0, -4}    // 0.2, 0.7
	ofFreeText     = Leaning{0, -1, -5}    // What is 2 + 2?
	ofModels       = Leaning{-3, 3, -5}    // gpt-5, claude
	ofConditions   = Leaning{-1, 2, -3}    // baseline, terse
	ofOtherWords   = Leaning{0, 0, -4.5}   // repeats are seldom named
)

// repeatAsFactor replaces the points of run_1 and run_2 as a factor: whatever a field called "run" may hold, those
// are repeats.
const repeatAsFactor = -3

// ofOrigin is what it suggests that a field is not in the rows. People sort their files by what matters.
var ofOrigin = map[Origin]Leaning{
	Captured:      {2, 2.5, 2},
	OuterPosition: {-3, -1, -2},
}
