package units

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Printed is a figure as someone printed it: a number ("24.6%", "131k"), a fraction ("6/15") or both ("40% (6/15)").
type Printed struct {
	Text string

	HasNumber bool
	Value     float64 // in the plain unit: 0.246 for "24.6%", 17.4 for "17.4s"
	Decimals  int     // place of the last printed digit in Value: 3 for "24.6%", -3 for "131k"
	Unit      string  // what its sign or suffix implies; "" for a bare number

	HasFraction bool
	K, N        float64
}

const (
	digitsPattern  = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+`
	longestPrinted = 80
)

var (
	fractionPattern = regexp.MustCompile(`^(` + digitsPattern + `)(?: ?/ ?| of )(` + digitsPattern + `)$`)
	bothPattern     = regexp.MustCompile(`^(.+?) ?\((.+)\)$`)
	numberPattern   = regexp.MustCompile(`^([-+]?)(\$?)(-?)(` + digitsPattern + `)(?:[eE]([-+]?\d{1,2}))? ?([kKMB]?) ?(%|×|x|s|ms|pp|pts?|points?|tokens?)?$`)
	typography      = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ")

	multipliers = map[string]int{"k": 3, "K": 3, "M": 6, "B": 9}
	suffixUnits = map[string]string{
		"%": Rate, "×": Ratio, "x": Ratio, "s": Seconds, "ms": Millis, "token": Tokens, "tokens": Tokens,
		"pp": Points, "pt": Points, "pts": Points, "point": Points, "points": Points,
	}
	// describes lists the units of the figures that a printed unit can stand for.
	describes = map[string][]string{
		Rate: {Rate, Change, Points, Score, Ratio}, Points: {Points, Score}, Ratio: {Ratio, Score}, USD: {USD, Score},
		Tokens: {Tokens, Count, Score}, Seconds: {Seconds, Millis, Score}, Millis: {Seconds, Millis, Score},
	}
)

// Parse reads a printed figure.
func Parse(text string) (Printed, error) {
	p := Printed{Text: text}
	if len(text) > longestPrinted {
		return p, errors.New("the text is too long to be a figure")
	}
	plain := strings.TrimSpace(typography.Replace(text))
	if parts := bothPattern.FindStringSubmatch(plain); parts != nil {
		if (p.readNumber(parts[1]) && p.readFraction(parts[2])) || (p.readFraction(parts[1]) && p.readNumber(parts[2])) {
			return p, nil
		}
	} else if p.readNumber(plain) || p.readFraction(plain) {
		return p, nil
	}
	return Printed{Text: text}, fmt.Errorf("%q is not a figure", text)
}

func (p *Printed) readFraction(text string) bool {
	parts := fractionPattern.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	p.HasFraction, p.K, p.N = true, readDigits(parts[1], 0), readDigits(parts[2], 0)
	return true
}

func (p *Printed) readNumber(text string) bool {
	parts := numberPattern.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	sign, dollar, digits, suffix := parts[1]+parts[3], parts[2], parts[4], parts[7]
	// "0,123" is a decimal comma, not a thousand.
	if len(sign) > 1 || (dollar != "" && suffix != "") || (digits[0] == '0' && strings.Contains(digits, ",")) {
		return false
	}
	exponent, _ := strconv.Atoi(parts[5]) // 0 where there is none
	exponent += multipliers[parts[6]]
	p.Unit = suffixUnits[suffix]
	if dollar != "" {
		p.Unit = USD
	}
	if p.Unit == Rate || p.Unit == Points {
		exponent -= 2
	}
	_, decimals, _ := strings.Cut(digits, ".")
	p.HasNumber, p.Value, p.Decimals = true, readDigits(digits, exponent), len(decimals)-exponent
	if sign == "-" && p.Value != 0 {
		p.Value = -p.Value
	}
	return true
}

// readDigits scales in the text, not the float, so that "24.6%" is the very float that "0.246" is.
func readDigits(digits string, exponent int) float64 {
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", "")+"e"+strconv.Itoa(exponent), 64) // the pattern and length limit leave no error
	return value
}

// Holds reports whether an exact value in unit is at most half of the last printed digit from the printed number.
func (p Printed) Holds(value float64, unit string) bool { return p.HoldsWithin(value, unit, 0) }

// HoldsWithin is Holds for a value that was itself rounded, by up to slack.
func (p Printed) HoldsWithin(value float64, unit string, slack float64) bool {
	if !p.HasNumber || !p.Describes(unit) {
		return false
	}
	switch {
	case p.Unit == Seconds && unit == Millis:
		value, slack = value/1000, slack/1000
	case p.Unit == Millis && unit == Seconds:
		value, slack = value*1000, slack*1000
	}
	digit := math.Pow10(-p.Decimals)
	noise := min(max(math.Abs(value), math.Abs(p.Value))*tieTolerance, digit*widestTieWindow)
	return math.Abs(value-p.Value) <= digit/2+slack+noise
}

// Describes reports whether the printed sign or suffix suits a figure in unit: "$3" is no number of seconds.
func (p Printed) Describes(unit string) bool {
	return p.Unit == "" || slices.Contains(describes[p.Unit], unit)
}

// HoldsFraction reports whether both parts of the printed fraction are right.
func (p Printed) HoldsFraction(k, n float64) bool {
	same := func(a, b float64) bool { return math.Abs(a-b) <= math.Abs(b)*tieTolerance }
	return p.HasFraction && same(k, p.K) && same(n, p.N)
}

// Scaled reads a bare number that was printed as factor times its value, such as 52.8 for a rate.
func (p Printed) Scaled(factor float64) Printed {
	if factor == 100 {
		p.Text, p.Unit = p.Text+"%", Rate
	} else if factor != 1 {
		p.Text += " / " + Number(factor)
	}
	p.Value /= factor
	p.Decimals += int(math.Ceil(math.Log10(factor) - tieTolerance))
	return p
}
