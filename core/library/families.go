package library

import (
	"slices"

	"banyan/core/delegation"
	"banyan/core/transcript"
)

// family is a set of files that must be linked together, because they share a session, a record or an agent.
type family struct {
	files    []*file
	sessions []*transcript.Session
}

// families sorts files into families, so that new input relinks only what it touches.
type families struct {
	all, stale map[*family]bool
	holders    map[transcript.Key]*file // the first file to hold each session, response or prompt
	references map[logName]*references
	sessionOf  map[*file]string // as it was when each file was added
	leafTitles map[transcript.Key]string
	titleLists titleLists
}

// logName is the id of an agent or a session, or the name of a teammate in its team.
type logName struct {
	id      string
	session bool
}

// references joins the files that hold a log to those that name it from elsewhere.
// Files that merely hold logs with the same short id stay apart.
type references struct{ holders, namers []*file }

// longID is the length from which an agent's id does not recur by chance.
const longID = 12

func newFamilies() *families {
	return &families{
		all:        map[*family]bool{},
		stale:      map[*family]bool{},
		holders:    map[transcript.Key]*file{},
		references: map[logName]*references{},
		sessionOf:  map[*file]string{},
		leafTitles: map[transcript.Key]string{},
		titleLists: titleLists{},
	}
}

// link links the stale families, lets finish complete each new session, and returns the sessions of all.
func (fs *families) link(finish func(*transcript.Session)) []*transcript.Session {
	listed := fs.titleLists.bySession()
	for stale := range fs.stale {
		var transcripts []*transcript.File
		for _, f := range stale.files {
			if f.replaced {
				continue
			}
			transcripts = append(transcripts, f.File)
			for _, t := range f.File.Threads {
				transcripts = append(transcripts, listed[t.Session]...)
			}
		}
		stale.sessions = delegation.Link(transcripts, fs.leafTitles)
		for _, s := range stale.sessions {
			finish(s)
		}
	}
	clear(fs.stale)
	var sessions []*transcript.Session
	for each := range fs.all {
		sessions = append(sessions, each.sessions...)
	}
	return sessions
}

func (fs *families) markStale(affected func(*family) bool) {
	for each := range fs.all {
		if !fs.stale[each] && affected(each) {
			fs.stale[each] = true
		}
	}
}

// add takes in files that are new, have grown or were replaced.
func (fs *families) add(changed []*file) {
	// A title that names a record may lie in any file of the project, and so in another family.
	titled := map[transcript.Key]bool{}
	for _, f := range changed {
		fs.addFile(f)
		for _, session := range fs.titleLists.update(f) {
			if holder := fs.holders[transcript.KeyOf(session)]; holder != nil {
				fs.stale[holder.family] = true
			}
		}
		for _, title := range f.File.Titles {
			if title.Leaf != 0 && title.Text > fs.leafTitles[title.Leaf] {
				fs.leafTitles[title.Leaf] = title.Text
				titled[title.Leaf] = true
			}
		}
	}
	if len(titled) > 0 {
		fs.markStale(func(each *family) bool { return each.holdsAny(titled) })
	}
}

func (fs *families) addFile(f *file) {
	if len(f.File.Threads) > 0 {
		before := fs.sessionOf[f]
		now := f.File.Threads[0].Session
		fs.sessionOf[f] = now
		// A fork's file has its origin's id until its first record of its own is written.
		if before != "" && before != now && len(f.family.files) > 1 {
			fs.regroup()
			return
		}
	}
	if f.family == nil {
		f.family = &family{files: []*file{f}}
		fs.all[f.family] = true
	}
	fs.stale[f.family] = true
	for _, t := range f.File.Threads {
		fs.addThread(f, t)
	}
	for _, title := range f.File.Titles {
		if title.Session != "" && !isTitleList(f) {
			fs.names(f, logName{title.Session, true})
		}
	}
	for i := range f.File.Claims {
		fs.addClaim(f, &f.File.Claims[i])
	}
}

// regroup sorts every file afresh. Families only ever merge, so nothing less parts a file from a session that it left.
func (fs *families) regroup() {
	before := *fs
	*fs = *newFamilies()
	fs.leafTitles = before.leafTitles
	fs.titleLists = before.titleLists
	for each := range before.all {
		for _, f := range each.files {
			f.family = nil
			if !f.replaced {
				fs.addFile(f)
			}
		}
	}
}

