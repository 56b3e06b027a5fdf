package bundle

import (
	"bufio"
	"encoding/json"
	"io"
	"strconv"

	"banyan/core/text"
	"banyan/core/transcript"
)

// Bodies gives the content of a step that is not omitted. Its error ends the writing.
type Bodies func(transcript.StepRef) (transcript.Body, error)

type writer struct {
	json    *json.Encoder
	err     error
	bodies  Bodies
	digests map[transcript.Key]int
	calls   map[transcript.Key]string
	named   map[string]bool // the values of calls
}

// terminalSafe takes whole records, as an encoder writes them: a bundle may be printed.
type terminalSafe struct{ out io.Writer }

func (t terminalSafe) Write(record []byte) (int, error) {
	_, err := t.out.Write(text.TerminalJSON(record))
	return len(record), err
}

// Write writes s as a bundle. It leaves nothing out and redacts nothing: package export does that first.
func Write(out io.Writer, s *transcript.Session, bodies Bodies) error {
	buffer := bufio.NewWriterSize(out, 64<<10)
	w := writer{
		json: json.NewEncoder(terminalSafe{buffer}), bodies: bodies,
		digests: map[transcript.Key]int{}, calls: map[transcript.Key]string{}, named: map[string]bool{},
	}
	w.json.SetEscapeHTML(false)
	w.header(s)
	for _, a := range s.Agents {
		w.agent(a)
	}
	for _, a := range s.Agents {
		for _, paid := range a.Responses {
			w.response(a, paid)
		}
		for i := 0; i < len(a.Steps) && w.err == nil; i++ {
			w.step(transcript.StepRef{Agent: a, Index: i})
		}
		for _, report := range a.Reports {
			w.outcome(a, report)
		}
	}
	if w.err != nil {
		return w.err
	}
	return buffer.Flush()
}

func (w *writer) put(record any) {
	if w.err == nil {
		w.err = w.json.Encode(record)
	}
}

// owner is how records name an agent: the session's own thread goes without.
func owner(a *transcript.Agent) string {
	if a.Parent == nil {
		return ""
	}
	return a.ID
}

func (w *writer) header(s *transcript.Session) {
	header := headerRecord{
		Version: Version, Session: s.ID, Title: s.Title, Project: s.Project, Format: s.Format,
		CustomPrices: s.Root.Total.CustomPrices,
	}
	if s.Repository != s.Project {
		header.Repository = s.Repository
	}
	for _, a := range s.Agents {
		header.Steps += len(a.Steps)
	}
	if s.Bill != nil {
		header.Bill = &billRecord{s.Bill.CostUSD, usageRecord(s.Bill.Usage), s.Bill.WithOrigin}
	}
	w.put(header)
}

func (w *writer) agent(a *transcript.Agent) {
	record := agentRecord{
		Type: "agent", ID: a.ID, AgentType: a.Type, TypeInferred: a.TypeInferred,
		Name: a.Name, Description: a.Description, Group: a.Group, Phase: a.Phase, Model: a.Model,
		Status: a.Status, Start: stamp(a.Start), End: stamp(a.End),
		Background: a.Background, NoLog: a.NoLog, Unlogged: a.Unlogged, LowerBound: a.Own.LowerBound,
	}
	if a.Parent != nil {
		record.Parent = a.Parent.ID
		record.CallID = a.CallID
		record.Kind = a.Kind
		record.LinkedBy = a.LinkedBy
		w.calls[transcript.KeyOf(a.CallID)] = a.CallID
		w.named[a.CallID] = true
	}
	w.put(record)
}

func (w *writer) response(a *transcript.Agent, paid *transcript.Paid) {
	record := responseRecord{
		Type: "response", Agent: owner(a), ID: paid.ID.String(), Time: stamp(paid.Time), Model: paid.Model,
		Usage: usageRecord(paid.Usage), LowerBound: !paid.Exact, Fast: paid.Fast, USOnly: paid.USOnly,
	}
	for _, charge := range paid.Extra {
		record.Extra = append(record.Extra, chargeRecord{charge.Model, usageRecord(charge.Usage)})
	}
	if paid.Priced {
		record.Cost = new(costRecord(paid.Cost))
		record.Rates = new(costRecord(paid.Rates))
		record.HourRate = paid.HourRate
	}
	w.put(&record)
}

func (w *writer) outcome(a *transcript.Agent, report transcript.Report) {
	record := outcomeRecord{Type: "outcome", Agent: a.ID, Status: report.Status, Time: stamp(report.Time)}
	if report.Told.Agent != nil {
		record.Told = owner(report.Told.Agent)
		record.Step = report.Told.Step().ID.String()
	}
	w.put(record)
}

func (w *writer) step(ref transcript.StepRef) {
	step := ref.Step()
	record := stepRecord{
		Type: step.Kind.String(), Agent: owner(ref.Agent), ID: step.ID.String(), Time: stamp(step.Time),
		Name: step.Name, Size: step.Size, Digest: w.digest(step.Digest),
	}
	if !step.Flags.Has(transcript.Omitted) {
		record.Body, w.err = w.bodies(ref)
		if w.err != nil {
			return
		}
	}
	if len(record.Input) > 0 && !json.Valid(record.Input) {
		// The scanner lets a bad escape or number through, which must not cost the whole bundle.
		record.Input, w.err = json.Marshal(string(record.Input))
	}
	record.CallID = w.call(step, record.CallID)
	if step.Tool != transcript.OtherTool {
		record.Tool = step.Tool.String()
	}
	if step.Paid != nil {
		record.Response = step.Paid.ID.String()
	}
	for bit, name := range flagNames {
		if step.Flags.Has(1 << bit) {
			record.Flags = append(record.Flags, name)
		}
	}
	if d := step.Detail; d != nil {
		record.Peer = d.Peer
		record.Paths = d.Paths
		record.Wait = d.Wait
		record.Ran = d.Ran
		record.Limit = d.Limit
		record.Alters = d.Alters
	}
	if links := step.Links; links != nil && step.Kind == transcript.Call {
		record.Circular = links.Circular
		if links.About != nil {
			record.Resumes = links.About.ID
		}
	}
	w.put(&record)
}

// digest numbers the digests as they come: a hash would let a reader test guesses at text that was removed.
func (w *writer) digest(key transcript.Key) string {
	if key == 0 {
		return ""
	}
	if w.digests[key] == 0 {
		w.digests[key] = len(w.digests) + 1
	}
	return strconv.Itoa(w.digests[key])
}

// call gives a call and its result one id that no other call has, even where their bodies are left out.
func (w *writer) call(step *transcript.Step, stated string) string {
	if step.Call == 0 {
		return ""
	}
	id, known := w.calls[step.Call]
	if !known {
		id = stated
		if id == "" || w.named[id] {
			id = step.ID.String()
		}
		w.calls[step.Call] = id
		w.named[id] = true
	}
	return id
}
