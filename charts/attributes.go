package charts

import "github.com/a-h/templ"

// attributes are those of an element, in order. A template can spread them.
type attributes []attribute

type attribute struct{ name, value string }

// attrs takes names and values in turn, and leaves out the empty values.
func attrs(pairs ...string) attributes { return make(attributes, 0, len(pairs)/2).with(pairs...) }

// with adds more, as attrs takes them.
func (list attributes) with(pairs ...string) attributes {
	for i := 0; i < len(pairs); i += 2 {
		name, value := pairs[i], pairs[i+1]
		if value != "" {
			list = append(list, attribute{name, value})
		}
	}
	return list
}

// Items is what templ asks of attributes.
func (list attributes) Items() []templ.KeyValue[string, any] {
	items := make([]templ.KeyValue[string, any], len(list))
	for i, each := range list {
		items[i] = templ.KeyValue[string, any]{Key: each.name, Value: each.value}
	}
	return items
}
