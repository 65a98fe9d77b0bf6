package xlsxfile

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"
)

const (
	testTexts = `<sst><si><t>plain</t></si><si><r><t>al</t></r><r><rPr><b/></rPr><t>pha</t></r>` +
		`<rPh><t>sound</t></rPh></si><si><t>a_x000D_b_x005F_x0041_ &amp; _xD83D__xDE00_</t></si></sst>`
	testStyles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd\ hh:mm"/>` +
		`<numFmt numFmtId="165" formatCode="0.0&quot; days&quot;"/><numFmt numFmtId="166" formatCode="[h]:mm:ss.0"/>` +
		`</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="9"/>` +
		`<xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs></styleSheet>`
	noResult = `cell B2 of sheet "s0" is a formula with no saved result`
)

func TestACellGivesWhatItHolds(t *testing.T) {
	const stale, from1904 = `<calcPr fullCalcOnLoad="1"/>`, `<workbookPr date1904="true"/>`
	for _, c := range []struct{ cell, setting, want string }{
		{cell: `<c t="b"><v>1</v></c>`, want: "true"},
		{cell: `<c t="b"><f>FALSE()</f><v>0</v></c>`, want: "false"},
		{cell: `<c s="1"><v>0.58333</v></c>`, want: "0.58333"},
		{cell: `<c><v>1.5E-3</v></c>`, want: "0.0015"},
		{cell: `<c s="4"><v>2.25</v></c>`, want: "2.25"},
		{cell: `<c s="2"><v>36526</v></c>`, want: "2000-01-01"},
		{cell: `<c s="2"><v>1</v></c>`, want: "1900-01-01"},
		{cell: `<c s="2"><v>35064</v></c>`, setting: from1904, want: "2000-01-01"},
		{cell: `<c s="3"><v>36526.520833333336</v></c>`, want: "2000-01-01T12:30:00"},
		{cell: `<c s="5"><v>1.0625</v></c>`, want: "25:30:00"},
		{cell: `<c t="d"><v>2026-12-01T08:00:00</v></c>`, want: "2026-12-01T08:00:00"},
		{cell: `<c t="s"><v>1</v></c>`, want: "alpha"},
		{cell: `<c t="s"><v>2</v></c>`, want: "a\rb_x0041_ & 😀"},
		{cell: `<c t="inlineStr"><is><t> 007 </t></is></c>`, want: "007"},
		{cell: `<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`, want: "missing"},
		{cell: `<c s="1"/>`, want: "missing"},
		{cell: `<c t="str"><f>""</f><v></v></c>`, want: "missing"},
		{cell: `<c><f>1-1</f><v>0</v></c>`, want: "0"},
		{cell: `<c><f>1+1</f><v>2</v></c>`, setting: stale, want: "2"},
		{cell: `<c><f>1+1</f><v>0</v></c>`, setting: stale, want: noResult},
		{cell: `<c><f>1+1</f><v/></c>`, want: noResult},
		{cell: `<c t="str"><f t="shared" si="0"/></c>`, want: noResult},
	} {
		p := book(grid("task,x|a,"+c.cell)).with("xl/texts.xml", testTexts).with("xl/styles.xml", testStyles)
		got := readFields(t, p.ending("xl/workbook.xml", c.setting).zipped(t, zip.Deflate), "", "x")
		if got.rows != c.want {
			t.Errorf("%s gave %+v, want %q", c.cell, got, c.want)
		}
	}
}

