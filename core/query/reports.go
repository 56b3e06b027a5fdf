package query

import (
	"banyan/core/library"
	"banyan/core/report"
	"banyan/core/transcript"
)

type sessionsRequest struct {
	Filter   report.SessionFilter `json:"filter"`
	Order    report.SessionOrder  `json:"order"`
	Calendar report.Calendar      `json:"calendar"`
}

func listSessions(c *call, in sessionsRequest) (report.SessionList, error) {
	list := report.ListSessions(c.library.Sessions(), in.Filter, in.Order, in.Calendar)
	list.Problems = len(c.problems())
	list.Rewrites = c.library.Rewrites()
	return list, nil
}

type overviewRequest struct {
	Filter report.SessionFilter `json:"filter"`
	// Midnights are the starts of the reader's days, in order. Only the page knows the time zone.
	Midnights []transcript.Time `json:"midnights"`
}

func overview(c *call, in overviewRequest) (report.Overview, error) {
	return report.Filtered(c.library.Sessions(), in.Filter).Overview(in.Midnights), nil
}

type treeRequest struct {
	inSession
	Order report.TreeOrder `json:"order"`
}

// SessionTree is all that the page needs to draw a session's heading and tree.
type SessionTree struct {
	report.Tree
	report.Activity
	Problems int `json:"problems"`
}

func tree(c *call, s openSession, in treeRequest) (SessionTree, error) {
	return SessionTree{s.Tree(in.Order), s.Activity(), len(library.OfSession(c.problems(), s.Session()))}, nil
}

type barsRequest struct {
	inSession
	Nodes []string `json:"nodes"`
	report.Viewport
}

func bars(_ *call, s openSession, in barsRequest) (report.Bars, error) {
	return s.Bars(in.Nodes, in.Viewport), nil
}

type momentRequest struct {
	inSession
	Nodes []string        `json:"nodes"`
	Time  transcript.Time `json:"time"`
}

func moment(_ *call, s openSession, in momentRequest) (report.Moment, error) {
	return s.Moment(in.Nodes, in.Time), nil
}

type stepRequest struct {
	inAgent
	Step string `json:"step"`
}

func stepTime(_ *transcript.Session, a *transcript.Agent, in stepRequest) report.StepTime {
	return report.TimeOfStep(a, in.Step)
}

// listRequest asks for the first entries of one of a session's lists.
type listRequest struct {
	inSession
	Limit int `json:"limit"`
}

func findings(c *call, s openSession, _ inSession) (report.Findings, error) { return s.Findings(c) }

type casesRequest struct {
	listRequest
	Finding int `json:"finding"`
}

func findingCases(c *call, s openSession, in casesRequest) ([]report.FindingCase, error) {
	return s.Cases(c, in.Finding, in.Limit)
}

func failures(_ *call, s openSession, in listRequest) (report.Failures, error) {
	return s.Failures(in.Limit), nil
}

type moneyRequest struct {
	inAgent
	Limit int `json:"limit"`
}

func money(s *transcript.Session, a *transcript.Agent, in moneyRequest) report.Money {
	return report.NewRun(s, a).Money(in.Limit)
}

func contexts(_ *call, s openSession, in listRequest) (report.ContextList, error) {
	return s.Contexts(in.Limit), nil
}

func agentContext(_ *transcript.Session, a *transcript.Agent, _ inAgent) report.AgentContext {
	return report.ContextOf(a)
}

func waits(c *call, s openSession, _ inSession) (report.Waits, error) { return s.Waits(c) }

type filesRequest struct {
	listRequest
	Filter string `json:"filter"`
}

func files(_ *call, s openSession, in filesRequest) (report.FileList, error) {
	return s.Files(in.Filter, in.Limit), nil
}

type fileRequest struct {
	listRequest
	Path  string `json:"path"`
	Reads bool   `json:"reads"` // list the reads too
}

func fileHistory(_ *call, s openSession, in fileRequest) (report.FileHistory, error) {
	return s.FileHistory(in.Path, in.Reads, in.Limit), nil
}
