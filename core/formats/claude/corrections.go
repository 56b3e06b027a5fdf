package claude

import (
	"slices"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// corrections holds what some records say about others. They are applied when the reader settles, since a record
// names the others by id alone, and those may lie in any thread.
type corrections struct {
	retracted map[transcript.Key]bool // records
	denied    map[transcript.Key]bool // calls
}

// retract notes the records that rec takes back. After a refusal, or a call that could not be parsed, the client
// drops the response with its results and asks again. The dropped response was still billed.
func (c *corrections) retract(rec *record) {
	for _, uuid := range rec.retracts.All() {
		id := transcript.KeyOf(uuid.Bytes())
		if id == rec.id {
			continue
		}
		if c.retracted == nil {
			c.retracted = map[transcript.Key]bool{}
		}
		c.retracted[id] = true
	}
}

// deny notes that a call was not permitted. In a stream, its result looks like any other error.
func (c *corrections) deny(call jsonl.Value) {
	if c.denied == nil {
		c.denied = map[transcript.Key]bool{}
	}
	c.denied[transcript.KeyOf(call.Bytes())] = true
}

func (c *corrections) apply(f *transcript.File) {
	if len(c.retracted) == 0 && len(c.denied) == 0 {
		return
	}
	retractedCalls := map[transcript.Key]bool{}
	for _, t := range f.Threads {
		for i := range t.Events {
			e := &t.Events[i]
			if e.Kind == transcript.Result && e.Flags.Has(transcript.IsError) && c.denied[e.Call] {
				e.Flags |= transcript.Denied
			}
			if !c.retracted[recordOf(e)] {
				continue
			}
			e.Flags |= transcript.Abandoned
			if e.Kind == transcript.Call && e.Call != 0 {
				retractedCalls[e.Call] = true
			}
		}
	}
	f.Claims = withoutUnstarted(f.Claims, retractedCalls)
}

// withoutUnstarted removes the evidence of those of some calls that started no agent. A retracted request for
// an agent would otherwise stand in the tree as one whose log is missing.
func withoutUnstarted(claims []transcript.Claim, calls map[transcript.Key]bool) []transcript.Claim {
	started := map[string]bool{}
	for _, claim := range claims {
		_, isLaunch := claim.Evidence.(transcript.Launch)
		if about := claim.About(); about.Agent != "" || isLaunch {
			started[about.Call] = true
		}
	}
	return slices.DeleteFunc(claims, func(claim transcript.Claim) bool {
		call := claim.About().Call
		return calls[transcript.KeyOf(call)] && !started[call]
	})
}
