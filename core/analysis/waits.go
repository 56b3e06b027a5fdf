package analysis

import (
	"cmp"
	"context"
	"slices"

	"banyan/core/render"
	"banyan/core/source"
	"banyan/core/transcript"
)

// Only the longest commands are read from their files. The rest go under their tool's name.
const (
	maxNamedCommands = 500
	namedCommandMs   = 250
)

// No fetch or search of the web takes this long.
const longestWebCall = 3 * 60 * 1000

// Wait is the time that went to one tool or command. The Time tab and the findings both show these.
type Wait struct {
	Name    string
	Command bool // Name is a command and not a tool
	// Held says that the calls were not running for most of their time: they waited for permission, for a hook,
	// or for a computer that slept. A tool's other calls make a Wait of their own.
	Held   bool
	Ms     int64      // of all its calls
	WallMs int64      // its part of the split
	Calls  []CallTime // longest first
}

// CallTime is the time that went to one call.
type CallTime struct {
	Call   transcript.StepRef
	Ms     int64 // without the time in which its response still streamed, or an earlier call ran
	WallMs int64 // its part of the split

	program   program
	printedMs int64 // how long it ran by its own output, or 0
}

// Waits groups the calls by tool or command, with the largest part of the split first. Its only error is ctx's.
func (t *Timeline) Waits(ctx context.Context) ([]Wait, error) {
	if t.waits != nil {
		return t.waits, nil
	}
	calls := t.callTimes()
	for _, c := range t.Split().Calls {
		at, _ := slices.BinarySearchFunc(calls, c, compareCallOrder)
		calls[at].WallMs = c.WallMs
	}
	if err := nameCommands(ctx, calls); err != nil {
		return nil, err
	}
	for i := 1; i < len(calls); i++ {
		handOver(&calls[i-1], &calls[i])
	}
	slices.SortFunc(calls, compareCallTimes)
	t.waits = groupCalls(calls)
	return t.waits, nil
}

// callTimes lists the calls that took any time, in the order of the tree.
func (t *Timeline) callTimes() []CallTime {
	var calls []CallTime
	for i, a := range t.agents {
		own := map[int32]int64{}
		for _, s := range t.segments[i] {
			if s.State == Tool {
				own[s.Step] += s.End - s.Start
			}
		}
		for ref, step := range ownSteps(t.agents[i : i+1]) {
			index := int32(ref.Index)
			ms := own[index]
			isToolCall := step.Kind == transcript.Call && step.Pair > index && callState(a, index) == Tool
			if isToolCall {
				// The client's own clock knows of a call that ran beside another.
				ran, _ := clientTiming(ref)
				ms = max(ms, min(ran, took(ref)))
			}
			if isToolCall || ms > 0 {
				calls = append(calls, CallTime{Call: ref, Ms: ms})
			}
		}
	}
	return calls
}

// nameCommands reads the longest shell calls, and gives each its program.
func nameCommands(ctx context.Context, calls []CallTime) error {
	var commands []*CallTime
	for i := range calls {
		if c := &calls[i]; c.Call.Step().Tool == transcript.Shell && took(c.Call) >= namedCommandMs {
			commands = append(commands, c)
		}
	}
	slices.SortStableFunc(commands, func(x, y *CallTime) int { return cmp.Compare(took(y.Call), took(x.Call)) })
	byInput := map[transcript.Key]program{}
	for _, c := range commands[:min(len(commands), maxNamedCommands)] {
		step := c.Call.Step()
		input := cmp.Or(step.Digest, step.ID)
		if _, known := byInput[input]; !known {
			if err := source.Pause(ctx); err != nil {
				return err
			}
			body, _ := step.Body() // a command that cannot be read goes under its tool's name
			byInput[input] = programOf(body.Command)
		}
		c.program = byInput[input]
		if c.Ms >= transcript.SlowCall {
			c.printedMs = printedDuration(c.program, c.Call)
		}
	}
	return nil
}

// handOver gives the time of "git status" to the "npm test" after it, where the client logged both results at once.
func handOver(from, to *CallTime) {
	if from.Call.Agent != to.Call.Agent || !from.isInstant() || took(from.Call) == 0 || took(to.Call) == 0 {
		return
	}
	apart := resultOf(to.Call).Time - resultOf(from.Call).Time
	overlap := to.Call.Index < int(from.Call.Step().Pair)
	if !overlap || to.isInstant() || apart < 0 || apart > loggedTogether {
		return
	}
	to.Ms = min(to.Ms+from.Ms, took(to.Call))
	to.WallMs += from.WallMs
	from.Ms = 0
	from.WallMs = 0
}

// groupCalls takes calls that come longest first.
func groupCalls(calls []CallTime) []Wait {
	type group struct {
		name          string
		command, held bool
	}
	waits := []Wait{}
	indexOf := map[group]int{}
	for _, c := range calls {
		key := group{name: c.program.name, command: c.program.name != "", held: c.isHeld()}
		if !key.command {
			key.name = render.Label(c.Call.Step())
		}
		if _, ok := indexOf[key]; !ok {
			indexOf[key] = len(waits)
			waits = append(waits, Wait{Name: key.name, Command: key.command, Held: key.held})
		}
		w := &waits[indexOf[key]]
		w.Ms += c.Ms
		w.WallMs += c.WallMs
		w.Calls = append(w.Calls, c)
	}
	slices.SortStableFunc(waits, func(x, y Wait) int { return cmp.Compare(y.WallMs, x.WallMs) })
	return waits
}

// isInstant reports whether the call is of a tool or program that returns at once.
func (c CallTime) isInstant() bool {
	return isInstantTool(c.Call.Step()) || c.program.name != "" && c.program.role <= instant
}

// isHeld reports whether the log shows that a slow call was not running for much of its time.
func (c CallTime) isHeld() bool {
	if c.Ms < transcript.SlowCall {
		return false
	}
	ran, limit := c.timing()
	tool := c.Call.Step().Tool
	switch {
	case limit > 0 && cmp.Or(ran, c.Ms) > limit+transcript.SlowCall:
		return true
	case ran > 0:
		return ran < c.Ms/2
	case tool == transcript.WebFetch, tool == transcript.WebSearch:
		return c.Ms > longestWebCall
	}
	return c.isInstant()
}

// timing falls back on what the program printed, where the client did not time it.
func (c CallTime) timing() (ran, limit int64) {
	ran, limit = clientTiming(c.Call)
	return cmp.Or(ran, c.printedMs), limit
}

// clientTiming returns how long a call's tool ran by the client's own clock, and its limit. Either may be 0.
func clientTiming(call transcript.StepRef) (ran, limit int64) {
	if call.Step().Kind != transcript.Call || call.Step().Pair < 0 || resultOf(call).Detail == nil {
		return 0, 0
	}
	detail := resultOf(call).Detail
	return detail.Ran, detail.Limit
}

// resultOf returns the result of a call that has one.
func resultOf(call transcript.StepRef) *transcript.Step { return &call.Agent.Steps[call.Step().Pair] }

func compareCallOrder(x, y CallTime) int { return compareRefs(x.Call, y.Call) }

func compareCallTimes(x, y CallTime) int {
	return cmp.Or(cmp.Compare(y.Ms, x.Ms), compareCallOrder(x, y))
}
