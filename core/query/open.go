package query

import (
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"banyan/core/report"
	"banyan/core/rows"
	"banyan/core/transcript"
)

// mostOpen bounds how many sessions keep what was worked out for their views. Others work it out again.
const mostOpen = 8

// openSession is a session that the page is looking at.
type openSession struct {
	*report.Run
	reader *rows.Reader
}

// openSessions holds the sessions that were last asked about, by id.
type openSessions struct {
	latest *simplelru.LRU[string, openSession]
}

func newOpenSessions() *openSessions {
	latest, _ := simplelru.NewLRU[string, openSession](mostOpen, nil) // only a size below 1 is an error
	return &openSessions{latest}
}

// get starts afresh for a session that has grown, since that is a new Session.
func (o *openSessions) get(s *transcript.Session) openSession {
	open, ok := o.latest.Get(s.ID)
	if !ok || open.Session() != s {
		open = openSession{report.NewRun(s, nil), rows.New(s)}
		o.latest.Add(s.ID, open)
	}
	return open
}