func (fs *families) addThread(f *file, t *transcript.Thread) {
	fs.shares(f, transcript.KeyOf(t.Session))
	for i := range t.Responses {
		fs.shares(f, t.Responses[i].ID)
	}
	if t.Agent != "" {
		fs.holds(f, logName{id: t.Agent})
		return
	}
	fs.holds(f, logName{t.Session, true})
	// A fork starts with its origin's first record, or has it as its first prompt after a queue row of its own.
	if len(t.Events) > 0 {
		fs.shares(f, t.Events[0].ID)
	}
	startsTurn := func(e transcript.Event) bool { return e.Kind == transcript.Prompt && !e.Flags.Has(transcript.MidTurn) }
	if i := slices.IndexFunc(t.Events, startsTurn); i >= 0 {
		fs.shares(f, t.Events[i].ID)
	}
}

func (fs *families) addClaim(f *file, c *transcript.Claim) {
	fs.shares(f, transcript.KeyOf(c.Session))
	fs.namesAgent(f, c.Session, c.About().Agent)
	switch evidence := c.Evidence.(type) {
	case transcript.Parentage:
		fs.namesAgent(f, c.Session, evidence.Parent)
	case transcript.Launch:
		fs.shares(f, transcript.KeyOf(evidence.Run))
	case transcript.Membership:
		fs.shares(f, transcript.KeyOf(evidence.Run))
	case transcript.Profile:
		if evidence.Kind != transcript.Teammate || evidence.Group == "" || evidence.Name == "" {
			return
		}
		if teammate := (logName{id: evidence.Name + "@" + evidence.Group}); evidence.Call == "" {
			fs.holds(f, teammate)
		} else {
			fs.names(f, teammate)
		}
	}
}

func (fs *families) namesAgent(f *file, session, id string) {
	if id == "" {
		return
	}
	fs.names(f, logName{id, true})
	// A bundle holds every log that it names, and its writer may use the same ids in every session.
	bundled := len(f.File.Threads) > 0 && f.File.Threads[0].Origin != ""
	if !bundled && (session == "" || len(id) >= longID) {
		fs.names(f, logName{id: id})
	}
}

// shares joins all the files that have a key.
func (fs *families) shares(f *file, key transcript.Key) {
	if holder := fs.holders[key]; holder != nil {
		fs.join(f, holder)
	} else if key != 0 {
		fs.holders[key] = f
	}
}

func (fs *families) holds(f *file, log logName) {
	refs := fs.referencesTo(log)
	fs.refer(f, &refs.holders, &refs.namers)
}

func (fs *families) names(f *file, log logName) {
	refs := fs.referencesTo(log)
	fs.refer(f, &refs.namers, &refs.holders)
}

func (fs *families) referencesTo(log logName) *references {
	if fs.references[log] == nil {
		fs.references[log] = &references{}
	}
	return fs.references[log]
}

// refer adds a file to one side of some references, and joins it to all on the other.
func (fs *families) refer(f *file, side, otherSide *[]*file) {
	if n := len(*side); n == 0 || (*side)[n-1].family != f.family {
		*side = append(*side, f)
	}
	for _, other := range *otherSide {
		fs.join(f, other)
	}
	if len(*otherSide) > 0 { // both sides are one family now, so one file can stand for each
		*side = (*side)[:1]
		*otherSide = (*otherSide)[:1]
	}
}

func (fs *families) join(a, b *file) {
	large, small := a.family, b.family
	if large == small {
		return
	}
	if len(large.files) < len(small.files) {
		large, small = small, large
	}
	for _, f := range small.files {
		f.family = large
	}
	large.files = append(large.files, small.files...)
	fs.stale[large] = true
	delete(fs.all, small)
	delete(fs.stale, small)
}

// holdsAny reports whether a session's own thread holds one of the records.
func (each *family) holdsAny(records map[transcript.Key]bool) bool {
	for _, f := range each.files {
		for _, t := range f.File.Threads {
			if t.Agent == "" && slices.ContainsFunc(t.Records, func(id transcript.Key) bool { return records[id] }) {
				return true
			}
		}
	}
	return false
}

// overflows reports whether some step's text lies in a saved output.
func (each *family) overflows() bool {
	for _, s := range each.sessions {
		for _, step := range s.Steps() {
			if overflows(step.Event) {
				return true
			}
		}
	}
	return false
}
