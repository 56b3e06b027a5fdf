package query

import (
	"io"

	"banyan/core/render"
	"banyan/core/rows"
	"banyan/core/search"
)

type rowsRequest struct {
	inSession
	View   rows.View    `json:"view"`
	Anchor *rows.Anchor `json:"anchor,omitempty"`
	First  int          `json:"first"`
	Count  int          `json:"count"`
	Screen bool         `json:"screen,omitempty"` // First and Count are lines
}

// readRows gives a window of a view's rows.
func readRows(_ *call, s openSession, in rowsRequest) (rows.Window, error) {
	if in.Screen {
		return s.reader.Screen(in.View, in.Anchor, in.First, in.Count)
	}
	return s.reader.Window(in.View, in.Anchor, in.First, in.Count)
}

// Subject names what an open row shows, and what to mark in it.
type Subject struct {
	inSession
	rows.Subject
	Find *search.Query `json:"find,omitempty"`
}

// matcher is nil if there is nothing to find.
func (in Subject) matcher() (*search.Matcher, error) {
	if in.Find == nil {
		return nil, nil
	}
	return search.Compile(*in.Find)
}

func readDetail(_ *call, s openSession, in Subject) (rows.Detail, error) {
	find, err := in.matcher()
	if err != nil {
		return rows.Detail{}, err
	}
	return s.reader.Detail(in.Subject, find)
}

type blockRequest struct {
	Subject
	Block int `json:"block,omitempty"`
	Page  int `json:"page,omitempty"`
}

// readPage gives one page of one of a detail's blocks.
func readPage(_ *call, s openSession, in blockRequest) (render.Page, error) {
	find, err := in.matcher()
	if err != nil {
		return render.Page{}, err
	}
	return s.reader.Page(in.Subject.Subject, in.Block, in.Page, find)
}

// copyText writes a block's text to the output, or with block -1 the whole step's.
func copyText(c *call, s openSession, in blockRequest) (nothing, error) {
	text, err := s.reader.Copy(in.Subject.Subject, in.Block)
	if err != nil {
		return nothing{}, err
	}
	_, err = io.WriteString(c.Output, text)
	return nothing{}, err
}

type nextErrorRequest struct {
	inSession
	View      rows.View  `json:"view"`
	From      rows.RowID `json:"from"`
	Backwards bool       `json:"backwards"`
}

// nextError gives the row of the next error, or nil if the view has none.
func nextError(_ *call, s openSession, in nextErrorRequest) (*rows.RowID, error) {
	if row, found := s.reader.NextError(in.View, in.From, in.Backwards); found {
		return &row, nil
	}
	return nil, nil
}

func listTools(_ *call, s openSession, _ inSession) ([]rows.ToolUse, error) {
	return s.reader.Tools(), nil
}
