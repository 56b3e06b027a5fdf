package query

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"banyan/core/cost"
	"banyan/core/transcript"
)

func init() {
	register("sessions", listSessions)
	register("totals", sumSessions)
}

// sessionFilter passes every session when it is zero.
type sessionFilter struct {
	Text      string          `json:"text"`
	Since     transcript.Time `json:"since"`
	MinUSD    float64         `json:"minUSD"`
	MinAgents float64         `json:"minAgents"`
	MinFailed float64         `json:"minFailed"`
}

func (f sessionFilter) passes(s *transcript.Session) bool {
	agents, failed := census(s.Agents[1:])
	return (f.Since == 0 || s.End >= f.Since) && s.Root.Total.Cost.Sum() >= f.MinUSD &&
		float64(agents) >= f.MinAgents && float64(failed) >= f.MinFailed &&
		(f.Text == "" || strings.Contains(strings.ToLower(s.Title+"\n"+s.Project+"\n"+s.ID), strings.ToLower(f.Text)))
}

// census counts agents and those that failed. Housekeeping is the client's own doing, and is left out.
func census(all []*transcript.Agent) (agents, failed int) {
	for _, a := range all {
		if a.Kind != transcript.Housekeeping {
			agents++
			if a.Status == transcript.Failed {
				failed++
			}
		}
	}
	return agents, failed
}

type sessionsRequest struct {
	Filter sessionFilter `json:"filter"`
	Order  string        `json:"order"` // date, cost, agents or failures
}

type sessionLine struct {
	ID      string          `json:"id"`
	Title   string          `json:"title"`
	Start   transcript.Time `json:"start"`
	End     transcript.Time `json:"end"`
	Agents  int             `json:"agents"`
	Failed  int             `json:"failed"`
	Total   Spend           `json:"total"`
	totals  transcript.Totals
	project string
}

type projectLines struct {
	Path     string        `json:"path"`
	Name     string        `json:"name"`
	Total    Spend         `json:"total"`
	Sessions []sessionLine `json:"sessions"`
	totals   transcript.Totals
}

type sessionListing struct {
	Projects []*projectLines `json:"projects"`
	Shown    int             `json:"shown"`
	Loaded   int             `json:"loaded"`
	Agents   int             `json:"agents"`
	Failed   int             `json:"failed"`
	Problems int             `json:"problems"`
	Total    Spend           `json:"total"`
}

// listSessions groups the sorted sessions by project. A project takes the place of its first session.
func listSessions(c *Call, in sessionsRequest) (sessionListing, error) {
	sessions := c.Library.Sessions()
	out := sessionListing{Projects: []*projectLines{}, Loaded: len(sessions), Problems: len(c.Library.Problems())}
	projects := map[string]*projectLines{}
	var total transcript.Totals
	for _, s := range sessionLines(sessions, in) {
		project := projects[s.project]
		if project == nil {
			project = &projectLines{Path: s.project, Name: projectName(s.project)}
			projects[s.project] = project
			out.Projects = append(out.Projects, project)
		}
		project.Sessions = append(project.Sessions, s)
		cost.Add(&project.totals, s.totals)
		cost.Add(&total, s.totals)
		out.Shown++
		out.Agents += s.Agents
		out.Failed += s.Failed
	}
	names := map[string]int{}
	for _, project := range out.Projects {
		names[project.Name]++
	}
	for _, project := range out.Projects {
		if names[project.Name] > 1 {
			project.Name = cmp.Or(project.Path, project.Name)
		}
		project.Total = spendOf(project.totals)
	}
	out.Total = spendOf(total)
	return out, nil
}

func sessionLines(sessions []*transcript.Session, in sessionsRequest) []sessionLine {
	var lines []sessionLine
	for _, s := range sessions {
		if in.Filter.passes(s) {
			agents, failed := census(s.Agents[1:])
			lines = append(lines, sessionLine{s.ID, sessionTitle(s), s.Start, s.End, agents, failed, spendOf(s.Root.Total), s.Root.Total, s.Project})
		}
	}
	slices.SortStableFunc(lines, func(x, y sessionLine) int {
		first := 0
		switch in.Order {
		case "cost":
			first = bySpend(x.totals, y.totals)
		case "agents":
			first = y.Agents - x.Agents
		case "failures":
			first = y.Failed - x.Failed
		}
		return cmp.Or(first, cmp.Compare(y.End, x.End))
	})
	return lines
}

