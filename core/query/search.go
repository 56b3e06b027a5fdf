package query

import (
	"time"

	"banyan/core/search"
	"banyan/core/source"
)

// hitInterval is the least time between two partial answers after the first.
const hitInterval = 60 * time.Millisecond

type searchRequest struct {
	search.Query
	Session string `json:"session"` // "" for all that is loaded
	Limit   int    `json:"limit"`
}

type searchAnswer struct {
	More       bool     `json:"more"`                 // the search stopped at the limit
	Unreadable []string `json:"unreadable,omitempty"` // why some files were left out
	Unquoted   string   `json:"unquoted,omitempty"`   // the query without its quotes, to offer in its place
}

// runSearch sends hits as partial answers, as it finds them.
func runSearch(c *call, in searchRequest) (searchAnswer, error) {
	matcher, err := search.Compile(in.Query)
	if err != nil {
		return searchAnswer{}, err
	}
	sessions := c.library.Sessions()
	if in.Session != "" {
		sessions, _, err = c.library.Select(in.Session, "")
		if err != nil {
			return searchAnswer{}, err
		}
	}
	hits := hitSender{call: c, room: in.Limit}
	run := search.Search{Matcher: matcher, Sessions: sessions, Found: hits.add}
	unreadable, err := run.Run(source.WithProgress(c, func(float64) { hits.sendIfDue() }))
	if err != nil {
		return searchAnswer{}, err
	}
	hits.send()
	out := searchAnswer{More: hits.more, Unquoted: in.Unquoted()}
	for _, cause := range unreadable {
		out.Unreadable = append(out.Unreadable, cause.Error())
	}
	return out, nil
}

// hitSender gathers hits, so that the page is not drawn again for each.
type hitSender struct {
	call    *call
	room    int
	more    bool
	waiting []search.Hit
	sent    time.Time
}

func (h *hitSender) add(hit search.Hit) bool {
	if h.room == 0 {
		h.more = true
		return false
	}
	h.room--
	h.waiting = append(h.waiting, hit)
	return true
}

func (h *hitSender) sendIfDue() {
	if len(h.waiting) > 0 && time.Since(h.sent) > hitInterval {
		h.send()
	}
}

func (h *hitSender) send() {
	if len(h.waiting) == 0 {
		return
	}
	h.call.sendPartial(h.waiting)
	h.waiting = h.waiting[:0]
	h.sent = time.Now()
}