func TestTablesAsPeopleLayThemOut(t *testing.T) {
	const table = "task,ok,cost|a,1,2|b,0,3"
	merged := func(rows, blocks string) parts {
		var xml string
		for block := range strings.FieldsSeq(blocks) {
			xml += `<mergeCell ref="` + block + `"/>`
		}
		return book(grid(rows)).ending(firstSheet, "<mergeCells>"+xml+"</mergeCells>")
	}
	for _, c := range []struct {
		book               parts
		fields, rows, said string
	}{
		{book(grid("Results||" + table)), "TASK,task,ok", "a,a,1|b,b,0", "above its header"},
		{book(grid(table + "||Made up|by us")), "task", "a|b", "under its table"},
		{book(grid(table + "||Hard|c,1,1")), "task", "a|b|Hard,a heading or a note|c", ""},
		{book(grid(table + "|" + table)), "task", "a|b|a|b", "repeats its header"},
		{book(grid(table + "|Total,,5")), "task", "a|b|Total,a summary of the others", ""},
		{book(grid(table + "|total,1,5")), "task", "a|b|total", ""},
		{book(grid(table + "||model,rate,n")), "task", "a|b|model,units or a second header", ""},
		{book(grid(`task,said,cost|a,none of them,<c t="str"><v>1.5</v></c>|b,4,2|c,5,3`)), "task", "a|b|c", ""},
		{book(grid(table + "|c")), "task,ok", "a,1|b,0|c,missing", ""},
		{book(grid("task,ok,,task|a,1,,z|b,0|c,1")), "task", "a|b|c", ""},
		{book(grid("task,,ok|a,,1|b,,0")), "task,ok", "a,1|b,0", ""},
		{book(grid(",ok,cost|a,1,2|b,0,3")), "rowname", "a|b", ""},
		{book(grid("land,cost|NA,1|DE,NA|FR,2")), "land,cost", "NA,1|DE,missing|FR,2", ""},
		{book(grid("task,cost|nan,1|b,NaN|c,2")), "task,cost", "nan,1|b,missing|c,2", ""},
		{book(grid("ok,ok|1,0")), "ok", "", `a.xlsx:1 bad-format: two columns of sheet "s0"`},
		{book(grid("task,ok")), "ok", "", "found no table"},
		{book(strings.Replace(grid(table), "</row><row>", `</row><row hidden="1">`, 1)), "task", "a|b", "hidden rows"},
		{merged("model,ok|a,1|,0|b,1|,1", "A2:A3"), "model", "a|a|b|missing", "merged cells"},
		{merged("task,a,,b|,ok,cost,ok,cost|t,1,2,0,3", "A1:A2 B1:C1 D1:E1"), "task,a.ok,b.cost", "t,1,3", ""},
	} {
		got := readFields(t, c.book.zipped(t, zip.Deflate), "", c.fields)
		if got.rows != c.rows || !strings.Contains(got.said, c.said) || (c.said == "" && got.said != "") {
			t.Errorf("got %+v, want %q and %q", got, c.rows, c.said)
		}
	}
}

func TestChoosingSheets(t *testing.T) {
	notes, summary := grid("Made up|by us"), grid("model,rate|a,0.5")
	first, second := grid("task,ok|a,1"), grid("ok,task|0,b|1,c")
	for _, c := range []struct {
		book             parts
		path, rows, said string
	}{
		{book(notes, "", first), "", "a", ""},
		{book(first, notes, second), "", "", `several sheets with a table: "s0" and "s2"`},
		{book(first, second), "S1", "b|c", ""},
		{book(first, second), "runs", "", `no sheet "runs"`},
		{book(first, second), "*", "a|b|c", ""},
		{book(summary, first, second), "{model}", "model=s1,a|model=s2,b|model=s2,c", `were not read: "s0"`},
	} {
		got := readFields(t, c.book.zipped(t, zip.Deflate), c.path, "task")
		if got.rows != c.rows || !strings.Contains(got.said, c.said) {
			t.Errorf("%q gave %+v, want %q and %q", c.path, got, c.rows, c.said)
		}
	}
}

func TestTheTablesThatADraftIsOffered(t *testing.T) {
	all, failures := grid("task,ok|a,1|b,0|c,1"), grid("task,ok|b,0")
	for _, c := range []struct {
		book parts
		want []string
	}{
		{book(grid("Notes"), all), nil},
		{book(grid("model,rate|a,0.5"), all, grid("task,ok|a,0|b,0|c,0")), []string{"{sheet}", "s0"}},
		{book(all, failures), []string{"s0", "s1"}},
	} {
		file := c.book.zipped(t, zip.Deflate)
		if got := listTables(t.Context(), bytes.NewReader(file), int64(len(file))); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
