// Package script writes invented Claude Code sessions, for tests, benchmarks and the built-in example.
//
//	s := script.New("any seed")
//	s.Main.Prompt("Audit the shop.")
//	cart := s.Main.Delegate("Review cart", "Review src/cart.js.")
//	cart.Read("src/cart.js", "export const total = 0;\n")
//	cart.Reply("No bugs.")
//	s.Main.Await(cart)
//	s.Main.Reply("All is well.")
//	files := s.Files()
//
// Each agent has its own clock, so agents that are written one after the other can overlap in
// time. The same script always gives the same bytes.
package script

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"
)

const clientVersion = "2.1.328"

// Epoch is when a session starts unless its main agent's clock is set.
var Epoch = time.Date(2026, time.November, 10, 9, 0, 0, 0, time.UTC)

// Object is a JSON object. Its keys are written in sorted order.
type Object = map[string]any

// Session is a session being written.
type Session struct {
	ID      string
	Project string // the working directory; set it before the first record
	Main    *Agent

	agents []*Agent
	disk   map[string]string // what the agents' Read, Write and Edit calls know each file to hold
	random *rand.Rand
}

// New starts a session whose ids all follow from seed.
func New(seed string) *Session {
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	s := &Session{Project: "/home/dev/shop", disk: map[string]string{}, random: rand.New(rand.NewPCG(hash.Sum64(), 0))}
	s.ID = s.uuid()
	s.Main = &Agent{Now: Epoch, Pace: 2 * time.Second, Model: "claude-opus-5-5", session: s, context: systemTokens}
	return s
}

// Title names the session.
func (s *Session) Title(title string) {
	s.Main.Line(encode(Object{"type": "custom-title", "customTitle": title, "sessionId": s.ID}))
}

// Files returns the content of each file by its path, which starts with "projects/".
func (s *Session) Files() map[string]string {
	files := map[string]string{s.Main.Path(): s.Main.content()}
	for _, a := range s.agents {
		files[a.Path()] = a.content()
		files[strings.TrimSuffix(a.Path(), ".jsonl")+".meta.json"] = encode(a.meta)
	}
	return files
}

// Path is the key of the agent's log in Files.
func (a *Agent) Path() string {
	stem := "projects/" + strings.ReplaceAll(a.session.Project, "/", "-") + "/" + a.session.ID
	if a.parent == nil {
		return stem + ".jsonl"
	}
	return stem + "/subagents/agent-" + a.ID + ".jsonl"
}

// Line appends a line to the agent's log as it is, valid or not.
func (a *Agent) Line(line string) {
	a.endResponse("tool_use")
	a.log.WriteString(line + "\n")
}

// Record appends a record with the given fields, and the ids and time that every record has.
func (a *Agent) Record(fields Object) {
	a.endResponse("tool_use")
	text := encode(fields)
	a.write(a.Now, text[1:len(text)-1])
}

func (a *Agent) content() string {
	a.endResponse("tool_use")
	return a.log.String()
}

// write puts fields, which are members of a JSON object, between those that the client adds.
func (a *Agent) write(at time.Time, fields string) {
	previous, agent := "null", ""
	if a.last != "" {
		previous = `"` + a.last + `"`
	}
	if a.parent != nil {
		agent = `"agentId":"` + a.ID + `",`
	}
	a.last = a.session.uuid()
	fmt.Fprintf(&a.log,
		`{"parentUuid":%s,"isSidechain":%t,%s%s,"uuid":"%s","timestamp":"%s","cwd":%s,"sessionId":"%s","version":"%s"}`+"\n",
		previous, a.parent != nil, agent, fields, a.last, stamp(at), encode(a.session.Project), a.session.ID, clientVersion)
}

func (s *Session) uuid() string {
	h := s.hex() + s.hex()
	return h[:8] + "-" + h[8:12] + "-4" + h[13:16] + "-a" + h[17:20] + "-" + h[20:]
}

func (s *Session) hex() string { return fmt.Sprintf("%016x", s.random.Uint64()) }

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// encode leaves < and > unescaped, as the client does.
func encode(v any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic("script: " + err.Error())
	}
	return strings.TrimSuffix(b.String(), "\n")
}
