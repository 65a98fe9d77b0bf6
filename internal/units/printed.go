package units

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// Printed is a figure as someone printed it: a number ("24.6%", "131k"), a fraction ("6/15") or both ("40% (6/15)").
type Printed struct {
	Text string

	HasNumber bool
	Value     float64 // in the plain unit: 0.246 for "24.6%", 17.4 for "17.4s"
	Decimals  int     // place of the last printed digit in Value: 3 for "24.6%", -3 for "131k"
	Unit      string  // what its sign or suffix implies; "" for a number with neither

	HasFraction bool
	K, N        float64
}

const (
	digitsPattern  = `(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+`
	longestPrinted = 80
)

var (
	fractionPattern = lazy.Compile(`^(` + digitsPattern + `)(?: ?/ ?| of )(` + digitsPattern + `)$`)
	bothPattern     = lazy.Compile(`^(.+?) ?\((.+)\)$`)
	numberPattern   = lazy.Compile(`^([-+]?)(\$?)(-?)` + // a minus may stand on either side of a dollar sign
		`(` + digitsPattern + `)` +
		`(?:[eE]([-+]?\d{1,2}))?` +
		` ?([kKMB]?)` +
		` ?(%|×|x|s|ms|pp|pts?|points?|tokens?)?$`)

	// plainCharacters replaces typographic minus signs and spaces.
	plainCharacters = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ")

	multiplierExponents = map[string]int{"k": 3, "K": 3, "M": 6, "B": 9}
	suffixUnits         = map[string]string{
		"%": Rate,
		"×": Ratio, "x": Ratio,
		"s":     Seconds,
		"ms":    Millis,
		"token": Tokens, "tokens": Tokens,
		"pp": Points, "pt": Points, "pts": Points, "point": Points, "points": Points,
	}
)

// The groups of numberPattern.
const (
	signGroup = iota + 1
	dollarGroup
	signAfterDollarGroup
	digitsGroup
	exponentGroup
	multiplierGroup
	suffixGroup
)

// Parse reads a printed figure.
func Parse(text string) (Printed, error) {
	if len(text) > longestPrinted {
		return Printed{Text: text}, errors.New("the text is too long to be a figure")
	}

	printed, ok := parseFigure(strings.TrimSpace(plainCharacters.Replace(text)))
	printed.Text = text
	if !ok {
		return printed, fmt.Errorf("%q is not a figure", text)
	}
	return printed, nil
}

func parseFigure(text string) (Printed, bool) {
	if groups := matchIfAny(bothPattern, text, "("); groups != nil {
		outside, inside := groups[1], groups[2]
		if printed, ok := parseBoth(outside, inside); ok {
			return printed, true
		}
		return parseBoth(inside, outside)
	}
	if printed, ok := withFraction(Printed{}, text); ok {
		return printed, true
	}
	return parseNumber(text)
}

// matchIfAny spares a text the pattern, which is slow, unless it has one of the characters that a match needs.
func matchIfAny(pattern *lazy.Regexp, text, needed string) []string {
	if !strings.ContainsAny(text, needed) {
		return nil
	}
	return pattern.FindStringSubmatch(text)
}

func parseBoth(number, fraction string) (Printed, bool) {
	printed, ok := parseNumber(number)
	if !ok {
		return Printed{}, false
	}
	return withFraction(printed, fraction)
}

// withFraction adds to printed the fraction that text holds.
func withFraction(printed Printed, text string) (Printed, bool) {
	k, n, isFraction := cutFraction(text)
	if !isFraction {
		return Printed{}, false
	}
	printed.HasFraction = true
	printed.K = parseDigits(k, 0)
	printed.N = parseDigits(n, 0)
	return printed, true
}

// cutFraction spares the usual form, "9/15", the pattern.
func cutFraction(text string) (k, n string, isFraction bool) {
	k, n, _ = strings.Cut(text, "/")
	if isDigits(k) && isDigits(n) {
		return k, n, true
	}
	groups := matchIfAny(fractionPattern, text, "/f")
	if groups == nil {
		return "", "", false
	}
	return groups[1], groups[2], true
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func parseNumber(text string) (Printed, bool) {
	groups := numberPattern.FindStringSubmatch(text)
	if groups == nil {
		return Printed{}, false
	}
	sign := groups[signGroup] + groups[signAfterDollarGroup]
	digits := groups[digitsGroup]
	inDollars := groups[dollarGroup] != ""

	hasTwoSigns := len(sign) > 1
	hasTwoUnits := inDollars && groups[suffixGroup] != ""
	hasDecimalComma := digits[0] == '0' && strings.Contains(digits, ",") // "0,123" is no thousand
	if hasTwoSigns || hasTwoUnits || hasDecimalComma {
		return Printed{}, false
	}

	unit := suffixUnits[groups[suffixGroup]]
	if inDollars {
		unit = USD
	}
	exponent, _ := strconv.Atoi(groups[exponentGroup]) // 0 where there is none
	exponent += multiplierExponents[groups[multiplierGroup]]
	if unit == Rate || unit == Points {
		exponent -= percentDecimals
	}

	value := parseDigits(digits, exponent)
	if sign == minus && value != 0 {
		value = -value
	}
	_, decimals, _ := strings.Cut(digits, ".")
	return Printed{HasNumber: true, Value: value, Decimals: len(decimals) - exponent, Unit: unit}, true
}

// parseDigits scales in the text, not the float, so that "24.6%" is the very float that "0.246" is.
func parseDigits(digits string, exponent int) float64 {
	text := strings.ReplaceAll(digits, ",", "") + "e" + strconv.Itoa(exponent)
	value, _ := strconv.ParseFloat(text, 64) // the pattern and the length limit leave no error
	return value
}

// Scaled reads a number without a unit that was printed as factor times its value, such as 52.8 for a rate.
func (p Printed) Scaled(factor float64) Printed {
	if factor == percent {
		p.Text += "%"
		p.Unit = Rate
	} else if factor != 1 {
		p.Text += " / " + Number(factor)
	}
	p.Value /= factor
	p.Decimals += int(math.Ceil(math.Log10(factor) - tieTolerance))
	return p
}
