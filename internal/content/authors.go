package content

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/yamldoc"
)

// Author is one of those who publish a site.
type Author struct {
	Name     string
	IsPerson bool // otherwise the name is never taken apart into given and family names
}

// The keys by which an author says what a name is.
const (
	personKey       = "person"
	organisationKey = "organisation"
)

// readAuthors reads one name, several names in one text, or a list. byline is how a page prints them all.
func readAuthors(read yamldoc.Reader, n *yamldoc.Node) (authors []Author, byline string) {
	if n.Is(yamldoc.Scalar) {
		return authorsIn(n.Text), n.Text
	}

	items := read.Items(n)
	for _, item := range items {
		if author := readAuthor(read, item, len(items)); author.Name != "" {
			authors = append(authors, author)
		}
	}
	names := lists.Map(authors, func(author Author) string { return author.Name })
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ",") }) {
		return authors, strings.Join(names, "; ")
	}
	return authors, diag.Enumerate(names, len(names))
}

// readAuthor reads an item of a list of so many. It is never split.
func readAuthor(read yamldoc.Reader, item *yamldoc.Node, among int) Author {
	if item.IsNull() || item.Is(yamldoc.Scalar) {
		return guessAuthor(strings.TrimSpace(read.Text(item)), among)
	}
	if !read.Object(item, "an author", personKey, organisationKey) {
		return Author{}
	}
	person, organisation := item.Get(personKey), item.Get(organisationKey)
	if person != nil && organisation != nil {
		read.Mismatch(item, "a person or an organisation", "give each its own item of the list")
	}
	if person != nil {
		return Author{Name: read.Text(person), IsPerson: true}
	}
	return Author{Name: read.Text(organisation)}
}

// guessAuthor is for one of so many names. A lone "Hugging Face" cannot be told from a lone "Jane Doe", and of the two
// mistakes, to keep a person's name whole does less harm.
func guessAuthor(name string, among int) Author {
	return Author{Name: name, IsPerson: isInverted(name) || (among > 1 && isFullName(name))}
}

var conjunction = lazy.Compile(`,?\s+(?:and|&)\s+`)

// authorsIn splits a text at semicolons, and at "and", "&" and commas where that leaves only the names of people.
func authorsIn(text string) []Author {
	var names []string
	for part := range strings.SplitSeq(text, ";") {
		part = strings.TrimPrefix(strings.TrimSpace(part), "and ")
		if people := peopleIn(part); people != nil {
			names = append(names, people...)
		} else if part != "" {
			names = append(names, part)
		}
	}
	return lists.Map(names, func(name string) Author { return guessAuthor(name, len(names)) })
}

// peopleIn is nil unless a text is nothing but the names of people.
func peopleIn(text string) []string {
	var people []string
	for _, part := range conjunction.Split(text, -1) {
		names := lists.Map(strings.Split(part, ","), strings.TrimSpace)
		switch {
		case lists.All(names, isFullName):
			people = append(people, names...)
		case isInverted(part):
			people = append(people, part)
		default:
			return nil
		}
	}
	return people
}

// isFullName reports whether a name looks like "Jane Doe" or "J. van der Berg".
func isFullName(name string) bool { return len(strings.Fields(name)) > 1 && isOfPerson(name) }

// isInverted reports whether a name looks like "Doe, Jane".
func isInverted(name string) bool {
	family, given, _ := strings.Cut(name, ",")
	return isOfPerson(family) && isOfPerson(given)
}

const mostWordsInName = 5

var (
	particles = lists.Set(strings.Fields(`
		al bin da das de del della den der di do dos du el ibn la le ten ter van von y`))
	organisationWords = lists.Set(strings.Fields(`
		academy agency ai alliance analytics association authors bank board center centre co collective college
		committee community company computing consortium contributors corp corporation council data department
		development engineering evaluation foundation gmbh group inc initiative institute intelligence lab laboratory
		labs learning limited llc ltd ministry network office partners plc press project research safety school science
		sciences security services society software studio systems team technologies technology the university`))
)

// isOfPerson reports whether each of some words could be part of a person's name.
func isOfPerson(text string) bool {
	words := strings.Fields(text)
	return len(words) > 0 && len(words) <= mostWordsInName && lists.All(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		isName := unicode.IsUpper(first) && !strings.ContainsAny(word, "0123456789,&()/@")
		return particles[word] || (isName && !organisationWords[strings.ToLower(strings.TrimSuffix(word, "."))])
	})
}
