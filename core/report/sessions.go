package report

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/cost"
	"banyan/core/text"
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
	agents, failed := census(s.Agents)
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
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Start    transcript.Time `json:"start"`
	End      transcript.Time `json:"end"`
	Agents   int             `json:"agents"`
	Failed   int             `json:"failed"`
	Total    Spend           `json:"total"`
	Project  string          `json:"project"` // its name
	Presence Presence        `json:"presence,omitempty"`

	path       string
	unanswered bool
}

// SessionGroup is some sessions under one heading.
type SessionGroup struct {
	Name     string        `json:"name"`             // "" for a list with no heading
	Folded   bool          `json:"folded,omitempty"` // until the user opens it
	Total    Spend         `json:"total"`
	Sessions []SessionLine `json:"sessions"`
}

// SessionList is the loaded sessions that pass a filter.
type SessionList struct {
	Groups   []SessionGroup `json:"groups"`
	Shown    int            `json:"shown"`
	Loaded   int            `json:"loaded"`
	Agents   int            `json:"agents"`
	Failed   int            `json:"failed"`
	Waiting  int            `json:"waiting"`          // for their user, whether or not they pass the filter
	Notice   string         `json:"notice,omitempty"` // to be shown once
	Problems int            `json:"problems"`
	Rewrites int            `json:"rewrites"` // how often a transcript had to be read afresh
	Total    Spend          `json:"total"`
}

// The headings of the groups that are no period.
const (
	nowHeading        = "Now"
	sharedHeading     = "Shared with you"
	unansweredHeading = "No model call"
)

// ListSessions sorts the sessions that pass a filter. By date they are grouped by period, after those that are
// waiting or running, and otherwise they are one list.
// A received session comes first, and those in which no model was called, such as a lone /clear, last.
func ListSessions(loaded []*transcript.Session, filter SessionFilter, order SessionOrder, c Calendar) SessionList {
	scope := Filtered(loaded, filter)
	list := SessionList{Groups: []SessionGroup{}, Loaded: len(loaded), Shown: len(scope.Sessions), Total: scope.Total()}
	list.Notice = retentionNotice(loaded, c.Now)
	lineNow := func(s *transcript.Session) SessionLine {
		line := lineOf(s)
		line.Presence = presenceOf(s, c.Now)
		if line.unanswered && line.Presence == Waiting { // nobody waits after a lone /clear
			line.Presence = ""
		}
		return line
	}
	for _, s := range loaded {
		if c.Now-s.End <= longestQuestion && lineNow(s).Presence == Waiting {
			list.Waiting++
		}
	}
	lines := convert(scope.Sessions, lineNow)
	slices.SortStableFunc(lines, order.compare)
	nameProjects(lines)
	var shared, answered, unanswered []SessionLine
	for _, s := range loaded {
		if s.Received && !slices.Contains(scope.Sessions, s) && filter.passes(s) {
			shared = append(shared, lineOf(s))
		}
	}
	for _, line := range lines {
		list.Agents += line.Agents
		list.Failed += line.Failed
		if line.unanswered && line.Presence == "" {
			unanswered = append(unanswered, line)
		} else {
			answered = append(answered, line)
		}
	}
	if len(answered) == 0 { // folding all would leave nothing to see
		answered, unanswered = unanswered, nil
	}
	nameProjects(shared)
	list.add(SessionGroup{Name: sharedHeading, Sessions: shared})
	if order == ByDate || order == "" {
		for _, group := range byPeriod(answered, c) {
			list.add(group)
		}
	} else {
		list.add(SessionGroup{Sessions: answered})
	}
	list.add(SessionGroup{Name: unansweredHeading, Folded: filter.Text == "", Sessions: unanswered})
	return list
}

// add appends a group with its total, unless it is empty.
func (list *SessionList) add(group SessionGroup) {
	if len(group.Sessions) == 0 {
		return
	}
	var total transcript.Totals
	for _, line := range group.Sessions {
		cost.Add(&total, line.Total.Totals)
	}
	group.Total = spendOf(total)
	list.Groups = append(list.Groups, group)
}

func lineOf(s *transcript.Session) SessionLine {
	line := SessionLine{
		ID: s.ID, Title: cmp.Or(text.Line(s.Title, 0), s.ID), Start: s.Start, End: s.End, path: s.Repository,
	}
	line.Agents, line.Failed = census(s.Agents)
	line.Total = spendOf(s.Root.Total)
	line.unanswered = line.Agents == 0 && line.Failed == 0 && !s.Root.Own.Recorded &&
		!slices.ContainsFunc(s.Root.Steps, func(step transcript.Step) bool { return step.Kind.FromModel() })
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

// nameProjects names each by its last folder. Two checkouts of "shop" are told apart by their whole paths.
func nameProjects(lines []SessionLine) {
	firstPath := map[string]string{}
	ambiguous := map[string]bool{}
	for _, line := range lines {
		name := projectName(line.path)
		if path, seen := firstPath[name]; !seen {
			firstPath[name] = line.path
		} else if path != line.path {
			ambiguous[name] = true
		}
	}
	for i, line := range lines {
		name := projectName(line.path)
		if ambiguous[name] {
			name = cmp.Or(line.path, name)
		}
		lines[i].Project = text.Line(name, 0)
	}
}

// byPeriod groups lines that are sorted by date.
func byPeriod(lines []SessionLine, c Calendar) []SessionGroup {
	var waiting, atWork []SessionLine
	groups := []SessionGroup{{Name: nowHeading}}
	for _, line := range lines {
		switch line.Presence {
		case Waiting:
			waiting = append(waiting, line)
		case AtWork:
			atWork = append(atWork, line)
		default:
			if name := c.periodOf(line.End); name != groups[len(groups)-1].Name {
				groups = append(groups, SessionGroup{Name: name})
			}
			last := &groups[len(groups)-1]
			last.Sessions = append(last.Sessions, line)
		}
	}
	groups[0].Sessions = slices.Concat(waiting, atWork)
	return groups
}

func projectName(path string) string {
	path = strings.TrimRight(path, `/\`)
	return cmp.Or(path[strings.LastIndexAny(path, `/\`)+1:], "No project")
}
