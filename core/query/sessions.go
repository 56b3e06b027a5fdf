package query

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/cost"
	"banyan/core/transcript"
)

func init() { register("sessions", listSessions) }

// sessionFilter passes every session when it is zero.
type sessionFilter struct {
	Text      string          `json:"text"`
	Since     transcript.Time `json:"since"`
	MinUSD    float64         `json:"minUSD"`
	MinAgents float64         `json:"minAgents"`
	MinFailed float64         `json:"minFailed"`
}

func (f sessionFilter) passes(s *transcript.Session) bool {
	agents, failed := transcript.Census(s.Agents[1:])
	return (f.Since == 0 || s.End >= f.Since) && s.Root.Total.Cost.Sum() >= f.MinUSD &&
		float64(agents) >= f.MinAgents && float64(failed) >= f.MinFailed &&
		(f.Text == "" || strings.Contains(strings.ToLower(s.Title+"\n"+s.Project+"\n"+s.ID), strings.ToLower(f.Text)))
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
			agents, failed := transcript.Census(s.Agents[1:])
			lines = append(lines, sessionLine{s.ID, sessionTitle(s), s.Start, s.End, agents, failed, spendOf(s.Root.Total), s.Root.Total, s.Project})
		}
	}
	slices.SortStableFunc(lines, func(x, y sessionLine) int {
		first := 0
		switch in.Order {
		case "cost":
			first = cost.Costlier(&x.totals, &y.totals)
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
