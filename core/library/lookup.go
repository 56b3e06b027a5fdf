package library

import (
	"fmt"
	"slices"
	"strings"

	"banyan/core/transcript"
)

// Session finds a session by its id or a unique prefix.
func (l *Library) Session(id string) (*transcript.Session, error) {
	return pick(l.Sessions(), "session", id, func(s *transcript.Session) string { return s.ID })
}

// FindAgent finds an agent of a session by its id, a unique prefix of that, or the id of its call.
// "" is the session's own thread.
func FindAgent(s *transcript.Session, id string) (*transcript.Agent, error) {
	if id == "" {
		return s.Root, nil
	}
	return pick(s.Agents, "agent", currentID(s.Agents, id), func(a *transcript.Agent) string { return a.ID })
}

// currentID turns a call's id into that of the first agent that the call started, and leaves any other as it is.
// Until its log arrives an agent goes by its call's id, and an address that was taken then must go on working.
func currentID(agents []*transcript.Agent, id string) string {
	if slices.ContainsFunc(agents, func(a *transcript.Agent) bool { return a.ID == id }) {
		return id
	}
	for _, a := range agents {
		if a.CallID == id {
			return a.ID
		}
	}
	return id
}

// Select returns the sessions that a command's options name: all of them, one, or the one that
// holds an agent. The agent is nil unless one is named.
func (l *Library) Select(session, agent string) ([]*transcript.Session, *transcript.Agent, error) {
	sessions := l.Sessions()
	if session != "" {
		s, err := l.Session(session)
		if err != nil {
			return nil, nil, err
		}
		sessions = []*transcript.Session{s}
	}
	if agent == "" {
		return sessions, nil, nil
	}
	type candidate struct {
		session *transcript.Session
		agent   *transcript.Agent
	}
	var candidates []candidate
	var agents []*transcript.Agent
	for _, s := range sessions {
		agents = append(agents, s.Agents...)
		for _, a := range s.Agents {
			candidates = append(candidates, candidate{s, a})
		}
	}
	found, err := pick(candidates, "agent", currentID(agents, agent), func(c candidate) string { return c.agent.ID })
	return []*transcript.Session{found.session}, found.agent, err
}

func pick[T any](all []T, noun, prefix string, idOf func(T) string) (found T, err error) {
	var exact, matches []T
	for _, item := range all {
		if id := idOf(item); id == prefix {
			exact = append(exact, item)
		} else if strings.HasPrefix(id, prefix) {
			matches = append(matches, item)
		}
	}
	if exact != nil {
		matches = exact
	}
	switch len(matches) {
	case 0:
		return found, fmt.Errorf("no %s has an id that starts with %q", noun, prefix)
	case 1:
		return matches[0], nil
	}
	return found, fmt.Errorf("%d %ss have an id that starts with %q, such as %s and %s",
		len(matches), noun, prefix, idOf(matches[0]), idOf(matches[1]))
}
