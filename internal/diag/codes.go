package diag

// This file has every code that a diagnostic, a finding or a check can carry. Users' programs and `acknowledge`
// lists name them, so a released code never changes. Each has a row in docs/reference/diagnostics.md.

// Files and limits, at any step.
const (
	CodeEmptyFile      = "empty-file"
	CodeInternalError  = "internal-error"
	CodeInterrupted    = "interrupted"
	CodeLimit          = "limit"
	CodeMissingFile    = "missing-file"
	CodeSymbolicLink   = "symbolic-link"
	CodeUnreadable     = "unreadable"
	CodeUnreadableFile = "unreadable-file"
)

// YAML, and the keys and values of any definition or document.
const (
	CodeDuplicateID    = "duplicate-id"
	CodeDuplicateKey   = "duplicate-key"
	CodeDuplicateLabel = "duplicate-label"
	CodeEncoding       = "encoding"
	CodeMissingKey     = "missing-key"
	CodeUnknownKey     = "unknown-key"
	CodeUnknownValue   = "unknown-value"
	CodeWrongType      = "wrong-type"
	CodeYAMLSyntax     = "yaml-syntax"
)

// The content folder.
const (
	CodeBadSlug        = "bad-slug"
	CodeBadURL         = "bad-url"
	CodeSecret         = "secret"
	CodeStaleAllowance = "stale-allowance"
	CodeStrayFile      = "stray-file"
	CodeTwoDefinitions = "two-definitions"
	CodeUnknownStudy   = "unknown-study"
)

// A study's definition.
const (
	CodeBadComparison        = "bad-comparison"
	CodeBadDate              = "bad-date"
	CodeBadDecimals          = "bad-decimals"
	CodeBadExpression        = "bad-expression"
	CodeBadFigure            = "bad-figure"
	CodeBadID                = "bad-id"
	CodeBadJoin              = "bad-join"
	CodeBadMeasure           = "bad-measure"
	CodeDefaultPolarity      = "default-polarity"
	CodeStaleAcknowledgement = "stale-acknowledgement"
	CodeUnknownData          = "unknown-data"
	CodeUnknownMeasure       = "unknown-measure"
	CodeUnknownSource        = "unknown-source"
	CodeUnknownStat          = "unknown-stat"
)

// Reading raw files.
const (
	CodeAmbiguousNumber = "ambiguous-number"
	CodeBadCSV          = "bad-csv"
	CodeBadEncoding     = "bad-encoding"
	CodeBadFormat       = "bad-format"
	CodeBadJSON         = "bad-json"
	CodeBadRow          = "bad-row"
	CodeCaptureConflict = "capture-conflict"
	CodeCutShort        = "cut-short"
	CodeNoFiles         = "no-files"
	CodeNoRows          = "no-rows"
	CodeOutsideStudy    = "outside-study"
	CodeRepeatedJSONKey = "repeated-json-key"
	CodeStrayQuote      = "stray-quote"
	CodeThousands       = "thousands"
	CodeUnknownFormat   = "unknown-format"
)

// Reading a harness's output.
const (
	CodeBadValue        = "bad-value"
	CodeBadZip          = "bad-zip"
	CodeChangedTask     = "changed-task"
	CodeInvalidated     = "invalidated"
	CodeNoHarnessTotals = "no-harness-totals"
	CodeRepeatedKey     = "repeated-key"
	CodeRetriesCounted  = "retries-counted"
	CodeSameRunTwice    = "same-run-twice"
	CodeScoreChoice     = "score-choice"
	CodeSessionTwice    = "session-twice"
	CodeTooLarge        = "too-large"
	CodeUnknownLayout   = "unknown-layout"
	CodeWrongFormat     = "wrong-format"
)

// The steps of a data set.
const (
	CodeBadDedupe     = "bad-dedupe"
	CodeEmptyList     = "empty-list"
	CodeFileOrder     = "file-order"
	CodeJoinAmbiguous = "join-ambiguous"
	CodeJoinConflict  = "join-conflict"
	CodeMissingAsText = "missing-as-text"
	CodeMissingValue  = "missing-value"
	CodeNotAnAttempt  = "not-an-attempt"
	CodeRequire       = "require"
	CodeSimilarLabels = "similar-labels"
	CodeUnknownField  = "unknown-field"
)

// Computing figures, and holding them against those printed elsewhere.
const (
	CodeBadRecipe        = "bad-recipe"
	CodeBlanketDispute   = "blanket-dispute"
	CodeMergedTasks      = "merged-tasks"
	CodeMismatch         = "mismatch"
	CodeMissingGroup     = "missing-group"
	CodeMissingOutcome   = "missing-outcome"
	CodeMixedUnits       = "mixed-units"
	CodeNoRankRanges     = "no-rank-ranges"
	CodeNoValue          = "no-value"
	CodeOutOfRange       = "out-of-range"
	CodeTooFewRepeats    = "too-few-repeats"
	CodeUnchecked        = "unchecked"
	CodeSwappedLabels    = "swapped-labels"
	CodeUnfilledField    = "unfilled-field"
	CodeUnsupportedClaim = "unsupported-claim"
	CodeRegression       = "regression"
	CodeUntestedGate     = "untested-gate"
	CodeIncompleteGate   = "incomplete-gate"
	CodeUnusedDispute    = "unused-dispute"
	CodeUnusedLabels     = "unused-labels"
	CodeWithheldRows     = "withheld-rows"
)

