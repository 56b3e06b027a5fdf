package query

import (
	"encoding/json"
	"fmt"
	"reflect"

	"banyan/core/library"
	"banyan/core/search"
	"banyan/core/transcript"
)

// queries is every request that the page can make. After a change here, `make messages` writes the page's types.
var queries = map[string]query{
	"choose":     takingFiles(plain(choose)),
	"add":        takingFiles(plain(addBatch)),
	"warmUp":     takingFiles(plain(warmUp)),
	"prices":     plain(setPrices),
	"priceFacts": plain(priceFacts),
	"loaded":     plain(whatIsLoaded),
	"beginDrop":  takingFiles(plain(beginDrop)),
	"companions": plain(companions),
	"problems":   plain(listProblems),
	"paths":      ofSession(sessionPaths),

	"sessions": plain(listSessions),
	"overview": plain(overview),
	"search":   withPartials[[]search.Hit](plain(runSearch)),

	"tree":         ofSession(tree),
	"bars":         ofSession(bars),
	"moment":       ofSession(moment),
	"stepTime":     ofAgent(stepTime),
	"findings":     ofSession(findings),
	"findingCases": ofSession(findingCases),
	"failures":     ofSession(failures),
	"money":        ofAgent(money),
	"contexts":     ofSession(contexts),
	"context":      ofAgent(agentContext),
	"waits":        ofSession(waits),
	"files":        ofSession(files),
	"file":         ofSession(fileHistory),

	"rows":      ofSession(readRows),
	"detail":    ofSession(readDetail),
	"page":      ofSession(readPage),
	"copy":      ofSession(copyText),
	"nextError": ofSession(nextError),
	"tools":     ofSession(listTools),

	"shareAgents":  ofSession(shareAgents),
	"shareReview":  withPartials[float64](plain(shareReview)),
	"sharePreview": plain(sharePreview),
	"shareStep":    plain(shareStep),
	"shareLocate":  plain(shareLocate),
	"shareWrite":   withPartials[float64](plain(shareWrite)),
	"shareEnd":     plain(shareEnd),
	"shareOpen":    plain(shareOpen),
}

// Shape is the types of one query's messages. Partial is nil unless it sends partial results.
type Shape struct{ Request, Partial, Answer reflect.Type }

// Shapes gives the shape of every query, by name.
func Shapes() map[string]Shape {
	shapes := map[string]Shape{}
	for name, q := range queries {
		shapes[name] = q.Shape
	}
	return shapes
}

type query struct {
	Shape
	answer     func(*call) (any, error)
	takesFiles bool // and so is refused where the command loads them
}

// nothing is a request or an answer with no fields.
type nothing struct{}

// plain makes a query of a function.
func plain[In, Out any](answer func(*call, In) (Out, error)) query {
	shape := Shape{Request: reflect.TypeFor[In](), Answer: reflect.TypeFor[Out]()}
	return query{Shape: shape, answer: func(c *call) (any, error) {
		var in In
		if err := json.Unmarshal(c.JSON, &in); err != nil {
			return nil, fmt.Errorf("bad %s request: %w", c.Name, err)
		}
		return answer(c, in)
	}}
}

func takingFiles(q query) query {
	q.takesFiles = true
	return q
}

func withPartials[Partial any](q query) query {
	q.Partial = reflect.TypeFor[Partial]()
	return q
}

// inSession is a request about one session.
type inSession struct {
	Session string `json:"session"`
}

func (in inSession) sessionID() string { return in.Session }

// ofSession makes a query of a function that needs the request's session.
func ofSession[In interface{ sessionID() string }, Out any](answer func(*call, openSession, In) (Out, error)) query {
	return plain(func(c *call, in In) (Out, error) {
		s, err := c.library.Session(in.sessionID())
		if err != nil {
			return *new(Out), err
		}
		return answer(c, c.open.get(s), in)
	})
}

// inAgent is a request about one agent. An empty id is the session's own thread.
type inAgent struct {
	inSession
	Agent string `json:"agent"`
}

func (in inAgent) agentID() string { return in.Agent }

type agentRequest interface {
	sessionID() string
	agentID() string
}

// ofAgent makes a query of a function that needs the request's agent.
func ofAgent[In agentRequest, Out any](answer func(*transcript.Session, *transcript.Agent, In) Out) query {
	return ofSession(func(_ *call, s openSession, in In) (Out, error) {
		a, err := library.FindAgent(s.Session(), in.agentID())
		if err != nil {
			return *new(Out), err
		}
		return answer(s.Session(), a, in), nil
	})
}
