package endtoend

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var (
	knownStudies = flag.Uint64("studies", 240, "how many studies of known design to draft")
	keepFolder   = flag.String("keep", "", "a folder to write each study of known design to, with its truth")
)

// draftCounts says what became of some drafts. Of those unconfirmed, luckyGuesses were right all the same.
type draftCounts struct{ studies, right, unconfirmed, luckyGuesses int }

func (c draftCounts) String() string {
	return fmt.Sprintf("%d studies: %d right, %d unconfirmed (%d of them guessed right), %d wrong",
		c.studies, c.right, c.unconfirmed, c.luckyGuesses, c.studies-c.right-c.unconfirmed)
}

func TestDraftsOfKnownDesigns(t *testing.T) {
	var ordinary, meaningless draftCounts
	for seed := *firstSeed; seed < *firstSeed+*knownStudies; seed++ {
		known := newKnownStudy(seed)
		counts := &ordinary
		if known.meaningless {
			counts = &meaningless
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { known.draftAndCount(t, counts) })
	}

	t.Logf("ordinary names, %s", ordinary)
	t.Logf("meaningless names, %s", meaningless)
	if 100*ordinary.right < 90*ordinary.studies {
		t.Error("under 90% of those with ordinary names are right and unmarked")
	}
}

// draftAndCount fails the test where the draft is refused, does not build, or is wrong and does not say so.
func (s *knownStudy) draftAndCount(t *testing.T, counts *draftCounts) {
	counts.studies++
	defer func() {
		if t.Failed() {
			const command = "go test ./internal/endtoend -run KnownDesigns -seed %d -studies 1 -keep /tmp/known"
			t.Logf("%s\nto keep its files: "+command, s, s.seed)
		}
	}()
	folder := testenv.Files(t, s.files())
	if *keepFolder != "" {
		s.keep(t, folder)
	}

	drafted := draftAndBuild(t, folder)
	fault := s.faultOf(drafted)
	switch {
	case drafted.unconfirmed != nil:
		counts.unconfirmed++
		if fault == nil {
			counts.luckyGuesses++
		}
		t.Logf("%s\nunconfirmed: %s\nfault: %v", s, asJSON(drafted.unconfirmed), fault)
	case fault == nil:
		counts.right++
	default:
		t.Errorf("wrong, and not marked: %v", fault)
	}
}

// keep writes SEED/files and SEED/truth.txt.
func (s *knownStudy) keep(t *testing.T, files string) {
	t.Helper()
	folder := filepath.Join(*keepFolder, fmt.Sprint(s.seed))
	if err := os.CopyFS(filepath.Join(folder, "files"), os.DirFS(files)); err != nil {
		t.Fatalf("-keep needs a folder without this seed: %v", err)
	}
	truth := fmt.Sprintf("Made-up rows.\n%s\nright figures: %v\n", s, s.readings())
	if err := os.WriteFile(filepath.Join(folder, "truth.txt"), []byte(truth), 0o644); err != nil {
		t.Fatal(err)
	}
}
