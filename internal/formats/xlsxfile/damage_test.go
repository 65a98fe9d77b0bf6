package xlsxfile

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

const (
	soundRows = "task,ok|a,1|b,0"
	// memoryCap bounds all that a refusal allocates, which is more than it ever holds.
	memoryCap = 64 << 20
)

func wantRefusal(t *testing.T, name string, file []byte, want string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := readFields(t, file, "", "task")
	runtime.ReadMemStats(&after)

	if !strings.Contains(got.said, want) {
		t.Errorf("%s gave %.300q, want %q", name, got.said, want)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > memoryCap {
		t.Errorf("%s took %d MiB", name, used>>20)
	}
}

func TestDamagedSheetsAreRefused(t *testing.T) {
	const damaged = `bad-zip: the workbook looks cut short or damaged: sheet "s0": `
	after := func(xml string) parts { return book(grid(soundRows) + xml) }
	cut := book(grid(soundRows))
	cut[firstSheet] = cut[firstSheet][:strings.LastIndex(cut[firstSheet], "<row>")]
	lacking := book(grid(soundRows))
	delete(lacking, firstSheet)

	for _, c := range []struct {
		name string
		book parts
		want string
	}{
		{"cut between rows", cut, damaged + "XML syntax error"},
		{"no content", book("").with(firstSheet, ""), damaged + "unexpected EOF"},
		{"no sheet", lacking, "it lacks xl/s0.xml"},
		{"rows out of order", after(`<row r="2"/>`), damaged + "the row after row 3"},
		{"a row too far", after(`<row r="1048577"/>`), damaged + "the row after row 3"},
		{"a cell twice", after(`<row><c r="A4"/><c r="A4"/></row>`), damaged + "cell A4 is out of order"},
		{"a column too far", after(`<row><c r="XFE4"/></row>`), `no cell is called "XFE4"`},
		{"a lost text", after(`<row><c t="s"><v>7</v></c></row>`), damaged + "cell A4: it points to text 7"},
		{"no number", after(`<row><c><v>x</v></c></row>`), `cell A4: "x" is not a number`},
		{"an entity", after(`<row><c t="str"><v>&big;</v></c></row>`), "invalid character entity"},
		{"deep nesting", after(strings.Repeat("<a>", 1e6)), "limit: the workbook's xl/s0.xml is nested"},
		{"a huge cell", after(grid(strings.Repeat("x", 2<<20))), "limit: the workbook's xl/s0.xml has a cell"},
		{"a bomb", after(strings.Repeat("<a/>", 10<<20)), "limit: the workbook expands to 40 MiB"},
		{
			"the last cell", after(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`),
			`a.xlsx:1048576 bad-format: cell XFD1048576 of sheet "s0" lies outside the table`,
		},
	} {
		wantRefusal(t, c.name, c.book.zipped(t, zip.Deflate), c.want)
	}
}

// declaring changes the size that a zip's index gives for a member.
func declaring(file []byte, member string, size uint32) []byte {
	const nameOffset, sizeOffset = 46, 24
	entry := bytes.LastIndex(file, []byte(member)) - nameOffset
	binary.LittleEndian.PutUint32(file[entry+sizeOffset:], size)
	return file
}

func TestDamagedFilesAreRefused(t *testing.T) {
	sound := func() []byte { return book(grid(soundRows)).zipped(t, zip.Store) }
	large := book(grid(soundRows)).with("xl/texts.xml", strings.Repeat(" ", 1<<20)).zipped(t, zip.Store)
	locked := "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 500)

	wantRefusal(t, "cut", sound()[:600], "bad-zip: the workbook looks cut short")
	wantRefusal(t, "changed", bytes.Replace(sound(), []byte("<v>0"), []byte("<v>1"), 1), "checksum error")
	wantRefusal(t, "understated", declaring(sound(), firstSheet, 100), "bad-zip")
	wantRefusal(t, "huge texts", declaring(large, "xl/texts.xml", 150<<20), "limit: the workbook's texts take 150 MiB")
	wantRefusal(t, "locked", []byte(locked), "this is a workbook with a password")
	wantRefusal(t, "text", []byte("task,ok\na,1\n"), "this is not an Excel workbook")
}

func TestAWideAndSparseTableIsRefused(t *testing.T) {
	header := "task" + strings.Repeat(",x", mostColumns-1)
	file := book(grid(header+strings.Repeat("|1", 4000))).zipped(t, zip.Deflate)
	wantRefusal(t, "sparse", file, "more than 50 million cells")
}

func TestAPictureMakesNoRoomForASwollenSheet(t *testing.T) {
	picture := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture) // it does not fail
	padded := book(grid(soundRows)+strings.Repeat("<a/>", 10<<20)).with("xl/media/a.png", string(picture))
	wantRefusal(t, "padded", padded.zipped(t, zip.Deflate), "limit: the workbook expands to 41 MiB")
}

func TestOneLongTextInEveryRowIsRefused(t *testing.T) {
	rows := grid("task,ok,prompt" + strings.Repeat(`|a,1,<c t="s"><v>0</v></c>`, 3000))
	long := book(rows).with("xl/texts.xml", "<sst><si><t>"+strings.Repeat("x", 500_000)+"</t></si></sst>")
	wantRefusal(t, "repeated", long.zipped(t, zip.Deflate), "far more text")
}

func TestTooManyRowsOrTextsAreRefused(t *testing.T) {
	tall := book(grid(soundRows) + strings.Repeat("<row></row>", mostRows))
	wantRefusal(t, "tall", tall.zipped(t, zip.Deflate), "rows that Excel allows")

	wordy := book(grid(soundRows)).with("xl/texts.xml", "<sst>"+strings.Repeat("<si/>", mostTexts+1)+"</sst>")
	if said := readFields(t, wordy.zipped(t, zip.Deflate), "", "task").said; !strings.Contains(said, "million texts") {
		t.Errorf("got %q", said)
	}
}
