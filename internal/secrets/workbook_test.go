package secrets

import (
	"archive/zip"
	"bytes"
	"testing"
)

func TestASecretInAWorkbookIsFoundOnce(t *testing.T) {
	for texts, want := range map[string]int{
		"<si><t>" + key + "</t></si>": 1,
		"<si><r><t>" + key[:4] + "</t></r><r><rPr><b/></rPr><t>" + key[4:] + "</t></r></si>": 1,
		"<si><t>{&quot;apiKey&quot;: &quot;" + filler(32) + "&quot;}</t></si>":               1,
		"<si><t>log_x000D_" + key + "</t></si>":                                              1,
		"<si><t>sk-</t></si><si><t>" + filler(48) + "</t></si>":                              0,
	} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		member, _ := archive.Create("xl/sharedStrings.xml")
		_, _ = member.Write([]byte("<sst>" + texts + "</sst>"))
		archive.Close()
		if got := scan(t, file.Bytes()); len(got) != want {
			t.Errorf("%.30s: got %v", texts, got)
		}
	}
}
