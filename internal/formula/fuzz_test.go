package formula

import (
	"cmp"
	"fmt"
	"go/ast"
	goparser "go/parser"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// readAsGo has Go's own parser find the structure of a formula, and works it out with a value for each name.
func readAsGo(text string, valueOf func(name string) float64) (value float64, isFormula bool) {
	words := token.FindAllString(text, -1)
	operands := map[string]float64{}
	hasName := slices.ContainsFunc(words, IsName)
	for i, word := range words {
		operand := fmt.Sprint("x", i)
		number, err := strconv.ParseFloat(word, 64)
		switch {
		case IsName(word):
			operands[operand], words[i] = valueOf(word), operand
		case isNumber(word) && err == nil:
			operands[operand], words[i] = number, operand
		case !strings.Contains("+-*/()", word):
			return 0, false
		}
	}
	tree, err := goparser.ParseExpr(strings.Join(words, " "))
	if err != nil || !hasName {
		return 0, false
	}
	return workOut(tree, operands)
}

func workOut(tree ast.Expr, operands map[string]float64) (value float64, isArithmetic bool) {
	switch node := tree.(type) {
	case *ast.Ident:
		return operands[node.Name], true
	case *ast.ParenExpr:
		return workOut(node.X, operands)
	case *ast.UnaryExpr:
		value, isArithmetic = workOut(node.X, operands)
		return -value, isArithmetic && node.Op.String() == "-"
	case *ast.BinaryExpr:
		a, isLeftSound := workOut(node.X, operands)
		b, isRightSound := workOut(node.Y, operands)
		value = map[string]float64{"+": a + b, "-": stats.Difference(a, b), "*": a * b, "/": a / b}[node.Op.String()]
		if math.IsInf(value, 0) {
			value = math.NaN()
		}
		return value, isLeftSound && isRightSound
	}
	return 0, false
}

// FuzzParse holds what is accepted, and its value, to Go's parser. A formula with a missing name has no value.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2 * tp / (2 * tp + fp + fn)", "--a", "((a)", "1e5e/.", "\xff a", "a-bb-c/a/.5"} {
		f.Add(seed, 1.5)
	}
	f.Fuzz(func(t *testing.T, text string, first float64) {
		parsed, fault := Parse(text)
		if (parsed == nil) == (fault == nil) || (fault != nil && (fault.Message == "" || fault.Hint == "")) {
			t.Fatalf("%q gave %v and %+v", text, parsed, fault)
		}
		if math.IsInf(first, 0) || utf8.RuneCountInString(text) > MostCharacters {
			return
		}

		valueOf := func(name string) float64 { return first / float64(len(name)+int(name[0]%8)) }
		want, isFormula := readAsGo(text, valueOf)
		if isFormula != (parsed != nil) {
			t.Fatalf("%q gave %+v, and Go takes it: %t", text, fault, isFormula)
		}
		if !isFormula {
			return
		}
		values := lists.Map(parsed.Names, valueOf)
		if got := parsed.Value(values); cmp.Compare(got, want) != 0 {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
		values[len(values)-1] = math.NaN()
		if got := parsed.Value(values); !math.IsNaN(got) {
			t.Errorf("%q is %v where a name has no value", text, got)
		}
	})
}
