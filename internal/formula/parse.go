package formula

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/recount/recount/internal/lazy"
)

// MostCharacters is far more than a formula that can be read needs. It also bounds how deep brackets go.
const MostCharacters = 1000

const (
	numberPattern = `(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`
	namePattern   = `[\p{L}_][\p{L}\p{N}_]*`

	grammarHint = "a formula has named measures, numbers, + - * / and brackets, such as 2 * tp / (2 * tp + fp + fn)"
)

var (
	token    = lazy.Compile(numberPattern + `|` + namePattern + `|[^ \t\r\n]`)
	isNumber = lazy.Compile(`^` + numberPattern + `$`).MatchString
	// IsName reports whether a formula can spell a name.
	IsName = lazy.Compile(`^` + namePattern + `$`).MatchString
)

// Parse reads a formula.
func Parse(text string) (*Formula, *Fault) {
	if utf8.RuneCountInString(text) > MostCharacters {
		return nil, &Fault{
			Message: fmt.Sprintf("the formula has more than %d characters", MostCharacters),
			Hint:    "name parts of it as formulas of their own",
		}
	}

	p := &parser{tokens: token.FindAllString(text, -1)}
	root := p.sum()
	if p.peek() != "" {
		p.expected("+, -, * or /")
	}
	if p.fault != nil {
		return nil, p.fault
	}
	if len(p.names) == 0 {
		return nil, &Fault{Message: "the formula names no measure", Hint: grammarHint}
	}
	return &Formula{Names: p.names, root: root}, nil
}

// parser descends the grammar. After its first fault it has no tokens left, so every rule returns at once.
type parser struct {
	tokens []string
	names  []string
	fault  *Fault
}

// peek is the next token, or "" at the end.
func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) take() string {
	next := p.tokens[0]
	p.tokens = p.tokens[1:]
	return next
}

func (p *parser) sum() step { return p.chain(p.product, "+", "-") }

func (p *parser) product() step { return p.chain(p.factor, "*", "/") }

// chain reads operands with one of some operators between each two, which apply from left to right.
func (p *parser) chain(operand func() step, operators ...string) step {
	left := operand()
	for slices.Contains(operators, p.peek()) {
		operator := p.take()
		left = combine(operator, left, operand())
	}
	return left
}

func (p *parser) factor() step {
	switch next := p.peek(); {
	case next == "-":
		p.take()
		return combine("*", constant(-1), p.factor())
	case next == "(":
		return p.bracketed()
	case isNumber(next):
		return p.number()
	case IsName(next):
		return p.name()
	}
	p.expected("a measure, a number or (")
	return nil
}

func (p *parser) bracketed() step {
	p.take()
	inner := p.sum()
	if p.peek() != ")" {
		p.expected("+, -, *, / or )")
		return nil
	}
	p.take()
	return inner
}

func (p *parser) number() step {
	number, err := strconv.ParseFloat(p.peek(), 64)
	if err != nil {
		p.expected("a smaller number")
		return nil
	}
	p.take()
	return constant(number)
}

func (p *parser) name() step {
	name := p.take()
	index := slices.Index(p.names, name)
	if index < 0 {
		index = len(p.names)
		p.names = append(p.names, name)
	}
	return func(values []float64) float64 { return values[index] }
}

func (p *parser) expected(wanted string) {
	if p.fault != nil {
		return
	}
	found := "ends"
	if p.peek() != "" {
		found = fmt.Sprintf("has %.40q", p.peek())
	}
	p.fault = &Fault{Message: fmt.Sprintf("the formula %s where it needs %s", found, wanted), Hint: grammarHint}
	p.tokens = nil
}