func sessionTitle(s *transcript.Session) string { return cmp.Or(s.Title, s.ID) }

func projectName(path string) string {
	path = strings.TrimRight(path, `/\`)
	return cmp.Or(path[strings.LastIndexAny(path, `/\`)+1:], "No project")
}

// bySpend puts the costliest first, and where nothing has a price, the most tokens.
func bySpend(x, y transcript.Totals) int {
	return cmp.Or(cmp.Compare(y.Cost.Sum(), x.Cost.Sum()), cmp.Compare(y.Usage.Prompt(), x.Usage.Prompt()))
}

type totalsRequest struct {
	Filter sessionFilter `json:"filter"`
	// Midnights are the starts of the reader's local days, in order.
	Midnights []transcript.Time `json:"midnights"`
}

type spendShare struct {
	Name      string          `json:"name"`
	Time      transcript.Time `json:"time,omitempty"`
	Responses int             `json:"responses"`
	Total     Spend           `json:"total"`
	totals    transcript.Totals
}

type sessionTotals struct {
	Days   []*spendShare `json:"days"`
	Models []*spendShare `json:"models"`
	Types  []*spendShare `json:"types"`
}

type spendShares map[shareKey]*spendShare

type shareKey struct {
	name string
	time transcript.Time
}

func (m spendShares) add(key shareKey, responses int, totals transcript.Totals) {
	if m[key] == nil {
		m[key] = &spendShare{Name: key.name, Time: key.time}
	}
	m[key].Responses += responses
	cost.Add(&m[key].totals, totals)
}

// sorted puts the latest day first, and otherwise the costliest.
func (m spendShares) sorted() []*spendShare {
	shares := slices.AppendSeq([]*spendShare{}, maps.Values(m))
	slices.SortFunc(shares, func(x, y *spendShare) int {
		return cmp.Or(cmp.Compare(y.Time, x.Time), bySpend(x.totals, y.totals), cmp.Compare(x.Name, y.Name))
	})
	for _, share := range shares {
		share.Total = spendOf(share.totals)
	}
	return shares
}

// sumSessions divides what the filtered sessions spent by day, by model and by type of agent.
func sumSessions(c *Call, in totalsRequest) (sessionTotals, error) {
	days, models, types := spendShares{}, spendShares{}, spendShares{}
	for _, s := range c.Library.Sessions() {
		if err := c.Pause(c); err != nil {
			return sessionTotals{}, err
		}
		if !in.Filter.passes(s) {
			continue
		}
		for _, a := range s.Agents {
			if len(a.Responses) > 0 {
				types.add(shareKey{name: agentType(a)}, len(a.Responses), a.Own)
			}
			for _, paid := range a.Responses {
				totals := paidTotals(paid)
				days.add(dayOf(in.Midnights, paid.Time), 1, totals)
				models.add(shareKey{name: cmp.Or(paid.Model, "model not recorded")}, 1, totals)
			}
		}
	}
	return sessionTotals{days.sorted(), models.sorted(), types.sorted()}, nil
}

func paidTotals(paid *transcript.Paid) transcript.Totals {
	totals := transcript.Totals{Usage: paid.Usage, Cost: paid.Cost, Recorded: true, Priced: paid.Priced, LowerBound: !paid.Exact}
	for _, extra := range paid.Extra {
		totals.Usage.Add(extra.Usage)
	}
	if !paid.Priced {
		totals.Unpriced = []string{paid.Model}
	}
	return totals
}

func dayOf(midnights []transcript.Time, at transcript.Time) shareKey {
	next, _ := slices.BinarySearch(midnights, at+1)
	if next == 0 {
		return shareKey{name: "No date"}
	}
	return shareKey{time: midnights[next-1]}
}

func agentType(a *transcript.Agent) string {
	switch {
	case a.Kind == transcript.Main:
		return "main thread"
	case a.Kind == transcript.Housekeeping, a.Kind != transcript.Ordinary && (a.Type == "" || a.TypeInferred):
		return string(a.Kind)
	case a.Type == "" || a.TypeInferred:
		return "type not stated"
	}
	return a.Type
}
