package pages

import (
	"sync"

	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// The anchors of charts, tables and comparisons on a study's page start with these, and end with their IDs.
const (
	chartAnchor      = "chart."
	tableAnchor      = "table."
	comparisonAnchor = "comparison."
)

// figureBlocks are a study's comparisons, charts and tables, ready to be placed on its page.
type figureBlocks struct {
	inOrder []view.Block
	// Notes can name a comparison as a chart or as a table, so it is in both of these.
	charts, tables map[string]view.Block
}

func (s *studyPages) figureBlocks() figureBlocks {
	blocks := figureBlocks{charts: map[string]view.Block{}, tables: map[string]view.Block{}}
	for _, c := range s.report.Evidence.Comparisons {
		block := view.Block{Comparison: s.comparison(c)}
		blocks.inOrder = append(blocks.inOrder, block)
		blocks.charts[c.ID] = block
		blocks.tables[c.ID] = block
	}
	for _, d := range chartDrawings(s.report) {
		block := view.Block{Chart: s.chart(d)}
		blocks.inOrder = append(blocks.inOrder, block)
		blocks.charts[d.id] = block
	}
	for _, table := range shownTables(s.report) {
		block, _ := s.tables[table.ID]()
		blocks.inOrder = append(blocks.inOrder, block)
		blocks.tables[table.ID] = block
	}
	return blocks
}

// laidOutTable gives a table or a leaderboard with the origin of its figures. Neither may be changed.
type laidOutTable func() (view.Block, *origin)

// indexTables lets the page and the downloads of a table share one layout, made when it is first wanted.
func (s *studyPages) indexTables() {
	s.tables = map[string]laidOutTable{}
	fileNames := tableFileNames(s.report)
	for _, table := range shownTables(s.report) {
		s.tables[table.ID] = sync.OnceValues(func() (view.Block, *origin) {
			o := s.newOrigin()
			block := s.tableBlock(table, o)
			frameOfTable(block).Downloads = s.tableDownloads(fileNames[table.ID])
			return block, o
		})
	}
}

// tableBlock lays out a table or a leaderboard, and adds its figures to o.
func (s *studyPages) tableBlock(table schema.Table, o *origin) view.Block {
	if ranking := s.report.Evidence.LeaderboardOf(table.ID); ranking != nil {
		return view.Block{Board: s.board(ranking, table, o)}
	}
	return view.Block{Table: s.table(table, o)}
}

func frameOfTable(block view.Block) *view.Frame {
	if block.Board != nil {
		return &block.Board.Frame
	}
	return &block.Table.Frame
}

// named is the chart, table or comparison that a block of the notes asks for, if it asks for one.
func (b figureBlocks) named(note prose.Block) (view.Block, bool) {
	if block, ok := b.charts[note.Chart]; ok {
		return block, true
	}
	block, ok := b.tables[note.Table]
	return block, ok
}

// placeFigures puts charts, tables and comparisons where the notes ask for them, and the rest in their sections.
func (s *studyPages) placeFigures(v *view.Study) {
	blocks := s.figureBlocks()

	placed := map[view.Block]bool{}
	if boards := s.report.Evidence.Leaderboards; len(boards) > 0 {
		first := blocks.tables[boards[0].Table] // follows the answer, whatever the notes ask
		v.Boards = append(v.Boards, first.Board)
		placed[first] = true
	}
	if notes := s.report.Prose.Notes; notes != nil {
		for _, note := range notes.Blocks {
			block, isFigure := blocks.named(note)
			if !isFigure {
				v.Notes = append(v.Notes, view.Block{HTML: note.HTML})
			} else if !placed[block] { // a comparison may be named twice, once each way
				v.Notes = append(v.Notes, block)
				placed[block] = true
			}
		}
	}

	for _, block := range blocks.inOrder {
		if placed[block] {
			continue
		}
		switch {
		case block.Comparison != nil:
			v.Comparisons = append(v.Comparisons, block.Comparison)
		case block.Board != nil:
			v.Boards = append(v.Boards, block.Board)
		case block.Chart != nil:
			v.Charts = append(v.Charts, block.Chart)
		default:
			v.Tables = append(v.Tables, block.Table)
		}
	}
}
