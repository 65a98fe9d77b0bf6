package evidence

// What `site verify` reads of one study. A build holds each study to the same limits.
const (
	// DefaultStudyMB is for all the files together, with gzipped rows counted as they are once unzipped.
	DefaultStudyMB = 2048
	// DefaultStudyBytes is the same in bytes.
	DefaultStudyBytes = DefaultStudyMB << 20
	// MostDocumentBytes is for JSON that is parsed in one piece, which takes many times its size in memory: data.json,
	// and evidence.json without its figures.
	MostDocumentBytes = 128 << 20
)

// evidenceShare leaves room for evidence.json to be held in memory several times over.
const evidenceShare = 4

// MostEvidenceBytes is the limit on evidence.json, where so many bytes may be read of its study.
func MostEvidenceBytes(studyBytes int64) int64 {
	return max(MostDocumentBytes, studyBytes/evidenceShare)
}

// StudyBytesFor is the least limit on a study under which an evidence.json of some size is read.
func StudyBytesFor(evidenceBytes int64) int64 {
	if evidenceBytes <= MostDocumentBytes {
		return evidenceBytes
	}
	return evidenceBytes * evidenceShare
}
