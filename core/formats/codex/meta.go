package codex

import (
	"cmp"
	"path"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// idsInName returns what follows the time in a rollout's name: "<thread>.jsonl", or after a revert
// "<thread>_<rollout>.jsonl". For any other name it returns "".
func idsInName(filePath string) string {
	const start = len("rollout-2006-01-02T15-04-05-")
	if name := path.Base(filePath); strings.HasPrefix(name, "rollout-") && len(name) >= start+uuidLength {
		return name[start:]
	}
	return ""
}

// threadInName names a thread whose first line is lost, by the id in its file's name or else by its content.
func threadInName(filePath string, first jsonl.Value) string {
	if ids := idsInName(filePath); ids != "" {
		return ids[:uuidLength]
	}
	return values.Join(values.SessionKey(first), transcript.Key(first.Get("timestamp").Time())).String()
}

// resume notes how much of the thread's earlier files this one keeps. A revert of the very first turn keeps nothing
// and so states no base: only the file's name tells of it.
func (r *reader) resume(base jsonl.Value) {
	reverted := strings.HasPrefix(idsInName(r.file.Path), r.id+"_")
	end := base.Get("end_ordinal_exclusive")
	r.thread.Numbering.Resumes = end.Exists() || reverted && !base.Exists()
	r.thread.Numbering.From = end.Int()
	// The base of a fork or a child may be its origin's history, after which its own brief is yet to come.
	ownBase := reverted || base.Get("thread_id").Is(r.id) || !r.thread.Forked && !r.child
	r.briefed = base.Exists() && ownBase
}

// open starts the file's thread. Without a root it is a session of its own, until the linker finds its parent.
func (r *reader) open(id, root string) {
	r.id = id
	r.thread = &transcript.Thread{File: r.file, Session: id, Start: r.stamp.Time}
	if root != "" && root != id {
		r.thread.Session = root
		r.thread.Agent = id
	}
	r.file.Threads = append(r.file.Threads, r.thread)
	r.history.enter(transcript.KeyOf(id))
}

// startsAnother reports whether a session_meta line opens a further rollout, as in files that were joined.
// Those that a fork copies come before its first step.
func (r *reader) startsAnother(ordinal, meta jsonl.Value) bool {
	hasSteps := r.last() != nil && r.last().Kind != transcript.System
	if ordinal.Exists() {
		followsBase := ordinal.Int() == meta.Get("history_base").Get("end_ordinal_exclusive").Int()
		return ordinal.Int() == 0 || followsBase && hasSteps
	}
	return !r.lineage[meta.Get("id").String()] && hasSteps
}

// meta reads a session_meta line. The first names the thread; later ones were copied by a fork.
func (r *reader) meta(record jsonl.Value) {
	meta := record
	if payload := record.Get("payload"); payload.Exists() {
		meta = payload
	}
	id := meta.Get("id").String()
	if r.thread != nil && r.startsAnother(record.Get("ordinal"), meta) {
		stamp := r.stamp
		*r = blank(r.file)
		r.stamp = stamp
	}
	known := r.lineage[id]
	r.lineage[id] = true
	if r.thread != nil {
		if !known {
			r.history.enter(transcript.KeyOf(id))
		}
		return
	}
	if id == "" {
		id = threadInName(r.file.Path, meta)
	}
	source := meta.Get("source").Get("subagent")
	spawn := source.Get("thread_spawn")
	about := func(keys ...string) string {
		if value := values.First(spawn, keys...); value.Exists() {
			return value.String()
		}
		return values.First(meta, keys...).String()
	}
	parent := about("parent_thread_id")
	root := ""
	r.child = parent != ""
	if r.child {
		root = meta.Get("session_id").String()
	}
	r.open(id, root)
	r.cwd = meta.Get("cwd").String()
	r.thread.Project = r.cwd
	r.thread.Remote = transcript.Remote{
		Address:    transcript.KeyOf(meta.Get("git").Get("repository_url").Bytes()),
		InWorktree: strings.Contains(strings.ReplaceAll(r.cwd, `\`, "/"), "/.codex/worktrees/"),
	}
	r.thread.Forked = meta.Get("forked_from_id").IsString()
	r.history.ownFrom = meta.Get("subagent_history_start_ordinal").Int()
	r.meter.continued = r.thread.Forked || meta.Get("history_base").Exists()
	r.resume(meta.Get("history_base"))

	if r.child {
		profile := transcript.Profile{
			Subject: transcript.Subject{Agent: id},
			Type:    about("agent_role", "agent_type"),
			Name:    about("agent_nickname"),
		}
		if agentPath := about("agent_path"); agentPath != "" {
			r.path = agentPath
			profile.Name = nameOf(agentPath)
		}
		classify(&profile, source, r.thread.Forked)
		r.claim(transcript.Parentage{Agent: id, Parent: parent}, profile)
	} else {
		r.noteChore(cmp.Or(purposeOf(source), meta.Get("source").Get("internal").String()))
	}
	if text := meta.Get("base_instructions").Get("text"); text.Len() > 0 {
		e := r.next(transcript.System, transcript.KeyOf(id))
		values.Measure(&e, text)
		r.add(e)
		r.instructed = true
	}
}

// purposeOf returns why Codex started a thread that no model asked for, such as "review" or "guardian".
func purposeOf(source jsonl.Value) string { return source.String() + source.Get("other").String() }

// noteChore names a thread that Codex ran on its own, whose prompts no person typed. A review is the user's to ask for.
func (r *reader) noteChore(purpose string) {
	if purpose != "" && purpose != "review" {
		r.chore = strings.ReplaceAll(purpose, "_", " ")
		r.name(r.chore, fromRequest)
	}
}

// classify sets a child's kind and type from why Codex started it.
func classify(profile *transcript.Profile, source jsonl.Value, forked bool) {
	purpose := purposeOf(source)
	switch {
	case purpose == "review":
		profile.Type = purpose
		profile.Description = "Code review"
	case purpose != "":
		profile.Kind = transcript.Housekeeping
		profile.Type = purpose
		profile.Description = strings.ReplaceAll(purpose, "_", " ")
	case forked:
		profile.Kind = transcript.Fork
	}
	if profile.Type == "" {
		profile.Type = defaultRole
	}
}
