package query

import (
	"io"

	"banyan/core/reading"
	"banyan/core/render"
	"banyan/core/search"
)

func init() {
	register("rows", readRows)
	register("detail", readDetail)
	register("page", readPage)
	register("copy", copyText)
	register("nextError", nextError)
	register("tools", listTools)
}

func (in inSession) reader(c *Call) (*reading.Reader, error) {
	s, err := c.Library.Session(in.Session)
	if err != nil {
		return nil, err
	}
	return cached(c, s, "reader", func() (*reading.Reader, error) { return reading.New(s), nil })
}

type rowsRequest struct {
	inSession
	View   reading.View    `json:"view"`
	Anchor *reading.Anchor `json:"anchor,omitempty"`
	First  int             `json:"first"`
	Count  int             `json:"count"`
	Screen bool            `json:"screen,omitempty"` // First and Count are lines
}

// readRows gives a window of a view's rows.
func readRows(c *Call, in rowsRequest) (reading.Window, error) {
	r, err := in.reader(c)
	if err != nil {
		return reading.Window{}, err
	}
	if in.Screen {
		return r.Screen(in.View, in.Anchor, in.First, in.Count)
	}
	return r.Window(in.View, in.Anchor, in.First, in.Count)
}

type detailRequest struct {
	inSession
	reading.Subject
	Find  *search.Query `json:"find,omitempty"`
	Block int           `json:"block,omitempty"`
	Page  int           `json:"page,omitempty"`
}

func (in detailRequest) prepare(c *Call) (r *reading.Reader, find *search.Matcher, err error) {
	if r, err = in.reader(c); err == nil && in.Find != nil {
		find, err = search.Compile(*in.Find)
	}
	return r, find, err
}

// readDetail gives what an open row shows.
func readDetail(c *Call, in detailRequest) (reading.Detail, error) {
	r, find, err := in.prepare(c)
	if err != nil {
		return reading.Detail{}, err
	}
	return r.Detail(in.Subject, find)
}

// readPage gives one page of one of a detail's blocks.
func readPage(c *Call, in detailRequest) (render.Page, error) {
	r, find, err := in.prepare(c)
	if err != nil {
		return render.Page{}, err
	}
	return r.Page(in.Subject, in.Block, in.Page, find)
}

// copyText writes a detail's text to the output.
func copyText(c *Call, in detailRequest) (struct{}, error) {
	r, err := in.reader(c)
	if err != nil {
		return struct{}{}, err
	}
	text, err := r.Copy(in.Subject, in.Block)
	if err == nil {
		_, err = io.WriteString(c.Output, text)
	}
	return struct{}{}, err
}

type nextErrorRequest struct {
	inSession
	View      reading.View  `json:"view"`
	From      reading.Place `json:"from"`
	Backwards bool          `json:"backwards"`
}

// nextError gives the place of the next error, or nil if the view has none.
func nextError(c *Call, in nextErrorRequest) (*reading.Place, error) {
	r, err := in.reader(c)
	if err != nil {
		return nil, err
	}
	if place, found := r.NextError(in.View, in.From, in.Backwards); found {
		return &place, nil
	}
	return nil, nil
}

// listTools lists the tools that a session called.
func listTools(c *Call, in inSession) ([]reading.ToolUse, error) {
	r, err := in.reader(c)
	if err != nil {
		return nil, err
	}
	return r.Tools(), nil
}
