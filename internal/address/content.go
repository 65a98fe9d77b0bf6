package address

// ContentStudies is the folder of a content folder that has a folder for each study.
const ContentStudies = "studies"

// What an author keeps in a study's folder.
const (
	DefinitionFile    = "study.yaml"
	FinishedStudyFile = "study.json" // a document that came without rows
	NotesFile         = "notes.md"
	RawFolder         = "raw"
)
