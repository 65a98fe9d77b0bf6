package attempts

import (
	"math"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Column is one field of every row. Two rows belong to one group exactly when their values are ==.
// The slices that its methods return are shared, and must not be changed.
type Column struct {
	numeric      bool // stored in numbers; otherwise in codes and levels
	codesNumbers bool // it has only numbers, but few, and so is stored in codes and levels

	readOnce sync.Once
	byLevel  []float64 // each level as a number, or NaN
	bad      int

	numbersOnce sync.Once
	numbers     []float64

	levelsOnce sync.Once
	codes      []uint32
	levels     []scalar.Value

	completeOnce sync.Once
	complete     bool

	matchOnce sync.Once
	byText    map[string]scalar.Value
	byNumber  map[float64]scalar.Value
}

// Value is the field of one row.
func (c *Column) Value(row int) scalar.Value {
	if c.numeric {
		return scalar.OfNumber(c.numbers[row])
	}
	return c.levels[c.codes[row]]
}

// IsNumeric reports whether the column holds only numbers and missing values.
func (c *Column) IsNumeric() bool { return c.numeric || c.codesNumbers }

// Numbers reads each row by scalar.AsNumber, with NaN for missing. bad is the first row of a wrong type, or -1.
func (c *Column) Numbers() (values []float64, bad int) {
	if !c.numeric {
		c.numbersOnce.Do(c.makeNumbers)
	}
	return c.numbers, c.FirstBad()
}

// NumberAt gives a function for the Numbers of single rows, which spares making those of all.
func (c *Column) NumberAt() func(row int32) float64 {
	if c.numeric {
		return func(row int32) float64 { return c.numbers[row] }
	}
	c.readOnce.Do(c.readLevels)
	return func(row int32) float64 { return c.byLevel[c.codes[row]] }
}

// FirstBad is the first row that is neither missing nor reads as a number, or -1.
func (c *Column) FirstBad() int {
	if c.numeric {
		return -1
	}
	c.readOnce.Do(c.readLevels)
	return c.bad
}

// Gather fills out with the Numbers of some rows, and spares making those of all. Its loops do nothing else, so that
// the processor can wait for many scattered rows at once.
func (c *Column) Gather(out []float64, rows []int32) {
	if c.numeric {
		numbers := c.numbers
		for i, row := range rows {
			out[i] = numbers[row]
		}
		return
	}

	c.readOnce.Do(c.readLevels)
	byLevel, codes := c.byLevel, c.codes
	for i, row := range rows {
		out[i] = byLevel[codes[row]]
	}
}

func (c *Column) makeNumbers() {
	c.readOnce.Do(c.readLevels)
	c.numbers = bulk.Make[float64](len(c.codes), len(c.codes))
	for row, code := range c.codes {
		c.numbers[row] = c.byLevel[code]
	}
}

func (c *Column) readLevels() {
	c.byLevel = make([]float64, len(c.levels))
	isWrong := make([]bool, len(c.levels))
	for i, level := range c.levels {
		n, ok := level.AsNumber()
		if !ok {
			n = math.NaN()
			isWrong[i] = level.Kind != scalar.Missing
		}
		c.byLevel[i] = n
	}

	c.bad = -1
	if slices.Contains(isWrong, true) {
		c.bad = slices.IndexFunc(c.codes, func(code uint32) bool { return isWrong[code] })
	}
}

// Levels gives the different values as first read, missing among them, and for each row the index of its own.
func (c *Column) Levels() (codes []uint32, levels []scalar.Value) {
	if c.numeric {
		c.levelsOnce.Do(c.makeLevels)
	}
	return c.codes, c.levels
}

// FirstUnlike is the place among some rows of the first whose value is not that of rows[0], or -1.
func (c *Column) FirstUnlike(rows []int32) int {
	codes, _ := c.Levels()
	return slices.IndexFunc(rows, func(row int32) bool { return codes[row] != codes[rows[0]] })
}

// coded is the column in a third of the memory, if it has few numbers and its Levels are needed in any case.
func (c *Column) coded() *Column {
	codes, levels := c.Levels()
	if !c.numeric || 2*len(levels) > len(codes) {
		return c
	}
	return &Column{codes: codes, levels: levels, codesNumbers: true}
}

// makeLevels goes by the bits of the numbers, since NaN is not equal to itself.
func (c *Column) makeLevels() {
	const mostSmall = 1024        // repeats and seeds mostly are small whole numbers, which need no map
	var bySmall [mostSmall]uint32 // both give one more than a code
	byBits := map[uint64]uint32{}

	c.codes = bulk.Make[uint32](len(c.numbers), len(c.numbers))
	for row, number := range c.numbers {
		bits, small := math.Float64bits(number), uint(int32(number))%mostSmall
		isSmall := math.Float64bits(float64(small)) == bits
		if isSmall && bySmall[small] != 0 {
			c.codes[row] = bySmall[small] - 1
			continue
		}

		level := byBits[bits]
		if level == 0 {
			c.levels = append(c.levels, scalar.OfNumber(number))
			level = uint32(len(c.levels))
			byBits[bits] = level
		}
		if isSmall {
			bySmall[small] = level
		}
		c.codes[row] = level - 1
	}
}

// IsComplete is true only if every row has a value.
func (c *Column) IsComplete() bool {
	c.completeOnce.Do(func() {
		if c.numeric {
			c.complete = !lists.HasNaN(c.numbers)
		} else {
			c.complete = !slices.Contains(c.levels, scalar.Value{})
		}
	})
	return c.complete
}

// Match finds the level that a YAML scalar names: the one written as typed, or else one that is equal as a number
// or truth value. Text whose spelling may matter, such as "4.10" or "007", is named only by that spelling.
func (c *Column) Match(typed string, value scalar.Value) (scalar.Value, bool) {
	c.matchOnce.Do(c.indexLevels)
	if value.Kind == scalar.Missing {
		if level, ok := c.byNumber[missingKey]; ok {
			return level, true
		}
	}
	for _, text := range [...]string{typed, norm.NFC.String(typed), norm.NFD.String(typed)} { // é has two encodings
		if level, ok := c.byText[text]; ok {
			return level, true
		}
	}

	n, isNumber := value.AsNumber()
	if !isNumber || math.Abs(n) >= largestExact {
		return scalar.Value{}, false
	}
	level, ok := c.byNumber[n]
	eitherIsText := value.Kind == scalar.Text || level.Kind == scalar.Text
	if eitherIsText && spellingMayMatter(typed) {
		return scalar.Value{}, false
	}
	return level, ok
}

// largestExact is where whole numbers stop being exact in a float64, so that two ids could pass for one.
const largestExact = 1 << 53

// missingKey stands for the missing level among numbers, which are all finite.
var missingKey = math.Inf(1)

func (c *Column) indexLevels() {
	_, levels := c.Levels()
	c.byText = make(map[string]scalar.Value, len(levels))
	c.byNumber = map[float64]scalar.Value{}
	for _, level := range slices.Backward(levels) { // so that the first read wins
		if level.Kind == scalar.Missing {
			c.byNumber[missingKey] = level
			continue
		}
		c.byText[level.String()] = level
		n, isNumber := level.AsNumber()
		if isNumber && !spellingMayMatter(level.Text) {
			c.byNumber[n] = level
		}
	}
}

// encode numbers the different values of n rows in the order in which they first come.
func encode[T comparable](n int, value func(row int) T) (codes []uint32, distinct []T) {
	codes = make([]uint32, n)
	known := map[T]uint32{}
	for row := range codes {
		v := value(row)
		code, ok := known[v]
		if !ok {
			code = uint32(len(distinct))
			known[v] = code
			distinct = append(distinct, v)
		}
		codes[row] = code
	}
	return codes, distinct
}
