package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"banyan/core/query"
)

// A tab speaks through one WebSocket, which keeps its requests in order and is not one of the six connections
// that a browser allows a host. Each message is a line of JSON, and then any bytes that go with it.
// The other half is web/src/engine/socket.ts.

type fromTab struct {
	Type string `json:"type"` // ask or cancel
	ID   int    `json:"id"`
	Name string `json:"name"`
	JSON string `json:"json"`
}

type toTab struct {
	Type  string `json:"type"` // partial, output, done or changed
	ID    int    `json:"id,omitempty"`
	Error string `json:"error,omitempty"`
}

const (
	// longestMessage leaves room for a price table, which is the most that a tab sends.
	longestMessage = 16 << 20
	outputPiece    = 1 << 20
	// writeTimeout drops a tab that takes nothing, since its request holds up those of the others.
	writeTimeout = 30 * time.Second
)

// tabs are those that are connected.
type tabs struct {
	mu  sync.Mutex
	all map[*tab]bool
}

func (t *tabs) add(one *tab) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.all == nil {
		t.all = map[*tab]bool{}
	}
	t.all[one] = true
}

func (t *tabs) remove(one *tab) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.all, one)
}

func (t *tabs) tellChanged() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for one := range t.all {
		go one.send(toTab{Type: "changed"}, nil)
	}
}

type tab struct {
	ctx     context.Context
	socket  *websocket.Conn
	engine  *query.Engine
	cancels sync.Map // of the requests under way, by id
}

func (s *Server) serveTab(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(longestMessage)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	t := &tab{ctx: ctx, socket: socket, engine: s.engine.ForTab()}
	s.tabs.add(t)
	defer s.tabs.remove(t)
	for {
		_, message, err := socket.Read(ctx)
		if err != nil {
			return
		}
		if err := t.take(message); err != nil {
			return
		}
	}
}

func (t *tab) take(message []byte) error {
	line, data, _ := bytes.Cut(message, []byte("\n"))
	var in fromTab
	if err := json.Unmarshal(line, &in); err != nil {
		return err
	}
	if in.Type == "cancel" {
		t.cancel(in.ID)
		return nil
	}
	ctx, cancel := context.WithCancel(t.ctx)
	t.cancels.Store(in.ID, cancel)
	request := query.Request{
		Name:      in.Name,
		JSON:      []byte(in.JSON),
		Output:    output{t, in.ID},
		OnPartial: func(partial []byte) { t.send(toTab{Type: "partial", ID: in.ID}, partial) },
	}
	if len(data) > 0 {
		request.Data = data
	}
	t.engine.Start(ctx, request, func(answer []byte, err error) {
		t.cancel(in.ID)
		done := toTab{Type: "done", ID: in.ID}
		if err != nil {
			done.Error = err.Error()
		}
		t.send(done, answer)
	})
	return nil
}

func (t *tab) cancel(id int) {
	cancel, found := t.cancels.LoadAndDelete(id)
	if found {
		cancel.(context.CancelFunc)()
	}
}

// send closes the socket if it fails, which ends all the tab's requests.
func (t *tab) send(head toTab, payload []byte) {
	line, _ := json.Marshal(head) // strings and numbers always encode
	ctx, cancel := context.WithTimeout(t.ctx, writeTimeout)
	defer cancel()
	if err := t.socket.Write(ctx, websocket.MessageBinary, bytes.Join([][]byte{line, payload}, []byte("\n"))); err != nil {
		_ = t.socket.CloseNow()
	}
}

// output sends a request's binary output.
type output struct {
	tab *tab
	id  int
}

func (o output) Write(p []byte) (int, error) {
	for piece := range slices.Chunk(p, outputPiece) {
		o.tab.send(toTab{Type: "output", ID: o.id}, piece)
	}
	return len(p), o.tab.ctx.Err()
}