// The audit's checks, and their findings.
const (
	CodeBlockedOrder      = "blocked-order"
	CodeCopiedRun         = "copied-run"
	CodeCorrelatedRepeats = "correlated-repeats"
	CodeDuplicateRows     = "duplicate-rows"
	CodeIgnoredErrors     = "ignored-errors"
	CodeMixedPool         = "mixed-pool"
	CodeMixedScale        = "mixed-scale"
	CodeOutlier           = "outlier"
	CodeOwnTotal          = "own-total"
	CodePooledVsPaired    = "pooled-vs-paired"
	CodeRepeatedAttempt   = "repeated-attempt"
	CodeRunningTotal      = "running-total"
	CodeSelectiveRetry    = "selective-retry"
	CodeShortCell         = "short-cell"
	CodeSingleTask        = "single-task"
	CodeSmallN            = "small-n"
	CodeTypedNumber       = "typed-number"
	CodeUnconfirmed       = "unconfirmed"
	CodeUnevenExclusions  = "uneven-exclusions"
	CodeUnevenTasks       = "uneven-tasks"
	CodeUnmatchedValue    = "unmatched-value"
	CodeWeighting         = "weighting"
	CodeZeroCost          = "zero-cost"
)

// The checks of a study that came as a finished document.
const (
	CodeDocument = "document"
	CodeRows     = "rows"
)

// Text and Markdown.
const (
	CodeBadReference    = "bad-reference"
	CodeBrokenLink      = "broken-link"
	CodeDroppedText     = "dropped-text"
	CodeFrontMatter     = "front-matter"
	CodeRemoteImage     = "remote-image"
	CodeUnclosedComment = "unclosed-comment"
	CodeUnknownFigure   = "unknown-figure"
	CodeUncheckedLink   = "unchecked-link"
	CodeUnsafeLink      = "unsafe-link"
)

// A document, against its schema and against itself.
const (
	CodeDisplayMismatch  = "display-mismatch"
	CodeDisplayUnchecked = "display-unchecked"
	CodeInvalidDate      = "invalid-date"
	CodeInvalidID        = "invalid-id"
	CodeInvalidJSON      = "invalid-json"
	CodeInvalidURL       = "invalid-url"
	CodeInvalidValue     = "invalid-value"
	CodeNotACount        = "not-a-count"
	CodeNotWilson        = "not-wilson"
	CodeOutsideInterval  = "outside-interval"
	CodeOverfullStack    = "overfull-stack"
	CodeRateRange        = "rate-range"
	CodeRowMisfit        = "row-misfit"
	CodeWrongSchema      = "wrong-schema"
)

// Releases and corrections.
const (
	CodeBadRelease            = "bad-release"
	CodeErratumRemoved        = "erratum-removed"
	CodeReleaseExists         = "release-exists"
	CodeReleasedFigureChanged = "released-figure-changed"
	CodeRewordedErratum       = "reworded-erratum"
	CodeUnfrozenErratum       = "unfrozen-erratum"
	CodeUnfrozenUpdate        = "unfrozen-update"
)

// The tables of a Markdown file, against a study.
const (
	CodeBrokenTable      = "broken-table"
	CodeMissingCell      = "missing-cell"
	CodeMissingRow       = "missing-row"
	CodeNothingChecked   = "nothing-checked"
	CodeRepeatedRow      = "repeated-row"
	CodeUnmatchedCell    = "unmatched-cell"
	CodeUnmatchedHeading = "unmatched-heading"
	CodeUnmatchedRow     = "unmatched-row"
	CodeUnmatchedTable   = "unmatched-table"
	CodeUnusedRule       = "unused-rule"
)

// Writing a site, a draft or a preview.
const (
	CodeCannotWrite    = "cannot-write"
	CodeExists         = "exists"
	CodeFileChanged    = "file-changed"
	CodeForeignOutput  = "foreign-output"
	CodeLargeFile      = "large-file"
	CodeLargeSite      = "large-site"
	CodeNotWatched     = "not-watched"
	CodeOutputBusy     = "output-busy"
	CodeOutputOverlaps = "output-overlaps"
	CodePathCollision  = "path-collision"
	CodePublish        = "publish"
	CodeReservedName   = "reserved-name"
	CodeUnfinishedSite = "unfinished-site"
	CodeUnsafePath     = "unsafe-path"
	CodeUnverifiable   = "unverifiable"
	CodeWriteFailed    = "write-failed"
)

// Files that `site sync` keeps.
const (
	CodeBadMarker      = "bad-marker"
	CodeMissingNotice  = "missing-notice"
	CodeNoMarkers      = "no-markers"
	CodeStale          = "stale"
	CodeUnclosedMarker = "unclosed-marker"
)

// Verifying a published site.
const (
	CodeBadEvidence       = "bad-evidence"
	CodeBadIndex          = "bad-index"
	CodeChangedComparison = "changed-comparison"
	CodeChangedFigure     = "changed-figure"
	CodeChangedFile       = "changed-file"
	CodeChangedListing    = "changed-listing"
	CodeChangedPlot       = "changed-plot"
	CodeChangedRanking    = "changed-ranking"
	CodeChangedRows       = "changed-rows"
	CodeChangedSteps      = "changed-steps"
	CodeNoEvidence        = "no-evidence"
	CodeNoSite            = "no-site"
	CodeNoSpace           = "no-space"
	CodeNoStudies         = "no-studies"
	CodeOutsideSite       = "outside-site"
	CodeUnknownVersion    = "unknown-version"
	CodeWrongStudy        = "wrong-study"
)
