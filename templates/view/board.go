package view

// Board is a leaderboard, with its title and source.
type Board struct {
	Frame
	ID     string
	Extent string // "38 models on 30 tasks"
	Key    []KeySentence

	Controls BoardControls

	HasRanges    bool
	Name, Score  BoardColumn
	Scale        Scale
	IntervalName string        // "95% interval", or "" where no score has one
	Columns      []BoardColumn // the others
	Entrants     []Entrant
}

// KeySentence explains one thing that a Board shows.
type KeySentence struct {
	Topic, Text string
}

// BoardColumn is a heading of a Board.
type BoardColumn struct {
	Column
	Key string
}

// Scale is the line on which all the scores of a Board are drawn. Without Ticks there is none.
type Scale struct {
	From, To, Steps string
	Ticks           []Tick
}

// Tick is a label on a Scale.
type Tick struct {
	At   float64 // in percent of the scale's length
	Text string
}

// Entrant is a row of a Board.
type Entrant struct {
	Index       int // among all the entrants of its board
	Name        string
	Status      string // "ranked", "unranked" or "reported"
	Remark      string // why it has no rank
	Rank, Range string
	Leader      bool // it could be the best

	Score    Cell
	Bar      *Bar // nil without a score
	Interval Cell
	Cells    Row // one for each of the board's Columns
}

// Bar is a score and its bounds, in percent of a Scale's length.
type Bar struct {
	At, From, To float64
	HasInterval  bool
}

// TopEntrants is the first rows of a Board, with a sentence on how sure their order is.
type TopEntrants struct {
	Board   Board
	Summary Span
}
