package jsonfile

import (
	"context"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/stream"
)

// survey is a first pass over a large document, which skips the rows and keeps what the outer paths may read. That
// can come after the rows, so without it the whole document would have to be in memory.
type survey struct {
	outers    []outer
	members   [][]string // by depth: the text of the members that the outer paths lead into
	documents int
}

func (s *survey) keep(depth int, key, member string) {
	for _, outer := range s.outers {
		if outer.name == key || strings.HasPrefix(outer.name, key+".") {
			s.members[depth-1] = append(s.members[depth-1], strings.Clone(member))
			return
		}
	}
}

// surveyFile finds the values of plan.outers, if the file is one sound document. Any other cannot stream: it is left
// to be read whole, which reports its faults.
func surveyFile(ctx context.Context, plan *plan, file *formats.File) (outerValues []string, canStream bool) {
	if plan.outerReadsRows() {
		return nil, false
	}

	p := newParser(plan)
	p.layout.streams = true
	p.survey = &survey{outers: plan.outers, members: make([][]string, len(plan.keys))}
	var sink formats.Visitor
	complete := stream.Preview(ctx, plan.job, file, p, &sink)
	if !complete || sink.Faults.HasErrors() || len(sink.Remarks) > 0 || p.survey.documents != 1 {
		return nil, false
	}

	if len(plan.outers) > 0 {
		for _, members := range p.survey.members {
			p.enterObject("{" + strings.Join(members, ",") + "}")
		}
	}
	return p.around.outerValues, true
}

// outerReadsRows reports whether an outer path leads into the part of the document that holds the rows.
func (p *plan) outerReadsRows() bool {
	for _, outer := range p.outers {
		for _, step := range p.keys {
			if step.Key == firstKey(outer.name) {
				return true
			}
		}
	}
	return false
}
