package parquetscan

import (
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/format"
)

const (
	// BlockLength is how many entries are decoded at a time: few enough for many columns to stay in the cache.
	BlockLength = 256

	// textExpansion is how much further than its pages a file's texts may expand. A dictionary rightly gives one long
	// prompt for every row, and that takes time but no memory.
	textExpansion = 4
)

// Block is some consecutive entries of a column. It has a place in Values for each, even for a null.
type Block struct {
	Values
	HasNulls bool

	// Texts that come from a dictionary are also given as their places in it. Each dictionary has its own pointer.
	Dictionary *[]string
	Places     []int64

	definitions, repetitions []int64
	present                  int64 // the definition level of a value
}

// Len is the number of entries.
func (b *Block) Len() int { return len(b.definitions) }

// IsNull reports whether an entry has no value.
func (b *Block) IsNull(i int) bool { return b.definitions[i] != b.present }

// Cursor reads one column of a Span.
type Cursor struct {
	reader *Reader
	pages  pages
	page   page
	skip   int // entries before the span

	block Block
	at    int // the entry of the block that is next for JSON
}

// Next reads a block, which is not empty, and lasts until the next is read. The last may go past the span.
func (c *Cursor) Next() (*Block, error) {
	for {
		if err := c.readBlock(); err != nil {
			return nil, c.pages.column.blame(err)
		}
		if c.skip == 0 {
			return &c.block, nil
		}
		c.skip -= c.block.Len()
	}
}

func (c *Cursor) hasMoreBlocks() bool { return c.page.entries > 0 || c.pages.entriesLeft > 0 }

func (c *Cursor) readBlock() error {
	if c.page.entries == 0 {
		next, skipped, err := c.pages.next(c.skip)
		if err != nil {
			return err
		}
		c.page = next
		c.skip -= skipped
	}
	count := min(BlockLength, c.page.entries)
	if c.skip > 0 {
		count = min(count, c.skip)
	}
	c.page.entries -= count

	column, block := c.pages.column, &c.block
	block.repetitions = sized(block.repetitions, count)
	if _, err := readLevels(block.repetitions, &c.page.repetitions, column.repetition); err != nil {
		return err
	}
	values, err := c.readDefinitions(count)
	if err != nil {
		return err
	}

	block.Values = column.sized(block.Values, count)
	block.HasNulls = values < count
	if err := c.readValues(column.sized(block.Values, values)); err != nil {
		return err
	}
	if column.holdsTexts() {
		spread(block.Texts, values, block)
	} else {
		spread(block.Numbers, values, block)
	}

	block.Dictionary = nil
	if column.holdsTexts() && c.page.isIndexed && values > 0 {
		block.Dictionary = c.pages.texts
		block.Places = c.pages.places[:count]
		spread(block.Places, values, block)
	}
	return nil
}

// readDefinitions also counts the entries that have a value. Where there are no nulls, the last block's levels serve.
func (c *Cursor) readDefinitions(count int) (values int, err error) {
	block := &c.block
	if !block.HasNulls && block.Len() == count && c.page.definitions.skipRun(block.present, count) {
		return count, nil
	}
	block.definitions = sized(block.definitions, count)
	return readLevels(block.definitions, &c.page.definitions, block.present)
}

// readLevels also counts those that are the highest. Levels that can only be 0 are not stored.
func readLevels(levels []int64, stored *runs, highest int64) (atHighest int, err error) {
	if highest == 0 {
		return len(levels), nil
	}
	if stored.skipRun(highest, len(levels)) {
		fill(levels, highest)
		return len(levels), nil
	}
	if err := stored.read(levels); err != nil {
		return 0, err
	}
	for _, level := range levels {
		if level > highest {
			return 0, errLevels
		}
		if level == highest {
			atHighest++
		}
	}
	return atHighest, nil
}

func (c *Cursor) readValues(out Values) error {
	if len(out.Numbers)+len(out.Texts) == 0 {
		return nil
	}
	if err := c.page.values(out); err != nil {
		return err
	}

	column := c.pages.column
	if column.physical == format.Int32 {
		for i, number := range out.Numbers {
			out.Numbers[i] = int64(int32(number))
		}
	}
	length := 0
	for _, text := range out.Texts {
		length += len(text)
	}
	if err := c.reader.countText(length); err != nil {
		return err
	}
	return c.checkTexts(out.Texts)
}

func (c *Cursor) checkTexts(texts []string) error {
	column, file := c.pages.column, c.pages.file
	if c.page.isUTF8 || (column.kind != Text && file.witness == nil) {
		return nil
	}
	for _, text := range texts {
		if utf8.ValidString(text) {
			continue
		}
		if file.witness == nil {
			return fault(Damaged, "a text in this row or one of the next %d is not UTF-8", BlockLength)
		}
		file.witness(text)
	}
	return nil
}

// spread moves the first so many values to the places of their entries.
func spread[T any](values []T, count int, block *Block) {
	for i := len(values) - 1; i >= count && count > 0; i-- {
		if !block.IsNull(i) {
			count--
			values[i] = values[count]
		}
	}
}
