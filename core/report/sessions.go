package report

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/cost"
	"banyan/core/transcript"
)

// SessionFilter passes every session when it is zero.
type SessionFilter struct {
	Text      string          `json:"text"`
	Since     transcript.Time `json:"since"`
	MinUSD    float64         `json:"minUSD"`
	MinAgents float64         `json:"minAgents"`
	MinFailed float64         `json:"minFailed"`
}

func (f SessionFilter) passes(s *transcript.Session) bool {
	agents, failed := transcript.Census(s.Agents[1:])
	if f.Since != 0 && s.End < f.Since {
		return false
	}
	if s.Root.Total.Cost.Sum() < f.MinUSD || float64(agents) < f.MinAgents || float64(failed) < f.MinFailed {
		return false
	}
	return strings.Contains(strings.ToLower(s.Title+"\n"+s.Project+"\n"+s.ID), strings.ToLower(f.Text))
}

// Filtered is the scope of the sessions that pass a filter. Beside the user's own sessions, one that somebody
// else shared is no part of it: that money is not theirs, or is counted already.
func Filtered(sessions []*transcript.Session, filter SessionFilter) Scope {
	hasOwn := slices.ContainsFunc(sessions, func(s *transcript.Session) bool { return !s.Received })
	var scope Scope
	for _, s := range sessions {
		if filter.passes(s) && (!s.Received || !hasOwn) {
			scope.Sessions = append(scope.Sessions, s)
		}
	}
	return scope
}

// SessionOrder is a way to sort sessions.
type SessionOrder string

// The orders. Each puts the latest first among equals.
const (
	ByDate     SessionOrder = "date"
	ByCost     SessionOrder = "cost"
	ByAgents   SessionOrder = "agents"
	ByFailures SessionOrder = "failures"
)

// SessionOrders lists every SessionOrder.
var SessionOrders = []SessionOrder{ByDate, ByCost, ByAgents, ByFailures}

// SessionLine is a session in a list.
type SessionLine struct {
	ID     string          `json:"id"`
	Title  string          `json:"title"`
	Start  transcript.Time `json:"start"`
	End    transcript.Time `json:"end"`
	Agents int             `json:"agents"`
	Failed int             `json:"failed"`
	Total  Spend           `json:"total"`

	project string
}

// Project is the sessions that ran in one folder.
type Project struct {
	Path     string        `json:"path"`
	Name     string        `json:"name"`
	Total    Spend         `json:"total"`
	Sessions []SessionLine `json:"sessions"`
}

// SessionList is the loaded sessions that pass a filter.
type SessionList struct {
	Projects []Project `json:"projects"`
	Shown    int       `json:"shown"`
	Loaded   int       `json:"loaded"`
	Agents   int       `json:"agents"`
	Failed   int       `json:"failed"`
	Problems int       `json:"problems"`
	Rewrites int       `json:"rewrites"` // how often a transcript had to be read afresh
	Total    Spend     `json:"total"`
}

// sharedProject holds a received session in a list that has the user's own too.
const sharedProject = "Shared with you"

// ListSessions groups the sorted sessions by project. A project stands where its first session would.
func ListSessions(loaded []*transcript.Session, filter SessionFilter, order SessionOrder) SessionList {
	scope := Filtered(loaded, filter)
	list := SessionList{Loaded: len(loaded), Shown: len(scope.Sessions), Total: scope.Total()}
	lines := convert(scope.Sessions, lineOf)
	for _, line := range lines {
		list.Agents += line.Agents
		list.Failed += line.Failed
	}
	slices.SortStableFunc(lines, order.compare)
	for _, s := range loaded {
		if s.Received && !slices.Contains(scope.Sessions, s) && filter.passes(s) {
			line := lineOf(s)
			line.project = sharedProject
			lines = slices.Insert(lines, 0, line)
		}
	}
	list.Projects = byProject(lines)
	return list
}

func lineOf(s *transcript.Session) SessionLine {
	line := SessionLine{ID: s.ID, Title: cmp.Or(s.Title, s.ID), Start: s.Start, End: s.End, project: s.Project}
	line.Agents, line.Failed = transcript.Census(s.Agents[1:])
	line.Total = spendOf(s.Root.Total)
	return line
}

func (order SessionOrder) compare(x, y SessionLine) int {
	latestFirst := cmp.Compare(y.End, x.End)
	switch order {
	case ByCost:
		return cmp.Or(cost.Costlier(&x.Total.Totals, &y.Total.Totals), latestFirst)
	case ByAgents:
		return cmp.Or(y.Agents-x.Agents, latestFirst)
	case ByFailures:
		return cmp.Or(y.Failed-x.Failed, latestFirst)
	}
	return latestFirst
}

func byProject(lines []SessionLine) []Project {
	projects := []Project{}
	indexOf := map[string]int{}
	named := map[string]int{}
	for _, line := range lines {
		if _, seen := indexOf[line.project]; !seen {
			indexOf[line.project] = len(projects)
			projects = append(projects, Project{Path: line.project, Name: projectName(line.project)})
			named[projectName(line.project)]++
		}
		project := &projects[indexOf[line.project]]
		project.Sessions = append(project.Sessions, line)
		cost.Add(&project.Total.Totals, line.Total.Totals)
	}
	for i := range projects {
		project := &projects[i]
		project.Total = spendOf(project.Total.Totals)
		if named[project.Name] > 1 { // two checkouts of "shop" are told apart by their whole paths
			project.Name = cmp.Or(project.Path, project.Name)
		}
	}
	return projects
}

func projectName(path string) string {
	path = strings.TrimRight(path, `/\`)
	return cmp.Or(path[strings.LastIndexAny(path, `/\`)+1:], "No project")
}
